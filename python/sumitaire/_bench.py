"""The benchmark: fixed ranges of deals, solved in the batch loop and timed one by one."""

import contextlib
import math
import re
import sys
import time
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import TypedDict

from sumitaire import Game, _core

# The last deal number of each game's range, which starts at 1. Each takes a second or two.
LAST_DEALS = {
    "calculation": 200_000,
    "calculation:start=empty": 100_000,
    "calculation:piles=3": 10_000,
    "calculation:piles=2": 30,
    "short-chain": 500_000,
    "hopscotch": 100_000,
    "sir-tommy": 1_000,
    "one234": 100_000,
    "long-chain": 5_000,
    "short-chain-subtraction": 200_000,
    "one234:transfers=on": 20_000,
    "betsy-ross": 2_000,
    "auld-lang-syne": 20_000,
    "tam-o-shanter": 50_000,
    "old-fashioned": 5_000,
    "acquaintance": 10_000,
    "imaginary-thirteen": 20_000,
    "numerica-two-decks": 20_000,
    "frog": 300,
    "fly": 300,
    "s-patience": 300,
    "double-acquaintance": 10_000,
}
_LAST_DEAL_OF_OTHERS = 100
_BATCH = 50_000
# At a batch's end the other threads wait for the last hard deal, so they get longer batches.
_SHARED_BATCH = 500_000
_UNKNOWN = 2  # in the batch loop's column of verdicts


class Measurement(TypedDict):
    """One row of the benchmark. Times are those of single solves, in microseconds."""

    game: str
    first: int
    last: int
    threads: int
    deals_per_second: float
    median_us: float
    p99_us: float
    worst_us: float
    decided: float
    peak_mb: float | None
    signature: int
    vectors: str


def usual_deals(game: Game) -> range:
    """The fixed range of a game."""
    return range(1, LAST_DEALS.get(str(game), _LAST_DEAL_OF_OTHERS) + 1)


@contextlib.contextmanager
def using(vectors: str | None) -> Iterator[None]:
    """Make the solver use the named vector instructions for a while."""
    before = _core.vectors()
    _core.vectors(vectors)
    try:
        yield
    finally:
        _core.vectors(before)


def measure(game: Game, deals: range, threads: int) -> Measurement:
    """Solve the deals at the default limits. The rate includes dealing them and replaying wins."""
    nanos: Counter[int] = Counter()
    seconds, nodes, unknown = 0.0, 0, 0
    reset_peak_memory()
    size = _BATCH if threads == 1 else _SHARED_BATCH
    for start in range(deals.start, deals.stop, size):
        batch = range(start, min(start + size, deals.stop))
        began = time.perf_counter()
        columns = _core.run_batch(game, batch, threads=threads, timed=True)
        seconds += time.perf_counter() - began
        nanos.update(memoryview(columns["nanos"]).cast("Q"))
        nodes += sum(memoryview(columns["nodes"]).cast("Q"))
        unknown += columns["verdict"].count(_UNKNOWN)
    return Measurement(
        game=str(game),
        first=deals[0],
        last=deals[-1],
        threads=threads,
        deals_per_second=nanos.total() / seconds,
        median_us=quantile(nanos, 0.5) / 1000,
        p99_us=quantile(nanos, 0.99) / 1000,
        worst_us=max(nanos) / 1000,
        decided=1 - unknown / nanos.total(),
        peak_mb=peak_megabytes(),
        signature=nodes,
        vectors=_core.vectors(),
    )


def quantile(counts: Counter[int], share: float) -> int:
    """The least value that at least this share of the counted values do not exceed."""
    left = math.ceil(share * counts.total())
    for value in sorted(counts):
        left -= counts[value]
        if left <= 0:
            break
    return value


def reset_peak_memory() -> None:
    """Start the peak afresh, which only Linux can do."""
    with contextlib.suppress(OSError), Path("/proc/self/clear_refs").open("r+") as control:
        control.write("5")


def peak_megabytes() -> float | None:
    """The most memory that this process has held, or None on Windows."""
    with contextlib.suppress(OSError):
        if found := re.search(r"VmHWM:\s*(\d+)", Path("/proc/self/status").read_text()):
            return int(found[1]) * 1024 / 1e6
    if sys.platform == "win32":
        return None
    import resource

    unit = 1 if sys.platform == "darwin" else 1024
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * unit / 1e6
