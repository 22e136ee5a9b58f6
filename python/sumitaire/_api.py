"""The door of Python's functions and of the commands to the API, which builds every answer."""

import functools
import json
import math
from typing import Any

from sumitaire import _core
from sumitaire._core import Move, Position

Answer = dict[str, Any]

_TYPES = {
    "position": (Position, "a position must be a Position (see Game.deal and Game.parse)"),
    "player": (str, "the player must be text (str)"),
}

move = functools.lru_cache(maxsize=1024)(Move)
"""The `Move` of a text in an answer."""


def call(
    method: str, timeout: float | None = None, max_nodes: int | None = None, /, **params: Any
) -> Answer:
    """Give a method's answer, or raise its refusal. Games, positions and moves go as their text."""
    params["timeout"], params["max_nodes"] = _core.limits(timeout, max_nodes)
    for name, (kind, expected) in _TYPES.items():
        if name in params and not isinstance(params[name], kind):
            raise TypeError(f"{expected}, not {type(params[name]).__name__}")
    request = {name: _plain(value) for name, value in params.items() if value is not None}
    answer: Answer = json.loads(_core.call(method, json.dumps(request, default=str)))
    return answer


def _plain(value: Any) -> Any:
    """NumPy's numbers as Python's. One that JSON lacks goes as text, for the API to refuse."""
    value = value.item() if hasattr(value, "item") else value
    return str(value) if isinstance(value, float) and not math.isfinite(value) else value
