"""The three answers that the solver can give."""

from enum import StrEnum


class Verdict(StrEnum):
    """Whether a position can be won. `UNKNOWN` means that a limit stopped the search."""

    __module__ = "sumitaire"

    WINNABLE = "winnable"
    UNWINNABLE = "unwinnable"
    UNKNOWN = "unknown"
