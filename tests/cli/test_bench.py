"""`sumitaire bench`: its counts, which unlike its times are the same on every machine."""

from collections import Counter

import pytest

import sumitaire as sm
from command_line import sumitaire
from sumitaire import _bench


def test_every_built_in_game_has_a_row():
    assert {str(game) for game in sm.games()} <= set(_bench.LAST_DEALS)
    rows = sumitaire("bench", "--deals", "1..2", "--json").objects
    assert [row["game"] for row in rows] == list(_bench.LAST_DEALS)


@pytest.mark.parametrize("threads", [1, 2])
def test_the_signature_is_the_sum_of_the_nodes(threads):
    (row,) = sumitaire("bench", "one234", "--deals=5..304", "--threads", threads, "--json").objects
    solutions = sm.solve_many(map(sm.Game("one234").deal, range(5, 305)))
    assert row["signature"] == sum(solution.nodes for solution in solutions)
    assert (row["first"], row["last"], row["decided"]) == (5, 304, 1)
    assert row["median_us"] <= row["p99_us"] <= row["worst_us"]


def test_the_table():
    heading, row = sumitaire("bench", "calculation", "--deals", "1..1,000").out.splitlines()
    assert len(heading) == len(row)
    assert row.split()[:2] == ["calculation", "1,000"]
    assert " 100% " in row


def test_plain_code_gives_the_same_signature_and_is_named():
    command = "bench", "calculation:piles=3", "--deals=1..200", "--json"
    (before,), (plain,), (after,) = (
        sumitaire(*command, *more).objects for more in ([], ["--vectors", "plain"], [])
    )
    assert (plain["vectors"], plain["signature"]) == ("plain", before["signature"])
    assert after["vectors"] == before["vectors"]


def test_the_last_deal_numbers():
    (row,) = sumitaire(
        "bench", "short-chain", f"--deals={2**64 - 2}..{2**64 - 1}", "--json"
    ).objects
    assert row["last"] == 2**64 - 1


@pytest.mark.parametrize(
    ("args", "cause"),
    [
        (["calculation", "klondike"], "klondike"),
        (["--deals", "1.."], "deal"),
        (["--deals", "pysol:1..5"], "deal"),
        (["--deals", "9..1"], "9..1"),
        (["--deals", f"1..{2**64}"], str(2**64 - 1)),
        (["--threads", "0"], "threads"),
        (["--vectors", "mmx"], "mmx"),
    ],
)
def test_bad_input(args, cause):
    result = sumitaire("bench", *args)
    assert (result.status, result.out) == (2, "")
    assert cause in result.err


def test_quantiles():
    counts = Counter({30: 1, 10: 50, 20: 49})
    assert [_bench.quantile(counts, share) for share in (0.5, 0.51, 0.99, 1)] == [10, 20, 20, 30]
