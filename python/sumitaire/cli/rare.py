"""`sumitaire rare`: a loss rate that is too small to count."""

from contextlib import nullcontext

import click

import sumitaire as sm
from sumitaire.cli._arguments import game_argument, json_option, read_game, threads_option
from sumitaire.cli._exit import command
from sumitaire.cli._output import emit, say


@command
@game_argument
@click.option("--seconds", type=float, default=60, metavar="S", help="How long to work for.")
@click.option(
    "--seed", type=int, metavar="N", help="Decides the deals drawn.  [default: a new one]"
)
@threads_option
@click.option("--scheduler", metavar="ADDRESS", help="Run on this Dask scheduler's workers.")
@click.option("--quiet", "-q", is_flag=True, help="Show no progress.")
@json_option
def rare(
    *,
    game: str,
    seconds: float,
    seed: int | None,
    threads: int | None,
    scheduler: str | None,
    quiet: bool,
    as_json: bool,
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
