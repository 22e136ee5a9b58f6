"""Plots of analysis reports. Each returns a matplotlib ``Figure``; none needs a display.

They are drawn from counts and histograms alone, so a report read back from JSON serves as well as
a fresh one.
"""

import math
import textwrap
from collections.abc import Iterable, Mapping
from itertools import accumulate
from typing import Any

try:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure
    from matplotlib.lines import Line2D
    from matplotlib.ticker import EngFormatter, FuncFormatter, NullLocator
except ImportError as error:
    raise ImportError("plots need matplotlib: pip install 'sumitaire[plots]'") from error

from sumitaire.analysis import Comparison, Report
from sumitaire.analysis._report.wording import percentages, points

__all__ = ["comparison", "difficulty", "effort", "rates"]

Reports = Report | Iterable[Report] | Mapping[str, Report]

_MOST_REPORTS = 100
# Okabe and Ito's palette, which colour-blind readers can tell apart.
_COLOURS = ("#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#000000")
_DASHES = ("-", "--", ":", "-.")
_WIDTH = 11


def rates(reports: Reports, *, title: str | None = None) -> Figure:
    """Win rates with their 95% intervals, a row a report. A mapping names the rows.

    The axis is in log-odds, so 0.01% and 99.99% both have room. It has no place for 0% or 100%:
    an interval that reaches either ends in an arrow.
    """
    rows = _named(reports)
    lines = max(label.count("\n") for label, _ in rows) + 1
    figure, axes = _figure(1.1 + (0.04 + 0.19 * max(2, lines)) * len(rows), title)
    bounds = [_logit(p) for _, report in rows for p in report.interval if 0 < p < 1]
    left, right = min([*bounds, -0.5]) - 0.6, max([*bounds, 0.5]) + 0.6
    figures = []
    for row, (_, report) in enumerate(rows):
        colour = _COLOURS[report.player is not None]
        low, high = report.interval
        ends = (_logit(low) if low > 0 else left), (_logit(high) if high < 1 else right)
        axes.plot(ends, (row, row), color=colour, linewidth=2, solid_capstyle="butt")
        for end, marker in zip(
            ends, ("|" if low > 0 else "<", "|" if high < 1 else ">"), strict=True
        ):
            axes.plot(end, row, marker, color=colour, markersize=7, clip_on=False)
        if report.rate is not None and 0 < report.rate < 1:
            axes.plot(_logit(report.rate), row, "o", color=colour, markersize=6)
        figures.append("{}\n({} to {})".format(*percentages(report.rate, low, high)))

    axes.set(xlim=(left, right), ylim=(len(rows) - 0.4, -0.6))
    axes.set_xticks(*_odds_ticks(left, right), fontsize=9)
    axes.set_xlabel("share of deals, with its 95% interval (log-odds scale)")
    _name_rows(axes, [label for label, _ in rows], figures)
    played = sorted({report.player is not None for _, report in rows})
    names = "winnable with every card known", "won by a player"
    keys = [Line2D([], [], color=_COLOURS[i], marker="o", label=names[i]) for i in played]
    axes.legend(handles=keys, loc="lower center", bbox_to_anchor=(0.5, 1), ncols=2, frameon=False)
    return figure


def comparison(compared: Comparison, *, title: str | None = None) -> Figure:
    """The first player or game against each other one: the deals that each alone won, and the
    paired difference of their rates with its 95% interval.
    """
    first, *others = (_label(name, compared.reports[0]) for name in compared.names)
    if not compared.reports[0].total:
        raise ValueError(f"the comparison in {compared.reports[0].game} has no deals to plot")
    figure, axes = _figure(1.7 + 0.75 * len(others), title)
    notes = []
    for row, pair in enumerate(compared.pairs):
        shares = [100 * deals / pair.deals for deals in (pair.only_first, -pair.only_second)]
        bars = axes.barh([row, row], shares, 0.6, color=[*_COLOURS[:2]], alpha=0.35)
        difference, (low, high) = pair.difference or 0, pair.interval
        spread = [[100 * (difference - low)], [100 * (high - difference)]]
        mark = axes.errorbar(100 * difference, row, xerr=spread, fmt="o", color="black", capsize=5)
        won = f"{pair.only_first:,} deals against {pair.only_second:,}"
        notes.append("{} points ({} to {})\n".format(*points(difference, low, high)) + won)
    axes.axvline(0, color="0.4", linewidth=1)
    axes.use_sticky_edges = False
    axes.set(ylim=(len(others) - 0.4, -0.6), xlabel="percentage points")
    _name_rows(axes, [f"{first}\nminus {name}" for name in others], notes)
    keys = ["won by the other alone", "won by the first alone", "difference, 95% interval"]
    handles: list[Any] = [bars[1], bars[0], mark]
    above: dict[str, Any] = {"loc": "lower center", "bbox_to_anchor": (0.5, 1)}
    axes.legend(handles, keys, **above, ncols=3, frameon=False, fontsize=9)
    return figure


def effort(reports: Reports, *, title: str | None = None) -> Figure:
    """For each amount of search, the share of deals that needed at least as much.

    Both axes are logarithmic, since the few hard deals take most of the time.
    """
    rows = _named(reports, players=False)
    figure, axes = _figure(5, title)
    for index, (_, report) in enumerate(rows):
        counts = [deals for _, _, deals in report.effort]
        at_least = [deals / report.total for deals in accumulate(reversed(counts))][::-1]
        starts = [max(start, 1) for start, _, _ in report.effort]
        axes.plot(starts, at_least, drawstyle="steps-pre", marker="o", markevery=[-1], markersize=4)
        _style(axes.lines[-1], index)
    axes.set(xscale="log", yscale="log", xlabel="nodes searched")
    axes.set_ylabel("deals that needed at least that many")
    axes.xaxis.set_major_formatter(EngFormatter(sep=""))
    axes.yaxis.set_major_formatter(FuncFormatter(lambda share, _: _percent(share)))
    axes.set_ylim(min(axes.get_ylim()[0], 0.08), 1.5)
    low, high = axes.get_xlim()
    axes.set_xlim(10 ** math.floor(math.log10(max(low, 1))), 10 ** math.ceil(math.log10(high)))
    for axis in axes.xaxis, axes.yaxis:
        axis.set_minor_locator(NullLocator())
    _legend(figure, axes, rows)
    return figure


def difficulty(reports: Reports, *, title: str | None = None) -> Figure:
    """How the scores of the graded deals are spread. Needs reports made with ``difficulty``."""
    rows = _named(reports, players=False)
    figure, axes = _figure(4.5, title)
    for index, (_, report) in enumerate(rows):
        if report.difficulty is None:
            raise ValueError(f"the analysis of {report.game} has no grades: add --difficulty")
        graded = sum(deals for _, _, deals in report.difficulty) or 1
        outline = [(0.0, 0.0)]
        for start, stop, deals in report.difficulty:
            if start > outline[-1][0]:
                outline += [(outline[-1][0], 0), (start, 0)]
            outline += [(start, deals / graded), (stop, deals / graded)]
        scores, shares = zip(*outline, (outline[-1][0], 0), strict=True)
        _style(axes.plot(scores, shares, clip_on=False)[0], index)
        axes.fill(scores, shares, color=axes.lines[-1].get_color(), alpha=0.1)
    axes.set(xlim=(0, 1), ylim=(0, None), ylabel="share of the graded deals")
    axes.set_xlabel("difficulty score, from easy to hard")
    axes.yaxis.set_major_formatter(FuncFormatter(lambda share, _: _percent(share)))
    _legend(figure, axes, rows)
    return figure


def _named(reports: Reports, *, players: bool = True) -> list[tuple[str, Report]]:
    if isinstance(reports, Mapping):
        rows = list(reports.items())
    else:
        listed = [reports] if isinstance(reports, Report) else list(reports)
        names = [
            f"{report.game}, {report.player}" if report.player and players else report.game
            for report in listed
        ]
        rows = [
            (name if names.count(name) == 1 else f"{name} ({report.deals})", report)
            for name, report in zip(names, listed, strict=True)
        ]
    if not 1 <= len(rows) <= _MOST_REPORTS:
        raise ValueError(f"a plot takes 1 to {_MOST_REPORTS} reports, not {len(rows)}")
    for _, report in rows:
        if not report.total or not report.effort:
            raise ValueError(f"the analysis of {report.game} has no deals to plot")
    return [(_label(name, report), report) for name, report in rows]


def _label(name: str, report: Report) -> str:
    text = "".join(letter if letter.isprintable() else " " for letter in name[:90])
    text += "…" * (len(name) > 90) + ("" if report.uniform else " (not a uniform sample)")
    return textwrap.fill(text, 46, break_on_hyphens=False)


def _figure(height: float, title: str | None) -> tuple[Figure, Axes]:
    figure = Figure((_WIDTH, height + 0.3 * bool(title)), dpi=120, layout="constrained")
    if title:
        figure.suptitle(title, parse_math=False)
    axes = figure.subplots()
    axes.spines[["top", "right"]].set_visible(False)
    axes.grid(color="0.9")
    axes.set_axisbelow(True)
    return figure, axes


def _name_rows(axes: Axes, labels: list[str], figures: list[str]) -> None:
    """Write each row's label on its left, and its figures on its right."""
    axes.set_yticks(range(len(labels)), labels, parse_math=False)
    beside = axes.secondary_yaxis("right")
    beside.set_ticks(range(len(labels)), figures, fontsize=8.5)
    for side in axes, beside:
        side.tick_params(axis="y", length=0, pad=8)
        side.spines[["left", "right"]].set_visible(False)


def _style(line: Line2D, index: int) -> None:
    lap, colour = divmod(index, len(_COLOURS))
    line.set(color=_COLOURS[colour], linestyle=_DASHES[lap % len(_DASHES)])


def _legend(figure: Figure, axes: Axes, rows: list[tuple[str, Report]]) -> None:
    labels = [label for label, _ in rows]
    # The texts are set afterwards, since some versions drop a label that starts with "_".
    place: dict[str, Any] = {"loc": "upper left", "bbox_to_anchor": (1, 1)}
    legend = axes.legend(axes.lines, ["?"] * len(rows), **place, frameon=False, fontsize=9)
    for text, label in zip(legend.get_texts(), labels, strict=True):
        text.set(text=label, parse_math=False)
    lines = sum(label.count("\n") + 1 for label in labels)
    figure.set_figheight(max(figure.get_figheight(), 1.2 + 0.2 * lines))


def _logit(share: float) -> float:
    return math.log10(share / (1 - share))


def _odds_ticks(left: float, right: float) -> tuple[list[float], list[str]]:
    """Round shares on either side of a half, thinned until their labels have room."""
    stride = math.ceil((right - left) / 9.5)
    tails = [10.0**-power for power in range(stride, 13, stride)]
    if right - left < 3:
        tails += [0.25]
    shares = sorted([0.5, *tails, *(1 - tail for tail in tails)])
    shares = [share for share in shares if left <= _logit(share) <= right]
    return [_logit(share) for share in shares], [_percent(share) for share in shares]


def _percent(share: float) -> str:
    return f"{100 * share:.11f}".rstrip("0").rstrip(".") + "%"
