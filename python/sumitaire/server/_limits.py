"""The stated limits, and the lanes that keep heavy work away from cheap requests."""

import asyncio
import contextlib
import os
import sys
import threading
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

from sumitaire.server._errors import Refusal

T = TypeVar("T")

MAX_BODY_BYTES = 64 * 1024
MAX_MOVES = 1000

# A search first gets this long in the short lane. Nearly all end there, so they are still
# answered while hard proofs fill the long lane.
FIRST_TRY_SECONDS = 0.05
SHORT_QUEUE = 32
SHORT_PATIENCE_SECONDS = 1.0


def cores() -> int:
    """Count the cores that this process may use."""
    if sys.platform == "linux":
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def _give_way(niceness: int) -> None:
    """Let the event loop take the core from this thread. Only Linux has a niceness per thread."""
    if sys.platform == "linux":
        with contextlib.suppress(OSError):
            os.nice(niceness)


class Lane:
    """Worker threads with a bounded queue. What finds no room, or waits too long, gets a 503."""

    def __init__(
        self, busy: str, *, workers: int, niceness: int, queue: int = 0, patience: float = 0
    ) -> None:
        self._busy = busy
        self._patience = patience
        self._room = threading.Semaphore(workers + queue)
        self._pool = ThreadPoolExecutor(workers, "sumitaire", _give_way, (niceness,))

    async def run(self, work: Callable[[], T]) -> T:
        """Do `work`, which must release the GIL while it searches, on a worker thread."""
        if not self._room.acquire(blocking=False):
            raise Refusal("busy", self._busy)
        job = self._pool.submit(work)
        # The place is held until the work ends, even if its client has gone.
        job.add_done_callback(lambda _: self._room.release())
        result = asyncio.wrap_future(job)
        if self._patience:
            await asyncio.wait([result], timeout=self._patience)
            if job.cancel():
                raise Refusal("busy", self._busy)
        return await result


class Limits:
    """One server's solver time and its two lanes."""

    def __init__(self, timeout: float, max_solves: int) -> None:
        if not 0 < timeout <= 3600:
            raise ValueError(f"the timeout must be over 0 and at most 3600 seconds, not {timeout}")
        if max_solves < 1:
            raise ValueError(f"the number of solves at once must be 1 or more, not {max_solves}")
        self.timeout = timeout
        self.max_solves = max_solves
        self.short = Lane(
            "too many hints and solves are waiting; try again shortly",
            workers=max(2, cores()),
            niceness=5,
            queue=SHORT_QUEUE,
            patience=SHORT_PATIENCE_SECONDS,
        )
        self.long = Lane(
            f"the solver is busy with as many long searches as it runs at once ({max_solves}); "
            "try again shortly",
            workers=max_solves,
            niceness=10,
        )

    def seconds(self, asked: float | None) -> float:
        """Give the time that a request may search for."""
        if asked is not None and asked > self.timeout:
            raise Refusal(
                "request", f"timeout: this server allows at most {self.timeout:g} s, not {asked:g}"
            )
        return self.timeout if asked is None else asked

    async def search(
        self, attempt: Callable[[float], T], seconds: float, *, timed_out: Callable[[T], bool]
    ) -> T:
        """Call `attempt(seconds)` briefly in the short lane, then at length if that timed out."""
        first = min(seconds, FIRST_TRY_SECONDS)
        found = await self.short.run(lambda: attempt(first))
        if first < seconds and timed_out(found):
            return await self.long.run(lambda: attempt(seconds - first))
        return found
