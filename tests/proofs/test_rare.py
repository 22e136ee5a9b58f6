"""Rare losses. Runs are made by effort where a figure is tested, so that no test needs speed."""

import itertools
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context

import pytest

import sumitaire as sm
from command_line import sumitaire
from sumitaire import _core

LONGER_AND_LONGER = (0.5, 2, 8, 32)


def estimate(game, seeds, effort):
    return _core.loss_rate([_core.rare_run(game, seed, effort, 600, None) for seed in seeds])


def test_the_interval_covers_a_rate_that_is_known_exactly():
    game = sm.Game("custom:foundations=1234567,piles=5")
    deals = [game.parse(order) for order in itertools.permutations(range(1, 8))]
    exact = [found.verdict for found in sm.solve_many(deals)].count("unwinnable") / len(deals)
    assert exact == 1 / 5040
    rate, (low, high), _ = estimate(game, range(12), 100_000)
    assert low < exact < high
    assert exact / 2 < rate < exact * 2


def test_the_interval_covers_the_counted_rate_of_short_chain():
    game = sm.Game("short-chain")
    _, (low, high), (levels, examples) = estimate(game, range(12), 500_000)
    assert low < 54_001 / 10**8 < high < 10 * low
    assert sum(share for share, *_ in levels) == pytest.approx(1)
    assert {sm.solve(deal).verdict for deal in examples} == {"unwinnable"}


def test_lost_deals_of_calculation_are_found_and_proved(tmp_path):
    rate, _, (_, examples) = estimate(sm.Game("calculation"), [1], 100_000)
    assert 0 < rate < 1e-8
    sm.prove(examples[0]).save(tmp_path)
    assert sm.check(tmp_path)


def test_a_game_that_is_never_lost_gets_a_bound():
    rate, (low, high), (_, examples) = estimate(sm.Game("custom:foundations=123"), [1, 2], 100_000)
    assert (rate, low, examples) == (0, 0, [])
    assert 0 < high < 0.01


def test_without_a_finished_run_nothing_is_claimed():
    found = sm.rare_losses("calculation", seconds=0.001)
    assert (found.runs, found.rate, found.interval, found.examples) == (0, 0, (0, 1), ())


def test_runs_can_be_made_in_other_processes():
    with ProcessPoolExecutor(1, get_context("spawn")) as executor:
        tries = (sm.rare_losses("one234", seconds=s, executor=executor) for s in LONGER_AND_LONGER)
        found = next(found for found in tries if found.runs)
    assert sm.solve(sm.Game("one234").parse(found.examples[0])).verdict == "unwinnable"


def test_the_command():
    command = ("rare", "one234", "--seed", 5, "--json", "--seconds")
    tries = (sumitaire(*command, seconds).objects[0] for seconds in LONGER_AND_LONGER)
    answer = next(answer for answer in tries if answer["runs"])
    assert answer["seed"] == 5
    assert 0.8 < answer["rate"] <= answer["interval"][1] <= 1
    assert sm.solve(sm.Game("one234").parse(answer["examples"][0])).verdict == "unwinnable"


@pytest.mark.parametrize("seconds", ["0", "-1", "nan", "inf"])
def test_a_bad_time_is_refused(seconds):
    result = sumitaire("rare", "calculation", "--seconds", seconds)
    assert result.status == 2
    assert "seconds" in result.err
