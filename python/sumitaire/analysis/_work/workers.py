"""Where batches run: our own threads, any executor, or a Dask cluster."""

import operator
import os
import sys
import time
from collections.abc import Iterator
from concurrent.futures import Executor, Future, ThreadPoolExecutor
from contextlib import contextmanager
from typing import Any

from sumitaire import _core
from sumitaire.analysis._work.batch import Batch, Outcome, analyze_batch

MOST_THREADS = 4096


class Workers:
    """An executor, and how to keep it busy."""

    def __init__(self, executor: Executor, count: int) -> None:
        self._executor = executor
        self._count = count
        self._cancel = _core.Cancel() if isinstance(executor, ThreadPoolExecutor) else None
        # Long enough to hide the cost of handing a batch over, short enough to be redone.
        self.batch_seconds = 0.5 if self._cancel is None else 0.15

    def count(self) -> int:
        """How many batches can run at once just now."""
        return self._count

    def submit(self, batch: Batch) -> Future[Outcome]:
        return self._executor.submit(analyze_batch, batch, self._cancel)

    def stop(self) -> None:
        """Interrupt the batches that run in this process."""
        if self._cancel is not None:
            self._cancel.set()


class _Cluster(Workers):
    """Follows a Dask cluster as workers come and go."""

    def __init__(self, executor: Executor, client: Any) -> None:
        super().__init__(executor, 0)
        self._client = client
        self._ask_at = 0.0

    def count(self) -> int:
        if time.monotonic() >= self._ask_at:
            if self._client.status != "running":
                raise ConnectionError("lost the connection to the Dask scheduler")
            self._count = sum(self._client.nthreads().values())
            self._ask_at = time.monotonic() + 1
        return self._count


def checked_threads(threads: int | None) -> int | None:
    if threads is not None and not 1 <= operator.index(threads) <= MOST_THREADS:
        raise ValueError(f"threads must be from 1 to {MOST_THREADS}, not {threads}")
    return threads


@contextmanager
def open_workers(executor: Any, threads: int | None) -> Iterator[Workers]:
    """Wrap the caller's executor, which stays open, or run threads of our own."""
    if executor is None:
        count = threads or _cores()
        with ThreadPoolExecutor(count, "sumitaire") as pool:
            yield Workers(pool, count)
        return
    dask = sys.modules.get("distributed")
    if dask and isinstance(executor, dask.Client):
        executor = executor.get_executor(pure=False)
    if not callable(getattr(executor, "submit", None)):
        raise TypeError(
            "executor must be a concurrent.futures.Executor or a Dask client, "
            f"not {type(executor).__name__}"
        )
    # Executors have no public way to tell their size, so these two attributes are only hints.
    client = getattr(executor, "_client", None)
    if dask and isinstance(client, dask.Client) and threads is None:
        yield _Cluster(executor, client)
    else:
        yield Workers(executor, threads or getattr(executor, "_max_workers", None) or _cores())


@contextmanager
def connect(address: str) -> Iterator[Any]:
    """A Dask client whose failures are plain errors."""
    try:
        import distributed
    except ImportError:
        raise ValueError("--scheduler needs Dask: pip install 'sumitaire[dask]'") from None
    if not address.strip():  # Dask would start a cluster of its own
        raise ValueError("--scheduler needs an address, such as tcp://HOST:8786")
    try:
        client = distributed.Client(address, timeout=10, set_as_default=False)
    except (OSError, ValueError, RuntimeError) as error:
        raise ConnectionError(f"cannot reach a Dask scheduler at {address!r}: {error}") from None
    with client:
        try:
            yield client
        except (distributed.KilledWorker, RuntimeError, ImportError) as error:
            raise ConnectionError(f"the Dask cluster failed: {error}") from None


def _cores() -> int:
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1
