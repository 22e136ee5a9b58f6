"""The JSON shapes that the command line and the server both give."""

from __future__ import annotations

# pydantic, which describes these shapes for the server, refuses typing.TypedDict before 3.12.
from typing_extensions import TypedDict

import sumitaire as sm


class ChanceJson(TypedDict):
    """A chance of winning, from 0 to 1, with its standard error."""

    win_chance: float
    error: float | None


class SolutionJson(TypedDict):
    """A verdict with the moves that win, or with what a reshuffle is worth if none do."""

    game: str
    position: str
    verdict: sm.Verdict
    moves: list[str]
    nodes: int
    limit: str | None
    reshuffle: ChanceJson | None


class AlternativeJson(TypedDict):
    """A move other than the advised one."""

    move: str
    description: str
    win_chance: float


class HintJson(TypedDict):
    """The advised move, which is null when there is none, and the others from best to worst."""

    move: str | None
    description: str | None
    win_chance: float
    error: float | None
    reason: str
    alternatives: list[AlternativeJson]


class StepJson(TypedDict):
    """One move of a played game. The chance and the verdict are those after the move."""

    number: int
    move: str
    win_chance: float
    cost: float
    better: str | None
    verdict: sm.Verdict


class ReviewJson(TypedDict):
    """A played game, move by move. `mistakes` holds its costliest steps, the worst first."""

    won: bool
    start_chance: float
    steps: list[StepJson]
    mistakes: list[StepJson]
    lost_at: int | None
    limit: str | None


def reshuffle(position: sm.Position) -> ChanceJson | None:
    """Give the chance of winning after a reshuffle, or None if no reshuffle is left."""
    chance = sm.reshuffle_chance(position) if position.redeals_left else None
    return None if chance is None else {"win_chance": chance.win_chance, "error": chance.error}


def solution(position: sm.Position, solution: sm.Solution) -> SolutionJson:
    """Give the answer for a solved position."""
    return {
        "game": str(position.game),
        "position": str(position),
        "verdict": solution.verdict,
        "moves": [str(move) for move in solution.moves],
        "nodes": solution.nodes,
        "limit": solution.limit,
        "reshuffle": reshuffle(position) if solution.verdict == sm.Verdict.UNWINNABLE else None,
    }


def hint(position: sm.Position, hint: sm.Hint) -> HintJson:
    """Give the answer for a hint."""
    return {
        "move": None if hint.move is None else str(hint.move),
        "description": None if hint.move is None else position.describe(hint.move),
        "win_chance": hint.win_chance,
        "error": hint.error,
        "reason": hint.reason,
        "alternatives": [
            {
                "move": str(other.move),
                "description": position.describe(other.move),
                "win_chance": other.win_chance,
            }
            for other in hint.alternatives
        ],
    }


def review(review: sm.Review) -> ReviewJson:
    """Give the answer for a reviewed game."""
    steps: list[StepJson] = [
        {
            "number": step.number,
            "move": str(step.move),
            "win_chance": step.win_chance,
            "cost": step.cost,
            "better": None if step.better is None else str(step.better),
            "verdict": step.verdict,
        }
        for step in review.steps
    ]
    return {
        "won": review.won,
        "start_chance": review.start_chance,
        "steps": steps,
        "mistakes": [steps[mistake.number - 1] for mistake in review.mistakes],
        "lost_at": review.lost_at,
        "limit": review.limit,
    }
