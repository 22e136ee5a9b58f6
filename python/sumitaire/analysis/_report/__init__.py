"""Results for programs and for people. Pickled reports name ``Report`` here."""

from sumitaire.analysis._report.report import Report, make_report

__all__ = ["Report", "make_report"]
