"""`sumitaire review`: go over a played game, move by move."""

from __future__ import annotations

import click

import sumitaire as sm
from sumitaire import _api
from sumitaire._read import read_text
from sumitaire.cli import _deals, _words
from sumitaire.cli._arguments import game_argument, json_option
from sumitaire.cli._deals import cards_option, deal_option, file_option, moves_option
from sumitaire.cli._exit import command
from sumitaire.cli._output import emit, say


@command
@game_argument
@deal_option
@cards_option
@file_option
@moves_option
@click.option("--moves-file", metavar="PATH", help="A file of the moves; - is standard input.")
@click.option(
    "--timeout", type=float, metavar="SECONDS", help="Stop judging moves after this long."
)
@json_option
def review(
    *,
    game: str,
    deal: str | None,
    cards: str | None,
    file: str | None,
    moves: str | None,
    moves_file: str | None,
    timeout: float | None,
    as_json: bool,
) -> None:
    """Go over a played game: its errors, and where it was lost.

    With real cards, name each card as it is turned: --cards "Face up: Q" --moves "s-p1:5 s-p2:4".
    A saved game of PySolFC brings its own moves: --file game.pso.
    """
    if moves is not None and moves_file is not None:
        raise ValueError("give only one of --moves TEXT and --moves-file PATH")
    if file == moves_file == "-":
        raise ValueError("--file and --moves-file cannot both be standard input")
    entry, position = _deals.only_deal(_deals.read_entries(game, deal, cards, file))
    if moves_file is not None:
        moves = read_text(_deals.source(moves_file))
    if moves is None and entry.start is None:
        raise ValueError("give --moves TEXT or --moves-file PATH, or a saved game as --file")
    start, played = entry.start or position, (*entry.moves, *sm.parse_moves(moves or ""))
    result = _deals.ask("review", entry, timeout, position=start, moves=played)
    if as_json:
        emit(result)
        return

    positions = start._replay(played)
    width = len(str(len(played)))
    move_width = 6 if start.order_known else 8  # room for the card that was turned
    say(f"{_words.percent(result['start_chance']):>{width + 9}}  The chance of a win at the start")
    for step, before in zip(result["steps"], positions, strict=False):
        chance = _words.percent(step["win_chance"])
        move = f"{step['move']:{move_width}}  {before.describe(step['move'])}"
        say(f"{step['number']:{width}}. {chance:>7}  {move}")
    if result["mistakes"]:
        say()
        say("Errors, by what you could see:")
    for step in result["mistakes"]:
        number, cost = step["number"], 100 * step["cost"]
        say(f"  Move {number}, {step['move']}, cost {cost:.1f} points. {step['reason']}")
        if better := step["better"]:
            say(f"    Better: {better}  {positions[number - 1].describe(better)}")
    say()
    say(_outcome(result))
    if result["pysolfc"]:
        say(f"{_words.under_pysolfc(**result['pysolfc'])}.")
    if (hindsight := result["hindsight"]) and (saving := hindsight["saving_move"]):
        say()
        say("In hindsight, knowing the cards that came:")
        say(f"  {hindsight['reason']}")
        say(f"    Instead: {saving}  {positions[hindsight['number'] - 1].describe(saving)}")
    if result["limit"] == "timeout":
        say("The time ran out, so the last moves were not judged; allow more with --timeout.")
    elif result["limit"] is not None:
        say("The solver could not decide every position, so the game may have been lost earlier.")


def _outcome(result: _api.Answer) -> str:
    if result["won"]:
        return "The game was won."
    if result["lost_at"] is not None:
        when = f"After move {result['lost_at']}" if result["lost_at"] else "From the start"
        return f"{when}, the game was unwinnable."
    last: _api.Answer = result["steps"][-1] if result["steps"] else {"verdict": "unknown"}
    if last["verdict"] == "winnable":
        return "The game is not over. With every card known, it is still winnable."
    if last["verdict"] == "unwinnable":
        # With no reshuffle left, the game would have been lost.
        chance = _words.chance(last["win_chance"], None)
        return (
            "The game is not over. It is unwinnable as the cards lie; "
            f"with a reshuffle, the chance of a win is {chance}."
        )
    return "The game is not over."
