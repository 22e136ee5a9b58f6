"""One deal of a file, read from its text or its number."""

import functools
import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from sumitaire import Game, NotationError, Position
from sumitaire._files.decoding import Line
from sumitaire._files.shape import Shape

_LONGEST_LABEL = 200
_PYSOL = re.compile(r"pysol(?:fc)?(?: *: *| +(?=[#\d]|ms))(.*)|(#?ms *\d+|#\d{20})", re.IGNORECASE)
_LINE_IN_ERROR = re.compile(r'(?<!")\bline (\d{1,9})')
_SIGNED = re.compile(r"[-+]?\d{1,20}")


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


def pysol_number(text: str) -> str | None:
    """Spell a PySolFC game number for `Game.deal`, if the text can only be one."""
    found = _PYSOL.fullmatch(text)
    return f"pysol:{found[1] or found[2] or ''}" if found else None


def is_deal_number(text: str) -> bool:
    """Tell whether a text is written as a deal number, in range or not."""
    return bool(_SIGNED.fullmatch(text) or pysol_number(text))


def _tidy(label: str | None) -> str | None:
    if not label:
        return None
    # JSON can spell half a surrogate pair, which no file or terminal takes.
    return " ".join(label[:_LONGEST_LABEL].encode(errors="replace").decode().split()) or None


def refused(line: int, cause: str | ValueError, label: str | None = None) -> Entry:
    """Make the entry of a bad deal."""
    error = NotationError(cause) if isinstance(cause, str) else cause.with_traceback(None)
    return Entry(line, _tidy(label), error=error)


def _renumbered(error: ValueError, numbers: Sequence[int]) -> ValueError:
    """Have an error name lines of the file, not of the text that was cut out of it."""

    def renumber(found: re.Match[str]) -> str:
        index = int(found[1]) - 1
        return f"line {numbers[index]}" if 0 <= index < len(numbers) else found[0]

    if isinstance(error, UnicodeError):
        return NotationError("the text holds half of a character (a lone surrogate)")
    return type(error)(_LINE_IN_ERROR.sub(renumber, str(error)))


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
        try:
            return Entry(line, _tidy(label), position=self.game.parse(text))
        except ValueError as error:
            return refused(line, _renumbered(error, range(line, line + len(text) + 1)), label)

    def from_lines(self, lines: Sequence[Line], label: str | None = None) -> Entry:
        """Read a deal or a position that is spread over lines, not always consecutive ones."""
        try:
            position = self.game.parse("\n".join(line.text for line in lines))
        except ValueError as error:
            numbers = [line.number for line in lines for _ in line.text.split("\n")]
            return refused(lines[0].number, _renumbered(error, numbers), label)
        return Entry(lines[0].number, _tidy(label), position=position)

    def objection_to(self, heading: Line) -> ValueError | None:
        """Ask `Game.parse` whether a heading says that the cards run the other way."""
        title = Line(heading.number, heading.text.rstrip(": ") + ":")
        error = self.from_lines([title, Line(heading.number, self.game.deal(0).cards)]).error
        return error if "backwards" in str(error) else None

    def check_game(self, text: str) -> None:
        """Refuse a text that spells another game."""
        named = _game_named(text) if text[:1].isalpha() else None
        if named is not None and named != self.game:
            raise NotationError(f"this deal is for {named}, not {self.game}")

    def entry_or_piece(self, line: int, text: str, label: str | None) -> Entry | Piece:
        """Read cards that may be a whole deal or only a part of one."""
        try:
            return Entry(line, _tidy(label), position=self.game.parse(text))
        except ValueError:
            return Piece(line, text, label)

    def from_number(self, line: int, text: str, label: str | None = None) -> Entry:
        """Deal one of our numbers or one of PySolFC's."""
        pysol = pysol_number(text)
        try:
            position = self.game.deal(pysol or text)
        except ValueError as error:
            return refused(line, error, label)
        if any(map(str.isalpha, text)) or pysol:
            return Entry(line, _tidy(label or pysol or text), position=position)
        digits = filter(str.isdecimal, unicodedata.normalize("NFKC", text))
        return Entry(line, _tidy(label), int("".join(digits)), position)

    def from_either(self, line: int, text: str, label: str | None = None) -> Entry:
        """Read a text that stands alone and may be a number or cards."""
        read = self.from_number if is_deal_number(text) else self.from_cards
        return read(line, text, label)
