"""`sumitaire bench`: measure the solver."""

import re
import sys
from typing import TYPE_CHECKING

import click

import sumitaire as sm
from sumitaire.cli._arguments import json_option, read_game
from sumitaire.cli._exit import command
from sumitaire.cli._output import emit, say

if TYPE_CHECKING:
    from sumitaire._bench import Measurement

_NUMBER = r"\d{1,40}|\d{1,3}(?:[_,]\d{3}){1,12}"
_HEADINGS = (
    "deals",
    "deals/s",
    "median",
    "99%",
    "worst",
    "decided",
    "peak",
    "signature",
    "vectors",
)


@command
@click.argument(
    "games", nargs=-1, metavar="[GAME]...", help="The games.  [default: the standard set]"
)
@click.option(
    "--deals", metavar="FIRST..LAST", help="Deal numbers.  [default: fixed for each game]"
)
@click.option("--threads", type=int, default=1, metavar="N", help="Threads to use.")
@json_option
@click.option(
    "--vectors",
    metavar="NAME",
    help="avx512, avx2, sse4, neon or plain.  [default: the fastest there is]",
)
def bench(
    *, games: tuple[str, ...], deals: str | None, threads: int, as_json: bool, vectors: str | None
) -> None:
    """Measure the solver on fixed ranges of deals."""
    from sumitaire import _bench

    chosen = [read_game(game) for game in games or _bench.LAST_DEALS]
    numbers = None if deals is None else _read_numbers(chosen[0], deals)
    width = max(len(str(game)) for game in chosen)
    for index, game in enumerate(chosen):
        with _bench.using(vectors):
            row = _bench.measure(game, numbers or _bench.usual_deals(game), threads)
        if as_json:
            emit(row)
        else:
            if index == 0:
                say(_line("game", width, _HEADINGS))
            say(_line(row["game"], width, _cells(row)))
        sys.stdout.flush()


def _read_numbers(game: sm.Game, text: str) -> range:
    # The analysis package's reader of ranges would load Arrow, which triples the peak memory.
    ends = re.fullmatch(rf"\s*({_NUMBER})\s*\.\.\s*({_NUMBER})\s*", text, re.ASCII)
    if not ends:
        raise ValueError(f"bench needs a first and a last deal number, as in 1..1000, not {text!r}")
    first, last = (int(re.sub("[_,]", "", end)) for end in ends.groups())
    if last < first:
        raise ValueError(f"the deals {text!r} run backwards: {last} is less than {first}")
    game.deal(last)  # refuses a number that is out of range
    return range(first, last + 1)


def _line(name: str, width: int, cells: tuple[str, ...]) -> str:
    return name.ljust(width) + "".join(f" {cell:>9}" for cell in cells)


def _cells(row: "Measurement") -> tuple[str, ...]:
    # Rounded down, so that 100% means every deal.
    decided = int(row["decided"] * 1e6) / 1e4
    return (
        f"{row['last'] - row['first'] + 1:,}",
        f"{row['deals_per_second']:,.0f}",
        _time(row["median_us"]),
        _time(row["p99_us"]),
        _time(row["worst_us"]),
        f"{decided:g}%",
        "-" if row["peak_mb"] is None else f"{row['peak_mb']:.0f} MB",
        str(row["signature"]),
        row["vectors"],
    )


def _time(micros: float) -> str:
    if micros < 999.5:
        return f"{micros:.3g} us"
    return f"{micros / 1e3:.3g} ms" if micros < 999_500 else f"{micros / 1e6:.3g} s"
