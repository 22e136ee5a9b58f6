"""`sumitaire compare`: players on the same deals."""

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


def compare(
    game: GameArgument,
    deals: _bulk.DealsOption = None,
    file: _bulk.FileOption = None,
    player: Annotated[
        list[str] | None,
        typer.Option(metavar="NAME", help="A player, or module:function. Give two or more."),
    ] = None,
    out: Annotated[
        str | None,
        typer.Option(metavar="DIR", help="Save each player's rows; the same command resumes."),
    ] = None,
    timeout: TimeoutOption = None,
    max_nodes: MaxNodesOption = None,
    threads: ThreadsOption = None,
    scheduler: _bulk.SchedulerOption = None,
    csv: Annotated[
        str | None,
        typer.Option(
            metavar="PATH", help="Write the deals on which they differ; - is standard output."
        ),
    ] = None,
    plot: Annotated[
        Path | None, typer.Option(metavar="PATH", help="Draw the difference: .png, .svg or .pdf.")
    ] = None,
    as_json: JsonOption = False,
    quiet: _bulk.QuietOption = False,
) -> None:
    """Have players play the same deals, and estimate the difference between their win rates."""
    rules = read_game(game)
    if len(player or ()) < 2:
        raise ValueError("give --player at least twice, as in --player best --player fast")
    players = [read_player(name) for name in player or ()]
    for output in csv, plot:
        spare_inputs(output, game, file, *map(source_of, players))
    _bulk.check_csv(csv, as_json=as_json)
    plots = None if plot is None else _bulk.plots_for(plot)
    source = _bulk.read_source(rules, deals, file, endless=False)
    with _bulk.running(scheduler, threads, out) as executor:
        compared = sm.compare(
            rules,
            source,
            players=players,
            out=out,
            threads=threads,
            executor=executor,
            timeout=timeout,
            max_nodes=max_nodes,
            progress=not quiet,
        )
    _bulk.present(compared, csv, as_json=as_json)
    if plots and plot:
        _bulk.save_figure(plots.comparison(compared), plot)
    if compared.reports[0].rejected:
        raise typer.Exit(BAD_INPUT)
