"""Numbers as a person reads them."""

import math


def percentages(rate: float | None, low: float, high: float) -> tuple[str, str, str]:
    """A rate and its bounds, to the digits that the interval supports.

    The bounds are rounded outwards, and only a rate of exactly 0 or 1 reads as 0% or 100%.
    """
    # Two digits of the interval's width, and at least one of its distance from 0 and from 1.
    finest = min((high - low) / 10, *(gap for gap in (low, 1 - high, 1) if gap > 0))
    digits = max(1, -math.floor(math.log10(max(finest, 1e-14))) - 2)
    unit = 100 * 10**digits

    def show(steps: int) -> str:
        return (
            f"{steps // 10**digits}%" if steps in (0, unit) else f"{100 * steps / unit:.{digits}f}%"
        )

    middle = "?" if rate is None else show(round(rate * unit))
    return middle, show(math.floor(low * unit)), show(math.ceil(high * unit))


def points(difference: float, low: float, high: float) -> tuple[str, str, str]:
    """A difference of two rates and its bounds, in percentage points. Bounds round outwards."""
    digits = max(1, -math.floor(math.log10(max((high - low) / 10, 1e-14))) - 2)
    unit = 100 * 10**digits
    steps = round(difference * unit), math.floor(low * unit), math.ceil(high * unit)
    middle, least, most = (f"{100 * step / unit:+.{digits}f}" for step in steps)
    return middle, least, most


def duration(seconds: float) -> str:
    for name, length in ("years", 31_557_600), ("days", 86_400), ("h", 3_600), ("min", 60):
        if seconds >= 2 * length:
            return (
                f"{seconds / length:,.0f} {name}"
                if seconds >= 10 * length
                else (f"{seconds / length:.1f} {name}")
            )
    return f"{seconds:.0f} s" if seconds >= 10 else f"{seconds:.1f} s"


def speed(deals: int, seconds: float) -> str:
    rate = deals / max(seconds, 1e-9)
    return f"{rate:,.0f} deals/s" if rate >= 10 else f"{rate:.2g} deals/s"
