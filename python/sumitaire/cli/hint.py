"""`sumitaire hint`: the best move for someone who cannot see the stock's order."""

import click

import sumitaire as sm
from sumitaire.cli import _deals, _words
from sumitaire.cli._arguments import game_argument, json_option
from sumitaire.cli._deals import cards_option, deal_option, file_option, moves_option, player_option
from sumitaire.cli._exit import command
from sumitaire.cli._output import emit, say


@command
@game_argument
@deal_option
@cards_option
@file_option
@moves_option
@player_option
@click.option("--plan", is_flag=True, help="Also show what each waste card can still serve.")
@click.option("--timeout", type=float, metavar="SECONDS", help="Give the best move found by then.")
@json_option
def hint(
    *,
    game: str,
    deal: str | None,
    cards: str | None,
    file: str | None,
    moves: str | None,
    player: str,
    plan: bool,
    timeout: float | None,
    as_json: bool,
) -> None:
    """Advise a move, without looking at the order of the stock."""
    entry, position = _deals.only_deal(_deals.read_entries(game, deal, cards, file, moves))
    advice = _deals.ask("hint", entry, timeout, player=player)
    if as_json:
        emit(advice)
        return

    say(position.view().table())
    say()
    if advice["move"]:
        say(f"Hint: {advice['move']}  {advice['description']}")
    say(f"{'Why' if advice['move'] else 'No move'}: {advice['reason']}")
    say(f"Chance of a win: {_words.chance(advice['win_chance'], advice['error'])}")
    if theirs := advice["pysolfc"]:
        say(f"{_words.under_pysolfc(**theirs)}.")
    if advice["limit"]:
        say("The time ran out, so the move and the chances are rough; allow more with --timeout.")
    if advice["alternatives"]:
        say()
        say("Other moves:")
    for other in advice["alternatives"]:
        say(f"{_words.percent(other['win_chance']):>8}  {other['move']:6}  {other['description']}")
        say(f"{'':18}{other['reason']}")
    if plan:
        _say_plan(position, advice["plan"])


def _say_plan(position: sm.Position, plan: list[list[list[int]]]) -> None:
    say()
    say("Each pile from the bottom, with the foundations that each card can still serve:")
    for number, (pile, purposes) in enumerate(zip(position.piles, plan, strict=True), start=1):
        cards = (
            f"{position.game.rank_name(rank)} ({','.join(map(str, foundations)) or 'none'})"
            for rank, foundations in zip(pile, purposes, strict=True)
        )
        say(f"{number:4}. {'  '.join(cards) or '-'}")
