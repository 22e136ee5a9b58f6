"""Decks as arrays, and users' own players."""

import functools
import time
import traceback
from collections.abc import Callable, Iterable
from typing import Any, SupportsIndex

from sumitaire import _core
from sumitaire._core import Game, Move, Position

Choose = Callable[[Position], Move | str]


def decks(game: Game, numbers: Iterable[SupportsIndex]) -> Any:
    try:
        import numpy as np
    except ImportError as error:
        raise ImportError("Game.decks needs NumPy: pip install numpy") from error
    found = _core.Decks.numbered(game, numbers)
    return np.frombuffer(found.ranks(), np.int8).reshape(len(found), found.width)


def name_of(player: str | Choose) -> str:
    """A built-in player's name, or ``module:function`` for a user's."""
    if isinstance(player, str):
        return player
    if not callable(player):
        raise TypeError(
            f"a player is a name or a function from a view to a move, not {type(player).__name__}"
        )
    if isinstance(player, functools.partial):
        return name_of(player.func)
    named: Any = player if hasattr(player, "__qualname__") else type(player)
    return f"{getattr(named, '__module__', None) or 'builtins'}:{named.__qualname__}"


def play_out(
    start: Position,
    choose: Choose,
    timeout: float | None = None,
    *,
    deal: object = None,
    cancel: _core.Cancel | None = None,
) -> tuple[bool, tuple[Move, ...], str | None]:
    """Have a function play to the end. Gives whether it won, its moves, and what stopped it.

    Whatever goes wrong is raised with the player, the ``deal`` (by default its cards), the number
    of the move and the view, from which the fault can be repeated.
    """
    timeout, _ = _core.limits(timeout)
    referee, began = _core.Referee(start), time.monotonic()

    def where() -> str:
        which = start.cards if deal is None else deal
        number = len(referee.result()[1]) + 1
        return f"the player {name_of(choose)}, at move {number} of deal {which}"

    while (view := referee.view()) is not None:
        if cancel is not None and cancel.is_set():
            raise KeyboardInterrupt
        if timeout is not None and time.monotonic() - began >= timeout:
            return *referee.result(), "timeout"
        try:
            move = choose(view)
        except Exception as error:
            frame = traceback.extract_tb(error.__traceback__)[-1]
            cause = f"{type(error).__name__}: {error} ({frame.filename}, line {frame.lineno})"
            raise ValueError(f"{where()}, raised {cause}; it saw: {view}") from error
        try:
            referee.play(move)
        except TypeError as error:
            raise ValueError(f"{where()}: {error}; it saw: {view}") from None
        except ValueError as error:
            error.args = (f"{where()}: {error}; it saw: {view}",)
            raise
    return *referee.result(), None
