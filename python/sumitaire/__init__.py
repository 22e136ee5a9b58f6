"""A solver for Calculation, Short Chain and other arithmetic solitaires.

>>> import sumitaire as sm
>>> start = sm.Game("calculation:piles=3").deal(7)
>>> start.play("s-p1").stock_size
47
"""

from importlib import import_module as _import_module

from sumitaire._core import (
    Game,
    IllegalMoveError,
    Move,
    NotationError,
    Position,
    PositionError,
    Solution,
    games,
    parse_moves,
    solve,
    solve_many,
)
from sumitaire._core import __version__ as __version__
from sumitaire._verdict import Verdict

# Type checkers take this name as true. Importing it from `typing` would slow every start.
TYPE_CHECKING = False
if TYPE_CHECKING:
    from sumitaire import reference
    from sumitaire._files import Entry, read_deals
    from sumitaire.analysis import Report, analyze, summarize

# Names that are imported on first use, each with its module. A submodule is its own.
_LAZY = {
    "Entry": "sumitaire._files",
    "Report": "sumitaire.analysis",
    "analyze": "sumitaire.analysis",
    "read_deals": "sumitaire._files",
    "reference": "sumitaire.reference",
    "summarize": "sumitaire.analysis",
}

__all__ = [
    "Entry",
    "Game",
    "IllegalMoveError",
    "Move",
    "NotationError",
    "Position",
    "PositionError",
    "Report",
    "Solution",
    "Verdict",
    "analyze",
    "games",
    "parse_moves",
    "read_deals",
    "reference",
    "solve",
    "solve_many",
    "summarize",
]

if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        if name not in _LAZY:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        module = _import_module(_LAZY[name])
        value = module if module.__name__ == f"{__name__}.{name}" else getattr(module, name)
        globals()[name] = value
        return value


def __dir__() -> list[str]:
    return [*__all__, "__version__"]
