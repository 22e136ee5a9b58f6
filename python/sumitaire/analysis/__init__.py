"""Bulk analysis: solve or play many deals, and estimate how often a game is won.

``_deals`` gives every deal a key, ``_work`` turns batches of keys into the rows of ``_table``,
``_folder`` keeps them, and ``_report`` sums them up. ``_run`` ties these together, and
``_compare`` pairs several runs.
"""

from sumitaire.analysis._compare import compare
from sumitaire.analysis._report.comparison import Comparison
from sumitaire.analysis._report.report import Report
from sumitaire.analysis._report.saved import summarize
from sumitaire.analysis._run import analyze

__all__ = ["Comparison", "Report", "analyze", "compare", "summarize"]
