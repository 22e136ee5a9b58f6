"""Where batches run: our own threads, any executor, or a Dask cluster."""

import operator
import os
import sys
from collections.abc import Callable, Iterator
from concurrent.futures import Executor, Future, ThreadPoolExecutor
from contextlib import AbstractContextManager, contextmanager
from typing import Any

from sumitaire import _core
from sumitaire.analysis._work.batch import Batch, Outcome, analyze_batch

MOST_THREADS = 4096


class _Inline(Executor):
    """Runs each batch at once, in the calling thread."""

    def submit(self, function: Callable[..., Any], /, *args: Any, **kwargs: Any) -> Future[Any]:
        future: Future[Any] = Future()
        future.set_result(function(*args, **kwargs))
        return future


class Workers:
    """An executor, and how to keep it busy."""

    def __init__(self, executor: Executor, count: Callable[[], int]) -> None:
        self.executor = executor
        self.count = count
        """How many batches can run at once just now."""
        self._cancel = _core.Cancel() if isinstance(executor, ThreadPoolExecutor) else None
        # Long enough to hide the cost of handing a batch over, short enough to be redone.
        self.batch_seconds = 0.15 if isinstance(executor, ThreadPoolExecutor | _Inline) else 0.5

    def submit(self, batch: Batch) -> Future[Outcome]:
        return self.executor.submit(analyze_batch, batch, self._cancel)

    def stop(self) -> None:
        """Interrupt the batches that run in this process."""
        if self._cancel is not None:
            self._cancel.set()


def checked_threads(threads: int | None) -> int | None:
    if threads is not None and not 1 <= operator.index(threads) <= MOST_THREADS:
        raise ValueError(f"threads must be from 1 to {MOST_THREADS}, not {threads}")
    return threads


@contextmanager
def open_workers(executor: Any, threads: int | None, *, inline: bool = False) -> Iterator[Workers]:
    """Wrap the caller's executor, which stays open, or run threads of our own.

    With ``inline``, the calling thread does the work unless more are asked for. That suits a
    player in Python, which gains nothing from threads, and which Ctrl-C reaches only there.
    """
    if inline and executor is None and threads in (None, 1):
        executor, threads = _Inline(), 1
    # Executors have no public way to tell their size or client, so both are only hints.
    count = threads or getattr(executor, "_max_workers", None) or cores()
    if executor is None:
        with ThreadPoolExecutor(count, "sumitaire") as pool:
            yield Workers(pool, lambda: count)
        return
    dask = sys.modules.get("distributed")
    if dask and isinstance(executor, dask.Client):
        executor = executor.get_executor(pure=False)
    if not callable(getattr(executor, "submit", None)):
        raise TypeError(
            "executor must be a concurrent.futures.Executor or a Dask client, "
            f"not {type(executor).__name__}"
        )
    client = getattr(executor, "_client", None)
    if dask and isinstance(client, dask.Client):
        from sumitaire.analysis._work.cluster import Cluster

        cluster = Cluster(client)
        yield Workers(executor, lambda: (present := cluster.threads()) and (threads or present))
    else:
        yield Workers(executor, lambda: count)


def connect(address: str) -> AbstractContextManager[Any]:
    """A Dask client whose failures are plain errors."""
    from sumitaire.analysis._work import cluster

    return cluster.connect(address)


def cores() -> int:
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1
