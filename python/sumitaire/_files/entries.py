"""One deal of a file, read from its text or its number."""

import functools
import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from sumitaire import Game, NotationError, Place, Position
from sumitaire._core import deal_number, number_form
from sumitaire._files.decoding import Line
from sumitaire._files.shape import Shape

LONGEST_ROW = 100_000
_LONGEST_LABEL = 200
_BEFORE_NUMBER = re.compile(r"^.*?(?=#|\bms ?\d|(?<![a-z])\d|(?<=pysol)\d)", re.IGNORECASE)
_OPTION = re.compile(r"([a-z_]+) *= *(\w+)")
_SWITCHES = dict.fromkeys(["on", "true", "yes", "y", "1"], "on")
_SWITCHES |= dict.fromkeys(["off", "false", "no", "n", "0"], "off")


@dataclass(frozen=True, slots=True)
class Entry:
    """A deal from a file: its position, or else the error that says why it has none."""

    line: int
    """The line on which the deal starts, counted from 1."""
    label: str | None = None
    """The name that the file gives the deal, or its PySolFC number."""
    number: int | None = None
    """The number of the deal, for `Game.deal`, if the file gives one."""
    position: Position | None = None
    error: ValueError | None = None


class Piece(NamedTuple):
    """Text that is no deal alone. The lines around it decide what it is."""

    line: int
    text: str
    label: str | None = None
    may_be_number: bool = False
    prefix: str | None = None
    """What sets it apart from the pieces before it, if its text does not say so."""


def is_pysol(text: str) -> bool:
    """Tell whether a text can only be one of PySolFC's game numbers."""
    return number_form(text) == "pysol"


def is_deal_number(text: str) -> bool:
    """Tell whether a text is a deal number, in range or not, and has no mark that parts cards."""
    return number_form(text) in ("digits", "pysol")


def names_its_line(error: ValueError) -> bool:
    """Tell whether an error starts with a line, as one in a deal of several lines does."""
    return getattr(error, "place", Place()).line is not None


def at_line(line: int, error: ValueError) -> str:
    """Give the error of the entry that starts on `line`, with the line that it is about."""
    return str(error) if names_its_line(error) else f"line {line}: {error}"


def refusal(kind: str, reason: str) -> NotationError:
    """Make an error like the core's."""
    error = NotationError(reason)
    error.kind, error.reason = kind, reason
    return error


def _tidy(label: str | None) -> str | None:
    if not label:
        return None
    # JSON can spell half a surrogate pair, which no file or terminal takes.
    return " ".join(label[:_LONGEST_LABEL].encode(errors="replace").decode().split()) or None


def refused(
    line: int, cause: str | ValueError, label: str | None = None, kind: str = "unreadable"
) -> Entry:
    """Make the entry of a bad deal."""
    error = refusal(kind, cause) if isinstance(cause, str) else cause.with_traceback(None)
    return Entry(line, _tidy(label), error=error)


def too_long(line: Line, limit: int) -> Entry:
    """Make the entry of a line that is past a limit."""
    cause = f"the line is longer than the limit of {limit:,} characters"
    return refused(line.number, cause, kind="too_long")


@functools.lru_cache(maxsize=16)
def _game_named(text: str) -> Game | None:
    try:
        return Game(text)
    except ValueError:
        if ":" in text and "=" in text and " " not in text:
            raise
        return None


class Dealer:
    """Makes entries for one game."""

    def __init__(self, game: Game) -> None:
        self.game = game
        self.shape = Shape(game)

    def from_cards(self, line: int, text: str, label: str | None = None) -> Entry:
        """Read a deal or a position."""
        lines = list(enumerate(text.split("\n"), line)) if "\n" in text else [(line, text)]
        return self.from_lines(lines, label)

    def from_lines(self, lines: Sequence[tuple[int, str]], label: str | None = None) -> Entry:
        """Read a deal or a position that is spread over lines, not always consecutive ones."""
        try:
            return Entry(lines[0][0], _tidy(label), position=self.game._parse_lines(lines))
        except ValueError as error:
            return refused(lines[0][0], error, label)

    def objection_to(self, heading: Line) -> ValueError | None:
        """Ask `Game.parse` whether a heading says that the cards run the other way."""
        title = Line(heading.number, heading.text.rstrip(": ") + ":")
        error = self.from_lines([title, Line(heading.number, self.game.deal(0).cards)]).error
        return error if isinstance(error, NotationError) and error.kind == "backwards" else None

    def check_game(self, text: str) -> None:
        """Refuse a text that spells another game, or sets one of its options otherwise."""
        named = _game_named(text) if text[:1].isalpha() else None
        if named is not None and named != self.game:
            raise refusal("wrong_game", f"this deal is for {named}, not {self.game}")
        for option, value in _OPTION.findall(text.lower()) if "=" in text and not named else ():
            if option in self.game.rules and " v1 " not in text:
                self.check_option(option, value)

    def check_option(self, option: str, value: str) -> None:
        """Refuse a value for one of the game's rules, unless it is the game's own."""
        own, given = self.game.rules[option], value.lower()
        if isinstance(own, bool):
            own, given = "on" if own else "off", _SWITCHES.get(given, given)
        if given != str(own):
            shown = given if given.isalnum() else repr(given)
            raise refusal(
                "wrong_game", f"this deal is for {option}={shown:.40}, not {option}={own}"
            )

    def is_deal(self, text: str) -> bool:
        """Tell whether a text is a whole deal or position."""
        return self.from_cards(0, text).error is None

    def entry_or_piece(self, line: int, text: str, label: str | None) -> Entry | Piece:
        """Read cards that may be a whole deal or only a part of one."""
        entry = self.from_cards(line, text, label)
        return Piece(line, text, label) if entry.error else entry

    def from_number(self, line: int, text: str, label: str | None = None) -> Entry:
        """Deal one of our numbers or one of PySolFC's."""
        try:
            number = deal_number(text)
            position = self.game.deal(number if isinstance(number, int) else text)
        except ValueError as error:
            return refused(line, error, label)
        if isinstance(number, int):
            return Entry(line, _tidy(label), number, position)
        return Entry(
            line, _tidy(label or _BEFORE_NUMBER.sub("pysol:", text, count=1)), position=position
        )

    def from_either(self, line: int, text: str, label: str | None = None) -> Entry:
        """Read a text that stands alone and may be a number or cards."""
        read = self.from_number if is_deal_number(text) else self.from_cards
        entry = read(line, text, label)
        if entry.error and number_form(text) == "marked":
            cause = f"{text!r} could be one deal number or several; write its digits alone"
            return refused(line, cause, label, "bad_number")
        return entry
