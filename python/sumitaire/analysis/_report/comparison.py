"""Players, or games, on the same deals. Pairing takes the deals' luck out of the margin."""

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
    """The first player or game against one other."""

    deals: int
    only_first: int
    """The deals that the first won and the other lost."""
    only_second: int
    """The deals that the other won and the first lost."""
    unknown: int = 0
    """The deals that the solver left undecided in either game, where winnability is compared."""

    @property
    def difference(self) -> float | None:
        """The first's rate minus the other's, on the deals decided in both, if there are any."""
        decided = self.deals - self.unknown
        return (self.only_first - self.only_second) / decided if decided else None

    @property
    def interval(self) -> tuple[float, float]:
        """The 95% interval of ``difference``. Each end takes every unknown deal as on its side."""
        low, _ = paired_interval(self.only_first, self.only_second + self.unknown, self.deals)
        _, high = paired_interval(self.only_first + self.unknown, self.only_second, self.deals)
        return low, high


@dataclass(frozen=True)
class Comparison:
    """How players or games fared on the same deals. ``print`` it for a summary in words."""

    reports: tuple[Report, ...]
    """One for each player or game, in the order given."""
    pairs: tuple[Pair, ...]
    """The first against the second, against the third, and so on."""

    @property
    def names(self) -> tuple[str, ...]:
        """The players or the games. Those that share a name are numbered by their places."""
        return _names(self.reports)

    @property
    def players(self) -> tuple[str, ...]:
        """The ``names`` of the players. Where games are compared, their one player, or none."""
        player = self.reports[0].player
        if _are_games(self.reports):
            return () if player is None else (player,)
        return self.names

    @property
    def difference(self) -> float | None:
        """The first's rate minus the second's, or ``None`` if no deal is decided in both."""
        return self.pairs[0].difference

    @property
    def interval(self) -> tuple[float, float]:
        """The 95% interval of ``difference``, from the paired deals."""
        return self.pairs[0].interval

    @cached_property
    def differing(self) -> pa.Table:
        """The deals that some won and some lost, with a column for each name."""
        return pa.concat_tables(_differing(self.reports))

    def to_csv(self, path: export.Target) -> None:
        """Write ``differing`` as CSV: to a binary stream, or whole to a file."""
        tables = _differing(self.reports)
        export.write(path, next(tables).schema, tables)

    def to_dict(self) -> dict[str, Any]:
        """What ``--json`` prints. Deal numbers are text, which no reader rounds."""
        pairs = [
            {
                "names": [self.names[0], name],
                "players": list(self.players)
                if _are_games(self.reports)
                else [self.names[0], name],
                "only_first": pair.only_first,
                "only_second": pair.only_second,
                "unknown": pair.unknown,
                "difference": pair.difference,
                "interval": list(pair.interval),
            }
            for name, pair in zip(self.names[1:], self.pairs, strict=True)
        ]
        return {
            "version": _JSON_VERSION,
            "names": list(self.names),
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
        first, names = self.reports[0], self.names
        subject = first.game
        if _are_games(self.reports):
            subject = f"Played by {first.player}" if first.player else "Winnability"
        lines = [first._heading(subject)]
        if not first.total:
            return lines[0]
        width = max(map(len, names)), len(f"{first.total:,}")
        verb = "won" if first.player else "winnable"
        for name, report in zip(names, self.reports, strict=True):
            rate, low, high = wording.percentages(report.rate, *report.interval)
            won = f"{report.winnable if report.won is None else report.won:>{width[1]},}"
            if report.unknown and not report.player:
                rate += f" of the {report.total - report.unknown:,} decided"
            lines.append(f"  {name:{width[0]}}  {verb} {won}: {rate} ({low} to {high})")
        for name, pair in zip(names[1:], self.pairs, strict=True):
            difference, low, high = wording.points(pair.difference or 0, *pair.interval)
            difference = "?" if pair.difference is None else difference
            lines += [
                f"{names[0]} minus {name}: {difference} points; 95% interval {low} to {high}",
                f"  {names[0]} alone {verb} {pair.only_first:,}; {name} alone {pair.only_second:,}",
            ]
            if pair.unknown:
                lines.append(f"  unknown in one or both {pair.unknown:,}, which widen the interval")
        if deals := list(islice(self._deals(), _DEALS_SHOWN + 1)):
            more = " and more" * (len(deals) > _DEALS_SHOWN)
            lines.append(f"They differ on: {', '.join(deals[:_DEALS_SHOWN])}{more}")
        notes = dict.fromkeys(note for report in self.reports for note in report._rule_notes())
        return "\n".join([*lines, *notes, *first._sample_notes()])


def pair_up(reports: Iterable[Report]) -> Comparison:
    """Compare reports that have rows for the same deals."""
    reports = tuple(reports)
    counts = [[0, 0, 0] for _ in reports[1:]]
    for _, (first, *others) in _outcomes(reports):
        for tally, other in zip(counts, others, strict=True):
            alone = pc.and_not(first, other)
            for place, deals in enumerate([alone, pc.and_not(other, first), alone.is_null()]):
                tally[place] += pc.sum(deals).as_py() or 0
    return Comparison(reports, tuple(Pair(reports[0].total, *tally) for tally in counts))


def _are_games(reports: tuple[Report, ...]) -> bool:
    return any(report.player is None or report.game != reports[0].game for report in reports)


def _names(reports: tuple[Report, ...]) -> tuple[str, ...]:
    names = [report.game if _are_games(reports) else str(report.player) for report in reports]
    return tuple(
        name if names.count(name) == 1 else f"{name} #{place}"
        for place, name in enumerate(names, start=1)
    )


def _outcomes(reports: tuple[Report, ...]) -> Iterator[tuple[pa.Table, list[pa.ChunkedArray]]]:
    """What names some deals, and who won them: first for no deals, then in modest pieces."""
    schema, tables = reports[0]._tables()
    naming = [name for name in _NAMING if name in schema.names]
    others = [_Wins(report) for report in reports[1:]]
    for table in chain([schema.empty_table()], tables):
        wins = [_won(table), *(other.take(table.num_rows) for other in others)]
        yield table.select(naming), wins


def _differing(reports: tuple[Report, ...]) -> Iterator[pa.Table]:
    """The rows of the deals that are known to be won by one and lost by another."""
    for naming, wins in _outcomes(reports):
        rows = naming
        for name, won in zip(_names(reports), wins, strict=True):
            rows = rows.append_column(name, won)
        yield rows.filter(pc.and_not(reduce(pc.or_kleene, wins), reduce(pc.and_kleene, wins)))


def _won(table: pa.Table) -> pa.ChunkedArray:
    """Whether the player won, or else whether the deal is winnable, with null for unknown."""
    if "won" in table.column_names:
        return table["won"]
    verdicts = table["verdict"].cast(pa.string())
    return pc.if_else(pc.equal(verdicts, "unknown"), None, pc.equal(verdicts, "winnable"))


class _Wins:
    """A report's outcomes, in pieces of any length. Each run cuts its rows differently."""

    def __init__(self, report: Report) -> None:
        self._tables = iter(report._tables()[1])
        self._held = pa.chunked_array([], pa.bool_())

    def take(self, count: int) -> pa.ChunkedArray:
        while len(self._held) < count:
            chunks = [*self._held.chunks, *_won(next(self._tables)).chunks]
            self._held = pa.chunked_array(chunks, pa.bool_())
        piece, self._held = self._held.slice(0, count), self._held.slice(count)
        return piece
