"""What stops a solve, and what it says then."""

import os
import pickle
import signal
import threading

import pytest

import sumitaire as sm
from refusals import refused

# Each takes the complete search of its kind far longer than a look at the clock.
SLOW = {
    "stock": sm.Game("calculation:piles=2").deal(7),
    "fans": max(map(sm.Game("long-chain").deal, range(300)), key=lambda deal: sm.solve(deal).nodes),
}
slow = pytest.mark.parametrize("position", SLOW.values(), ids=SLOW)


@slow
def test_the_node_limit_stops_at_the_same_point_every_time(position):
    whole = sm.solve(position)
    assert whole.limit is None
    assert sm.solve(position, max_nodes=whole.nodes) == whole
    for nodes in 0, 1, 1000, whole.nodes // 2, whole.nodes - 1:
        cut = sm.solve(position, max_nodes=nodes)
        assert (cut.verdict, cut.limit, cut.moves, cut.nodes) == ("unknown", "max_nodes", (), nodes)


@slow
def test_a_timeout_is_named(position):
    cut = sm.solve(position, timeout=0)
    assert (cut.verdict, cut.limit, cut.moves) == ("unknown", "timeout", ())
    assert sm.solve(position, timeout=float("inf")) == sm.solve(position)


@slow
def test_a_stopped_solve_leaves_nothing_behind(position):
    before = sm.solve(position)
    sm.solve(position, max_nodes=before.nodes // 3)
    assert sm.solve(position) == before


@pytest.mark.parametrize(
    ("limits", "error"),
    [
        ({"timeout": -1}, ValueError),
        ({"timeout": float("nan")}, ValueError),
        ({"timeout": "5"}, TypeError),
        ({"max_nodes": -1}, ValueError),
        ({"max_nodes": 2**64}, ValueError),
        ({"max_nodes": 1.5}, TypeError),
    ],
)
def test_a_bad_limit_is_named(limits, error):
    with pytest.raises(error, match=next(iter(limits))):
        sm.solve(SLOW["stock"], **limits)


def test_a_hidden_stock_cannot_be_solved():
    with refused("order_unknown"):
        sm.solve(SLOW["stock"].view())


@pytest.mark.parametrize("max_nodes", [None, 5])
def test_solutions_are_values(max_nodes):
    solution = sm.solve(sm.Game("calculation").deal(7), max_nodes=max_nodes)
    copy = pickle.loads(pickle.dumps(solution))
    assert {copy} == {solution}
    assert solution.verdict in repr(copy)


@pytest.mark.skipif(os.name != "posix", reason="needs signals")
@pytest.mark.parametrize("threads", [1, 2])
def test_ctrl_c_stops_hours_of_work_while_other_threads_run(threads):
    # The timer needs the interpreter to send the signal, so this also shows that it is released.
    handler = signal.signal(signal.SIGINT, signal.default_int_handler)
    timer = threading.Timer(0.2, os.kill, [os.getpid(), signal.SIGINT])
    try:
        with pytest.raises(KeyboardInterrupt):
            timer.start()
            sm.solve_many([SLOW["stock"]] * 200_000, threads=threads)
    finally:
        timer.join()
        signal.signal(signal.SIGINT, handler)
