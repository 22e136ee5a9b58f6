"""Hints, players, reviews and difficulty."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass

from sumitaire import _core
from sumitaire._core import Game, Move, Position
from sumitaire._core import Verdict


@dataclass(frozen=True, slots=True)
class Chance:
    """A chance of winning, from 0 to 1, with its standard error, which is 0 if it is exact."""

    win_chance: float
    error: float


@dataclass(frozen=True, slots=True)
class Alternative:
    """A legal move other than the advised one, with the chance of winning after it."""

    move: Move
    win_chance: float


@dataclass(frozen=True, slots=True)
class Hint:
    """Advice on one position."""

    move: Move | None
    """None if the game is over, or the next card has to be turned first."""
    win_chance: float
    """The chance of winning with this move, and the best play after it."""
    error: float | None
    """The standard error of a sampled chance: 0 if exact, and None for a model's estimate."""
    reason: str
    alternatives: tuple[Alternative, ...]
    """The other legal moves, best first."""


@dataclass(frozen=True, slots=True, repr=False)
class Playout:
    """A game played to its end."""

    won: bool
    moves: tuple[Move, ...]

    def __repr__(self) -> str:
        return f"<Playout: {'won in' if self.won else 'lost after'} {_moves(len(self.moves))}>"


@dataclass(frozen=True, slots=True)
class ReviewedMove:
    """One move of a played game."""

    number: int
    """Counted from 1."""
    move: Move
    win_chance: float
    """The chance after the move, with any card that it turned up in sight."""
    cost: float
    """The chance given away against the best move. The luck of the next card is no part of it."""
    better: Move | None
    """The best move, if this one had a cost."""
    verdict: Verdict
    """The verdict after the move, with every card known and without a reshuffle."""


@dataclass(frozen=True, slots=True, repr=False)
class Review:
    """A played game, move by move."""

    won: bool
    start_chance: float
    steps: tuple[ReviewedMove, ...]
    mistakes: tuple[ReviewedMove, ...]
    """Up to five steps that cost a point or more, the costliest first."""
    lost_at: int | None
    """The first move after which a loss is proved and no reshuffle is left; 0 for the start."""
    limit: str | None
    """What cut the review short, if anything: "timeout" or "max_nodes"."""

    def __repr__(self) -> str:
        lost = f"lost at move {self.lost_at}" if self.lost_at else "lost from the start"
        outcome = "won" if self.won else "open" if self.lost_at is None else lost
        mistakes = [step.number for step in self.mistakes]
        limit = f", limit={self.limit!r}" if self.limit else ""
        return f"<Review of {_moves(len(self.steps))}: {outcome}, mistakes={mistakes}{limit}>"


@dataclass(frozen=True, slots=True)
class Difficulty:
    """How hard a deal is for a person."""

    grade: str | None
    """One of `GRADES`, or None unless the deal is shown to be winnable as it lies."""
    score: float
    """The share of 32 trial games that a fallible player lost: 0 is easy, and 1 hard."""


def _moves(count: int) -> str:
    return f"{count} move{'' if count == 1 else 's'}"


def hint(position: Position, *, player: str = "best") -> Hint:
    """Advise a move, without looking at the stock's order or at a coming reshuffle.

    Raises NotationError for an unknown player, and for `kings` in a game without a stock.
    """
    move, win_chance, error, reason, others = _core.hint(position, player)
    return Hint(move, win_chance, error, reason, tuple(Alternative(*other) for other in others))


def reshuffle_chance(position: Position) -> Chance | None:
    """Give the chance of winning by reshuffling at the best place, or None if none is left."""
    chance = _core.reshuffle_chance(position)
    return None if chance is None else Chance(*chance)


def autoplay(position: Position, player: str = "best") -> Playout:
    """Have one of `PLAYERS` play on to the end, seeing only what a person would see.

    Raises PositionError if the stock's order is left out, and NotationError as `hint` does.
    """
    return Playout(*_core.autoplay(position, player))


def review(
    start: Position, moves: str | Iterable[Move | str], *, timeout: float | None = None
) -> Review:
    """Go over a played game. `timeout` bounds the whole call, in seconds.

    Raises IllegalMoveError with the number of a move that cannot be played, and PositionError if
    the stock's order is left out.
    """
    won, start_chance, rows, mistakes, lost_at, limit = _core.review(start, moves, timeout)
    steps = tuple(
        ReviewedMove(number, move, win_chance, cost, better, Verdict(verdict))
        for number, (move, win_chance, cost, better, verdict) in enumerate(rows, start=1)
    )
    return Review(won, start_chance, steps, tuple(steps[i] for i in mistakes), lost_at, limit)


def difficulty(position: Position) -> Difficulty:
    """Grade a deal by how often a fallible player loses it.

    Raises PositionError if the stock's order is left out.
    """
    return Difficulty(*_core.difficulty(position))


def find_deal(
    game: Game | str, grade: str | None = None, *, start: int = 1, timeout: float | None = None
) -> int:
    """Give the first winnable deal number from `start` on, of one of `GRADES` if one is given.

    Raises LookupError if there is none among 20,000 deals, or `timeout` seconds pass first.
    """
    return _core.find_deal(Game(game), grade, start, timeout)
