"""`sumitaire difficulty`: grade deals."""

from __future__ import annotations

import click

import sumitaire as sm
from sumitaire import _api
from sumitaire.cli import _deals, _words
from sumitaire.cli._arguments import game_argument, json_option
from sumitaire.cli._deals import cards_option, deal_option, file_option
from sumitaire.cli._exit import command
from sumitaire.cli._output import say


@command
@game_argument
@deal_option
@cards_option
@file_option
@click.option(
    "--timeout", type=float, metavar="SECONDS", help="Leave a deal without a grade after this long."
)
@json_option
def difficulty(
    *,
    game: str,
    deal: str | None,
    cards: str | None,
    file: str | None,
    timeout: float | None,
    as_json: bool,
) -> None:
    """Grade a deal as easy, medium, hard or expert."""
    entries = _deals.read_entries(game, deal, cards, file)
    grades = _deals.one_by_one(entries, lambda entry, _: _deals.ask("difficulty", entry, timeout))
    report = _deals.Report(
        _in_full, _in_a_line, lambda _, graded: graded, {"grade": None, "score": None}
    )
    report.write(grades, as_json=as_json)


def _in_a_line(_: sm.Position, graded: _api.Answer) -> str:
    if graded["limit"] == "timeout":
        return "no grade, since the time ran out"
    if graded["grade"] is None:
        theirs = f". {_words.under_pysolfc(**graded['pysolfc'])}" if graded["pysolfc"] else ""
        return f"no grade, since no win was found{theirs}"
    return f"{graded['grade']}, {graded['score']:.2f} on a scale from 0 to 1"


def _in_full(position: sm.Position, graded: _api.Answer) -> None:
    say(f"Difficulty: {_in_a_line(position, graded)}.")
