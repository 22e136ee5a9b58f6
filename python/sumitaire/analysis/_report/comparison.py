"""Players on the same deals. Pairing their games takes the luck of the deals out of the margin."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property, reduce
from itertools import chain, islice
from typing import Any

import pyarrow as pa
import pyarrow.compute as pc

from sumitaire.analysis._report import export, wording
from sumitaire.analysis._report.report import Report
from sumitaire.analysis._table.tally import paired_interval

_JSON_VERSION = 1
_DEALS_SHOWN = 8
_NAMING = ("deal", "place", "line", "label")


@dataclass(frozen=True)
class Pair:
    """The first player against one other."""

    deals: int
    only_first: int
    """The deals that the first player won and the other lost."""
    only_second: int
    """The deals that the other won and the first lost."""

    @property
    def difference(self) -> float | None:
        """The first player's win rate minus the other's, or ``None`` if there are no deals."""
        return (self.only_first - self.only_second) / self.deals if self.deals else None

    @property
    def interval(self) -> tuple[float, float]:
        """The 95% interval of ``difference``."""
        return paired_interval(self.only_first, self.only_second, self.deals)


@dataclass(frozen=True)
class Comparison:
    """How players fared on the same deals. ``print`` it for a summary in words."""

    reports: tuple[Report, ...]
    """One for each player, in the order given."""
    pairs: tuple[Pair, ...]
    """The first player against the second, against the third, and so on."""

    @property
    def players(self) -> tuple[str, ...]:
        """The players' names. Those that share a name are numbered by their places."""
        return _names(self.reports)

    @property
    def difference(self) -> float | None:
        """The first player's win rate minus the second's, or ``None`` if there are no deals."""
        return self.pairs[0].difference

    @property
    def interval(self) -> tuple[float, float]:
        """The 95% interval of ``difference``, from the paired games."""
        return self.pairs[0].interval

    @cached_property
    def differing(self) -> pa.Table:
        """The deals that some won and some lost, with a column a player that says which."""
        return pa.concat_tables(_differing(self.reports))

    def to_csv(self, path: export.Target) -> None:
        """Write ``differing`` as CSV: to a binary stream, or whole to a file."""
        tables = _differing(self.reports)
        export.write(path, next(tables).schema, tables)

    def to_dict(self) -> dict[str, Any]:
        """What ``--json`` prints. Deal numbers are text, which no reader rounds."""
        pairs = [
            {
                "players": [self.players[0], name],
                "only_first": pair.only_first,
                "only_second": pair.only_second,
                "difference": pair.difference,
                "interval": list(pair.interval),
            }
            for name, pair in zip(self.players[1:], self.pairs, strict=True)
        ]
        return {
            "version": _JSON_VERSION,
            "players": list(self.players),
            "difference": self.difference,
            "interval": list(self.interval),
            "pairs": pairs,
            "differing": list(self._deals()),
            "reports": [report.to_dict() for report in self.reports],
        }

    def _deals(self) -> Iterator[str]:
        tables = _differing(self.reports)
        return map(str, chain.from_iterable(table["deal"].to_pylist() for table in tables))

    def __str__(self) -> str:
        first, names = self.reports[0], self.players
        lines = [str(first).partition("\n")[0]]
        if not first.total:
            return lines[0]
        width = max(map(len, names)), len(f"{first.total:,}")
        for name, report in zip(names, self.reports, strict=True):
            rate, low, high = wording.percentages(report.rate, *report.interval)
            won = f"{report.won:>{width[1]},}"
            lines.append(f"  {name:{width[0]}}  won {won}: {rate} ({low} to {high})")
        for name, pair in zip(names[1:], self.pairs, strict=True):
            difference, low, high = wording.points(pair.difference or 0, *pair.interval)
            lines += [
                f"{names[0]} minus {name}: {difference} points; 95% interval {low} to {high}",
                f"  {names[0]} alone won {pair.only_first:,}; {name} alone {pair.only_second:,}",
            ]
        if deals := list(islice(self._deals(), _DEALS_SHOWN + 1)):
            more = " and more" * (len(deals) > _DEALS_SHOWN)
            lines.append(f"They differ on: {', '.join(deals[:_DEALS_SHOWN])}{more}")
        return "\n".join(lines + first._sample_notes())


def pair_up(reports: Iterable[Report]) -> Comparison:
    """Compare reports that have rows for the same deals."""
    reports = tuple(reports)
    first, *others = _names(reports)
    alone = {name: [0, 0] for name in others}
    for table in _differing(reports):
        for name, counts in alone.items():
            for side, (winner, loser) in enumerate([(first, name), (name, first)]):
                counts[side] += pc.sum(pc.and_not(table[winner], table[loser])).as_py() or 0
    return Comparison(reports, tuple(Pair(reports[0].total, *counts) for counts in alone.values()))


def _names(reports: tuple[Report, ...]) -> tuple[str, ...]:
    names = [str(report.player) for report in reports]
    return tuple(
        name if names.count(name) == 1 else f"{name} #{place}"
        for place, name in enumerate(names, start=1)
    )


def _differing(reports: tuple[Report, ...]) -> Iterator[pa.Table]:
    """An empty table with the columns, and then the rows in pieces of modest size."""
    schema, tables = reports[0]._tables()
    naming = [name for name in _NAMING if name in schema.names]
    others = [_Wins(report) for report in reports[1:]]
    for table in chain([schema.empty_table()], tables):
        wins = [table["won"], *(other.take(table.num_rows) for other in others)]
        rows = table.select(naming)
        for name, won in zip(_names(reports), wins, strict=True):
            rows = rows.append_column(name, won)
        yield rows.filter(pc.and_not(reduce(pc.or_, wins), reduce(pc.and_, wins)))


class _Wins:
    """A report's ``won`` column, in pieces of any length. Each run cuts its rows differently."""

    def __init__(self, report: Report) -> None:
        schema, tables = report._tables()
        self._tables = iter(tables)
        self._held = schema.empty_table().select(["won"])

    def take(self, count: int) -> pa.ChunkedArray:
        while self._held.num_rows < count:
            self._held = pa.concat_tables([self._held, next(self._tables).select(["won"])])
        piece, self._held = self._held.slice(0, count), self._held.slice(count)
        return piece["won"]
