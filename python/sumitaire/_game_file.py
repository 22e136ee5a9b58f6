"""A user's own game, from a TOML or JSON file.

The file's keys are the options of the game's one-line spelling, so the core checks them.
"""

import io
import json
import tomllib
from os import PathLike
from pathlib import Path
from typing import Any

from sumitaire._core import Game
from sumitaire._read import read_text, refusal

VERSION = 1
MAX_BYTES = 1 << 16


def load(path: str | PathLike[str]) -> Game:
    """Read a game file. Raises OSError if it cannot be opened, else NotationError."""
    file = Path(path)
    with file.open("rb") as stream:
        data = stream.read(MAX_BYTES + 1)
    try:
        if len(data) > MAX_BYTES:
            raise ValueError(f"a game file has at most {MAX_BYTES} bytes")
        return _define(_parse(read_text(io.BytesIO(data)), file.suffix.lower()))
    except (ValueError, TypeError) as error:
        raise refusal("bad_game", f"{file}: {error}") from None
    except RecursionError:
        raise refusal("bad_game", f"{file}: its lists are nested too deeply") from None


def _parse(text: str, suffix: str) -> dict[str, Any]:
    is_json = suffix == ".json" or (suffix != ".toml" and text.lstrip().startswith("{"))
    try:
        keys = (
            json.loads(text, object_pairs_hook=_unique, parse_float=_number)
            if is_json
            else tomllib.loads(text, parse_float=_number)
        )
    except (json.JSONDecodeError, tomllib.TOMLDecodeError) as error:
        raise ValueError(f"not valid {'JSON' if is_json else 'TOML'}: {error}") from None
    if not isinstance(keys, dict):
        raise ValueError("a game file holds one JSON object")
    return keys


def _number(text: str) -> float:
    """Read 2.0 as 2, since some programs write every number so."""
    number = float(text)
    return int(number) if number.is_integer() else number


def _unique(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    keys: dict[str, Any] = {}
    for key, value in pairs:
        if key in keys:
            raise ValueError(f"{key!r} is given twice")
        keys[key] = value
    return keys


def _define(keys: dict[str, Any]) -> Game:
    version = keys.pop("version", VERSION)
    if str(version).strip().lower().removeprefix("v").removesuffix(".0") != str(VERSION):
        raise ValueError(f"this release reads game files of version {VERSION}, not {version!r:.40}")
    keys.pop("description", None)
    if "game" in keys:
        return Game(keys.pop("game"), **keys)
    if keys.keys() & {"foundations", "steps"}:
        return Game("custom", **keys)
    if keys.keys() & {"operation", "starts", "length"}:
        return Game("chain", **keys)
    raise ValueError("a game file needs foundations; or operation, starts and length; or game")
