"""`sumitaire analyze`, `summarize` and `plot`: many deals at once, and what becomes of them."""

from enum import StrEnum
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

csv_option = click.option(
    "--csv", metavar="PATH", help="Also write a row for each deal; - is standard output."
)
columns_option = click.option(
    "--columns", metavar="NAMES", help="More columns for --csv, from game,player,cards."
)


@command
@game_argument
@_bulk.deals_option
@_bulk.file_option
@click.option(
    "--player",
    multiple=True,
    metavar="NAME",
    help="Also have this player, or module:function, play.",
)
@click.option("--out", metavar="DIR", help="Save rows as Parquet; the same command resumes.")
@click.option(
    "--seconds",
    type=float,
    metavar="N",
    help="Stop after about this long; --deals 1.. then needs no end.",
)
@timeout_option
@max_nodes_option
@click.option("--retry", is_flag=True, help="Try DIR's unknown deals again under higher limits.")
@click.option("--moves", is_flag=True, help="Keep each deal's moves.")
@click.option("--difficulty", is_flag=True, help="Grade each deal.")
@threads_option
@_bulk.scheduler_option
@csv_option
@columns_option
@json_option
@_bulk.quiet_option
def analyze(
    *,
    game: str,
    deals: str | None,
    file: str | None,
    player: tuple[str, ...],
    out: str | None,
    seconds: float | None,
    timeout: float | None,
    max_nodes: int | None,
    retry: bool,
    moves: bool,
    difficulty: bool,
    threads: int | None,
    scheduler: str | None,
    csv: str | None,
    columns: str | None,
    as_json: bool,
    quiet: bool,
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
        raise SystemExit(BAD_INPUT)


@command
@click.argument(
    "folder",
    type=PATH,
    nargs=-1,
    required=True,
    metavar="DIR...",
    help="Folders that analyze wrote, with no deal in two.",
)
@csv_option
@columns_option
@json_option
def summarize(
    *, folder: tuple[Path, ...], csv: str | None, columns: str | None, as_json: bool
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


@command
@click.argument(
    "kind",
    type=click.Choice(Plot, case_sensitive=False),
    metavar="KIND",
    help="rates, effort or difficulty.",
)
@click.argument(
    "reports",
    type=PATH,
    nargs=-1,
    required=True,
    metavar="REPORT...",
    help="Folders of results, or files saved from analyze --json.",
)
@click.option(
    "--out",
    type=PATH,
    required=True,
    metavar="PATH",
    help="The picture to write: .png, .svg or .pdf.",
)
@click.option("--title", metavar="TEXT", help="A title above it.")
def plot(*, kind: Plot, reports: tuple[Path, ...], out: Path, title: str | None) -> None:
    """Plot win rates, or the spread of effort or difficulty, from saved analyses."""
    spare_inputs(out, *reports)
    draw = getattr(_bulk.plots_for(out), kind.value)
    from sumitaire.analysis._report.saved import read_reports

    found = [report for path in reports for report in read_reports(path)]
    _bulk.save_figure(draw(found, title=title), out)
