"""Gives the core's classes the methods that are written in Python. Each loads on first use."""

from os import PathLike

from sumitaire._core import Game, Position


def load(path: str | PathLike[str]) -> Game:
    """The game that a TOML or JSON file defines."""
    from sumitaire import _game_file

    return _game_file.load(path)


def table(self: Position) -> str:
    """The table as lines of plain text, for a terminal."""
    from sumitaire import _render

    return _render.table(self)


def _repr_svg_(self: Position) -> str:
    """The table as a picture, for a notebook."""
    from sumitaire import _render

    return _render.svg(self)


Game.load = staticmethod(load)  # type: ignore[method-assign]
Position.table = table  # type: ignore[method-assign]
Position._repr_svg_ = _repr_svg_  # type: ignore[method-assign]
