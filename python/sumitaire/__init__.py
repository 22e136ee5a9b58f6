"""A solver for Calculation, Short Chain and other arithmetic solitaires.

>>> import sumitaire as sm
>>> start = sm.Game("calculation:piles=3").deal(7)
>>> start.play("s-p1").stock_size
47
"""

from importlib import import_module as _import_module

from sumitaire._core import (
    GRADES,
    PLAYERS,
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
    from sumitaire._advice import (
        Alternative,
        Chance,
        Difficulty,
        Hint,
        Playout,
        Review,
        ReviewedMove,
        autoplay,
        difficulty,
        find_deal,
        hint,
        reshuffle_chance,
        review,
    )
    from sumitaire._files import Entry, read_deals
    from sumitaire.analysis import Report, analyze, summarize

# Names that are imported on first use, each with its module. A submodule is its own.
_LAZY = {
    "Alternative": "sumitaire._advice",
    "Chance": "sumitaire._advice",
    "Difficulty": "sumitaire._advice",
    "Entry": "sumitaire._files",
    "Hint": "sumitaire._advice",
    "Playout": "sumitaire._advice",
    "Report": "sumitaire.analysis",
    "Review": "sumitaire._advice",
    "ReviewedMove": "sumitaire._advice",
    "analyze": "sumitaire.analysis",
    "autoplay": "sumitaire._advice",
    "difficulty": "sumitaire._advice",
    "find_deal": "sumitaire._advice",
    "hint": "sumitaire._advice",
    "read_deals": "sumitaire._files",
    "reference": "sumitaire.reference",
    "reshuffle_chance": "sumitaire._advice",
    "review": "sumitaire._advice",
    "summarize": "sumitaire.analysis",
}

__all__ = [
    "GRADES",
    "PLAYERS",
    "Alternative",
    "Chance",
    "Difficulty",
    "Entry",
    "Game",
    "Hint",
    "IllegalMoveError",
    "Move",
    "NotationError",
    "Playout",
    "Position",
    "PositionError",
    "Report",
    "Review",
    "ReviewedMove",
    "Solution",
    "Verdict",
    "analyze",
    "autoplay",
    "difficulty",
    "find_deal",
    "games",
    "hint",
    "parse_moves",
    "read_deals",
    "reference",
    "reshuffle_chance",
    "review",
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
