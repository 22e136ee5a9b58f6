"""`sumitaire compare`: players, or games, on the same deals."""

from pathlib import Path

import click

import sumitaire as sm
from sumitaire.cli import _bulk
from sumitaire.cli._arguments import (
    PATH,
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
@click.argument(
    "games",
    nargs=-1,
    required=True,
    metavar="GAME...",
    help="A game with its options, or a game file; or several that share a deck.",
)
@_bulk.deals_option
@_bulk.file_option
@click.option(
    "--player",
    multiple=True,
    metavar="NAME",
    help="A player, or module:function. Two or more; with several games, one or none.",
)
@click.option("--out", metavar="DIR", help="Save the rows of each; the same command resumes.")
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
    games: tuple[str, ...],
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
    """Set players, or games, against each other on the same deals, and estimate the difference."""
    rules = [read_game(game) for game in games]
    if len(games) < 2 and len(player) < 2:
        raise ValueError(
            "give --player at least twice, as in --player best --player fast, or two games"
        )
    players = [read_player(name) for name in player]
    for output in csv, plot:
        spare_inputs(output, *games, file, *map(source_of, players))
    _bulk.check_csv(csv, as_json=as_json)
    plots = None if plot is None else _bulk.plots_for(plot)
    source = _bulk.read_source(rules[0], deals, file, endless=False)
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
