"""The --player option: a built-in player's name, or `module:function` for a user's own."""

from __future__ import annotations

import re
import sys
from pathlib import Path
from typing import TYPE_CHECKING

import sumitaire as sm
from sumitaire import _api

if TYPE_CHECKING:
    from sumitaire._research import Choose

_FUNCTION = re.compile(r"(?P<module>[^:]+):(?!\d)[\w.]+")


def read_player(text: str) -> str | Choose:
    """Import a user's function, from the current folder too. Any other text is left as it is."""
    from pkgutil import resolve_name

    found = _FUNCTION.fullmatch(text)
    if not found or found["module"].lower() in sm.PLAYERS:
        return text
    if str(Path.cwd()) not in sys.path:
        sys.path.append(str(Path.cwd()))
    try:
        player: Choose = resolve_name(text)
    except Exception as error:
        hint = "; name the module without .py" * found["module"].endswith(".py")
        cause = f"{type(error).__name__}: {error}{hint}"
        raise ValueError(f"cannot load the player {text}: {cause}") from None
    if not callable(player):
        raise ValueError(f"the player {text} is no function, but {type(player).__name__}")
    return player


def source_of(player: str | Choose | None) -> str | None:
    """The file that a user's player was loaded from."""
    from sumitaire._research import name_of

    module = name_of(player).partition(":")[0] if callable(player) else ""
    return getattr(sys.modules.get(module), "__file__", None)


def playout(position: sm.Position, player: str | Choose, timeout: float | None) -> _api.Answer:
    """The API's answer to `autoplay`, or the same for a user's player, which the API never runs."""
    if isinstance(player, str):
        return _api.call("autoplay", timeout, position=position, player=player)
    from sumitaire._research import play_out

    won, moves, limit = play_out(position, player, timeout)
    answer = {"game": str(position.game), "position": str(position), "won": won}
    return answer | {"moves": [str(move) for move in moves], "limit": limit}
