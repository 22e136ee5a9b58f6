"""Reports and their tables, against the solver and players called one deal at a time."""

import csv
import io
import itertools
import json
import math
import pickle
from collections import Counter

import pyarrow as pa
import pytest
from hypothesis import given, strategies as st

import sumitaire as sm
from analysis.support import GAME, Inline
from sumitaire.analysis import _deals
from sumitaire.analysis._report.wording import percentages
from sumitaire.analysis._table.tally import estimate

LAST = 2**64 - 1


def winnability(winnable, unwinnable, unknown=0):
    deals = winnable + unwinnable + unknown
    return estimate(Counter(deals=deals, winnable=winnable, unwinnable=unwinnable), played=False)


@pytest.mark.parametrize("spelling", ["short-chain", "calculation", "one234"])
def test_rows_and_counts_are_the_solvers(spelling):
    game = sm.Game(spelling)
    report = sm.analyze(game, range(1, 61), moves=True)
    rows = report.table.to_pylist()
    assert [row["deal"] for row in rows] == list(range(1, 61))
    for row in rows:
        start = game.deal(row["deal"])
        solution = sm.solve(start)
        assert (row["verdict"], row["nodes"]) == (solution.verdict, solution.nodes)
        assert sm.reference.replay(start, row["moves"].split()).is_won == (
            row["verdict"] == "winnable"
        )
    verdicts = Counter(row["verdict"] for row in rows)
    assert (report.winnable, report.unwinnable) == (verdicts["winnable"], verdicts["unwinnable"])
    assert (report.total, report.unknown, report.won, report.uniform) == (60, 0, None, True)
    assert report.nodes == sum(row["nodes"] for row in rows)
    assert sum(deals for _, _, deals in report.effort) == 60
    for start, stop, deals in report.effort:
        assert deals == sum(start <= row["nodes"] < stop for row in rows)


@pytest.mark.parametrize("player", ["greedy", "random"])
def test_a_players_rows_are_its_games(player):
    game = sm.Game("short-chain:fan=2")
    report = sm.analyze(game, range(1, 101), player=player, moves=True)
    games = [sm.autoplay(game.deal(number), player=player) for number in range(1, 101)]
    assert report.table["won"].to_pylist() == [played.won for played in games]
    assert report.table["moves"].to_pylist() == [" ".join(map(str, g.moves)) for g in games]
    assert 0 < report.won == sum(played.won for played in games) < 100
    assert report.interval == winnability(report.won, 100 - report.won)[1:]


def test_difficulty_rows_are_the_grades(tmp_path, small_parts):
    report = sm.analyze(GAME, range(1, 41), difficulty=True)
    rows = report.table.to_pylist()
    for row in rows:
        expected = sm.difficulty(GAME.deal(row["deal"]))
        assert row["grade"] == expected.grade
        assert row["difficulty"] == (pytest.approx(expected.score) if expected.grade else None)
    assert Counter(report.grades) == Counter(row["grade"] for row in rows if row["grade"])
    assert sum(deals for _, _, deals in report.difficulty) == report.winnable > 0
    saved = sm.analyze(GAME, range(1, 41), difficulty=True, out=tmp_path)
    assert saved == report
    assert saved.table.equals(report.table)


@pytest.mark.parametrize(
    ("wins", "deals", "expected"),
    [(81, 263, (0.2553, 0.3662)), (15, 148, (0.0624, 0.1605)), (0, 20, (0, 0.1611))],
)
def test_wilson_interval_of_known_cases(wins, deals, expected):
    assert winnability(wins, deals - wins)[1:] == pytest.approx(expected, abs=5e-5)


@given(st.integers(0, 10**10), st.integers(0, 10**10), st.integers(1, 10**6))
def test_unknown_deals_widen_the_interval_both_ways(winnable, unwinnable, unknown):
    rate, low, high = winnability(winnable, unwinnable, unknown)
    assert low == winnability(winnable, unwinnable + unknown)[1]
    assert high == winnability(winnable + unknown, unwinnable)[2]
    assert 0 <= low < high <= 1
    assert rate is None or low <= rate <= high


@given(st.integers(0, 10**10), st.integers(0, 10**10), st.integers(0, 10**4))
def test_printed_percentages_claim_no_more_than_is_known(winnable, unwinnable, unknown):
    rate, low, high = winnability(winnable, unwinnable, unknown)
    shown = percentages(rate, low, high)
    assert float(shown[1][:-1]) <= 100 * low + 1e-12
    assert float(shown[2][:-1]) >= 100 * high - 1e-12
    assert (shown[0] == "100%", shown[0] == "0%") == (rate == 1, rate == 0)


def test_unknown_deals_are_never_counted_as_lost():
    report = sm.analyze("calculation", range(1, 201), max_nodes=1)
    assert (report.unknown, report.unwinnable, report.rate) == (200, 0, None)
    assert report.interval == (0, 1)
    assert set(report.table["limit"].to_pylist()) == {"max_nodes=1"}
    assert "no deal was decided" in str(report)


@pytest.mark.parametrize(
    "deals",
    [
        range(LAST - 299, LAST + 1),
        range(2**63 - 150, 2**63 + 150),
        range(5, 2000, 7),
        range(300, -1, -3),
        range(0, LAST + 1, LAST),
        range(LAST, 2**99, 2**100),
        range(0),
    ],
    ids=str,
)
def test_any_range_of_deal_numbers(deals, tmp_path, small_parts):
    expected = [sm.solve(GAME.deal(number)).verdict for number in sorted(deals)]
    for out in None, tmp_path:
        table = sm.analyze(GAME, deals, out=out).table
        assert table["deal"].to_pylist() == sorted(deals)
        assert table["verdict"].to_pylist() == expected
        assert table.schema.types == [pa.uint64(), pa.string(), pa.uint64(), pa.string()]


def test_listed_deals_keep_their_order_and_read_back():
    start = sm.Game("calculation").deal(3)
    deals = [9, "4", "pysol:617", start, start.play("s-p1"), start.cards, 9]
    report = sm.analyze(start.game, deals)
    names = ["9", "4", "pysol:617", start.cards, str(start.play("s-p1")), start.cards, "9"]
    assert report.table["deal"].to_pylist() == names
    assert report.table["place"].to_pylist() == [1, 2, 3, 4, 5, 6, 7]
    assert report.table["nodes"][4].as_py() == sm.solve(start.play("s-p1")).nodes
    assert not report.uniform


def test_a_long_list_of_numbers_matches_the_range():
    listed = sm.analyze(GAME, iter(range(10_000, 0, -1))).table.drop_columns("place")
    assert listed.sort_by("deal").equals(sm.analyze(GAME, range(1, 10_001)).table)


def test_an_endless_list_is_refused(monkeypatch):
    monkeypatch.setattr(_deals, "MOST_LISTED", 10_000)
    with pytest.raises(ValueError, match="10,000"):
        sm.analyze(GAME, itertools.count())


def test_pysol_games_are_not_a_uniform_sample():
    game = sm.Game("calculation")
    first = 99_999_999_999_999_999_990
    report = sm.analyze(game, f"pysol:{first}..{first + 4}")
    names = [f"pysol:{first + offset}" for offset in range(5)]
    assert report.table["deal"].to_pylist() == names
    assert report.table["nodes"].to_pylist() == [sm.solve(game.deal(n)).nodes for n in names]
    assert not report.uniform
    assert "Not a uniform sample" in str(report)


def test_a_report_on_pysolfcs_one234_names_its_rules():
    assert "one234:transfers=on" in str(sm.analyze("one234", "pysol:32"))


def test_a_files_bad_entries_are_left_out_and_counted():
    text = f"{GAME.deal(1).cards}\n1111/2222\n{GAME.deal(2).cards}\n"
    with pytest.warns(UserWarning, match="line 2"):
        report = sm.analyze(GAME, io.BytesIO(text.encode()))
    assert (report.total, report.rejected, report.uniform) == (2, 1, False)
    assert report.table["line"].to_pylist() == [1, 3]


def test_labels_stay_text_in_csv(tmp_path):
    labels = ["=1+1", "@x", "plain, é", "a\x1b[2Jb"]
    lines = (json.dumps({"label": label, "deal": 7}) for label in labels)
    (tmp_path / "deals.jsonl").write_text("\n".join(lines))
    report = sm.analyze(GAME, tmp_path / "deals.jsonl")
    assert report.table["label"].to_pylist()[:3] == labels[:3]
    report.to_csv(tmp_path / "rows.csv")
    with (tmp_path / "rows.csv").open(encoding="utf-8", newline="") as file:
        written = [row["label"] for row in csv.DictReader(file)]
    assert written[:3] == ["'=1+1", "'@x", "plain, é"]
    assert "\x1b" not in written[3]


def test_a_report_survives_pickle_and_json():
    report = sm.analyze(GAME, range(1, 500))
    copy = pickle.loads(pickle.dumps(report))
    assert (copy, hash(copy)) == (report, hash(report))
    assert copy.table.equals(report.table)
    assert sm.Report.from_dict(json.loads(json.dumps(report.to_dict()))) == report


def test_counts_alone_keep_no_rows():
    report = sm.analyze(GAME, range(1, 500), table=False)
    assert report == sm.analyze(GAME, range(1, 500))
    with pytest.raises(ValueError, match="table=True"):
        _ = report.table


@pytest.mark.parametrize(
    ("deals", "options", "cause"),
    [
        (range(-1, 5), {}, "-1"),
        (range(10**30), {}, str(10**30 - 1)),
        ([1, 2**64], {}, str(2**64)),
        ([sm.Game("calculation").deal(1)], {}, "calculation"),
        ("9..2", {}, "9..2"),
        (range(5), {"threads": 0}, "threads"),
        (range(5), {"timeout": math.nan}, "timeout"),
        (range(5), {"max_nodes": -1}, "max_nodes"),
        (range(5), {"seconds": 0}, "seconds"),
        (range(5), {"player": "nobody"}, "nobody"),
        (range(5), {"player": "kings"}, "kings"),
    ],
)
def test_bad_arguments_are_refused_before_any_work(deals, options, cause, tmp_path):
    executor = Inline()
    with pytest.raises(ValueError, match=cause):
        sm.analyze(GAME, deals, out=tmp_path / "out", executor=executor, **options)
    assert not executor.keys
    assert not (tmp_path / "out").exists()
