"""Read an analysis folder. Its parts are its whole state: no index can disagree with them."""

from bisect import bisect_left
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Self

import pyarrow as pa
import pyarrow.compute as pc

from sumitaire.analysis._folder import part
from sumitaire.analysis._settings import Origin, Settings
from sumitaire.analysis._table.spans import merge, overlap
from sumitaire.analysis._table.tally import Tally


@dataclass(frozen=True)
class Folder:
    """What a folder held when it was scanned."""

    path: Path
    settings: Settings
    retries: int
    parts: dict[str, list[range]]
    starts: frozenset[int] = frozenset()
    """The first key of each run."""
    first_format: bool = False
    """Whether it has a part of format 1."""

    @classmethod
    def scan(cls, path: Path) -> Self | None:
        """Check every part. A folder with no parts gives ``None``."""
        latest: part.Footer | None = None
        parts = {}
        starts: set[int] = set()
        formats = set()
        for file in sorted(file for file in path.iterdir() if file.suffix == ".parquet"):
            if file.name.startswith("."):
                continue
            if not part.NAME.fullmatch(file.name):
                raise ValueError(f"{path} holds {file.name!r}, which is no part of an analysis")
            footer = part.read_footer(file, audited=True)
            if file.name != part.name(footer.settings, footer.spans[0].start):
                raise ValueError(f"{file} is a copy of another part, or was renamed; remove it")
            if latest and (conflict := footer.settings.conflict(latest.settings)):
                raise ValueError(f"{file} comes from another analysis: {conflict}")
            if latest and footer.retries == latest.retries:
                here, there = footer.settings.limits, latest.settings.limits
                if here != there:
                    raise ValueError(f"{file} has the limits {here}, and another part {there}")
            if latest is None or footer.retries > latest.retries:
                latest = footer
            parts[file.name] = footer.spans
            recorded = footer.starts
            starts.update((span.start for span in footer.spans) if recorded is None else recorded)
            formats.add(footer.format)
        if latest is None:
            return None
        return cls(path, latest.settings, latest.retries, parts, frozenset(starts), 1 in formats)

    @property
    def spans(self) -> list[range]:
        return merge(span for spans in self.parts.values() for span in spans)

    @property
    def unbroken(self) -> list[range]:
        """The keys of each run up to its first gap.

        Batches end in any order, so beyond that a run has saved its quick deals without its slow
        ones, which are more often lost.
        """
        starts = sorted(self.starts)
        return merge(
            range(start, span.stop)
            for span in self.spans
            for start in starts[bisect_left(starts, span.start) :][:1]
        )

    def tally(self, keys: range) -> Tally:
        """Sum up ``keys``, reading rows only where they cover a part in part."""
        total = Tally()
        for name in self._touching(keys):
            footer = part.read_footer(self.path / name)
            whole = footer.spans[0].start in keys and footer.spans[-1][-1] in keys
            total.add(footer.tally if whole else Tally.of(self._read(name, keys)))
        return total

    def tables(self, keys: range) -> Iterator[pa.Table]:
        """The rows of ``keys``, in order, a part at a time."""
        return (self._read(name, keys) for name in self._touching(keys))

    def undertried(self, keys: range, limits: str) -> Iterator[pa.Table]:
        """The unknown deals among ``keys`` that have not been tried under ``limits``."""
        for name in self._touching(keys):
            if part.read_footer(self.path / name).tally.counts["unknown"]:
                rows = self._read(name, keys)
                yield rows.filter(pc.not_equal(rows["limit"], limits))

    def _touching(self, keys: range) -> Iterator[str]:
        for name, spans in self.parts.items():
            if any(overlap(span, keys) for span in spans):
                yield name

    def _read(self, name: str, keys: range) -> pa.Table:
        return _within(part.read_rows(self.path / name), self.settings.deals, keys)


def _within(rows: pa.Table, origin: Origin, keys: range) -> pa.Table:
    column = rows[origin.column]
    places = range(rows.num_rows)
    start, stop = (
        bisect_left(places, key, key=lambda place: origin.key(column[place].as_py()))
        for key in (keys.start, keys.stop)
    )
    return rows.slice(start, stop - start)
