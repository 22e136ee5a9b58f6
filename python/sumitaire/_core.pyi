import os
from collections.abc import Callable, Iterable, Mapping, Sequence
from enum import StrEnum
from os import PathLike
from typing import Any, Literal, NamedTuple, Self, SupportsIndex, TypeAlias, final

_Cards: TypeAlias = str | Iterable[SupportsIndex | str]
_Option: TypeAlias = int | str | Iterable[int | _Cards]

__version__: str
CORE_DIGEST: str
PLAYERS: tuple[str, ...]
GRADES: tuple[str, ...]

class Verdict(StrEnum):
    """Whether a position can be won. `UNKNOWN` means that a limit stopped the search."""

    WINNABLE = "winnable"
    UNWINNABLE = "unwinnable"
    UNKNOWN = "unknown"

class Place(NamedTuple):
    """Where in the input an error is. Each part counts from 1, or is None."""

    line: int | None = None
    move: int | None = None
    foundation: int | None = None
    pile: int | None = None
    card: int | None = None

class _Refusal(ValueError):
    kind: str
    """What is wrong, as a documented word such as "wrong_cards"."""
    place: Place
    reason: str | None
    """The message without the line and the move that it may start with."""

class NotationError(_Refusal):
    """Text that cannot be read, or that names no game, deal or move."""

class PositionError(_Refusal):
    """Cards that can be read but cannot lie so in this game."""

class IllegalMoveError(_Refusal):
    """A move that the rules forbid."""

    prompt: str | None
    """In a chain game, the sum to try again, without its answer: "9 + 7 = ?"."""

@final
class Game:
    """A game with its options: `Game("calculation:piles=3")` or `Game("calculation", piles=3)`."""

    def __new__(cls, spec: str | Game, /, **options: _Option) -> Self: ...
    @staticmethod
    def custom(
        foundations: str | Iterable[_Cards] | None = None,
        *,
        play: Literal["stock", "rows", "fans"] = "stock",
        **options: _Option,
    ) -> Game:
        """A game of your own, from its foundations: each a list of ranks, or text."""
    @staticmethod
    def chain(
        operation: Literal["add", "subtract"],
        starts: str | Iterable[_Cards],
        length: int,
        **options: _Option,
    ) -> Game:
        """A chain game of your own, from each column's first two digits and its length."""
    @staticmethod
    def load(path: str | PathLike[str]) -> Game:
        """The game that a TOML or JSON file defines."""
    @property
    def name(self) -> str: ...
    @property
    def description(self) -> str: ...
    @property
    def options(self) -> Mapping[str, int | bool | str]:
        """The options of play that this game takes, with their values."""
    @property
    def rules(self) -> Mapping[str, int | bool | str]:
        """Every option of play with its value, those that this game fixes included."""
    @property
    def has_stock(self) -> bool: ...
    @property
    def is_chain(self) -> bool: ...
    @property
    def operation(self) -> Literal["add", "subtract"] | None: ...
    def rank_name(self, rank: SupportsIndex) -> str: ...
    def deal(self, number: SupportsIndex | str) -> Position:
        """The deal with this number: ours, from 0 to 2**64 - 1, or PySolFC's, as "pysol:617"."""
    def decks(self, numbers: Iterable[SupportsIndex]) -> Any:
        """The decks of these deal numbers: a NumPy array of ranks, with a row for each deal."""
    def parse(self, text: _Cards | Iterable[_Cards]) -> Position:
        """Reads a deal or a position from text, or a deal from a list of ranks or of fans."""

@final
class Move:
    """A move: `Move("s-f2")`, `Move("p3-f4")`, `Move("redeal")`. `str` gives the notation back."""

    def __new__(cls, text: str | Move) -> Self: ...
    @property
    def source(self) -> tuple[str, int | None]:
        """Where the card comes from, such as ("stock", None) or ("pile", 1)."""
    @property
    def target(self) -> tuple[str, int | None]:
        """Where the card goes, such as ("pile", 1) or ("foundation", 2)."""

@final
class Position:
    """A game and its cards. `Position(text)` reads the line that `str(position)` gives."""

    def __new__(cls, text: str) -> Self: ...
    @property
    def game(self) -> Game: ...
    @property
    def sequences(self) -> tuple[tuple[int, ...], ...]:
        """The whole sequence of each foundation."""
    @property
    def foundations(self) -> tuple[tuple[int, ...], ...]:
        """The cards on each foundation."""
    @property
    def needs(self) -> tuple[int | None, ...]:
        """The rank that each foundation takes next, or None where it is complete."""
    @property
    def sums(self) -> tuple[str | None, ...]:
        """For each column of a chain game, the sum that gives its next card, or None."""
    @property
    def piles(self) -> tuple[tuple[int, ...], ...]:
        """The piles or fans, each with its bottom card first."""
    @property
    def reserve(self) -> tuple[int, ...]:
        """The reserve, bottom card first. It is empty in a game without one."""
    @property
    def stock(self) -> tuple[int, ...]:
        """The stock, next card first. Raises PositionError if its order is left out."""
    @property
    def face_up(self) -> int | None: ...
    @property
    def stock_size(self) -> int: ...
    @property
    def unseen(self) -> tuple[int, ...]:
        """The ranks that are face down in the stock, lowest first."""
    @property
    def order_known(self) -> bool: ...
    @property
    def redeals_left(self) -> int: ...
    @property
    def is_won(self) -> bool: ...
    @property
    def cards(self) -> str:
        """The stock or the fans, in the notation of a deal."""
    def view(self) -> Position:
        """The same table without the stock's order or the coming reshuffle."""
    def sample(self, seed: SupportsIndex) -> Position:
        """A position with every card known, drawn uniformly from those that agree with the view."""
    def moves(self) -> tuple[Move, ...]: ...
    def play(self, move: Move | str) -> Position: ...
    def redeal(self, fans: str | Iterable[_Cards]) -> Position:
        """The position after a reshuffle of real cards, given the new fans."""
    def turn(self, rank: SupportsIndex | str) -> Position:
        """Names the stock's next card, where its order is left out and no card is face up."""
    def describe(self, move: Move | str) -> str:
        """A legal move as an instruction: "Put the 7 from pile 2 on foundation 3"."""
    def _replay(self, moves: str | Iterable[Move | str]) -> list[Position]: ...
    def table(self) -> str:
        """The table as lines of plain text, for a terminal."""
    def _repr_svg_(self) -> str: ...

def deal_number(number: SupportsIndex | str) -> int | str:
    """Our deal number as an int, or PySolFC's as "pysol:617" or "pysol:ms617"."""

def deal_range(text: str) -> list[str] | None:
    """The first and the last deal of a text such as "1..1000", or None if it is no range."""

def deal_name(game: Game, deal: object) -> int | str:
    """The shortest name of a deal given as a number, text, a list of cards or a position."""

MAX_UNPACKED: int

@final
class DealFile:
    """The entries of a file, each as its line, label, number, position and error."""

    def __new__(cls, game: Game, read: Callable[[int], bytes]) -> Self: ...
    @property
    def note(self) -> str | None:
        """What the user should know of how the file is read."""
    @property
    def played(self) -> tuple[Position, list[str]] | None:
        """The start and the moves of a saved game."""
    def __iter__(self) -> Self: ...
    def __next__(
        self,
    ) -> tuple[int, str | None, int | None, Position | None, ValueError | None]: ...
    def names(
        self, count: int, reject: Callable[[str], None]
    ) -> tuple[list[int | str], list[int], list[str | None], bytes]:
        """The names, lines and labels of up to `count` good deals, and `ascii` of their rows."""

def file_text(read: Callable[[int], bytes]) -> str:
    """The whole of a text file."""

def games() -> tuple[Game, ...]:
    """The built-in games, with their default options."""

def parse_moves(text: str) -> tuple[Move, ...]:
    """Reads a list of moves, in any letter case and with any ordinary separator."""

@final
class Solution:
    """A win with its moves, a proof of loss, or the limit that stopped the search."""

    @property
    def verdict(self) -> Verdict:
        """Whether the position can be won."""
    @property
    def moves(self) -> tuple[Move, ...]:
        """The moves that win; none unless the verdict is winnable."""
    @property
    def nodes(self) -> int:
        """The effort spent, which is the same on every machine."""
    @property
    def limit(self) -> str | None:
        """What left the verdict unknown: "timeout", "max_nodes" or "memory". Otherwise None."""

def solve(
    position: Position, *, timeout: float | None = None, max_nodes: int | None = None
) -> Solution:
    """Decides a position with every card known, and without a reshuffle."""

def solve_many(
    positions: Iterable[Any],
    *,
    game: Game | str | None = None,
    threads: int | None = None,
    timeout: float | None = None,
    max_nodes: int | None = None,
) -> list[Solution]:
    """Solves positions on every core, or on `threads`, and answers in the order given."""

def solve_moves(
    position: Position, *, timeout: float | None = None, max_nodes: int | None = None
) -> dict[Move, Solution]:
    """Decides the position after each legal move. `timeout` bounds the whole call."""

@final
class DeckArray:
    @staticmethod
    def of(game: Game, deals: object) -> DeckArray | None: ...
    def __len__(self) -> int: ...
    def take(self, spans: list[tuple[int, int]]) -> Decks: ...

@final
class Decks:
    def __new__(cls, game: Game, ranks: bytes) -> Self: ...
    @staticmethod
    def numbered(game: Game, numbers: Iterable[SupportsIndex]) -> Decks: ...
    def __len__(self) -> int: ...
    @property
    def width(self) -> int: ...
    def ranks(self) -> bytearray: ...
    def cards(self) -> bytes: ...
    def positions(self) -> list[Position]: ...

def refuse_a_deck(game: Game, numbers: Sequence[object]) -> None: ...

@final
class Referee:
    def __new__(cls, start: Position) -> Self: ...
    def view(self) -> Position | None: ...
    def play(self, move: Move | str) -> None: ...
    def result(self) -> tuple[bool, tuple[Move, ...]]: ...

@final
class Episodes:
    def __new__(cls, game: Game, count: int, most_steps: int) -> Self: ...
    def actions(self) -> list[str]: ...
    def parts(self) -> list[tuple[str, int, int]]: ...
    def begin(self, index: int, number: SupportsIndex | None) -> None: ...
    def view(self, index: int) -> Position: ...
    def step(self, actions: bytes, goes_on: bool) -> bytearray: ...
    def observe(self) -> tuple[bytearray, bytearray]: ...

@final
class Cancel:
    """Stops a `run_batch` from any thread."""

    def set(self) -> None:
        """Makes each call that was given this object raise KeyboardInterrupt."""
    def is_set(self) -> bool: ...

def vectors(name: str | None = None) -> str: ...
def run_batch(
    game: Game,
    deals: Sequence[int | Position] | Decks,
    *,
    threads: int | None = None,
    player: str | None = None,
    timeout: float | None = None,
    max_nodes: int | None = None,
    moves: bool = False,
    difficulty: bool = False,
    timed: bool = False,
    cancel: Cancel | None = None,
    budget: float | None = None,
) -> dict[str, Any]:
    """Solves a batch of deals, on one thread by default, and gives the results as columns."""

def limits(timeout: float | None, max_nodes: int | None = None) -> tuple[float | None, int | None]:
    """The limits as every call checks them, and as plain numbers that JSON can hold."""

def move_texts(moves: str | Iterable[Move | str]) -> list[str]: ...
def reshuffle_chance(position: Position, timeout: float | None) -> tuple[float, float] | None: ...

EVIDENCE_FILES: list[str]
_Run = tuple[list[tuple[float, int, int, int]], list[Position]]

def prove(position: Position, timeout: float | None) -> dict[str, str]: ...
def check(folder: os.PathLike[str]) -> tuple[Position | None, str | None]: ...
def rare_run(
    game: Game, seed: int, effort: int, timeout: float, stop: Callable[[], bool] | None
) -> _Run | None: ...
def loss_rate(runs: list[_Run]) -> tuple[float, tuple[float, float], _Run]: ...

MAX_MESSAGE: int

def call(method: str, params: str) -> str: ...
def serve(
    method: str, params: str, timeout: float, max_moves: int, patience: float | None
) -> tuple[int, str] | None: ...
def http_refusal(status: int, detail: str) -> str: ...
def respond(message: bytes, timeout: float) -> str | None: ...
def solve_json(
    positions: Sequence[tuple[Position, bool]],
    threads: int | None,
    timeout: float | None,
    max_nodes: int | None,
) -> list[str]: ...
def loss_reason_json(position: Position) -> str: ...
def pysolfc_json(position: Position, from_pysolfc: bool, timeout: float | None) -> str: ...
def openapi() -> str: ...
