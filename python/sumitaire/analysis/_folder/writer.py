"""Add rows to an analysis folder, so that it is a whole, ordered data set at every instant.

A key's file is fixed, and a file changes only by atomic replacement with its old and new rows
merged. So no deal can be doubled, saving a row twice is harmless, and the finished folder does
not depend on the order in which batches ended or on where runs were cut short.
"""

import time
from bisect import bisect_left
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from itertools import pairwise
from pathlib import Path

import pyarrow as pa
import pyarrow.compute as pc

from sumitaire.analysis._folder import disk, part
from sumitaire.analysis._folder.reader import Folder
from sumitaire.analysis._settings import Settings
from sumitaire.analysis._table.rows import encode
from sumitaire.analysis._table.spans import Keys, merge
from sumitaire.analysis._table.tally import Tally

SAVE_SECONDS = 1.0
_REMEMBERED = 3
_MOST_CHUNKS = 256


@dataclass
class _Unsaved:
    """The rows that wait for one file, by their first key."""

    since: float = field(default_factory=time.monotonic)
    pieces: dict[int, tuple[Keys, pa.Table]] = field(default_factory=dict)

    def __len__(self) -> int:
        return sum(len(keys) for keys, _ in self.pieces.values())


class Writer:
    def __init__(self, before: Folder) -> None:
        self.before = before
        """The folder as this run found it, under this run's settings."""
        self._block = part.block_size(before.settings)
        self._unsaved: dict[str, _Unsaved] = {}
        self._unfinished: dict[Path, tuple[list[range], pa.Table]] = {}
        """The last files that were saved with rows to come. Reading one back takes more memory."""

    def add(self, keys: Keys, rows: pa.Table) -> None:
        while keys:
            count = bisect_left(keys, (keys[0] // self._block + 1) * self._block)
            name = part.name(self.before.settings, keys[0])
            pieces = self._unsaved.setdefault(name, _Unsaved()).pieces
            pieces[keys[0]] = keys[:count], rows.slice(0, count)
            keys, rows = keys[count:], rows.slice(count)

    def save(self, *, everything: bool = False) -> None:
        """Write the files that are full or have waited long enough."""
        due = time.monotonic() - SAVE_SECONDS
        for name, unsaved in list(self._unsaved.items()):
            if unsaved.pieces and (
                everything or unsaved.since <= due or len(unsaved) == self._block
            ):
                try:
                    self._rewrite(self.before.path / name, unsaved)
                except OSError as error:
                    raise OSError(
                        error.errno,
                        f"cannot write to {self.before.path}: {error.strerror}. What was saved "
                        "is intact, and the same command resumes it",
                    ) from None
                del self._unsaved[name]
                pa.default_memory_pool().release_unused()  # or Arrow's pool creeps upwards

    def _rewrite(self, path: Path, unsaved: _Unsaved) -> None:
        settings = self.before.settings
        old = []
        if path.exists():
            if path in self._unfinished:
                held, rows = self._unfinished.pop(path)
            else:
                held, rows = part.read_footer(path).spans, encode(part.read_rows(path))
            for span in held:
                old.append((span, rows.slice(0, len(span))))
                rows = rows.slice(len(span))
        pieces = [*unsaved.pieces.values(), *old]
        spans = [keys for keys, _ in pieces if isinstance(keys, range)]
        rows = _joined(pieces, settings.deals.column)
        starts = sorted(self.before.starts)
        footer = part.Footer(settings, self.before.retries, merge(spans), Tally.of(rows), starts)
        part.write(path, rows, footer)
        if rows.num_rows < self._block:
            self._unfinished[path] = footer.spans, rows
            if len(self._unfinished) > _REMEMBERED:
                del self._unfinished[next(iter(self._unfinished))]


def _joined(pieces: list[tuple[Keys, pa.Table]], order: str) -> pa.Table:
    """The rows in order. Of two with the same key, that of the earlier piece is kept."""
    by_key = sorted(pieces, key=lambda piece: piece[0][0])
    if all(a[-1] < b[0] for (a, _), (b, _) in pairwise(by_key)):
        rows = pa.concat_tables(table for _, table in by_key)
        return rows.combine_chunks() if rows[order].num_chunks > _MOST_CHUNKS else rows
    # Only deals that were done again come here, since it takes several times the memory.
    rows = pa.concat_tables(table for _, table in pieces).combine_chunks()
    keys = rows[order].chunk(0)
    return rows.take(pc.index_in(keys.unique().sort(), keys))


@contextmanager
def open_writer(path: Path, settings: Settings, first: int, *, retry: bool) -> Iterator[Writer]:
    """Lock the folder, check that it may take rows from ``first`` on, and always save them."""
    path = path.resolve()
    if path.exists() and not path.is_dir():
        raise NotADirectoryError(f"{path} is a file, and the results need a folder")
    path.mkdir(parents=True, exist_ok=True)
    names = [file.name for file in path.iterdir() if not file.name.startswith(".")]
    if names and not any(map(part.NAME.fullmatch, names)):
        raise ValueError(
            f"{path} holds other files, such as {min(names)!r}; the results need a new or empty "
            "folder"
        )
    with disk.exclusive(path):
        found = Folder.scan(path) or Folder(path, settings, 0, {})
        _check(found, settings, retry=retry)
        raised = found.settings.limits != settings.limits
        starts = found.starts | {first}
        writer = Writer(Folder(path, settings, found.retries + raised, found.parts, starts))
        try:
            yield writer
        finally:
            writer.save(everything=True)


def _check(found: Folder, settings: Settings, *, retry: bool) -> None:
    if conflict := found.settings.conflict(settings):
        raise ValueError(
            f"{found.path} holds an analysis with other settings: {conflict}; "
            "resume it as it was begun, or choose another folder"
        )
    old, new = found.settings.limits, settings.limits
    if new.is_below(old):
        raise ValueError(
            f"{found.path} holds an analysis with higher limits: {old} there and {new} here"
        )
    if new != old and not retry:
        raise ValueError(
            f"{found.path} holds an analysis with other limits: {old} there and {new} here; "
            "repeat them to resume, or add --retry (retry=True) to try its unknown deals again"
        )
