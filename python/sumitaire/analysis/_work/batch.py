"""One batch of deals: the only code that runs on a worker."""

import time
from dataclasses import dataclass
from typing import Any

import pyarrow as pa

import sumitaire as sm
from sumitaire import _core
from sumitaire._research import Choose, play_out
from sumitaire.analysis._deals import Deals, Listed
from sumitaire.analysis._settings import Settings, release
from sumitaire.analysis._table.rows import build_rows, strings
from sumitaire.analysis._table.spans import Keys
from sumitaire.analysis._table.tally import Tally

RELEASE = release()
"""What a cluster's workers are asked for. One that lacks this module cannot answer."""


@dataclass(frozen=True)
class Batch:
    settings: Settings
    keys: Keys
    deals: Deals
    budget: float
    """Seconds after which no further deal is started."""
    wants_rows: bool
    wants_effort: bool
    """False when the rows go to a folder, whose parts keep their own histograms."""
    choose: Choose | None = None
    """The player, if it is a user's own."""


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
    if settings.release != release():
        raise ValueError(
            f"a worker runs sumitaire {release()} and this machine {settings.release}; "
            "install the same release on both"
        )
    game = sm.Game(settings.game)
    deals: Any = batch.deals
    if isinstance(deals, Listed):
        # Our deal numbers are listed as numbers, so digits as text are the cards of a small game.
        deals = [
            game.parse(name) if isinstance(name, str) and name.isdecimal() else name
            for name in deals.names
        ]
    games = []
    if batch.choose is not None:
        deals = deals.positions() if isinstance(deals, _core.Decks) else deals
        for index, deal in enumerate(deals):
            start = _start(game, deal)
            name = _naming(batch, index, start)
            games.append(play_out(start, batch.choose, deal=name, cancel=cancel)[:2])
            if time.perf_counter() - began > batch.budget:
                break
        deals = deals[: len(games)]
    found = _core.run_batch(
        game,
        deals,
        threads=1,
        player=None if games else settings.player,
        timeout=settings.limits.timeout,
        max_nodes=settings.limits.max_nodes,
        moves=settings.moves,
        difficulty=settings.difficulty,
        budget=None if games else batch.budget,
        cancel=cancel,
    )
    if games:
        found["won"] = bytes(won for won, _ in games)
        if settings.moves:
            lines = [" ".join(map(str, moves)) for _, moves in games]
            found["moves"] = strings(lines).buffers()[1:]
    keys = batch.keys[: len(found["verdict"])]
    rows = build_rows(settings, keys, batch.deals, found)
    tally = Tally.of(rows, effort=batch.wants_effort)
    return Outcome(keys, tally, rows if batch.wants_rows else None, time.perf_counter() - began)


def _start(game: sm.Game, deal: sm.Position | int | str) -> sm.Position:
    if isinstance(deal, sm.Position):
        return deal
    return game.deal(deal) if isinstance(deal, int) or "pysol:" in deal else game.parse(deal)


def _naming(batch: Batch, index: int, start: sm.Position) -> object:
    """What an error calls a deal, which is what the user called it."""
    if isinstance(batch.deals, _core.Decks):
        return f"{start.cards} (row {batch.keys[index] - 1} of the decks, counted from 0)"
    if not isinstance(batch.deals, Listed):
        return batch.deals[index]
    names, lines, _ = batch.deals
    return f"{names[index]} (line {lines[index]})" if lines else names[index]
