"""The shortest win, and the most cards up."""

from __future__ import annotations

import math
from dataclasses import dataclass
from typing import Literal

from sumitaire import _api
from sumitaire._advice import Chance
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
    reshuffle: Chance | None = None
    """For a loss with a reshuffle left, the chance that it gives, unless the time ran out first."""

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
    seconds = math.inf if timeout is None else timeout
    found = _api.call("optimize", seconds, max_nodes, position=position, objective=objective)
    return BestLine(
        tuple(map(_api.move, found["moves"])),
        found["score"],
        found["optimal"],
        Verdict(found["verdict"]),
        found["reshuffle"] and Chance(**found["reshuffle"]),
    )
