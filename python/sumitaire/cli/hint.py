"""`sumitaire hint`: the best move for someone who cannot see the stock's order."""

from sumitaire.cli import _api, _deals, _words
from sumitaire.cli._arguments import GameArgument, JsonOption
from sumitaire.cli._deals import CardsOption, DealOption, FileOption, MovesOption, PlayerOption
from sumitaire.cli._output import emit, say


def hint(
    game: GameArgument,
    *,
    deal: DealOption = None,
    cards: CardsOption = None,
    file: FileOption = None,
    moves: MovesOption = None,
    player: PlayerOption = "best",
    as_json: JsonOption = False,
) -> None:
    """Advise a move, without looking at the order of the stock."""
    position = _deals.only_position(_deals.read_entries(game, deal, cards, file, moves))
    advice = _api.call("hint", position=position, player=player)
    if as_json:
        emit(advice)
        return

    say(position.view().table())
    say()
    if advice["move"]:
        say(f"Hint: {advice['move']}  {advice['description']}")
    say(f"{'Why' if advice['move'] else 'No move'}: {advice['reason']}")
    say(f"Chance of a win: {_words.chance(advice['win_chance'], advice['error'])}")
    if advice["alternatives"]:
        say()
        say("Other moves:")
    for other in advice["alternatives"]:
        say(f"{_words.percent(other['win_chance']):>8}  {other['move']:6}  {other['description']}")
