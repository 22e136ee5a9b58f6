"""`sumitaire deal`: lay out numbered deals."""

from __future__ import annotations

import itertools
import os
import sys
from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import Annotated

import typer

import sumitaire as sm
from sumitaire.cli import _api, _deals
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
    max_score: Annotated[
        float | None,
        typer.Option(
            metavar="X", help="The same, to one that scores X or less; 0.1 is hard to lose."
        ),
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
    # Three bytes make a number that is short enough to write down.
    first = _deals.numbered(rules, str(int.from_bytes(os.urandom(3))) if number is None else number)
    searching = winnable or grade is not None or max_score is not None
    entries: Iterable[sm.Entry] = [first]
    if first.number is not None:
        start = first.number
        found = _found(rules, start, grade, max_score, timeout)
        numbers = found if searching else itertools.count(start)
        wanted = zip(range(count or 1), numbers, strict=False)
        entries = (replace(first, number=n, position=rules.deal(n)) for _, n in wanted)
    elif searching or (count or 1) > 1:
        raise ValueError(
            "--winnable, --grade, --max-score and --count start from a deal number, not PySolFC's"
        )

    for entry in entries:
        assert entry.position is not None
        cards = entry.position.cards
        if as_json:
            dealt = _api.call("deal", game=rules, cards=entry.position)
            fields = {"cards": dealt["cards"], "position": dealt["position"]["notation"]}
            emit({**_deals.origin(entry), "game": dealt["rules"]["game"], **fields})
        elif count is not None:
            say(f"{_deals.name(entry)}: {cards}")
        else:
            _deals.show_table(entry, entry.position)
            say()
            say(f"Cards: {cards}")


def _found(
    game: sm.Game, start: int, grade: str | None, max_score: float | None, timeout: float | None
) -> Iterator[int]:
    while True:
        try:
            number = sm.find_deal(game, grade, max_score=max_score, start=start, timeout=timeout)
        except LookupError as error:
            raise ValueError(str(error)) from None
        yield number
        sys.stdout.flush()  # the next search may be long
        start = number + 1
