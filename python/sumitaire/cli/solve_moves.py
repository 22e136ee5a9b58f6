"""`sumitaire solve-moves`: which of a position's moves keep the win."""

from __future__ import annotations

import sumitaire as sm
from sumitaire.cli import _api, _deals, _words
from sumitaire.cli._arguments import GameArgument, JsonOption, MaxNodesOption, TimeoutOption
from sumitaire.cli._deals import CardsOption, DealOption, FileOption, MovesOption
from sumitaire.cli._output import say


def solve_moves(
    game: GameArgument,
    *,
    deal: DealOption = None,
    cards: CardsOption = None,
    file: FileOption = None,
    moves: MovesOption = None,
    timeout: TimeoutOption = None,
    max_nodes: MaxNodesOption = None,
    as_json: JsonOption = False,
) -> None:
    """Say for each legal move whether the deal can still be won after it."""
    entries = _deals.read_entries(game, deal, cards, file, moves)
    answers = _deals.one_by_one(
        entries,
        lambda position: _api.call("solve_moves", timeout, position=position, max_nodes=max_nodes),
    )
    report = _deals.Report(_in_full, _in_a_line, lambda _, answer: answer, {"solutions": []})
    report.write(answers, as_json=as_json)


def _verdict(solution: _api.Answer) -> str:
    if solution["verdict"] == "unknown":
        return f"unknown ({solution['limit']})"
    return str(solution["verdict"])


def _in_a_line(_: sm.Position, answer: _api.Answer) -> str:
    verdicts = (f"{solution['move']} {_verdict(solution)}" for solution in answer["solutions"])
    return ", ".join(verdicts) or "no move is legal"


def _in_full(position: sm.Position, answer: _api.Answer) -> None:
    solutions = answer["solutions"]
    winning = sum(solution["verdict"] == "winnable" for solution in solutions)
    say(f"Winnable after {winning} of {_words.count(len(solutions), 'legal move')}.")
    width = max(map(len, map(_verdict, solutions)), default=0)
    for solution in solutions:
        move = solution["move"]
        say(f"  {move:6}  {_verdict(solution):{width}}  {position.describe(move)}")
    if position.redeals_left and not position.game.has_stock and winning < len(solutions):
        say("Unwinnable means without a further reshuffle.")
