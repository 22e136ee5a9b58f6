"""`sumitaire deal`: lay out numbered deals."""

from __future__ import annotations

import os
import sys
from typing import Any

import click

import sumitaire as sm
from sumitaire import _core
from sumitaire.cli import _deals
from sumitaire.cli._arguments import game_argument, json_option, read_game
from sumitaire.cli._exit import command
from sumitaire.cli._output import emit, say


@command
@game_argument
@click.option(
    "--deal",
    "number",
    metavar="N",
    help="A deal number, or a PySolFC one such as pysol:617.  [default: one at random]",
)
@click.option("--winnable", is_flag=True, help="Go on from that number to a winnable deal.")
@click.option("--grade", metavar="GRADE", help="The same, to an easy, medium, hard or expert one.")
@click.option(
    "--min-score", type=float, metavar="X", help="The same, to one that scores X or more."
)
@click.option(
    "--max-score",
    type=float,
    metavar="X",
    help="The same, to one that scores X or less; 0.1 is hard to lose.",
)
@click.option("--date", metavar="YYYY-MM-DD", help="The winnable deal of this day, not of --deal.")
@click.option(
    "--count", type=click.IntRange(1), metavar="N", help="List this many deals, one a line."
)
@click.option(
    "--timeout", type=float, metavar="SECONDS", help="Look for each deal this long at most."
)
@json_option
def deal(
    *,
    game: str,
    number: str | None,
    winnable: bool,
    grade: str | None,
    min_score: float | None,
    max_score: float | None,
    date: str | None,
    count: int | None,
    timeout: float | None,
    as_json: bool,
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
