"""`sumitaire compare`: players on the same deals."""

from pathlib import Path

import click

import sumitaire as sm
from sumitaire.cli import _bulk
from sumitaire.cli._arguments import (
    PATH,
    game_argument,
    json_option,
    max_nodes_option,
    read_game,
    spare_inputs,
    threads_option,
    timeout_option,
)
from sumitaire.cli._exit import BAD_INPUT, command
from sumitaire.cli._players import read_player, source_of


@command
@game_argument
@_bulk.deals_option
@_bulk.file_option
@click.option(
    "--player",
    multiple=True,
    metavar="NAME",
    help="A player, or module:function. Give two or more.",
)
@click.option("--out", metavar="DIR", help="Save each player's rows; the same command resumes.")
@timeout_option
@max_nodes_option
@threads_option
@_bulk.scheduler_option
@click.option(
    "--csv", metavar="PATH", help="Write the deals on which they differ; - is standard output."
)
@click.option("--plot", type=PATH, metavar="PATH", help="Draw the difference: .png, .svg or .pdf.")
@json_option
@_bulk.quiet_option
def compare(
    *,
    game: str,
    deals: str | None,
    file: str | None,
    player: tuple[str, ...],
    out: str | None,
    timeout: float | None,
    max_nodes: int | None,
    threads: int | None,
    scheduler: str | None,
    csv: str | None,
    plot: Path | None,
    as_json: bool,
    quiet: bool,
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
        raise SystemExit(BAD_INPUT)
