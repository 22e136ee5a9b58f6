"""What the analysis tests share."""

import subprocess
import sys
import time
from concurrent.futures import Executor, Future
from dataclasses import replace

import pyarrow.parquet as pq

import sumitaire as sm
from sumitaire.analysis._deals import Listed

GAME = sm.Game("short-chain")
COMMAND = [sys.executable, "-m", "sumitaire"]


class Inline(Executor):
    """Runs each batch at once, at most `most` deals of it, and notes the keys that it did."""

    def __init__(self, most=None):
        self.most = most
        self.keys = []

    def submit(self, function, batch, cancel):
        future = Future()
        if self.most:
            if isinstance(batch.deals, Listed):
                deals = Listed(*(column[: self.most] for column in batch.deals))
            else:
                deals = batch.deals[: self.most]
            batch = replace(batch, keys=batch.keys[: self.most], deals=deals)
        future.set_result(function(batch, cancel))
        self.keys += future.result().keys
        return future


def saved_deals(folder):
    if not list(folder.glob("*.parquet")):
        return []
    # One open a file: a running analysis may replace it at any moment.
    parts = (pq.ParquetFile(file) for file in sorted(folder.glob("*.parquet")))
    return [deal for part in parts for deal in part.read(["deal"])["deal"].to_pylist()]


def contents(folder):
    return {file.name: file.read_bytes() for file in folder.iterdir()}


def wait_until(condition, process=None):
    deadline = time.monotonic() + 60
    while not condition():
        assert process is None or process.poll() is None, process.communicate()
        assert time.monotonic() < deadline, "gave up waiting"
        time.sleep(0.02)


def start(*arguments, **options):
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    return subprocess.Popen([*map(str, arguments)], **pipes, **options)


def assert_resumes_cleanly(folder):
    """Finish the folder a little past its last deal: only what it lacks may be done."""
    before = saved_deals(folder)
    deals = range(1, max(before, default=0) + 1000)
    executor = Inline()
    resumed = sm.analyze(GAME, deals, out=folder, executor=executor)
    assert sorted(before + executor.keys) == list(deals)
    clean = sm.analyze(GAME, deals)
    assert resumed == clean
    assert pq.read_table(folder).equals(clean.table)
