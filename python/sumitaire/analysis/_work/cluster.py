"""Dask: reaching a scheduler, and following its workers as they come and go.

A worker of another version dies of its first task, which would leave the run waiting for ever.
So each is asked for its versions, through a function that every Python has.
"""

import asyncio
import logging
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pkgutil import resolve_name
from typing import Any

from sumitaire.analysis._work import batch

_DASK = "distributed:__version__"
_SUMITAIRE = f"{batch.__name__}:RELEASE"
_CONNECT_SECONDS = 10
_QUIET_SECONDS = 2.0


class Cluster:
    def __init__(self, client: Any) -> None:
        self._client = client
        self._threads: dict[str, int] = {}
        self._ask_at = 0.0
        self._complain_at: float | None = time.monotonic() + _QUIET_SECONDS
        with _connected():
            _check("the Dask scheduler", _DASK, client.run_on_scheduler(resolve_name, _DASK))

    def threads(self) -> int:
        """How many batches the workers can run at once just now."""
        if time.monotonic() >= self._ask_at:
            with _connected():
                self._look()
            self._ask_at = time.monotonic() + (1 if self._threads else 0.1)
        return sum(self._threads.values())

    def _look(self) -> None:
        if self._client.status != "running":
            raise ConnectionError("its client is closed")
        threads = self._client.nthreads()
        joined = [worker for worker in threads if worker not in self._threads]
        for name in (_DASK, _SUMITAIRE) if joined else ():
            answers = self._client.run(resolve_name, name, workers=joined, on_error="return")
            for worker, answer in answers.items():
                if not isinstance(answer, OSError):  # it has left again
                    _check(f"the Dask worker at {worker}", name, answer)
        self._threads = threads
        if threads:
            self._complain_at = time.monotonic() + _QUIET_SECONDS
        elif self._complain_at is not None and time.monotonic() >= self._complain_at:
            logging.getLogger("sumitaire").warning("The Dask cluster has no workers; waiting.")
            self._complain_at = None


@contextmanager
def _connected() -> Iterator[None]:
    """The scheduler can die during any question, which Dask reports as some kind of OSError."""
    try:
        yield
    except OSError:
        raise ConnectionError("lost the connection to the Dask scheduler") from None


def _check(who: str, name: str, answer: object) -> None:
    package, ours = "Dask" if name == _DASK else "sumitaire", resolve_name(name)
    if answer != ours:
        has = f"has {package} {answer}"
        if not isinstance(answer, str):
            has = f"has another version of {package}, or none ({answer}),"
        raise ValueError(
            f"{who} {has} and this machine has {ours}; install the same version on every machine"
        )


@contextmanager
def connect(address: str) -> Iterator[Any]:
    """A Dask client whose failures are plain errors."""
    try:
        import distributed
    except ImportError:
        raise ValueError("--scheduler needs Dask: pip install 'sumitaire[dask]'") from None
    if not address.strip():  # Dask would start a cluster of its own
        raise ValueError("--scheduler needs an address, such as tcp://HOST:8786")

    async def version() -> object:
        # A client cannot even be closed once it has met a scheduler of a distant version.
        security = distributed.Security().get_connection_args("client")
        async with distributed.rpc(address, connection_args=security) as scheduler:
            versions = await asyncio.wait_for(scheduler.versions(), _CONNECT_SECONDS)
        return versions["packages"]["distributed"]

    with _reaching(address):
        theirs = asyncio.run(version())
    _check("the Dask scheduler", _DASK, theirs)
    with _reaching(address):
        client = distributed.Client(address, timeout=_CONNECT_SECONDS, set_as_default=False)
    with client:
        try:
            yield client
        except (distributed.KilledWorker, RuntimeError, ImportError) as error:
            raise ConnectionError(f"the Dask cluster failed: {error}") from None


@contextmanager
def _reaching(address: str) -> Iterator[None]:
    try:
        yield
    except (OSError, ValueError, RuntimeError) as error:
        cause = str(error) or f"no answer within {_CONNECT_SECONDS} s"
        raise ConnectionError(f"cannot reach a Dask scheduler at {address!r}: {cause}") from None
