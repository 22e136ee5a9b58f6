"""What a client may send, and the positions that it stands for.

A game is only ever a spelling here. `Game.load` reads files, so no request may reach it.
"""

from typing import Annotated, Any, Literal

from pydantic import BaseModel, ConfigDict, Field, ValidationError, WrapValidator
from pydantic_core import PydanticCustomError

import sumitaire as sm
from sumitaire.server._errors import Refusal
from sumitaire.server._limits import MAX_MOVES


def _either(forms: str) -> WrapValidator:
    """Have a union's refusal name its forms, where pydantic would report on each of them."""

    def validate(value: object, handler: Any) -> object:
        try:
            return handler(value)
        except ValidationError as error:
            # A fault inside a list or an object is more telling than the list of forms.
            inner = next((fault for fault in error.errors() if len(fault["loc"]) > 1), None)
            where = "" if inner is None else ".".join(map(str, inner["loc"][1:]))
            cause = f"give {forms}" if inner is None else f"{where}: {inner['msg']}"
            raise PydanticCustomError("form", "{cause}", {"cause": cause}) from None

    return WrapValidator(validate)


Rank = Annotated[int, Field(ge=0, le=13)]
Ranks = Annotated[list[Rank], Field(max_length=64)]
Number = Annotated[
    Annotated[int, Field(ge=0)] | str,
    _either("a whole number from 0 to 18446744073709551615, or text"),
]
Moves = Annotated[list[str] | str, _either("a list of moves, or one text that holds them")]
Seconds = Annotated[
    float | None,
    Field(
        gt=0,
        allow_inf_nan=False,
        description="Seconds to search for. The server's limit is the default and the most.",
    ),
]
View = Annotated[
    bool, Field(description="Answer without the stock's order or the coming reshuffle.")
]


class FoundationCards(BaseModel):
    """The cards on a foundation, the first one first."""

    model_config = ConfigDict(strict=True)

    cards: Ranks


class Table(BaseModel):
    """A position, card by card. A position from an answer can be sent back as it is."""

    model_config = ConfigDict(strict=True)

    game: str
    foundations: list[FoundationCards] = Field(max_length=8)
    piles: list[Ranks] = Field(max_length=32, description="Piles or fans, bottom card first.")
    stock: Ranks | None = Field(None, description="Next card first. Without it, give `face_up`.")
    face_up: Rank | None = None
    redeals_left: int | None = Field(None, description="By default, all that the game allows.")
    notation: str | None = Field(
        None, description="Keeps the coming reshuffle. It must agree with the other fields."
    )

    def _line(self, game: sm.Game) -> str:
        def pack(ranks: list[int]) -> str:
            return "".join("0123456789TJQK"[rank] for rank in ranks) or "-"

        foundations = "/".join(pack(foundation.cards) for foundation in self.foundations)
        line = f"{game} v1 foundations={foundations} {'piles' if game.has_stock else 'fans'}="
        line += "/".join(map(pack, self.piles))
        if self.stock:
            line += f" stock={pack(self.stock)}"
        elif game.has_stock:
            seen = "?" if self.face_up is None else f"{pack([self.face_up])}?"
            line += f" stock={seen if self.stock is None else '-'}"
        if self.redeals_left is not None and (self.redeals_left or not game.has_stock):
            line += f" redeals_left={self.redeals_left}"
        return line

    def read(self) -> sm.Position:
        """Give the position, checked like any other."""
        position = sm.Position(self._line(sm.Game(self.game)))
        if self.face_up not in (None, position.face_up):
            raise Refusal("position", "`face_up` is not the first card of `stock`")
        if self.notation is None:
            return position
        written = sm.Position(self.notation)
        if position not in (written, written.view()):
            raise Refusal("position", "`notation` and the other fields are different positions")
        return written


class _Start(BaseModel):
    model_config = ConfigDict(extra="forbid", strict=True)

    game: str | None = Field(
        None, description="A game's spelling, such as `calculation:piles=3`. Never a file."
    )
    deal: Number | None = Field(
        None,
        description="A deal number, 0 to 2^64 - 1, or a PySolFC number such as `pysol:617`. "
        "From JavaScript, send it as text: numbers lose digits beyond 2^53.",
    )
    cards: str | None = Field(None, description="A deal or a position, as a person might type it.")

    def _one_of(self, *names: str) -> None:
        given = [name for name in names if getattr(self, name) is not None]
        if len(given) != 1:
            found = " and ".join(given) or "none"
            raise Refusal("request", f"give exactly one of {', '.join(names)}; this has {found}")

    def read_game(self) -> sm.Game:
        """Give the game that the request names."""
        if self.game is None:
            raise Refusal("request", "game: name the game, such as calculation")
        return sm.Game(self.game)

    def _dealt(self) -> sm.Position:
        game = self.read_game()
        return game.parse(self.cards or "") if self.deal is None else game.deal(self.deal)


class DealRequest(_Start):
    """A game, and one of `deal`, `cards` and `difficulty`."""

    game: str = Field(description="A game's spelling, such as `calculation:piles=3`.")
    difficulty: Literal["any", "easy", "medium", "hard", "expert"] | None = Field(
        None, description="Find the first winnable deal of this grade, counting from `start`."
    )
    start: Number = Field(1, description="The first deal number that `difficulty` tries.")
    view: View = False

    def given(self) -> sm.Position | None:
        """Give the deal, or None if one is to be found."""
        self._one_of("deal", "cards", "difficulty")
        return self._dealt() if self.difficulty is None else None

    def first_number(self) -> int:
        """Give `start` as a number."""
        text = str(self.start)
        if not (text.isdecimal() and len(text) <= 20 and int(text) < 2**64):
            raise Refusal("request", f"start: give a whole number from 0 to {2**64 - 1}")
        return int(text)


class PositionRequest(_Start):
    """A `position`, or a `game` with its `deal` or `cards`; then any `moves` played from there."""

    position: Annotated[str | Table, _either("a position's notation or its fields")] | None = Field(
        None, description="A position, in notation or card by card. It names its own game."
    )
    moves: Moves = Field([], description=f"Moves to play first, at most {MAX_MOVES}.")

    def start(self) -> sm.Position:
        """Give the position before `moves`."""
        self._one_of("deal", "cards", "position")
        if self.position is None:
            return self._dealt()
        given = self.position
        position = sm.Position(given) if isinstance(given, str) else given.read()
        if self.game is not None and self.read_game() != position.game:
            raise Refusal("position", f"the position is of {position.game}, not {self.read_game()}")
        return position

    def read_moves(self) -> list[sm.Move]:
        """Give `moves`, not yet checked against the rules."""
        moves = sm.parse_moves(self.moves) if isinstance(self.moves, str) else self.moves
        if len(moves) > MAX_MOVES:
            raise Refusal("request", f"moves: at most {MAX_MOVES} are taken, not {len(moves)}")
        return [sm.Move(move) if isinstance(move, str) else move for move in moves]

    def current(self) -> sm.Position:
        """Give the position after `moves`."""
        position = self.start()
        moves = self.read_moves()
        for number, move in enumerate(moves, start=1):
            try:
                position = position.play(move)
            except sm.IllegalMoveError as error:
                which = f"move {number}: " if len(moves) > 1 else ""
                raise Refusal("illegal_move", f"{which}{error}", error.prompt) from None
        return position


class PlayRequest(PositionRequest):
    """A position, and what to play from it: `moves`, then `move`, then `turn`."""

    move: str | None = Field(None, description="A move, such as `s-p1`, `p3-f4` or `redeal`.")
    turn: Rank | None = Field(
        None,
        description="With real cards, where the stock's order is left out: the card turned up.",
    )
    view: View = False

    def read_moves(self) -> list[sm.Move]:
        """Give `moves` and then `move`."""
        return super().read_moves() + ([] if self.move is None else [sm.Move(self.move)])


class SolveRequest(PositionRequest):
    """A position with every card known, and how long to search."""

    timeout: Seconds = None
    max_nodes: int | None = Field(
        None, ge=1, le=2**53, description="Stop after this much search, alike on every machine."
    )


class HintRequest(PositionRequest):
    """A position. The stock's order may be left out, and is never looked at."""

    player: Literal["best", "fast", "kings", "greedy", "random"] = "best"


class ReviewRequest(PositionRequest):
    """Where a game began, and in `moves` how it went."""

    timeout: Seconds = None
