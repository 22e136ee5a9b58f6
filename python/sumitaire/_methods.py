"""Gives the core's classes the methods that are written in Python. Each loads on first use."""

from __future__ import annotations

from os import PathLike

from sumitaire._core import Game, Position

# Type checkers take this name as true. Importing it from `typing` would slow every start.
TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable
    from typing import Any, SupportsIndex


def load(path: str | PathLike[str]) -> Game:
    """The game that a TOML or JSON file defines."""
    from sumitaire import _game_file

    return _game_file.load(path)


def decks(self: Game, numbers: Iterable[SupportsIndex]) -> Any:
    """The decks of these deal numbers: a NumPy array of ranks, with a row for each deal."""
    from sumitaire import _research

    return _research.decks(self, numbers)


def _repr_svg_(self: Position) -> str:
    """The table as a picture, for a notebook."""
    from sumitaire import _render

    return _render.svg(self)


Game.load = staticmethod(load)  # type: ignore[method-assign]
Game.decks = decks  # type: ignore[method-assign]
Position._repr_svg_ = _repr_svg_  # type: ignore[method-assign]
