"""`sumitaire analyze`, `summarize` and `plot`: many deals at once, and what becomes of them."""

from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

import sumitaire as sm
from sumitaire.cli import _bulk
from sumitaire.cli._arguments import (
    GameArgument,
    JsonOption,
    MaxNodesOption,
    ThreadsOption,
    TimeoutOption,
    read_game,
    spare_inputs,
)
from sumitaire.cli._exit import BAD_INPUT
from sumitaire.cli._players import read_player, source_of

CsvOption = Annotated[
    str | None,
    typer.Option(metavar="PATH", help="Also write a row for each deal; - is standard output."),
]
ColumnsOption = Annotated[
    str | None,
    typer.Option(metavar="NAMES", help="More columns for --csv, from game,player,cards."),
]


def analyze(
    game: GameArgument,
    deals: _bulk.DealsOption = None,
    file: _bulk.FileOption = None,
    player: Annotated[
        list[str] | None,
        typer.Option(metavar="NAME", help="Also have this player, or module:function, play."),
    ] = None,
    out: Annotated[
        str | None,
        typer.Option(metavar="DIR", help="Save rows as Parquet; the same command resumes."),
    ] = None,
    seconds: Annotated[
        float | None,
        typer.Option(
            metavar="N", help="Stop after about this long; --deals 1.. then needs no end."
        ),
    ] = None,
    timeout: TimeoutOption = None,
    max_nodes: MaxNodesOption = None,
    retry: Annotated[
        bool, typer.Option("--retry", help="Try DIR's unknown deals again under higher limits.")
    ] = False,
    moves: Annotated[bool, typer.Option("--moves", help="Keep each deal's moves.")] = False,
    difficulty: Annotated[bool, typer.Option("--difficulty", help="Grade each deal.")] = False,
    threads: ThreadsOption = None,
    scheduler: _bulk.SchedulerOption = None,
    csv: CsvOption = None,
    columns: ColumnsOption = None,
    as_json: JsonOption = False,
    quiet: _bulk.QuietOption = False,
) -> None:
    """Estimate how often a game can be won, or is won by a player, from many deals."""
    rules = read_game(game)
    if moves and out is None and csv is None:
        raise ValueError("--moves needs a place to keep them: give --out DIR or --csv PATH")
    if player and len(player) > 1:
        raise ValueError("analyze takes one --player; for several, use `sumitaire compare`")
    chosen = read_player(player[0]) if player else None
    spare_inputs(csv, game, file, source_of(chosen))
    more = _columns(columns, csv)
    _bulk.check_csv(csv, as_json=as_json, out=out)
    source = _bulk.read_source(rules, deals, file, endless=seconds is not None)
    with _bulk.running(scheduler, threads, out) as executor:
        report = sm.analyze(
            rules,
            source,
            player=chosen,
            out=out,
            threads=threads,
            executor=executor,
            timeout=timeout,
            max_nodes=max_nodes,
            seconds=seconds,
            moves=moves,
            difficulty=difficulty,
            retry=retry,
            table=csv is not None,
            progress=not quiet,
        )
    _bulk.present(report, csv, as_json=as_json, columns=more)
    if report.rejected:
        raise typer.Exit(BAD_INPUT)


def summarize(
    folder: Annotated[
        list[Path],
        typer.Argument(metavar="DIR...", help="Folders that analyze wrote, with no deal in two."),
    ],
    csv: CsvOption = None,
    columns: ColumnsOption = None,
    as_json: JsonOption = False,
) -> None:
    """Report on the deals in one or more folders of results, and export them."""
    more = _columns(columns, csv)
    spare_inputs(csv, *(part for path in folder for part in path.glob("*")))
    _bulk.check_csv(csv, as_json=as_json)
    _bulk.present(sm.summarize(*folder), csv, as_json=as_json, columns=more)


def _columns(names: str | None, csv: str | None) -> list[str]:
    from sumitaire.analysis._table import extras

    if names is not None and csv is None:
        raise ValueError("--columns adds to the CSV export: give --csv PATH")
    return extras.checked((names or "").replace(",", " ").split())


class Plot(StrEnum):
    RATES = "rates"
    EFFORT = "effort"
    DIFFICULTY = "difficulty"


def plot(
    kind: Annotated[Plot, typer.Argument(metavar="KIND", help="rates, effort or difficulty.")],
    reports: Annotated[
        list[Path],
        typer.Argument(
            metavar="REPORT...", help="Folders of results, or files saved from analyze --json."
        ),
    ],
    out: Annotated[
        Path, typer.Option(metavar="PATH", help="The picture to write: .png, .svg or .pdf.")
    ],
    title: Annotated[str | None, typer.Option(metavar="TEXT", help="A title above it.")] = None,
) -> None:
    """Plot win rates, or the spread of effort or difficulty, from saved analyses."""
    spare_inputs(out, *reports)
    draw = getattr(_bulk.plots_for(out), kind.value)
    from sumitaire.analysis._report.saved import read_reports

    found = [report for path in reports for report in read_reports(path)]
    _bulk.save_figure(draw(found, title=title), out)
