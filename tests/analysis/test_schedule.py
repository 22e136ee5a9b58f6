"""Batches, executors and the time budget."""

import multiprocessing
import threading
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor

import pytest
from hypothesis import given, strategies as st

import sumitaire as sm
from analysis.support import GAME, Inline, contents, saved_deals, wait_until
from sumitaire.analysis._table import spans as _spans
from sumitaire.analysis._table.tally import Tally
from sumitaire.analysis._work.batch import Outcome
from sumitaire.analysis._work.schedule import Backlog

spans = st.builds(range, st.integers(0, 40), st.integers(0, 40))


class Stalling(ThreadPoolExecutor):
    """Holds up the batch of deal 1, as a hard deal would, until `release` says so."""

    def __init__(self, release):
        super().__init__(2)
        self.release = release
        self.others = 0

    def submit(self, function, batch, cancel):
        def run():
            if 1 in batch.keys:
                wait_until(self.release)
            outcome = function(batch, cancel)
            self.others += 1
            return outcome

        return super().submit(run)


@given(spans, st.lists(spans, max_size=6))
def test_spans_act_as_sets(wanted, held):
    merged = _spans.merge(held)
    keys = {key for span in held for key in span}
    assert [key for span in merged for key in span] == sorted(keys)
    missing = [key for gap in _spans.gaps(wanted, merged) for key in gap]
    assert missing == sorted(set(wanted) - keys)


@pytest.mark.parametrize(("seconds_a_deal", "expected"), [(1e-6, 50_000), (1e-3, 200), (5, 1)])
def test_batches_settle_at_the_set_time(seconds_a_deal, expected):
    backlog = Backlog([range(2**64)], batch_seconds=0.2, largest=50_000)
    sizes = []
    for _ in range(30):
        keys = backlog.take(closing=False)
        sizes.append(len(keys))
        backlog.learn(Outcome(keys, Tally(), None, len(keys) * seconds_a_deal))
    assert sizes[0] == 1
    assert max(sizes) == pytest.approx(expected, rel=0.01)


def test_closing_hands_out_only_what_would_leave_a_gap():
    backlog = Backlog([range(100)], batch_seconds=1, largest=10)
    backlog.learn(Outcome(range(1000), Tally(), None, 0.001))
    first, second = backlog.take(closing=False), backlog.take(closing=False)
    backlog.put_back(first[4:])
    backlog.put_back(second[4:])
    assert backlog.take(closing=True) == range(4, 10)
    assert backlog.take(closing=True) is None


def test_results_do_not_depend_on_who_does_the_work(tmp_path, small_parts):
    deals = range(3001, 4501)
    options = {"max_nodes": 5000, "moves": True}
    expected = sm.analyze(GAME, deals, threads=1, out=tmp_path / "one", **options)
    assert min(expected.winnable, expected.unwinnable, expected.unknown) > 0
    with ProcessPoolExecutor(2, multiprocessing.get_context("spawn")) as processes:
        ways = [{"threads": 2}, {"threads": 7}, {"executor": processes}, {"executor": Inline(37)}]
        for index, way in enumerate(ways):
            for out in None, tmp_path / str(index):
                report = sm.analyze(GAME, deals, out=out, **way, **options)
                assert report == expected
                assert report.table.equals(expected.table)
            assert contents(out) == contents(tmp_path / "one")


def test_a_hard_deal_does_not_keep_later_ones_from_being_saved(tmp_path):
    seen = []

    def later_deals_are_saved():
        seen[:] = saved_deals(tmp_path)
        return len(seen) == 999

    with Stalling(later_deals_are_saved) as executor:
        report = sm.analyze(GAME, range(1, 1001), out=tmp_path, executor=executor)
    assert seen == list(range(2, 1001))
    assert report.table.equals(sm.analyze(GAME, range(1, 1001)).table)


@pytest.mark.parametrize("saving", [False, True])
def test_a_time_budget_ends_at_a_prefix_with_its_hard_deals(saving, tmp_path):
    overdue = threading.Timer(0.3, lambda: None)
    overdue.start()
    out = tmp_path if saving else None
    with Stalling(overdue.finished.is_set) as executor:
        report = sm.analyze(GAME, range(1, 2**64), seconds=0.05, executor=executor, out=out)
    assert report.total > 1
    clean = sm.analyze(GAME, range(1, report.total + 1))
    assert report == clean
    assert report.table.equals(clean.table)


def test_a_time_budget_leaves_out_rows_beyond_a_gap(tmp_path):
    sm.analyze(GAME, range(10**12, 10**12 + 50), out=tmp_path)
    report = sm.analyze(GAME, range(1, 10**13), seconds=0.01, out=tmp_path)
    assert report.table["deal"].to_pylist() == list(range(1, report.total + 1))
    assert sm.summarize(tmp_path).total == report.total + 50


def test_a_failing_executor_loses_no_finished_batch(tmp_path):
    class Failing(Inline):
        def submit(self, *arguments):
            if len(self.keys) > 300:
                raise RuntimeError("out of order")
            return super().submit(*arguments)

    executor = Failing()
    with pytest.raises(RuntimeError, match="out of order"):
        sm.analyze(GAME, range(1, 10**6), out=tmp_path, executor=executor)
    assert saved_deals(tmp_path) == executor.keys


def test_a_worker_of_another_release_is_refused(monkeypatch):
    class Older(Inline):
        def submit(self, *arguments):
            monkeypatch.setattr(sm, "__version__", "0.0.0")
            return super().submit(*arguments)

    with pytest.raises(ValueError, match=r"0\.0\.0"):
        sm.analyze(GAME, range(5), executor=Older())
