"""The entry point: check the arguments of an analysis, and run it."""

import os
import warnings
from collections.abc import Iterable
from concurrent.futures import Executor
from contextlib import nullcontext
from dataclasses import replace
from pathlib import Path
from typing import Any, BinaryIO

import sumitaire as sm
from sumitaire import _core
from sumitaire._research import Choose, name_of
from sumitaire.analysis._deals import Source, open_source
from sumitaire.analysis._identity import identified
from sumitaire.analysis._report.report import Report
from sumitaire.analysis._settings import Limits, Settings, player_name, release
from sumitaire.analysis._work.job import Job
from sumitaire.analysis._work.workers import checked_threads

Given = Iterable[Any] | str | os.PathLike[str] | BinaryIO

_MOST_WARNINGS = 10


def analyze(
    game: sm.Game | str,
    deals: Given,
    *,
    player: str | Choose | None = None,
    out: str | os.PathLike[str] | None = None,
    threads: int | None = None,
    executor: Executor | None = None,
    timeout: float | None = None,
    max_nodes: int | None = None,
    seconds: float | None = None,
    moves: bool = False,
    difficulty: bool = False,
    retry: bool = False,
    table: bool = True,
    progress: bool = False,
) -> Report:
    """Solve many deals, have a player play them too if one is named, and report.

    Args:
        game: A game, or its spelling.
        deals: A ``range`` of deal numbers; a range as text (``"1..1000"``, ``"pysol:1..1000"``);
            a list of deal numbers, texts or positions; a 2-D array with a deck in each row; or a
            file of deals, by path or as a binary stream. A file's bad entries are left out, with a
            warning, and counted.
        player: One of ``PLAYERS``, or a function from a view to a move. The report's estimate is
            then of that player's win rate.
        out: A folder in which rows are saved as they come. The same call resumes it.
        threads: Threads on this machine; by default one a core. With an ``executor``, how many
            tasks it can run at once, for one that does not tell.
        executor: Any ``concurrent.futures.Executor``, or a Dask client. It is left open.
        timeout: Seconds that the solver may spend on one deal.
        max_nodes: Nodes that the solver may search for one deal.
        seconds: A time budget. After it the deals under way are finished, and the report covers
            the first deals of ``deals``, with no gap.
        moves: Keep each deal's moves: the player's if there is one, else the solver's.
        difficulty: Grade each winnable deal.
        retry: Let higher limits replace those of ``out``, and try its unknown deals again.
        table: Without ``out``, keep the rows for ``Report.table`` in a temporary file.
        progress: Show progress on standard error.

    Raises:
        ValueError: For a bad argument, a folder that holds something else, or a function that
            fails or gives an illegal move.
        OSError: If the folder is in use or cannot be written, or the executor goes away.
    """
    game = sm.Game(game)
    limits = Limits(*_core.limits(timeout, max_nodes))
    threads = checked_threads(threads)
    if seconds is not None and not 0 < seconds < 1e12:
        raise ValueError(f"seconds must be a positive number, not {seconds}")
    if retry and out is None:
        raise ValueError("a retry needs the folder of an earlier run: give --out (out=)")
    if out == "":
        raise ValueError("the folder's name is empty")
    name = None if player is None else checked_player(game, player)
    choose = player if callable(player) else None
    source = source_of(game, deals)
    settings = Settings(
        str(game), source.origin, name, bool(moves), bool(difficulty), limits, release()
    )
    job = Job(settings, source, executor, threads, seconds, progress, choose)
    if out is None:
        return job.run(table=table)
    with nullcontext("") if choose is None else identified(choose) as digest:
        job = replace(job, settings=replace(settings, player_digest=digest))
        return job.run_into(Path(out), retry=retry)


def checked_player(game: sm.Game, player: str | Choose) -> str:
    """The player's name. One that cannot play this game is refused before any work."""
    if isinstance(player, str):
        _core.run_batch(game, range(0), player=player)
    return player_name(name_of(player))


def source_of(game: sm.Game, deals: object) -> Source:
    """The command line opens the source itself, to report its bad entries as errors."""
    problems: list[str] = []

    def reject(problem: str) -> None:
        if len(problems) < _MOST_WARNINGS:
            problems.append(problem)

    source = deals if isinstance(deals, Source) else open_source(game, deals, reject)
    for problem in problems:
        warnings.warn(f"left out: {problem}", stacklevel=3)
    return source
