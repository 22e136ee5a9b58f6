"""The two entry points: run an analysis, and sum up a saved one."""

import os
import warnings
from collections.abc import Iterable
from concurrent.futures import Executor
from pathlib import Path
from typing import BinaryIO

import sumitaire as sm
from sumitaire import _core
from sumitaire.analysis._deals import Source, open_source
from sumitaire.analysis._folder import Folder
from sumitaire.analysis._job import Job
from sumitaire.analysis._report import Report, make_report
from sumitaire.analysis._settings import Limits, Settings, positive_seconds
from sumitaire.analysis._workers import checked_threads

_MOST_WARNINGS = 10


def analyze(
    game: sm.Game | str,
    deals: Iterable[int | str | sm.Position] | str | os.PathLike[str] | BinaryIO,
    *,
    player: str | None = None,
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
            a list of deal numbers, texts or positions; or a file of deals, by path or as a binary
            stream. A file's bad entries are left out, with a warning, and counted.
        player: One of ``PLAYERS``. The report's estimate is then of that player's win rate.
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
        ValueError: For a bad argument, or a folder that holds something else.
        OSError: If the folder is in use or cannot be written, or the executor goes away.
    """
    game = game if isinstance(game, sm.Game) else sm.Game(game)
    limits = Limits.checked(timeout, max_nodes)
    threads = checked_threads(threads)
    if seconds is not None:
        seconds = positive_seconds("seconds", seconds)
    if retry and out is None:
        raise ValueError("a retry needs the folder of an earlier run: give --out (out=)")
    if out == "":
        raise ValueError("the folder's name is empty")
    if player is not None:  # a player that cannot play this game is refused before any work
        _core.run_batch(game, range(0), player=player)

    if isinstance(deals, Source):  # the command line has read them, to report errors its own way
        source: Source = deals
    else:
        source = _source_with_warnings(game, deals)
    settings = Settings(
        str(game), source.origin, player, bool(moves), bool(difficulty), limits, sm.__version__
    )
    job = Job(settings, source, executor, threads, seconds, progress)
    return job.run(table=table) if out is None else job.run_into(Path(out), retry=retry)


def _source_with_warnings(game: sm.Game, deals: object) -> Source:
    problems: list[str] = []

    def reject(line: int, error: ValueError) -> None:
        if len(problems) < _MOST_WARNINGS:
            problems.append(f"left out: {at_line(line, error)}")

    source = open_source(game, deals, reject)
    for problem in problems:
        warnings.warn(problem, stacklevel=3)
    return source


def at_line(line: int, error: ValueError) -> str:
    """An entry's error with its line, which the reader's own errors already name."""
    return str(error) if f"line {line}" in str(error) else f"line {line}: {error}"


def summarize(folder: str | os.PathLike[str]) -> Report:
    """Report on all deals that ``analyze`` has saved in a folder, even while it runs.

    Raises:
        ValueError: If the folder holds no analysis, or a damaged one.
        OSError: If it cannot be read.
    """
    found = Folder.scan(Path(folder).resolve())
    if found is None:
        raise ValueError(f"{folder} holds no results of an analysis")
    spans = found.spans
    return make_report(
        found.settings, spans, found.tally(range(spans[0].start, spans[-1].stop)), found
    )
