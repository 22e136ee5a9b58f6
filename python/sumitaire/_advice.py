"""Hints, players, reviews and difficulty: the answers of the API, as classes."""

from __future__ import annotations

import datetime
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from sumitaire import _api, _core
from sumitaire._core import Game, Move, Position, Verdict


class Card(NamedTuple):
    """A card that a reason is about, and where it lies before the move."""

    rank: int
    area: str
    """One of "stock" (the face-up card), "unseen", "pile" and "foundation"."""
    number: int | None
    """The pile or foundation, counted from 1."""
    height: int | None
    """Its place there, where 1 is the bottom card."""


@dataclass(frozen=True, slots=True)
class Reason:
    """One fact about a move or a table. Its text is made from its other fields."""

    kind: str
    """A word such as "fits" or "buries". Later releases may add words."""
    text: str
    """One sentence of English."""
    cards: tuple[Card, ...]
    places: tuple[tuple[str, int | None], ...]
    """Piles and foundations, such as ("pile", 2), counted from 1."""
    numbers: tuple[int, ...]
    """Its counts, move numbers or percentages."""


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
    reason: str = ""
    """Why it is worse than the advised move, or that it is not."""
    reasons: tuple[Reason, ...] = field(default=(), repr=False)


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
    """The text of the first two reasons."""
    alternatives: tuple[Alternative, ...]
    """The other legal moves, best first."""
    reasons: tuple[Reason, ...] = field(default=(), repr=False)
    """Why, as data. A loss or a warning comes first."""
    plan: tuple[tuple[tuple[int, ...], ...], ...] = field(default=(), repr=False)
    """For each card of `position.piles`, the foundations that it can still serve, counted from 1,
    with the favoured one first."""
    limit: str | None = None
    """This is "timeout" if the time ran out, which leaves the move and the chances rough."""

    @property
    def warning(self) -> Reason | None:
        """The reason that says that a weaker player's move costs much, if it does."""
        return next((reason for reason in self.reasons if reason.kind == "costly"), None)


@dataclass(frozen=True, slots=True, repr=False)
class Playout:
    """A game played to its end, or until its time ran out."""

    won: bool
    moves: tuple[Move, ...]
    limit: str | None = None
    """This is "timeout" if the game was broken off. It is then neither won nor lost."""

    def __repr__(self) -> str:
        outcome = "won in" if self.won else "broken off after" if self.limit else "lost after"
        return f"<Playout: {outcome} {_moves(len(self.moves))}>"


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
    """The best move by what the player could see, if this one had a cost."""
    verdict: Verdict
    """The verdict after the move, with every card known and without a reshuffle."""
    reason: str | None = None
    """Why it was worse than `better`."""
    reasons: tuple[Reason, ...] = field(default=(), repr=False)


@dataclass(frozen=True, slots=True)
class Hindsight:
    """Where a game was lost as the cards lay, which the player may have had no way of knowing."""

    number: int
    """The number of the move; 0 if the game was lost from the start."""
    move: Move | None
    saving_move: Move | None
    """A move in its place after which the game could still be won."""
    reason: str
    reasons: tuple[Reason, ...] = field(repr=False)


@dataclass(frozen=True, slots=True, repr=False)
class Review:
    """A played game, move by move."""

    won: bool
    start_chance: float
    steps: tuple[ReviewedMove, ...]
    mistakes: tuple[ReviewedMove, ...]
    """Up to five errors by what the player could see, the costliest first. Each cost a point or
    more, lowered the chance, and came while the game could still be won."""
    lost_at: int | None
    """The first move after which a loss is proved and no reshuffle is left; 0 for the start."""
    limit: str | None
    """What cut the review short, if anything: "timeout", "max_nodes" or "memory"."""
    hindsight: Hindsight | None = None
    """None unless the game is proved lost."""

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
    limit: str | None = None
    """What left the deal without a grade, if a limit did. Without a grade, the score is 1."""


def _moves(count: int) -> str:
    return f"{count} move{'' if count == 1 else 's'}"


def _optional(move: str | None) -> Move | None:
    return None if move is None else _api.move(move)


def _reasons(explained: _api.Answer) -> tuple[Reason, ...]:
    return tuple(
        Reason(
            reason["kind"],
            reason["text"],
            tuple(Card(**card) for card in reason["cards"]),
            tuple((place["area"], place["number"]) for place in reason["places"]),
            tuple(reason["numbers"]),
        )
        for reason in explained["reasons"]
    )


def _reviewed(step: _api.Answer) -> ReviewedMove:
    return ReviewedMove(
        step["number"],
        _api.move(step["move"]),
        step["win_chance"],
        step["cost"],
        _optional(step["better"]),
        Verdict(step["verdict"]),
        step["reason"],
        _reasons(step),
    )


def hint(position: Position, *, player: str = "best", timeout: float | None = None) -> Hint:
    """Advise a move, without looking at the stock's order or at a coming reshuffle.

    Raises NotationError for an unknown player, and for `kings` in a game without a stock.
    """
    found = _api.call("hint", timeout, position=position, player=player)
    alternatives = tuple(
        Alternative(_api.move(other["move"]), other["win_chance"], other["reason"], _reasons(other))
        for other in found["alternatives"]
    )
    return Hint(
        _optional(found["move"]),
        found["win_chance"],
        found["error"],
        found["reason"],
        alternatives,
        _reasons(found),
        tuple(tuple(map(tuple, pile)) for pile in found["plan"]),
        found["limit"],
    )


def reshuffle_chance(position: Position, *, timeout: float | None = None) -> Chance | None:
    """Give the chance of winning by reshuffling at the best place, or None if none is left.

    Raises TimeoutError if `timeout` seconds pass first.
    """
    chance = _core.reshuffle_chance(position, timeout)
    return None if chance is None else Chance(*chance)


def autoplay(
    position: Position,
    player: str | Callable[[Position], Move | str] = "best",
    *,
    timeout: float | None = None,
) -> Playout:
    """Have a player play on to the end, seeing only what a person would see.

    The player is one of `PLAYERS`, or a function that takes a view and gives a move.

    Raises PositionError if the stock's order is left out, and NotationError as `hint` does.
    """
    if callable(player):
        from sumitaire._research import play_out

        return Playout(*play_out(position, player, timeout))
    found = _api.call("autoplay", timeout, position=position, player=player)
    return Playout(found["won"], tuple(map(_api.move, found["moves"])), found["limit"])


def review(
    start: Position, moves: str | Iterable[Move | str], *, timeout: float | None = None
) -> Review:
    """Go over a played game. `timeout` bounds the whole call, in seconds.

    For real cards, start from a position without the stock's order, and name each card as it is
    turned: "s-p1:7". Raises IllegalMoveError with the number of a move that cannot be played.
    """
    found = _api.call("review", timeout, position=start, moves=_core.move_texts(moves))
    hindsight = None
    if lost := found["hindsight"]:
        played, saving = _optional(lost["move"]), _optional(lost["saving_move"])
        hindsight = Hindsight(lost["number"], played, saving, lost["reason"], _reasons(lost))
    return Review(
        found["won"],
        found["start_chance"],
        tuple(map(_reviewed, found["steps"])),
        tuple(map(_reviewed, found["mistakes"])),
        found["lost_at"],
        found["limit"],
        hindsight,
    )


def difficulty(position: Position, *, timeout: float | None = None) -> Difficulty:
    """Grade a deal by how often a fallible player loses it.

    Raises PositionError if the stock's order is left out.
    """
    found = _api.call("difficulty", timeout, position=position)
    return Difficulty(found["grade"], found["score"] if found["grade"] else 1.0, found["limit"])


def find_deal(
    game: Game | str,
    grade: str | None = None,
    *,
    min_score: float | None = None,
    max_score: float | None = None,
    start: int | str | None = None,
    date: datetime.date | str | None = None,
    timeout: float | None = None,
) -> Any:
    """Give the first winnable deal number from `start` on, which is 1 by default.

    `grade` asks for one of `GRADES`. `min_score` and `max_score` bound the score that `difficulty`
    gives: at most 0.1 is hard to lose. From a `start` such as "pysol:1", it goes through PySolFC's
    numbers and gives one as text. A `date` in place of `start` gives the deal of that day.

    Raises LookupError if the game seems to have no such deal, naming the grades that it has, or if
    `timeout` seconds pass first.
    """
    found = _api.call(
        "deal",
        timeout,
        game=Game(game),
        difficulty="any" if grade is None else grade,
        min_score=min_score,
        max_score=max_score,
        start=None if start is None else _core.deal_number(start),
        date=date,
    )
    return _core.deal_number(found["deal"])
