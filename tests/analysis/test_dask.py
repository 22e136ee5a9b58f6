"""A real scheduler and two worker processes, all on loopback and with no dashboard."""

import json
import signal
import sys
from concurrent.futures import ThreadPoolExecutor
from unittest.mock import Mock

import distributed
import pytest

import sumitaire as sm
from analysis.support import GAME, contents, wait_until
from sumitaire.analysis._work import batch
from sumitaire.analysis._work.cluster import Cluster
from sumitaire.analysis._work.job import Job

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="uses Unix signals")

DASK = [sys.executable, "-m", "dask"]
LOOPBACK = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]


def kill_halfway(client, victim):
    """An executor that freezes the victim, hands it a batch and kills it: it dies owing work."""
    executor = client.get_executor(pure=False)
    pinned = client.get_executor(pure=False, workers="victim", allow_other_workers=True)
    hand_over = executor.submit

    def submit(function, batch, cancel):
        if batch.keys[0] < 10_000 or victim.poll() is not None:
            return hand_over(function, batch, cancel)
        victim.send_signal(signal.SIGSTOP)
        future = pinned.submit(function, batch, cancel)
        wait_until(lambda: any(client.processing(["victim"]).values()))
        victim.kill()
        victim.wait()
        return future

    executor.submit = submit
    return executor


def test_a_cluster_that_loses_a_worker_and_then_its_scheduler(
    tmp_path, spawn, command, monkeypatch
):
    monkeypatch.setenv("DASK_TEMPORARY_DIRECTORY", str(tmp_path))
    monkeypatch.setattr(Job, "_largest_batch", lambda job: 1000)
    card = tmp_path / "scheduler.json"
    scheduler = spawn(*DASK, "scheduler", *LOOPBACK, "--port", 0, "--scheduler-file", card)
    worker = [*DASK, "worker", *LOOPBACK, "--scheduler-file", card, "--nthreads", 1, "--no-nanny"]
    victim, survivor = (spawn(*worker, "--name", name) for name in ("victim", "survivor"))
    wait_until(card.exists, scheduler)

    deals = range(1, 20_001)
    with distributed.Client(scheduler_file=str(card), set_as_default=False) as client:
        address = client.scheduler.address
        client.wait_for_workers(2, timeout=60)
        executor = kill_halfway(client, victim)
        report = sm.analyze(GAME, deals, executor=executor, out=tmp_path / "cluster")
        assert (victim.returncode, survivor.poll()) == (-signal.SIGKILL, None)
        assert sm.analyze(GAME, deals, executor=client).table.equals(report.table)

    for threads in 1, 2:
        assert report == sm.analyze(GAME, deals, threads=threads, out=tmp_path / str(threads))
        assert contents(tmp_path / "cluster") == contents(tmp_path / str(threads))
    remote = "analyze", GAME, "--scheduler", address
    assert json.loads(command(*remote, "--deals", "1..20000", "--json").stdout) == report.to_dict()

    with ThreadPoolExecutor(1) as pool:
        run = pool.submit(command, *remote, "--deals", "1..", "--seconds", 60, "--out", "cut")
        wait_until(lambda: list(tmp_path.glob("cut/*.parquet")))
        scheduler.kill()
        result = run.result()
    assert result.exit_code == 2
    assert "scheduler" in result.stderr
    assert sm.analyze(GAME, deals, out=tmp_path / "cut") == report


def test_a_scheduler_that_dies_while_it_is_asked_is_a_lost_connection():
    client = Mock(status="running")
    client.run_on_scheduler.return_value = distributed.__version__
    client.nthreads.side_effect = distributed.comm.CommClosedError("Stream is closed")
    with pytest.raises(ConnectionError, match="scheduler"):
        Cluster(client).threads()


def test_a_cluster_without_workers_or_of_another_version_stops_the_run(
    tmp_path, spawn, command, monkeypatch
):
    monkeypatch.setenv("DASK_TEMPORARY_DIRECTORY", str(tmp_path))
    card = tmp_path / "scheduler.json"
    scheduler = spawn(*DASK, "scheduler", *LOOPBACK, "--port", 0, "--scheduler-file", card)
    wait_until(lambda: card.exists() and card.read_text().endswith("}"), scheduler)
    remote = "analyze", GAME, "--scheduler", json.loads(card.read_text())["address"]

    def error(*arguments):
        result = command(*remote, *arguments)
        assert result.exit_code == 2
        return result.stderr

    assert "has no workers" in error("--deals", "1..", "--seconds", 0.2)
    with monkeypatch.context() as patch:
        patch.setattr(distributed, "__version__", "1.0")
        assert "scheduler has Dask" in error("--deals", "1..9")
    # The worker joins during the run, and is checked before it is given any work.
    spawn(*DASK, "worker", *LOOPBACK, "--scheduler-file", card, "--nthreads", 1, "--no-nanny")
    monkeypatch.setattr(batch, "RELEASE", "0.0.0")
    assert sm.__version__ in error("--deals", "1..9")
