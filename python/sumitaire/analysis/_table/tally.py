"""Counts and histograms that add up, so that a report never needs the rows."""

import math
import operator
from bisect import bisect_left
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from statistics import NormalDist
from typing import Any, Self

import pyarrow as pa
import pyarrow.compute as pc

import sumitaire as sm

DIFFICULTY_BINS = 20
_Z = NormalDist().inv_cdf(0.975)


@dataclass
class Tally:
    counts: Counter[str] = field(default_factory=Counter)
    """Deals by verdict and by grade; also ``deals``, ``won`` and ``nodes`` in all."""
    effort: Counter[int] = field(default_factory=Counter)
    """Deals by the start of their ``effort_bin``."""
    difficulty: Counter[int] = field(default_factory=Counter)
    """Graded deals by twentieth of the score."""

    @classmethod
    def of(cls, rows: pa.Table, *, effort: bool = True) -> Self:
        tally = cls()
        if not rows.num_rows:
            return tally
        tally.counts["deals"] = rows.num_rows
        tally.counts.update(dict(_frequencies(rows["verdict"])))
        if effort:
            tally._add_effort(rows["nodes"])
        if "won" in rows.column_names:
            tally.counts["won"] = dict(_frequencies(rows["won"])).get(True, 0)
        if "grade" in rows.column_names:
            tally.counts.update(dict(_frequencies(rows["grade"])))
            for score, deals in _frequencies(rows["difficulty"]):
                tally.difficulty[min(int(score * DIFFICULTY_BINS), DIFFICULTY_BINS - 1)] += deals
        return tally

    def _add_effort(self, column: pa.ChunkedArray) -> None:
        # A Python loop over the distinct node counts costs more than writing the rows does.
        counted = pc.value_counts(column)
        counted = counted.take(pc.sort_indices(counted.field("values")))
        nodes, deals = (
            memoryview(counted.field(name).buffers()[1]).cast("Q")[: len(counted)]
            for name in ("values", "counts")
        )
        self.counts["nodes"] += sum(map(operator.mul, nodes, deals))
        start = 0
        while start < len(nodes):
            span = effort_bin(nodes[start])
            stop = bisect_left(nodes, span.stop, start)
            self.effort[span.start] += sum(deals[start:stop])
            start = stop

    def add(self, other: Self) -> None:
        self.counts.update(other.counts)
        self.effort.update(other.effort)
        self.difficulty.update(other.difficulty)

    def adds_up(self) -> bool:
        """Whether the verdicts, the grades and the histograms count the same deals."""
        counts = self.counts
        graded = sum(counts[grade] for grade in sm.GRADES)
        verdicts = counts["winnable"] + counts["unwinnable"] + counts["unknown"]
        return (
            counts["won"] <= counts["deals"] == verdicts == self.effort.total()
            and self.difficulty.total() == graded <= counts["winnable"]
        )

    def to_dict(self) -> dict[str, Any]:
        return {name: sorted(counter.items()) for name, counter in vars(self).items()}

    @classmethod
    def from_dict(cls, stored: dict[str, Any]) -> Self:
        return cls(**{name: Counter(dict(pairs)) for name, pairs in stored.items()})


def _frequencies(column: pa.ChunkedArray) -> Iterator[tuple[Any, int]]:
    counted = pc.value_counts(column)
    pairs = zip(*(counted.field(name).to_pylist() for name in ("values", "counts")), strict=True)
    return ((value, count) for value, count in pairs if value is not None)


def effort_bin(nodes: int) -> range:
    """The node counts that share their top three bits with ``nodes``: four bins a doubling."""
    shift = max(0, nodes.bit_length() - 3)
    start = nodes >> shift << shift
    return range(start, start + (1 << shift))


def estimate(counts: Counter[str], *, played: bool) -> tuple[float | None, float, float]:
    """The share of decided deals that are won, and the ends of its 95% Wilson interval.

    The low end takes every unknown deal as lost and the high end takes every one as won. A game
    that was ``played`` always has a result, whatever the solver made of its deal.
    """
    deals = counts["deals"]
    wins = counts["won" if played else "winnable"]
    losses = deals - wins if played else counts["unwinnable"]
    rate = wins / (wins + losses) if wins + losses else None
    return rate, _wilson_low(wins, deals), 1 - _wilson_low(losses, deals)


def paired_interval(first: int, second: int, deals: int) -> tuple[float, float]:
    """The 95% interval of one win rate minus another, from the deals that each alone won.

    It is Tango's score interval, which is to paired rates what Wilson's is to a single one.
    """
    return _tango_low(first, second, deals), -_tango_low(second, first, deals)


def _tango_low(first: int, second: int, deals: int) -> float:
    """The least difference that a score test does not reject, found by bisection."""
    low, high = -1.0, (first - second) / deals if deals else -1.0
    while low < (guess := (low + high) / 2) < high:
        # Under that difference, the likeliest share of deals that the second alone wins.
        linear = (2 * deals - first + second) * guess - first - second
        square = linear**2 + 8 * deals * second * guess * (1 - guess)
        share = (math.sqrt(max(square, 0)) - linear) / (4 * deals)
        variance = deals * (2 * share + guess * (1 - guess))
        rejected = (first - second - deals * guess) ** 2 > _Z**2 * variance
        low, high = (guess, high) if rejected else (low, guess)
    return low


def _wilson_low(successes: int, trials: int) -> float:
    if successes <= 0:
        return 0.0
    spread = _Z * math.sqrt(successes * (trials - successes) / trials + _Z**2 / 4)
    return (successes + _Z**2 / 2 - spread) / (trials + _Z**2)
