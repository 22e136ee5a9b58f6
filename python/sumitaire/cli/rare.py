"""`sumitaire rare`: a loss rate that is too small to count."""

from contextlib import nullcontext
from typing import Annotated

import typer

import sumitaire as sm
from sumitaire.cli._arguments import GameArgument, JsonOption, ThreadsOption, read_game
from sumitaire.cli._output import emit, say


def rare(
    game: GameArgument,
    *,
    seconds: Annotated[float, typer.Option(metavar="S", help="How long to work for.")] = 60,
    seed: Annotated[
        int | None, typer.Option(metavar="N", help="Decides the deals drawn.  [default: a new one]")
    ] = None,
    threads: ThreadsOption = None,
    scheduler: Annotated[
        str | None, typer.Option(metavar="ADDRESS", help="Run on this Dask scheduler's workers.")
    ] = None,
    quiet: Annotated[bool, typer.Option("--quiet", "-q", help="Show no progress.")] = False,
    as_json: JsonOption = False,
) -> None:
    """Estimate how often a game is lost, where that is too rare to count, and find lost deals."""
    from sumitaire.analysis._work.workers import connect

    rules = read_game(game)
    with nullcontext() if scheduler is None else connect(scheduler) as client:
        found = sm.rare_losses(
            rules, seconds=seconds, seed=seed, threads=threads, executor=client, progress=not quiet
        )
    if as_json:
        emit(
            {
                "game": str(found.game),
                "rate": found.rate,
                "interval": found.interval,
                "examples": found.examples,
                "runs": found.runs,
                "seed": found.seed,
                "levels": [level._asdict() for level in found.levels],
            }
        )
        return

    say(f"{found.game}, seed {found.seed}")
    say(f"Lost: {found}.")
    if found.runs < 2 or not found.rate:
        say("Allow more time with --seconds.")
    if found.levels:
        say()
        say("level  share of deals      solved     lost  unknown")
    for number, (share, solved, lost, unknown) in enumerate(found.levels, start=1):
        say(f"{number:5}  {share:14.1e}  {solved:10,}  {lost:7,}  {unknown:7,}")
    if found.examples:
        say()
        say("Lost deals:")
    for cards in found.examples:
        say(cards)
