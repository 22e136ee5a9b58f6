"""`solve_many`: the same answers however the work is shared out."""

import multiprocessing
from concurrent.futures import ThreadPoolExecutor

import pytest

import sumitaire as sm

# The games take turns, so each solver's working memory meets them in a different order.
POSITIONS = [game.deal(number) for number in range(40) for game in sm.games()]


@pytest.fixture(scope="module")
def one_by_one():
    return [sm.solve(position) for position in POSITIONS]


@pytest.mark.parametrize("threads", [None, 1, 2, 7])
def test_any_number_of_threads(threads, one_by_one):
    assert sm.solve_many(iter(POSITIONS), threads=threads) == one_by_one


def test_calls_from_several_python_threads(one_by_one):
    with ThreadPoolExecutor(3) as pool:
        assert list(pool.map(sm.solve, POSITIONS)) == one_by_one


@pytest.mark.skipif("fork" not in multiprocessing.get_all_start_methods(), reason="needs fork")
def test_a_child_after_fork(one_by_one):
    sm.solve_many(POSITIONS, threads=2)
    with multiprocessing.get_context("fork").Pool(1) as pool:
        answer = pool.apply_async(sm.solve_many, [POSITIONS], {"threads": 2})
        assert answer.get(timeout=120) == one_by_one


def test_limits_apply_to_each_position(one_by_one):
    cut = sm.solve_many(POSITIONS, max_nodes=100)
    assert [solution.verdict for solution in cut] == [
        solution.verdict if solution.nodes <= 100 else "unknown" for solution in one_by_one
    ]
    assert {solution.verdict for solution in cut} == set(sm.Verdict)


def test_nothing_and_nonsense():
    assert sm.solve_many([]) == []
    with pytest.raises(TypeError, match="Position"):
        sm.solve_many([POSITIONS[0], 7])
    with pytest.raises(ValueError, match="threads"):
        sm.solve_many(POSITIONS, threads=0)
