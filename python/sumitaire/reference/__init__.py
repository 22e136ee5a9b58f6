"""A second engine, in plain Python, that shares no logic with the Rust core.

It is slow and written to be read beside the rule book. The tests hold the core to it, and you can
use it to check a solution without trusting the solver:

>>> import sumitaire as sm
>>> start = sm.Game("calculation").deal(7)
>>> sm.reference.replay(start, sm.solve(start).moves).is_won
True
"""

from sumitaire.reference._chance import win_chance
from sumitaire.reference._game import Game
from sumitaire.reference._position import IllegalMoveError, Position, deal, replay
from sumitaire.reference._search import count_lines, solve

__all__ = [
    "Game",
    "IllegalMoveError",
    "Position",
    "count_lines",
    "deal",
    "replay",
    "solve",
    "win_chance",
]
