"""The rows of an analysis without a folder, kept on a shelf until ``Report.table`` asks."""

from collections.abc import Iterator

import pyarrow as pa

from sumitaire.analysis._settings import Settings
from sumitaire.analysis._shelf import Shelf
from sumitaire.analysis._table.spans import Keys


class Scratch:
    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self._shelf = Shelf()

    def add(self, keys: Keys, rows: pa.Table) -> None:
        # Compressing moves would take a third as long as finding them.
        self._shelf.put(keys[0], rows, compress=not self.settings.moves)
        pa.default_memory_pool().release_unused()  # or Arrow's pool creeps upwards

    def tables(self, keys: range) -> Iterator[pa.Table]:
        return (self._shelf.get(first) for first in self._shelf.sorted_keys() if first in keys)
