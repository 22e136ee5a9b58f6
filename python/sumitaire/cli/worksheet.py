"""`sumitaire worksheet`: sheets to print for a class."""

from __future__ import annotations

import os
from pathlib import Path

import click

from sumitaire import _api
from sumitaire._whole import written_whole
from sumitaire.cli._arguments import PATH, game_argument, json_option, read_game, spare_inputs
from sumitaire.cli._exit import command
from sumitaire.cli._output import emit, say


@command
@game_argument
@click.option(
    "--count", type=int, required=True, metavar="N", help="How many sheets: one for each child."
)
@click.option("--out", type=PATH, required=True, metavar="FILE", help="The HTML file to write.")
@click.option("--deal", metavar="N", help="The first deal number to try.  [default: one at random]")
@click.option("--same", is_flag=True, help="Give every child that very deal.")
@click.option("--grade", metavar="GRADE", help="Only easy, medium, hard or expert deals.")
@click.option(
    "--max-score",
    type=float,
    metavar="X",
    help="Only deals that a fallible player loses at most this share of the time. "
    "0.1 suits beginners.",
)
@json_option
def worksheet(
    *,
    game: str,
    count: int,
    out: Path,
    deal: str | None,
    same: bool,
    grade: str | None,
    max_score: float | None,
    as_json: bool,
) -> None:
    """Make sheets for a class: a winnable deal for each child, and an answer key."""
    if out.suffix.lower() == ".pdf":
        raise ValueError(f"{out}: the sheets are HTML; name a .html file, and print that to PDF")
    spare_inputs(out, game)
    # Two bytes make numbers that are short enough for a child to type.
    first = str(int.from_bytes(os.urandom(2))) if deal is None and not same else deal
    level = {"same": same, "grade": grade, "max_score": max_score}
    try:
        sheets = _api.call(
            "worksheet", None, game=read_game(game), count=count, deal=first, **level
        )
    except LookupError as error:
        raise ValueError(str(error)) from None
    with written_whole(out) as file:
        file.write(sheets["html"].encode())
    if as_json:
        emit({"deals": sheets["deals"], "out": str(out)})
    else:
        what = "1 sheet and its" if count == 1 else f"{count} sheets and their"
        say(f"Wrote {what} answers to {out}. Open it in a browser to print it.")
