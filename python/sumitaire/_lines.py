"""The shortest win, and the most cards up."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Literal

from sumitaire import _core
from sumitaire._core import Move, Position, Verdict


@dataclass(frozen=True, slots=True, repr=False)
class BestLine:
    """The best line that a search found."""

    moves: tuple[Move, ...]
    score: int
    """The cards on the foundations after the moves, those that were there already included."""
    optimal: bool
    """Whether it is proved that no line is better."""
    verdict: Verdict

    def __repr__(self) -> str:
        proved = "optimal" if self.optimal else "not proved optimal"
        return f"<BestLine: {self.verdict}, {len(self.moves)} moves, score {self.score}, {proved}>"


def optimize(
    position: Position,
    objective: Literal["moves", "score"] = "moves",
    *,
    timeout: float | None = 1.0,
    max_nodes: int | None = None,
) -> BestLine:
    """Find the shortest win ("moves"), or the line that gets the most cards up ("score").

    Every card must be known, and the line has no reshuffle. At a limit, the best line so far is
    given. Where no win is found, "moves" gives no moves, and is not optimal.
    """
    return BestLine(*_core.optimize(position, objective, timeout, max_nodes))
