"""Evidence that a position is lost, and the reason that a person can follow."""

from __future__ import annotations

import errno
import json
import os
import tempfile
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from sumitaire import _core
from sumitaire._core import Position

_POSITION = "position.txt"


@dataclass(frozen=True, slots=True, repr=False)
class Certificate:
    """Evidence that a position cannot be won."""

    position: Position
    files: Mapping[str, str] = field(hash=False)
    """The text of each file, by its name."""

    @property
    def size(self) -> int:
        """The bytes in all the files."""
        return sum(len(text.encode()) for text in self.files.values())

    def save(self, folder: str | os.PathLike[str]) -> None:
        """Write the files to a folder, which is made if need be.

        Raises FileExistsError if it holds files of the same names that are not for this position.
        """
        folder = Path(folder)
        check_free(folder, self.position)
        folder.mkdir(parents=True, exist_ok=True)
        # All are written before any is moved into place, so a full disk leaves no half proof.
        with tempfile.TemporaryDirectory(dir=folder) as scratch:
            for name, text in self.files.items():
                Path(scratch, name).write_text(text, encoding="utf-8", newline="\n")
            for name in (_POSITION, *_core.EVIDENCE_FILES):
                if name in self.files:
                    Path(scratch, name).replace(folder / name)
                else:
                    (folder / name).unlink(missing_ok=True)

    def __repr__(self) -> str:
        return f"<Certificate: {', '.join(sorted(self.files))}; {self.size:,} bytes>"


def check_free(folder: Path, position: Position) -> None:
    """Refuse a folder in which saving a certificate of `position` would lose something."""
    if folder.exists() and not folder.is_dir():
        raise NotADirectoryError(errno.ENOTDIR, "this is a file, not a folder", str(folder))
    line = folder / _POSITION
    if line.is_file() and line.read_bytes().strip() == str(position).encode():
        return
    for name in (_POSITION, *_core.EVIDENCE_FILES):
        if (folder / name).exists():
            cause = "this file is not for this position; choose another folder"
            raise FileExistsError(errno.EEXIST, cause, str(folder / name))


@dataclass(frozen=True, slots=True)
class Check:
    """What checking a certificate showed. It is true if the evidence holds."""

    holds: bool
    position: Position | None
    """The position that is proved lost, if the evidence holds."""
    reason: str | None
    """What is wrong with the evidence, if it does not."""

    def __bool__(self) -> bool:
        return self.holds


class Culprit(NamedTuple):
    """A card that is to blame for a loss."""

    rank: int
    pile: int | None
    """Its pile or fan, counted from 1, or None if it is in the stock."""
    place: int
    """Its place, counted from 1, from the bottom of the pile or from the top of the stock."""


@dataclass(frozen=True, slots=True)
class LossReason:
    """Why a position is lost."""

    kind: str
    """One of "deadlock", "no_room", "crowded", "stuck" and "no_ending". More may be added."""
    text: str
    cards: tuple[Culprit, ...]


def prove(position: Position, *, timeout: float | None = 300.0) -> Certificate:
    """Find evidence that a position cannot be won without a reshuffle.

    Raises ValueError if it can be won or a file would pass 250 MB, and TimeoutError after
    `timeout` seconds.
    """
    return Certificate(position, _core.prove(position, timeout))


def check(folder: str | os.PathLike[str]) -> Check:
    """Check a saved certificate, with code that shares nothing with the solver.

    Raises ValueError if the folder holds no position to check it against.
    """
    position, reason = _core.check(Path(folder))
    return Check(reason is None, position, reason)


def why_lost(position: Position) -> LossReason | None:
    """Say why a position is lost, if a few cards are to blame.

    None says nothing about the position: it may be winnable, or lost for no simple reason.
    """
    if (found := json.loads(_core.loss_reason_json(position))) is None:
        return None
    cards = tuple(
        Culprit(card["rank"], card["number"], card["height"] or card["depth"])
        for card in found["cards"]
    )
    return LossReason(found["kind"], found["text"], cards)
