"""The result of an analysis, for programs and for people."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import MISSING, dataclass, field, fields
from functools import cached_property
from types import UnionType
from typing import Any, Protocol, Self, get_args, get_origin

import pyarrow as pa

import sumitaire as sm
from sumitaire.analysis._report import export, wording
from sumitaire.analysis._settings import Limits, Settings
from sumitaire.analysis._table import extras
from sumitaire.analysis._table.rows import schema_of
from sumitaire.analysis._table.tally import DIFFICULTY_BINS, Tally, effort_bin, estimate

_JSON_VERSION = 1
_SPANS_SHOWN = 4
_PYSOLFC_TRANSFERS = ("one234", "calculation", "hopscotch", "imaginary-thirteen")


class Rows(Protocol):
    """Wherever a report's rows are kept."""

    @property
    def settings(self) -> Settings: ...

    def tables(self, keys: range) -> Iterable[pa.Table]:
        """The rows of ``keys``, in order, in pieces of modest size."""


@dataclass(frozen=True)
class Report:
    """Counts and an estimate for a set of deals. ``print`` it for a summary in words."""

    game: str
    """The game's spelling, which ``Game`` reads."""
    player: str | None
    deals: str
    """Which deals these are, for a person: ``"1..1000"``."""
    total: int
    winnable: int
    unwinnable: int
    unknown: int
    won: int | None
    """How many games the player won; ``None`` without a player."""
    uniform: bool
    """Whether the deals are a uniform sample, so that the estimate speaks for the game."""
    rejected: int = field(repr=False)
    """How many entries of a file were not deals, and were left out."""
    timeout: float | None = field(repr=False)
    max_nodes: int | None = field(repr=False)
    nodes: int = field(repr=False)
    """The solver's effort on all deals together."""
    effort: tuple[tuple[int, int, int], ...] = field(repr=False)
    """A histogram of nodes a deal: (from, below, deals) for each bin that is not empty."""
    difficulty: tuple[tuple[float, float, int], ...] | None = field(repr=False)
    """A histogram of the graded deals' scores, in the same form, if difficulty was asked for."""
    grades: dict[str, int] | None = field(repr=False, hash=False)
    basis: "Report | None" = field(default=None, repr=False)
    """The deals that ``rate`` and ``interval`` come from, if not all. Beyond its first gap, an
    unfinished run has saved its quick deals without its slow ones, and these would bend a rate."""
    _rows: tuple[Rows, range] | None = field(default=None, repr=False, compare=False)

    @property
    def rate(self) -> float | None:
        """The player's win rate, or else the winnable share of the decided deals, if any."""
        return self._estimate[0]

    @property
    def interval(self) -> tuple[float, float]:
        """The 95% Wilson interval of ``rate``. Unknown deals widen that of winnability."""
        return self._estimate[1:]

    @property
    def _estimate(self) -> tuple[float | None, float, float]:
        if self.basis is not None:
            return self.basis._estimate
        counts = Counter(
            deals=self.total, winnable=self.winnable, unwinnable=self.unwinnable, won=self.won or 0
        )
        return estimate(counts, played=self.player is not None)

    @cached_property
    def table(self) -> pa.Table:
        """A row for each deal, in order. It is loaded on first use: some 35 bytes a deal."""
        return self.table_with()

    def table_with(self, *columns: str) -> pa.Table:
        """``table`` with more columns: any of ``"game"``, ``"player"`` and ``"cards"``."""
        schema, tables = self._tables(columns)
        return pa.concat_tables([*tables] or [schema.empty_table()])

    def to_csv(self, path: export.Target, *, columns: Iterable[str] = ()) -> None:
        """Write ``table_with(*columns)`` as CSV: to a binary stream, or whole to a file."""
        export.write(path, *self._tables(columns))

    def _tables(self, columns: Iterable[str] = ()) -> tuple[pa.Schema, Iterable[pa.Table]]:
        if self._rows is None:
            raise ValueError("this report has counts but no rows: analyze with table=True or out=")
        rows, keys = self._rows
        schema, more = schema_of(rows.settings), extras.checked(columns)
        tables = (table.cast(schema) for table in rows.tables(keys))
        return (
            pa.schema([*schema, *(pa.field(name, pa.string()) for name in more)]),
            (extras.add(table, rows.settings, more) for table in tables),
        )

    def to_dict(self) -> dict[str, Any]:
        """What ``--json`` prints: everything but the rows, as plain values."""
        plain = {name: getattr(self, name) for name in _FIELDS}
        histograms = {
            name: None if (bins := plain.pop(name)) is None else [list(row) for row in bins]
            for name in ("effort", "difficulty")
        }
        derived: dict[str, Any] = {"rate": self.rate, "interval": list(self.interval)}
        if self.basis is not None:
            derived["basis"] = self.basis.to_dict()
        return {"version": _JSON_VERSION} | plain | derived | histograms

    @classmethod
    def from_dict(cls, saved: dict[str, Any]) -> Self:
        """Read what ``to_dict`` gave. Raises ``ValueError`` for anything else."""
        if not isinstance(saved, dict) or "version" not in saved:
            raise ValueError("not a report of an analysis: it has no version")
        if saved["version"] != _JSON_VERSION:
            raise ValueError(f"this release reads reports of version {_JSON_VERSION} only")
        for name, kind in _FIELDS.items():
            if name not in saved or not _fits(saved[name], kind):
                raise ValueError(f"the report's {name!r} is missing or not valid")
        values = {name: saved[name] for name in _FIELDS}
        for name in "effort", "difficulty":
            if values[name] is not None:
                values[name] = tuple(map(tuple, values[name]))
        report = cls(**values, basis=cls.from_dict(saved["basis"]) if "basis" in saved else None)
        binned = sum(deals for _, _, deals in report.effort)
        graded = sum((report.grades or {}).values())
        if (
            report.winnable + report.unwinnable + report.unknown != report.total
            or (report.won or 0) > report.total
            or binned not in (0, report.total)
            or not sum(deals for _, _, deals in report.difficulty or ())
            == graded
            <= report.winnable
        ):
            raise ValueError("the report's counts do not add up")
        return report

    def __str__(self) -> str:
        counts = {"winnable": self.winnable, "unwinnable": self.unwinnable, "unknown": self.unknown}
        if self.won is not None:
            counts[f"won by {self.player}"] = self.won
        counts |= {f"graded {grade}": deals for grade, deals in (self.grades or {}).items()}
        width = max(map(len, counts)) + len(f"{self.total:,}") + 2
        lines = [self._heading(self.game)]
        lines += [f"  {name}{count:>{width - len(name)},}" for name, count in counts.items()]
        if self.total:
            rate, low, high = wording.percentages(*self._estimate)
            subject = f"Won by {self.player}" if self.player else "Winnable"
            if self.rate is None:
                rate = "no deal was decided" if self.basis is None else "not known yet"
            elif self.unknown and not self.player:
                rate += " of the decided deals"
            lines.append(f"{subject}: {rate}; 95% interval {low} to {high}")
        return "\n".join(lines + self._notes())

    def _heading(self, subject: str) -> str:
        return f"{subject}: {self.total:,} deal{'s' * (self.total != 1)} ({self.deals})"

    def _notes(self) -> list[str]:
        notes = []
        if self.basis is not None:
            notes.append(
                f"A run is unfinished, so the rate is from the {self.basis.total:,} deals before "
                f"its first gap ({self.basis.deals}); resume it to use them all."
            )
        if self.unknown:
            limits = Limits(self.timeout, self.max_nodes)
            notes.append(f"Unknown deals reached the limit ({limits}); none is counted as lost.")
        return notes + self._rule_notes() + self._sample_notes()

    def _rule_notes(self) -> list[str]:
        notes = []
        if self.unwinnable and not self.player and _has_reshuffle(sm.Game(self.game)):
            notes.append(
                "Unwinnable means without the reshuffle; analyse with a player for the chance "
                "that it gives."
            )
        if self.unwinnable and not self.uniform and self.game in _PYSOLFC_TRANSFERS:
            notes.append(
                "PySolFC also moves cards between foundations, which wins more deals: for its "
                f"rules, analyse {self.game}:transfers=on."
            )
        return notes

    def _sample_notes(self) -> list[str]:
        notes = []
        if not self.uniform:
            notes.append("Not a uniform sample: these figures do not estimate the game's.")
        if self.rejected:
            notes.append(f"Entries left out because they are not deals: {self.rejected:,}.")
        return notes


def _has_reshuffle(game: sm.Game) -> bool:
    return not game.has_stock and bool(game.rules.get("redeals"))


def make_report(settings: Settings, spans: list[range], tally: Tally, rows: Rows | None) -> Report:
    names = [settings.deals.spell(span) for span in spans[:_SPANS_SHOWN]]
    if len(spans) > _SPANS_SHOWN:
        names[-1] = f"{len(spans) - _SPANS_SHOWN + 1:,} more ranges"
    counts = tally.counts
    scores = tuple(
        (index / DIFFICULTY_BINS, (index + 1) / DIFFICULTY_BINS, deals)
        for index, deals in sorted(tally.difficulty.items())
    )
    keys = range(spans[0].start, spans[-1].stop) if spans else range(0)
    return Report(
        game=settings.game,
        player=settings.player,
        deals=", ".join(names) or "none",
        total=counts["deals"],
        winnable=counts["winnable"],
        unwinnable=counts["unwinnable"],
        unknown=counts["unknown"],
        won=counts["won"] if settings.player else None,
        uniform=settings.deals.kind == "numbers",
        rejected=settings.deals.rejected,
        timeout=settings.limits.timeout,
        max_nodes=settings.limits.max_nodes,
        nodes=counts["nodes"],
        effort=tuple(
            (start, effort_bin(start).stop, deals) for start, deals in sorted(tally.effort.items())
        ),
        difficulty=scores if settings.difficulty else None,
        grades={grade: counts[grade] for grade in sm.GRADES} if settings.difficulty else None,
        _rows=None if rows is None else (rows, keys),
    )


def _fits(value: Any, kind: Any) -> bool:
    """Whether a saved value suits a field of this type. No figure of a report is negative."""
    if isinstance(kind, UnionType):
        return any(_fits(value, option) for option in get_args(kind))
    if get_origin(kind) is tuple:
        return isinstance(value, list | tuple) and all(map(_is_bin, value))
    if get_origin(kind) is dict:
        return isinstance(value, dict) and all(_fits(count, int) for count in value.values())
    if kind in (int, float):
        return type(value) in (int, kind) and 0 <= value <= 2**128
    return isinstance(value, kind)


def _is_bin(row: Any) -> bool:
    numbers = isinstance(row, list | tuple) and all(_fits(cell, float) for cell in row)
    return numbers and len(row) == 3 and row[0] < row[1]


_FIELDS = {saved.name: saved.type for saved in fields(Report) if saved.default is MISSING}
