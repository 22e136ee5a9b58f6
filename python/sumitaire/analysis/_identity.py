"""Tell one user's player from another, so that a folder never mixes their games.

A name is not enough: a function gets edited, and one closure serves many sets of weights. So the
digest covers the player's code and the values that it can reach, in a way that is the same in the
next process. The code of installed libraries counts by its name alone.
"""

import hashlib
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from types import CodeType, FunctionType, MethodType, ModuleType
from typing import Any

from sumitaire._research import Choose, name_of

_PLAIN = (type(None), type(...), bool, int, float, complex, str)
_DEEPEST = 100
_PYTHON = f"Python {sys.version_info.major}.{sys.version_info.minor}"
"""Each version of Python makes other bytecode of the same source."""

# A player may change its own state as it plays, as a cache does. This maps the digest that a run
# left to the one that it began with, so that the same process can resume the folder.
_began_as: dict[str, str] = {}


@contextmanager
def identified(player: Choose) -> Iterator[str]:
    """Give the player's digest for the length of a run."""
    now = _digest(player)
    digest = _began_as.get(now, now)
    try:
        yield digest
    finally:
        _began_as[_digest(player)] = digest


def _digest(player: Choose) -> str:
    version = getattr(player, "version", None)
    walk = _Walk(name_of(player).partition(":")[0])
    if version is not None:
        return walk.name([version], 0)
    return f"{_PYTHON}: {walk.name([player], 0)}"


class _Walk:
    def __init__(self, module: str) -> None:
        self._package = module.partition(".")[0]
        self._open: set[int] = set()
        self._done: dict[int, tuple[object, str]] = {}

    def name(self, value: Any, depth: int) -> str:
        """A text that stands for the value, whether or not its parts are shared objects."""
        if type(value) in _PLAIN:
            return hex(value) if type(value) is int else ascii(value)
        if type(value) in (bytes, bytearray):
            return hashlib.sha256(value).hexdigest()
        if id(value) in self._open or depth > _DEEPEST:
            return "..."
        if id(value) not in self._done:
            self._open.add(id(value))
            names = [self.name(part, depth + 1) for part in self._parts(value)]
            self._open.remove(id(value))
            if isinstance(value, set | frozenset):
                names.sort()
            text = f"{type(value).__name__}{names}"
            self._done[id(value)] = value, hashlib.sha256(text.encode()).hexdigest()
        return self._done[id(value)][1]

    def _parts(self, value: Any) -> list[Any]:
        if type(value) in (list, tuple, set, frozenset):
            return list(value)
        if type(value) is dict:
            return list(value.items())
        if isinstance(value, CodeType):
            return [value.co_code, value.co_consts, value.co_names]
        if isinstance(value, ModuleType):
            return [value.__name__]
        if isinstance(value, FunctionType | type):
            return self._definition(value)
        if isinstance(value, staticmethod | classmethod):
            return [value.__func__]
        if isinstance(value, MethodType):
            return [value.__func__, value.__self__]
        if isinstance(value, property):
            return [value.fget]
        if _draws_lots(value):
            return []
        # All else is what pickle would make of it. A lock or a file says nothing of the player.
        parts = [type(value), getattr(value, "__dict__", {}).get("__wrapped__")]
        with suppress(Exception):
            reduced = value.__reduce_ex__(4)
            parts += [list(part) if isinstance(part, Iterator) else part for part in reduced]
        return parts

    def _definition(self, value: Any) -> list[Any]:
        parts: list[Any] = [value.__module__, value.__qualname__]
        own = self._is_own(value.__module__ or "")
        if isinstance(value, type):
            members = {
                name: member
                for name, member in vars(value).items()
                if callable(member) or not name.startswith(("__", "_abc"))
            }
            return [*parts, members, value.__bases__] if own else parts
        if own:
            parts += [value.__code__, value.__defaults__, value.__kwdefaults__]
            for cell in value.__closure__ or ():
                with suppress(ValueError):  # a variable that has no value yet
                    parts.append(cell.cell_contents)
            names = sorted(_names(value.__code__))
            used = [value.__globals__[name] for name in names if name in value.__globals__]
            for module in [found for found in used if isinstance(found, ModuleType)]:
                if self._is_own(module.__name__):
                    used += [vars(module)[name] for name in names if name in vars(module)]
            parts += used
        return parts

    def _is_own(self, module: str) -> bool:
        """Whether a module is of the player's package, or a file that was never installed."""
        package = module.partition(".")[0]
        file = getattr(sys.modules.get(module), "__file__", None)
        library = package in sys.stdlib_module_names or package == "sumitaire"
        installed = not file or "site-packages" in file or "dist-packages" in file
        return package == self._package or not (library or installed)


def _names(code: CodeType) -> set[str]:
    inner = (_names(const) for const in code.co_consts if isinstance(const, CodeType))
    return set(code.co_names).union(*inner)


def _draws_lots(value: object) -> bool:
    """A generator of random numbers is in another state each time, and is still the same."""
    kinds = [("random", "Random"), ("numpy.random", "Generator"), ("numpy.random", "RandomState")]
    return any(isinstance(value, getattr(sys.modules.get(home), name, ())) for home, name in kinds)
