"""A solver for Calculation, Short Chain and other arithmetic solitaires.

>>> import sumitaire as sm
>>> start = sm.Game("calculation:piles=3").deal(7)
>>> start.play("s-p1").stock_size
47
"""

import lazy_loader as _lazy

from sumitaire import _methods  # noqa: F401
from sumitaire._core import __version__ as __version__

# The public names are listed once, in __init__.pyi. Each is imported on first use.
__getattr__, __dir__, __all__ = _lazy.attach_stub(__name__, __file__)
