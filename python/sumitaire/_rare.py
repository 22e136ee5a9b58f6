"""Loss rates that are too small to count: independent runs, shared out among workers."""

from __future__ import annotations

import itertools
import math
import operator
import random
import threading
import time
from collections.abc import Callable, Generator, Iterator
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait
from contextlib import closing, contextmanager, nullcontext
from dataclasses import dataclass
from typing import Any, NamedTuple

from rich.console import Console
from rich.progress import BarColumn, Progress, TextColumn

from sumitaire import _core
from sumitaire._core import Game, Position
from sumitaire.analysis._work.workers import Workers, checked_threads, open_workers

_Run = tuple[list[tuple[float, int, int, int]], list[Position]]

# The solver's nodes on each level of a run, for each second of each worker. This gives some twenty
# runs in all: fewer would widen the interval, and shorter ones waste time on finding the levels.
_NODES_A_SECOND = 100_000
_MOST_WORKERS_COUNTED = 4
_EFFORTS = (100_000, 200_000_000)
_LOG_SECONDS = 10.0


class Level(NamedTuple):
    """Deals that look about equally tight, and what the solver made of a sample of them."""

    share: float
    """The share of all deals that are in this level."""
    solved: int
    lost: int
    unknown: int


@dataclass(frozen=True, slots=True, repr=False)
class RareLosses:
    """How often a game is lost, with every card known and no reshuffle."""

    game: Game
    rate: float
    """The estimate. It is 0 if no loss was found, and only the interval says anything then."""
    interval: tuple[float, float]
    """A 95% interval."""
    examples: tuple[str, ...]
    """The cards of some lost deals, as `Game.parse` reads them."""
    runs: int
    seed: int
    levels: tuple[Level, ...]

    def __str__(self) -> str:
        low, high = self.interval
        runs = f"{self.runs} run{'s' * (self.runs != 1)}"
        if not self.runs:
            return "no run finished"
        if not self.rate:
            return f"no loss found in {runs}; the rate is under {high:.1e}"
        return (
            f"{self.rate:.1e}, {_one_in(self.rate)} (95% interval {low:.1e} to {high:.1e}; {runs})"
        )

    def __repr__(self) -> str:
        return f"<RareLosses of {self.game}: {self}>"


def _one_in(rate: float) -> str:
    deals = float(f"{1 / rate:.2g}")
    for power, name in ((12, "trillion"), (9, "billion"), (6, "million")):
        if deals >= 10**power:
            return f"1 in {deals / 10**power:,g} {name}"
    return f"1 in {deals:,g}"


def rare_losses(
    game: Game | str,
    *,
    seconds: float = 60.0,
    seed: int | None = None,
    threads: int | None = None,
    executor: Any = None,
    progress: bool = False,
) -> RareLosses:
    """Estimate how often a game is lost, where that is too rare to count.

    Args:
        game: A game, or its spelling.
        seconds: How long to work for. A run that is not finished by then is dropped.
        seed: Decides the deals that each run draws. By default it is drawn afresh.
        threads: How many runs are made at once; by default one for each core or worker.
        executor: A `concurrent.futures.Executor` or a Dask client to make the runs on.
        progress: Show the estimate so far on standard error.
    """
    game = Game(game)
    if not 0 < seconds < math.inf:
        raise ValueError(f"seconds must be a number over 0, not {seconds}")
    seed = random.SystemRandom().getrandbits(32) if seed is None else operator.index(seed)
    runs: dict[int, _Run] = {}

    def so_far() -> RareLosses:
        rate, interval, (levels, lost) = _core.loss_rate([runs[index] for index in sorted(runs)])
        examples = tuple(deal.cards for deal in lost)
        return RareLosses(
            game, rate, interval, examples, len(runs), seed, tuple(map(Level._make, levels))
        )

    with (
        open_workers(executor, checked_threads(threads)) as workers,
        _progress(seconds, so_far, shown=progress) as show,
        closing(_finished_runs(game, seed, seconds, workers)) as finished,
    ):
        for more in finished:
            runs.update(more)
            show()
    return so_far()


def _run(
    game: Game, seed: int, effort: int, deadline: float, stop: Callable[[], bool] | None
) -> _Run | None:
    return _core.rare_run(game, seed, effort, max(deadline - time.time(), 0), stop)


def _finished_runs(
    game: Game, seed: int, seconds: float, workers: Workers
) -> Generator[dict[int, _Run], None, None]:
    """Keep the workers busy, and give the runs that have ended, by number, a few times a second."""
    deadline = time.time() + seconds
    wanted = _NODES_A_SECOND * seconds * min(max(workers.count(), 1), _MOST_WORKERS_COUNTED)
    effort = int(min(max(wanted, _EFFORTS[0]), _EFFORTS[1]))
    stopped = threading.Event()
    stop = stopped.is_set if isinstance(workers.executor, ThreadPoolExecutor) else None
    seeds = random.Random(str(seed))
    numbers = itertools.count()
    under_way: dict[Future[_Run | None], int] = {}
    try:
        while (left := deadline - time.time()) > 0:
            while len(under_way) < workers.count():
                task = (game, seeds.getrandbits(64), effort, deadline, stop)
                under_way[workers.executor.submit(_run, *task)] = next(numbers)
            if not under_way:  # a cluster with no workers yet
                time.sleep(min(left, 0.25))
            done, _ = wait(under_way, min(left, 0.25), FIRST_COMPLETED)
            ended = {under_way.pop(future): future.result() for future in done}
            yield {number: run for number, run in ended.items() if run is not None}
    finally:
        stopped.set()
        for future in under_way:
            future.cancel()


@contextmanager
def _progress(
    seconds: float, so_far: Callable[[], RareLosses], *, shown: bool
) -> Iterator[Callable[[], None]]:
    """Give a function that draws a bar on a terminal, and now and then a line in a log."""
    stderr = Console(stderr=True)
    live = stderr.is_interactive or stderr.is_jupyter
    began = last = time.monotonic()
    columns = (BarColumn(20), TextColumn("{task.description}", markup=False))
    bar = Progress(*columns, console=stderr, transient=True, redirect_stdout=False)
    task = bar.add_task("", total=seconds)

    def show() -> None:
        nonlocal last
        now = time.monotonic()
        if not shown or now - last < (0.25 if live else _LOG_SECONDS):
            return
        last = now
        text = f"{now - began:.0f} of {seconds:g} s: {so_far()}"
        if live:
            bar.update(task, completed=now - began, description=text)
        else:
            print(text, file=stderr.file, flush=True)

    with bar if shown and live else nullcontext():
        yield show
