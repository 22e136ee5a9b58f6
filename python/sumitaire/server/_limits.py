"""The stated limits, and the lanes that keep heavy work away from cheap requests."""

import asyncio
import contextlib
import os
import sys
import threading
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

from starlette.exceptions import HTTPException

T = TypeVar("T")

MAX_BODY_BYTES = 64 * 1024
MAX_MOVES = 1000

# A search first gets this long in the short lane. Nearly all end there, so they are still
# answered while hard proofs fill the long lane.
FIRST_TRY_SECONDS = 0.05
# A player is waiting for these, and they seldom take long.
FIRST_TRY_SECONDS_OF = {"hint": 0.5, "autoplay": 0.5, "difficulty": 0.5}
SHORT_QUEUE = 32
SHORT_PATIENCE_SECONDS = 1.0
_RETRY = {"Retry-After": "1"}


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
            raise HTTPException(503, self._busy, _RETRY)
        job = self._pool.submit(work)
        # The place is held until the work ends, even if its client has gone.
        job.add_done_callback(lambda _: self._room.release())
        result = asyncio.wrap_future(job)
        if self._patience:
            await asyncio.wait([result], timeout=self._patience)
            if job.cancel():
                raise HTTPException(503, self._busy, _RETRY)
        return await result


class Lanes:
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

    async def run(self, method: str, attempt: Callable[[float | None], T | None]) -> T:
        """Give `attempt(patience)` more patience until it answers: none, a little, and no end.

        The first attempt runs on the event loop, where playing moves takes microseconds.
        """
        first_try = FIRST_TRY_SECONDS_OF.get(method, FIRST_TRY_SECONDS)
        answer = (
            attempt(0)
            or await self.short.run(lambda: attempt(first_try))
            or await self.long.run(lambda: attempt(None))
        )
        assert answer is not None
        return answer
