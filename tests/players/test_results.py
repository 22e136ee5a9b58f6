"""Results as Python values, and long calls as good neighbours."""

import os
import pickle
import signal
import threading

import pytest

import sumitaire as sm

DEAL = sm.Game("short-chain").deal(1)
RESULTS = {
    "Hint(move=Move(": lambda: sm.hint(DEAL),
    "Chance(win_chance=0.": lambda: sm.reshuffle_chance(DEAL),
    "<Playout: won in ": lambda: sm.autoplay(DEAL),
    "<Review of 3 moves: open": lambda: sm.review(DEAL, sm.autoplay(DEAL).moves[:3]),
    "Difficulty(grade='": lambda: sm.difficulty(DEAL),
}


@pytest.mark.parametrize("shown", RESULTS)
def test_results_are_values(shown):
    result = RESULTS[shown]()
    copy = pickle.loads(pickle.dumps(result))
    assert (copy, hash(copy)) == (result, hash(result))
    assert repr(result).startswith(shown)
    with pytest.raises(AttributeError):
        setattr(result, result.__slots__[0], None)


@pytest.mark.skipif(os.name != "posix", reason="it sends a POSIX signal")
def test_a_long_search_lets_other_threads_run_and_stops_at_ctrl_c():
    # The timer's thread can send the signal only if the search has released the interpreter.
    timer = threading.Timer(0.05, os.kill, (os.getpid(), signal.SIGINT))
    previous = signal.signal(signal.SIGINT, signal.default_int_handler)
    try:
        timer.start()
        with pytest.raises(KeyboardInterrupt) as stopped:
            sm.find_deal("calculation:piles=2", "easy")
    finally:
        timer.join()
        signal.signal(signal.SIGINT, previous)
    assert not isinstance(stopped.value.__context__, LookupError)
