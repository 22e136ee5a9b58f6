"""Plots, by what they draw."""

import json
import math
from dataclasses import replace
from itertools import pairwise
from pathlib import Path

import pytest

import sumitaire as sm
from analysis.support import GAME
from sumitaire import plots


@pytest.fixture(scope="module")
def report():
    return sm.analyze(GAME, range(1, 301))


def counted(report, winnable, total):
    return replace(report, total=total, winnable=winnable, unwinnable=total - winnable)


def test_rates_near_both_ends_are_told_apart(report):
    total = 10**8
    wins = [0, 3, 300, total // 2, total - 300, total - 3, total]
    figure = plots.rates({str(count): counted(report, count, total) for count in wins})
    figure.draw_without_rendering()
    (axes,) = figure.axes
    dots = [line.get_xdata()[0] for line in axes.lines if line.get_marker() == "o"]
    assert dots == pytest.approx([math.log10(count / (total - count)) for count in wins[1:-1]])
    arrows = [(line.get_marker(), line.get_ydata()[0]) for line in axes.lines]
    assert [arrow for arrow in arrows if arrow[0] in "<>"] == [("<", 0), (">", 6)]
    boxes = [label.get_window_extent() for label in axes.get_xticklabels()]
    assert len(boxes) >= 5
    assert all(a.x1 < b.x0 for a, b in pairwise(boxes))


def test_effort_is_the_share_that_needed_at_least_so_much(report):
    (line,) = plots.effort(report).axes[0].lines
    nodes = [max(count, 1) for count in report.table["nodes"].to_pylist()]
    for start, share in line.get_xydata()[2:]:
        assert share == pytest.approx(sum(count >= start for count in nodes) / 300)


def test_difficulty_draws_shares_of_the_graded_deals(report):
    graded = replace(report, difficulty=((0.1, 0.15, 30), (0.5, 0.55, 10)))
    (line,) = plots.difficulty([graded]).axes[0].lines
    tops = [tuple(point) for point in line.get_xydata() if point[1]]
    assert tops == [(0.1, 0.75), (0.15, 0.75), (0.5, 0.25), (0.55, 0.25)]
    with pytest.raises(ValueError, match="--difficulty"):
        plots.difficulty(report)


@pytest.mark.parametrize("draw", [plots.rates, plots.effort])
def test_names_are_drawn_as_they_are(draw, report, tmp_path):
    name = r"_$\bad$"
    draw({name: replace(report, uniform=False)}, title=name).savefig(tmp_path / "plot.svg")
    assert f"{name} (not a uniform sample)" in (tmp_path / "plot.svg").read_text()


def test_the_command_plots_saved_reports_and_folders(command):
    saved = command("analyze", GAME, "--deals", "1..50", "--json").stdout
    Path("two.json").write_text(saved + saved.replace(str(GAME), "one234"), encoding="utf-16")
    command("analyze", "calculation", "--deals", "1..50", "--out", "folder")
    assert command("plot", "rates", "two.json", "folder", "--out", "rates.svg").exit_code == 0
    picture = Path("rates.svg").read_text()
    assert all(name in picture for name in ("short-chain", "one234", "calculation"))


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"version": 2}, "version 1"),
        ({"total": "many"}, "'total'"),
        ({"winnable": 10**6}, "counts"),
        ({"effort": [[1, 2]]}, "'effort'"),
        ("[" * 100_000, "bad.json"),
        ("", "bad.json"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_bad_report_is_refused(change, cause, command, report):
    text = change if isinstance(change, str) else json.dumps(report.to_dict() | change)
    Path("bad.json").write_text(text)
    result = command("plot", "effort", "bad.json", "--out", "plot.png")
    assert result.exit_code == 2
    assert cause in result.stderr
