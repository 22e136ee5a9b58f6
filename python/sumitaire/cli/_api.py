"""The commands' door to the API, which every other front end shares."""

import json
from typing import Any

from sumitaire import _core

Answer = dict[str, Any]


def call(method: str, timeout: float | None = None, /, **params: object) -> Answer:
    """Give a method's answer, or raise its refusal. Games, positions and moves go as their text."""
    answer: Answer = json.loads(_core.call(method, json.dumps(params, default=str), timeout))
    return answer
