"""`sumitaire deal`: lay out numbered deals."""

from __future__ import annotations

import os
import sys
from typing import Annotated, Any

import typer

import sumitaire as sm
from sumitaire import _core
from sumitaire.cli import _deals
from sumitaire.cli._arguments import GameArgument, JsonOption, read_game
from sumitaire.cli._output import emit, say


def deal(
    game: GameArgument,
    *,
    number: Annotated[
        str | None,
        typer.Option(
            "--deal",
            metavar="N",
            help="A deal number, or a PySolFC one such as pysol:617.  [default: one at random]",
        ),
    ] = None,
    winnable: Annotated[
        bool, typer.Option("--winnable", help="Go on from that number to a winnable deal.")
    ] = False,
    grade: Annotated[
        str | None,
        typer.Option(
            "--grade", metavar="GRADE", help="The same, to an easy, medium, hard or expert one."
        ),
    ] = None,
    min_score: Annotated[
        float | None, typer.Option(metavar="X", help="The same, to one that scores X or more.")
    ] = None,
    max_score: Annotated[
        float | None,
        typer.Option(
            metavar="X", help="The same, to one that scores X or less; 0.1 is hard to lose."
        ),
    ] = None,
    date: Annotated[
        str | None,
        typer.Option(metavar="YYYY-MM-DD", help="The winnable deal of this day, not of --deal."),
    ] = None,
    count: Annotated[
        int | None, typer.Option(metavar="N", min=1, help="List this many deals, one a line.")
    ] = None,
    timeout: Annotated[
        float | None, typer.Option(metavar="SECONDS", help="Look for each deal this long at most.")
    ] = None,
    as_json: JsonOption = False,
) -> None:
    """Lay out a deal, by number or by how hard it is."""
    rules = read_game(game)
    if number is not None and date is not None:
        raise ValueError("give either --deal or --date")
    if number is None and date is None:
        number = str(int.from_bytes(os.urandom(3)))  # short enough to write down
    wanted: dict[str, Any] = {"grade": grade, "min_score": min_score, "max_score": max_score}
    searching = winnable or any(value is not None for value in (date, *wanted.values()))
    for _ in range(count or 1):
        if number is not None:
            entry = _deals.numbered(rules, number)
        if searching:
            sys.stdout.flush()  # the search may be long
            try:
                found = sm.find_deal(rules, **wanted, start=number, date=date, timeout=timeout)
            except LookupError as error:
                raise ValueError(str(error)) from None
            entry = _deals.numbered(rules, number := str(found))
        _show(entry, listed=count is not None, as_json=as_json)
        number, date = _next(number or ""), None


def _next(number: str) -> str:
    """The deal number after this one, ours or PySolFC's."""
    plain = str(_core.deal_number(number))
    prefix = plain.rstrip("0123456789")
    return f"{prefix}{int(plain.removeprefix(prefix)) + 1}"


def _show(entry: sm.Entry, *, listed: bool, as_json: bool) -> None:
    position = entry.position
    assert position is not None
    if as_json:
        dealt = {"game": str(position.game), "cards": position.cards, "position": str(position)}
        emit(_deals.origin(entry) | dealt)
    elif listed:
        say(f"{_deals.name(entry)}: {position.cards}")
    else:
        _deals.show_table(entry, position)
        say()
        say(f"Cards: {position.cards}")
