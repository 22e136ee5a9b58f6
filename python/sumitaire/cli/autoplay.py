"""`sumitaire autoplay`: have a player play deals out."""

from __future__ import annotations

from typing import Annotated

import typer

import sumitaire as sm
from sumitaire import _api
from sumitaire.cli import _deals, _players, _words
from sumitaire.cli._arguments import GameArgument, JsonOption
from sumitaire.cli._deals import CardsOption, DealOption, FileOption, MovesOption
from sumitaire.cli._output import say


def autoplay(
    game: GameArgument,
    *,
    deal: DealOption = None,
    cards: CardsOption = None,
    file: FileOption = None,
    moves: MovesOption = None,
    player: Annotated[
        str,
        typer.Option(metavar="NAME", help="best, fast, kings, greedy, random, or module:function."),
    ] = "best",
    timeout: Annotated[
        float | None, typer.Option(metavar="SECONDS", help="Break off a game after this long.")
    ] = None,
    as_json: JsonOption = False,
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
