"""One batch of deals: the only code that runs on a worker."""

import time
from dataclasses import dataclass
from typing import cast

import pyarrow as pa

import sumitaire as sm
from sumitaire import _core
from sumitaire.analysis._deals import Deal, position_of
from sumitaire.analysis._settings import Settings
from sumitaire.analysis._table.rows import build_rows
from sumitaire.analysis._table.spans import Keys
from sumitaire.analysis._table.tally import Tally


@dataclass(frozen=True)
class Batch:
    settings: Settings
    keys: Keys
    deals: range | list[int] | list[Deal]
    budget: float
    """Seconds after which no further deal is started."""
    wants_rows: bool
    wants_effort: bool
    """False when the rows go to a folder, whose parts keep their own histograms."""


@dataclass(frozen=True)
class Outcome:
    keys: Keys
    """The keys that were finished: all of the batch's, or a prefix of them."""
    tally: Tally
    rows: pa.Table | None
    seconds: float


def analyze_batch(batch: Batch, cancel: "_core.Cancel | None" = None) -> Outcome:
    began = time.perf_counter()
    settings = batch.settings
    if settings.release != sm.__version__:
        raise ValueError(
            f"a worker runs sumitaire {sm.__version__} and this machine {settings.release}; "
            "install the same release on both"
        )
    game = sm.Game(settings.game)
    found = _core.run_batch(
        game,
        cast(range, batch.deals)
        if settings.deals.kind == "numbers"
        else [position_of(game, deal.name) for deal in cast(list[Deal], batch.deals)],
        threads=1,
        player=settings.player,
        timeout=settings.limits.timeout,
        max_nodes=settings.limits.max_nodes,
        moves=settings.moves,
        difficulty=settings.difficulty,
        budget=batch.budget,
        cancel=cancel,
    )
    finished = len(found["verdict"])
    keys = batch.keys[:finished]
    rows = build_rows(settings, keys, batch.deals[:finished], found)
    tally = Tally.of(rows, effort=batch.wants_effort)
    return Outcome(keys, tally, rows if batch.wants_rows else None, time.perf_counter() - began)
