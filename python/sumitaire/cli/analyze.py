"""`sumitaire analyze`, `summarize` and `plot`: many deals at once, and what becomes of them."""

import sys
from contextlib import ExitStack
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

import sumitaire as sm
from sumitaire.cli._arguments import (
    GameArgument,
    JsonOption,
    MaxNodesOption,
    ThreadsOption,
    TimeoutOption,
    read_game,
)
from sumitaire.cli._exit import BAD_INPUT
from sumitaire.cli._output import emit, say, warn

if TYPE_CHECKING:
    from sumitaire.analysis import Report

CsvOption = Annotated[
    Path | None, typer.Option(metavar="PATH", help="Also write a row for each deal as CSV.")
]


def analyze(
    game: GameArgument,
    deals: Annotated[
        str | None,
        typer.Option(
            metavar="FIRST..LAST",
            help="Deal numbers, both ends included: 1..1000000, pysol:1..500, "
            "or 1.. with --seconds.",
        ),
    ] = None,
    file: Annotated[
        str | None, typer.Option(metavar="PATH", help="A file of deals, or - for standard input.")
    ] = None,
    player: Annotated[
        str | None, typer.Option(metavar="NAME", help="Also have this player play each deal.")
    ] = None,
    out: Annotated[
        str | None,
        typer.Option(metavar="DIR", help="Save rows as Parquet; the same command resumes."),
    ] = None,
    seconds: Annotated[
        float | None,
        typer.Option(metavar="N", help="Stop after about this long, and report the deals so far."),
    ] = None,
    timeout: TimeoutOption = None,
    max_nodes: MaxNodesOption = None,
    retry: Annotated[
        bool, typer.Option("--retry", help="Try DIR's unknown deals again under higher limits.")
    ] = False,
    moves: Annotated[bool, typer.Option("--moves", help="Keep each deal's moves.")] = False,
    difficulty: Annotated[bool, typer.Option("--difficulty", help="Grade each deal.")] = False,
    threads: ThreadsOption = None,
    scheduler: Annotated[
        str | None, typer.Option(metavar="ADDRESS", help="Run on this Dask scheduler's workers.")
    ] = None,
    csv: CsvOption = None,
    as_json: JsonOption = False,
    quiet: Annotated[bool, typer.Option("--quiet", help="Show no progress.")] = False,
) -> None:
    """Estimate how often a game can be won, or is won by a player, from many deals."""
    from sumitaire.analysis._report import export
    from sumitaire.analysis._work import workers

    rules = read_game(game)
    if (deals is None) == (file is None):
        raise ValueError("give the deals with either --deals FIRST..LAST or --file PATH")
    if deals is not None and deals.strip().endswith("..") and seconds is None:
        raise ValueError(f"--deals {deals} has no last deal: give one, or a time with --seconds")
    if scheduler is not None and threads is not None:
        raise ValueError("--threads is for this machine; with --scheduler, the workers set theirs")
    if moves and out is None and csv is None:
        raise ValueError("--moves needs a place to keep them: give --out DIR or --csv PATH")
    if csv is not None:
        export.check_target(csv, Path(out) if out else None, Path(file) if file else None)
    source = _read_source(rules, deals, file)
    with ExitStack() as stack:
        client = None if scheduler is None else stack.enter_context(workers.connect(scheduler))
        try:
            report = sm.analyze(
                rules,
                source,
                player=player,
                out=out,
                threads=threads,
                executor=client,
                timeout=timeout,
                max_nodes=max_nodes,
                seconds=seconds,
                moves=moves,
                difficulty=difficulty,
                retry=retry,
                table=csv is not None,
                progress=not quiet,
            )
        except KeyboardInterrupt:
            if out is not None:
                warn(f"Interrupted. Finished deals are in {out}; the same command resumes.")
            raise
    _present(report, csv, as_json=as_json)
    if report.rejected:
        raise typer.Exit(BAD_INPUT)


def _read_source(game: sm.Game, deals: str | None, file: str | None) -> Any:
    from sumitaire.analysis import _deals

    if file is None:
        return _deals.parse_range(game, deals or "")
    source = _deals.read_file(
        game,
        sys.stdin.buffer if file == "-" else Path(file),
        lambda problem: warn(f"error: {problem}"),
    )
    if not source.keys:
        raise ValueError(f"{'standard input' if file == '-' else file} holds no deals of {game}")
    return source


def summarize(
    folder: Annotated[Path, typer.Argument(metavar="DIR", help="A folder that analyze wrote.")],
    csv: CsvOption = None,
    as_json: JsonOption = False,
) -> None:
    """Report on the deals in a folder of results, and export them."""
    from sumitaire.analysis._report import export

    if csv is not None:
        export.check_target(csv)
    _present(sm.summarize(folder), csv, as_json=as_json)


def _present(report: "Report", csv: Path | None, *, as_json: bool) -> None:
    if as_json:
        emit(report.to_dict())
    else:
        say(str(report))
    if csv is not None:
        sys.stdout.flush()
        report.to_csv(csv)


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
    if out.suffix.lower() not in (".png", ".svg", ".pdf"):
        raise ValueError(f"cannot write {out}: a picture's name ends in .png, .svg or .pdf")
    try:
        from sumitaire import plots
    except ImportError as error:
        raise ValueError(str(error)) from None
    from sumitaire.analysis._report.saved import read_reports

    draw = getattr(plots, kind.value)
    draw([report for path in reports for report in read_reports(path)], title=title).savefig(out)
