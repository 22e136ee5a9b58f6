"""Files of deals. The reader is in Rust; this hands it a stream."""

import io
import os
import warnings
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from itertools import starmap
from pathlib import Path
from typing import BinaryIO

from sumitaire import _core
from sumitaire._core import Game, Move, NotationError, Position

Source = str | os.PathLike[str] | BinaryIO
Read = Callable[[int], bytes]

_ARRAYS = (b"PAR1", b"\x93NUM")


@dataclass(frozen=True, slots=True)
class Entry:
    """A deal from a file: its position, or else the error that says why it has none."""

    line: int
    """The line or row on which the deal starts, counted from 1."""
    label: str | None = None
    """The name that the file gives the deal, or its PySolFC number."""
    number: int | None = None
    """The number of the deal, for `Game.deal`, if the file gives one."""
    position: Position | None = None
    error: ValueError | None = None
    start: Position | None = None
    """For a saved game of PySolFC, the table as it was dealt."""
    moves: tuple[Move, ...] = ()
    """For a saved game of PySolFC, the moves from `start` to `position`."""


def read_deals(game: Game | str, source: Source) -> Iterator[Entry]:
    """Read a file of one deal or many, from a path or a binary stream, in bounded memory.

    A bad deal is an entry with an `error`, in its place, and reading goes on. Raises
    NotationError if the file as a whole is of no use, and OSError if it cannot be read.
    """
    with open_deals(Game(game) if isinstance(game, str) else game, source) as file:
        if file.played:
            start, moves = file.played
            yield Entry(*next(file), start, tuple(map(Move, moves)))
        yield from starmap(Entry, file)


@contextmanager
def open_deals(game: Game, source: Source) -> Iterator[_core.DealFile]:
    """Open a file of deals, and warn if it has sheets that are not read."""
    with _reading(source) as read:
        first = b""
        while len(first) < 4 and (more := read(4 - len(first))):
            first += more
        if first in _ARRAYS:
            from sumitaire._arrays import as_json_lines

            file = _core.DealFile(game, _joined(as_json_lines(game, first, read), lambda _: b""))
        else:
            # A terminal would wait for more after its end.
            file = _core.DealFile(
                game, _joined(iter([first]), read if first[3:] else lambda _: b"")
            )
        if file.note:
            warnings.warn(file.note, stacklevel=4)
        yield file


def read_text(source: Source) -> str:
    """Read the whole of a short text file."""
    with _reading(source) as read:
        return _core.file_text(read)


def refusal(kind: str, reason: str) -> NotationError:
    """Make an error like the reader's."""
    error = NotationError(reason)
    error.kind, error.reason = kind, reason
    return error


@contextmanager
def _reading(source: Source) -> Iterator[Read]:
    if isinstance(source, io.TextIOBase):
        raise TypeError("expected a path or a binary stream, not a text stream")
    with ExitStack() as stack:
        if isinstance(source, str | os.PathLike):
            source = stack.enter_context(Path(source).open("rb"))
        # read1 hands over what a pipe holds now, where read would wait for more.
        yield getattr(source, "read1", source.read)


def _joined(pieces: Iterator[bytes], then: Read) -> Read:
    """Read some pieces, and then on from a stream."""
    piece = io.BytesIO()

    def read(size: int) -> bytes:
        nonlocal piece
        while not (data := piece.read(size)):
            piece = io.BytesIO(more := next(pieces, None) or then(size))
            if not more:
                break
        return data

    return read
