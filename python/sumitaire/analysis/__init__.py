"""Bulk analysis: solve or play many deals, and estimate how often a game is won.

``_deals`` gives every deal a key, ``_work`` turns batches of keys into the rows of ``_table``,
``_folder`` keeps them, and ``_report`` sums them up. ``_run`` ties these together.
"""

import sys

from sumitaire.analysis._report import Report
from sumitaire.analysis._report.comparison import Comparison
from sumitaire.analysis._report.saved import summarize
from sumitaire.analysis._run import analyze, compare
from sumitaire.analysis._table import scratch as _scratch

__all__ = ["Comparison", "Report", "analyze", "compare", "summarize"]

sys.modules[f"{__name__}._scratch"] = _scratch  # reports were pickled under this name too
