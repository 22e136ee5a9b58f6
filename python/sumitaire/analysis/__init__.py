"""Bulk analysis: solve or play many deals, and estimate how often a game is won.

``_run`` ties the pieces together. ``_deals`` gives every deal a key, ``_schedule`` cuts the keys
into batches, ``_batch`` turns a batch into rows wherever the executor runs it, and ``_folder`` or
``_scratch`` keeps the rows.
"""

from sumitaire.analysis._report import Report
from sumitaire.analysis._run import analyze, summarize

__all__ = ["Report", "analyze", "summarize"]
