"""`sumitaire autoplay`: have a player play deals out."""

from __future__ import annotations

import click

import sumitaire as sm
from sumitaire import _api
from sumitaire.cli import _deals, _players, _words
from sumitaire.cli._arguments import game_argument, json_option
from sumitaire.cli._deals import cards_option, deal_option, file_option, moves_option
from sumitaire.cli._exit import command
from sumitaire.cli._output import say


@command
@game_argument
@deal_option
@cards_option
@file_option
@moves_option
@click.option(
    "--player",
    default="best",
    metavar="NAME",
    help="best, fast, kings, greedy, random, or module:function.",
)
@click.option("--timeout", type=float, metavar="SECONDS", help="Break off a game after this long.")
@json_option
def autoplay(
    *,
    game: str,
    deal: str | None,
    cards: str | None,
    file: str | None,
    moves: str | None,
    player: str,
    timeout: float | None,
    as_json: bool,
) -> None:
    """Play a deal out, without looking at the order of the stock."""
    entries = _deals.read_entries(game, deal, cards, file, moves)
    chosen = _players.read_player(player)
    playouts = _deals.one_by_one(
        entries, lambda _, position: _players.playout(position, chosen, timeout)
    )
    report = _deals.Report(
        _in_full, _in_a_line, lambda _, playout: playout, {"won": None, "moves": []}
    )
    report.write(playouts, as_json=as_json)


def _outcome(playout: _api.Answer) -> str:
    moves = _words.count(len(playout["moves"]), "move")
    if playout["limit"]:
        return f"ran out of time after {moves}"
    return f"{'won in' if playout['won'] else 'lost after'} {moves}"


def _in_full(position: sm.Position, playout: _api.Answer) -> None:
    _words.say_steps(position, playout["moves"])
    say()
    say(f"The player {_outcome(playout)}.")


def _in_a_line(_: sm.Position, playout: _api.Answer) -> str:
    return f"{_outcome(playout)}: {_words.notation(playout['moves'])}"
