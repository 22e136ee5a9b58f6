"""Cut the keys into batches that take a set time, and keep the workers fed with them.

Each batch runs on one thread and is collected as soon as it ends, in any order, so a hard deal
holds up one thread and delays the saving of nothing but its own batch.
"""

import heapq
import time
from collections.abc import Callable, Iterable
from concurrent.futures import Future
from queue import Empty, SimpleQueue

from sumitaire.analysis._table.spans import Keys
from sumitaire.analysis._work.batch import Batch, Outcome
from sumitaire.analysis._work.workers import Workers

_TICK_SECONDS = 0.1


class Backlog:
    """The keys still to hand out, and how many of them make a batch."""

    def __init__(self, work: Iterable[Keys], batch_seconds: float, largest: int) -> None:
        self._work = iter(work)
        self._waiting: list[tuple[int, Keys]] = []
        self._frontier = -1
        self._batch_seconds = batch_seconds
        self._largest = largest
        self._deals = self._seconds = 0.0

    def is_empty(self) -> bool:
        if not self._waiting:
            self.put_back(next(filter(None, self._work), range(0)))
        return not self._waiting

    def take(self, *, closing: bool) -> Keys | None:
        """The next batch. While ``closing``, only keys that would otherwise leave a gap."""
        if self.is_empty() or (closing and self._waiting[0][0] > self._frontier):
            return None
        first, keys = heapq.heappop(self._waiting)
        count = self._batch_size()
        self.put_back(keys[count:])
        self._frontier = max(self._frontier, first)
        return keys[:count]

    def put_back(self, keys: Keys) -> None:
        if keys:
            heapq.heappush(self._waiting, (keys[0], keys))

    def learn(self, outcome: Outcome) -> None:
        """Fold a batch into a running average of the rate that no one hard deal can swamp."""
        self._deals = 0.9 * self._deals + len(outcome.keys)
        self._seconds = 0.9 * self._seconds + min(outcome.seconds, 4 * self._batch_seconds)

    def _batch_size(self) -> int:
        by_time = self._batch_seconds * self._deals / max(self._seconds, 1e-6)
        # A few easy deals say little about the rest, so growth is gradual.
        return max(1, int(min(by_time, 2 * self._deals, self._largest)))


def drive(
    backlog: Backlog,
    workers: Workers,
    make_batch: Callable[[Keys], Batch],
    collect: Callable[[Outcome], None],
    tick: Callable[[], None],
    seconds: float | None,
) -> None:
    """Run the backlog, or as much of it as is handed out within ``seconds``.

    When time is up, every deal before the last one handed out is still finished: dropping the
    deals that happen to be running would drop hard ones above all, and bias the estimate.
    After Ctrl-C ``collect`` may see its last outcome twice.
    """
    running: dict[Future[Outcome], Keys] = {}
    ended: SimpleQueue[Future[Outcome]] = SimpleQueue()
    began = time.monotonic()
    closing = False
    try:
        while True:
            # Two batches a worker, so that none waits while this thread writes.
            room = 2 * workers.count()
            while len(running) < room and (keys := backlog.take(closing=closing)):
                future = workers.submit(make_batch(keys))
                running[future] = keys
                future.add_done_callback(ended.put)
            if not running and (room or backlog.is_empty()):
                return
            if closing and not room:
                raise ConnectionError("the time is up, and the Dask cluster has no workers")
            try:
                future = ended.get(timeout=_TICK_SECONDS)
            except Empty:
                pass
            else:
                if future.cancelled():
                    raise ConnectionError("the executor was shut down or lost its scheduler")
                outcome = future.result()
                collect(outcome)
                backlog.learn(outcome)
                backlog.put_back(running.pop(future)[len(outcome.keys) :])
            tick()
            closing = seconds is not None and time.monotonic() - began >= seconds
    finally:
        workers.stop()
        for future in [future for future in running if not future.cancel()]:
            if future.done() and future.exception() is None:
                collect(future.result())
