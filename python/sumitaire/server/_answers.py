"""Games and positions as structured JSON."""

import functools
from typing import Literal, NotRequired

from pydantic import BaseModel, Field

import sumitaire as sm
from sumitaire import _json

OptionValue = bool | int | str

# A superset of every built-in option's values. The rules say which of them are allowed.
_CANDIDATES: dict[type, tuple[OptionValue, ...]] = {
    bool: (True, False),
    int: tuple(range(9)),
    str: ("laid", "empty"),
}


class Rules(BaseModel):
    """What a front end needs to know of a game."""

    game: str = Field(description="The spelling to send in requests.")
    name: str
    description: str
    options: dict[str, OptionValue] = Field(description="Every rule of play, with its value here.")
    choices: dict[str, list[OptionValue]] = Field(
        description="For a built-in game, the options that may follow its name, with their values."
    )
    has_stock: bool = Field(description="A stock and waste piles; otherwise open fans.")
    operation: Literal["add", "subtract"] | None = Field(description="Null but in a chain game.")
    rank_names: list[str] = Field(description="What each rank, 0 to 13, is called on its card.")


class Games(BaseModel):
    """The built-in games."""

    games: list[Rules]


class Foundation(BaseModel):
    """A foundation, or a chain's column."""

    sequence: list[int] = Field(description="All its ranks, in the order they are built.")
    cards: list[int] = Field(description="Those built so far.")
    needs: int | None = Field(description="The next rank; null when it is complete.")
    sum: str | None = Field(
        description="In a chain game, the sum that gives the next card.", examples=["9 + 7 = ?"]
    )


class LegalMove(BaseModel):
    """A move that may be played."""

    move: str = Field(examples=["p2-f3"])
    description: str = Field(examples=["Put the 7 from pile 2 on foundation 3"])


class LegalMoves(BaseModel):
    """The moves that may be played."""

    moves: list[LegalMove]


class Position(LegalMoves):
    """A table of cards. A rank is a number: A is 1, K is 13, and a chain card is its digit."""

    notation: str = Field(description="The position in one line, to send back as `position`.")
    game: str
    foundations: list[Foundation]
    piles: list[list[int]] = Field(description="Waste piles or fans, bottom card first.")
    stock: list[int] | None = Field(description="Next card first; null if the order is left out.")
    face_up: int | None = Field(description="The stock's card in play.")
    stock_size: int = Field(description="Cards in the stock, the face-up one included.")
    unseen: list[int] = Field(description="The face-down cards, sorted.")
    redeals_left: int
    is_won: bool


class Deal(BaseModel):
    """The start of a game."""

    rules: Rules
    deal: str | None = Field(description="Its number, as text; null if it was given as cards.")
    position: Position


class Played(BaseModel):
    """The position after the moves."""

    played: list[str] = Field(description="The moves of the request, in standard notation.")
    position: Position


class Solution(_json.SolutionJson):
    """What `sumitaire solve --json` prints. A `deal` comes back just as it was sent."""

    deal: NotRequired[int | str]


def _allows(name: str, option: str, value: OptionValue) -> bool:
    try:
        sm.Game(name, **{option: value})
    except ValueError:
        return False
    return True


@functools.cache
def _choices() -> dict[str, dict[str, list[OptionValue]]]:
    return {
        game.name: {
            option: [
                value for value in _CANDIDATES[type(usual)] if _allows(game.name, option, value)
            ]
            for option, usual in game.options.items()
        }
        for game in sm.games()
    }


def rules(game: sm.Game) -> Rules:
    """Describe a game."""
    return Rules(
        game=str(game),
        name=game.name,
        description=game.description,
        options=dict(game.rules),
        choices=_choices().get(game.name, {}),
        has_stock=game.has_stock,
        operation=game.operation,
        rank_names=[game.rank_name(rank) for rank in range(14)],
    )


def legal_moves(position: sm.Position) -> list[LegalMove]:
    """List a position's moves, each with its words."""
    return [LegalMove(move=str(m), description=position.describe(m)) for m in position.moves()]


def position(position: sm.Position, *, view: bool) -> Position:
    """Describe a position; with `view`, only what a person at the table sees."""
    shown = position.view() if view else position
    foundations = zip(shown.sequences, shown.foundations, shown.needs, shown.sums, strict=True)
    return Position(
        notation=str(shown),
        game=str(shown.game),
        foundations=[
            Foundation(
                sequence=list(sequence), cards=list(cards), needs=needs, sum=sum_ and f"{sum_} = ?"
            )
            for sequence, cards, needs, sum_ in foundations
        ],
        piles=[list(pile) for pile in shown.piles],
        stock=list(shown.stock) if shown.order_known else None,
        face_up=shown.face_up,
        stock_size=shown.stock_size,
        unseen=list(shown.unseen),
        redeals_left=shown.redeals_left,
        is_won=shown.is_won,
        moves=legal_moves(shown),
    )
