"""`sumitaire worksheet`: sheets to print for a class."""

from __future__ import annotations

import os
from pathlib import Path
from typing import Annotated

import typer

from sumitaire import _api
from sumitaire._whole import written_whole
from sumitaire.cli._arguments import GameArgument, JsonOption, read_game, spare_inputs
from sumitaire.cli._output import emit, say


def worksheet(
    game: GameArgument,
    *,
    count: Annotated[int, typer.Option(metavar="N", help="How many sheets: one for each child.")],
    out: Annotated[Path, typer.Option(metavar="FILE", help="The HTML file to write.")],
    deal: Annotated[
        str | None,
        typer.Option(metavar="N", help="The first deal number to try.  [default: one at random]"),
    ] = None,
    same: Annotated[bool, typer.Option("--same", help="Give every child that very deal.")] = False,
    grade: Annotated[
        str | None,
        typer.Option("--grade", metavar="GRADE", help="Only easy, medium, hard or expert deals."),
    ] = None,
    max_score: Annotated[
        float | None,
        typer.Option(
            metavar="X",
            help="Only deals that a fallible player loses at most this share of the time. "
            "0.1 suits beginners.",
        ),
    ] = None,
    as_json: JsonOption = False,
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
