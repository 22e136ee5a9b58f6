"""`sumitaire hint`: the best move for someone who cannot see the stock's order."""

import sumitaire as sm
from sumitaire import _json
from sumitaire.cli import _deals, _words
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
    advice = sm.hint(position, player=player)
    if as_json:
        emit(_json.hint(position, advice))
        return

    say(position.view().table())
    say()
    if advice.move is not None:
        say(f"Hint: {advice.move}  {position.describe(advice.move)}")
    say(f"{'No move' if advice.move is None else 'Why'}: {advice.reason}")
    say(f"Chance of a win: {_words.chance(advice.win_chance, advice.error)}")
    if advice.alternatives:
        say()
        say("Other moves:")
    for other in advice.alternatives:
        chance = _words.percent(other.win_chance)
        say(f"{chance:>8}  {other.move!s:6}  {position.describe(other.move)}")
