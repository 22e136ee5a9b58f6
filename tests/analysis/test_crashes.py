"""Runs that are killed, interrupted, starved of disk or doubled."""

import errno
import os
import random
import signal
import sys
import time

import polars as pl
import pytest

import sumitaire as sm
from analysis.support import (
    COMMAND,
    GAME,
    Inline,
    assert_resumes_cleanly,
    contents,
    saved_deals,
    wait_until,
)

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="uses Unix signals and limits")

ENDLESS = [*COMMAND, "analyze", GAME, "--deals", "1..", "--seconds", 60, "--threads", 1, "--out"]

# Forks a run for each line that it is sent, so that a kill costs no start-up. Batches are tiny
# and each is saved at once, so that most kills land in the middle of a save.
RUN_ON_REQUEST = """
import os, sys
import sumitaire as sm
from sumitaire.analysis._work import job
from sumitaire.analysis._folder import writer
writer.SAVE_SECONDS = 0
job.Job._largest_batch = lambda job: 300
for line in sys.stdin:
    if not (child := os.fork()):
        print(os.getpid(), flush=True)
        sm.analyze("short-chain", range(1, 2**64), threads=2, seconds=60, out=sys.argv[1])
        os._exit(0)
    print(os.waitstatus_to_exitcode(os.waitpid(child, 0)[1]), flush=True)
"""

LIMIT_FILE_SIZE = """
import resource
from sumitaire.cli import main
resource.setrlimit(resource.RLIMIT_FSIZE, (30_000, 30_000))
main()
"""

DIE_LEAVING_A_FORKED_WORKER = """
import os, sys
from pathlib import Path
from sumitaire.analysis._folder.disk import exclusive
with exclusive(Path(sys.argv[1])):
    if os.fork():
        os._exit(0)
    print("forked", flush=True)
    sys.stdin.read()
"""


def test_kill_9_at_random_moments(tmp_path, spawn):
    out = tmp_path / "out"
    runner = spawn(sys.executable, "-c", RUN_ON_REQUEST, out, stdin=-1)
    moments = random.Random(9)
    before, fruitful = set(), 0
    for _ in range(500):
        print(file=runner.stdin, flush=True)
        run = int(runner.stdout.readline())
        time.sleep(moments.uniform(0, 0.15))
        os.kill(run, signal.SIGKILL)
        assert int(runner.stdout.readline()) == -signal.SIGKILL
        if deals := saved_deals(out):
            assert deals == sorted(set(deals)) == pl.read_parquet(out)["deal"].to_list()
            assert sm.summarize(out).total == len(deals)
        assert before <= set(deals)
        fruitful += len(deals) > len(before)
        before = set(deals)
        if fruitful == 15:
            break
    assert fruitful == 15
    assert_resumes_cleanly(out)
    assert list(tmp_path.iterdir()) == [out]


def test_a_second_run_is_turned_away_and_ctrl_c_keeps_the_work(tmp_path, spawn):
    first = spawn(*ENDLESS, tmp_path)
    wait_until(lambda: list(tmp_path.glob("*.parquet")), first)
    first.send_signal(signal.SIGSTOP)
    with pytest.raises(BlockingIOError):
        sm.analyze(GAME, range(1, 100), out=tmp_path)
    saved = sm.summarize(tmp_path).total
    first.send_signal(signal.SIGINT)
    first.send_signal(signal.SIGCONT)
    output, errors = first.communicate(timeout=60)
    assert (first.returncode, output) == (130, "")
    assert "the same command resumes" in errors
    assert "Traceback" not in errors
    assert sm.summarize(tmp_path).total >= saved > 0
    assert_resumes_cleanly(tmp_path)


def test_two_runs_in_one_process_do_not_share_a_folder(tmp_path):
    class Intruding(Inline):
        def submit(self, *arguments):
            with pytest.raises(BlockingIOError):
                sm.analyze(GAME, range(1, 100), out=tmp_path)
            return super().submit(*arguments)

    sm.analyze(GAME, range(1, 100), out=tmp_path, executor=Intruding())
    assert saved_deals(tmp_path) == list(range(1, 100))


def test_an_orphaned_worker_does_not_keep_the_lock(tmp_path, spawn):
    parent = spawn(sys.executable, "-c", DIE_LEAVING_A_FORKED_WORKER, tmp_path, stdin=-1)
    assert parent.stdout.readline() == "forked\n"
    parent.wait()
    assert sm.analyze(GAME, range(5), out=tmp_path).total == 5


@pytest.mark.parametrize("step", ["fsync", "replace"])
@pytest.mark.parametrize("done", [False, True])
def test_ctrl_c_in_the_middle_of_a_save(step, done, tmp_path, small_parts, monkeypatch):
    real, calls = getattr(os, step), []

    def interrupted(*arguments):
        calls.append(arguments)
        if done or len(calls) != 6:
            real(*arguments)
        if len(calls) == 6:
            raise KeyboardInterrupt

    monkeypatch.setattr(os, step, interrupted)
    executor = Inline()
    with pytest.raises(KeyboardInterrupt):
        sm.analyze(GAME, range(1, 10**6), out=tmp_path, executor=executor)
    assert saved_deals(tmp_path) == executor.keys
    assert_resumes_cleanly(tmp_path)


def test_a_full_disk_keeps_what_was_saved(tmp_path, small_parts, monkeypatch):
    def full(descriptor):
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    out = tmp_path / "out"
    sm.analyze(GAME, range(1, 251), out=out)
    before = contents(out)
    with monkeypatch.context() as patch:
        patch.setattr(os, "fsync", full)
        with pytest.raises(OSError) as raised:
            sm.analyze(GAME, range(1, 10**6), out=out)
    assert raised.value.errno == errno.ENOSPC
    assert (contents(out), list(tmp_path.iterdir())) == (before, [out])
    assert_resumes_cleanly(out)


def test_a_write_that_the_system_cuts_short_is_a_plain_error(tmp_path, spawn):
    sm.analyze(GAME, range(1, 1001), out=tmp_path)
    run = spawn(sys.executable, "-c", LIMIT_FILE_SIZE, *ENDLESS[len(COMMAND) :], tmp_path)
    _, errors = run.communicate(timeout=60)
    assert run.returncode == 2
    assert "error: cannot write to" in errors
    assert "Traceback" not in errors
    assert saved_deals(tmp_path)[:1000] == list(range(1, 1001))
    assert_resumes_cleanly(tmp_path)


def test_drafts_move_inside_when_they_cannot_lie_beside(tmp_path):
    out = tmp_path / ("x" * 250)  # leaves no room for a draft's longer name
    assert sm.analyze(GAME, range(50), out=out).total == 50
    assert sorted(contents(out)) == [".lock", f"part-{0:020}.parquet"]
