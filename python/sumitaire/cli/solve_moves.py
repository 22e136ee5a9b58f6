"""`sumitaire solve-moves`: which of a position's moves keep the win."""

from __future__ import annotations

import sumitaire as sm
from sumitaire import _api
from sumitaire.cli import _deals, _words
from sumitaire.cli._arguments import game_argument, json_option, max_nodes_option, timeout_option
from sumitaire.cli._deals import cards_option, deal_option, file_option, moves_option
from sumitaire.cli._exit import command
from sumitaire.cli._output import say


@command
@game_argument
@deal_option
@cards_option
@file_option
@moves_option
@timeout_option
@max_nodes_option
@json_option
def solve_moves(
    *,
    game: str,
    deal: str | None,
    cards: str | None,
    file: str | None,
    moves: str | None,
    timeout: float | None,
    max_nodes: int | None,
    as_json: bool,
) -> None:
    """Say for each legal move whether the deal can still be won after it."""
    entries = _deals.read_entries(game, deal, cards, file, moves)
    answers = _deals.one_by_one(
        entries, lambda entry, _: _deals.ask("solve_moves", entry, timeout, max_nodes)
    )
    report = _deals.Report(_in_full, _in_a_line, lambda _, answer: answer, {"solutions": []})
    report.write(answers, as_json=as_json)


def _verdict(solution: _api.Answer) -> str:
    if solution["verdict"] == "unknown":
        return f"unknown ({solution['limit']})"
    return str(solution["verdict"])


def _may_be_rescued(answer: _api.Answer) -> bool:
    return bool(answer["reshuffle"] or answer["pysolfc"])


def _in_a_line(_: sm.Position, answer: _api.Answer) -> str:
    verdicts = (f"{solution['move']} {_verdict(solution)}" for solution in answer["solutions"])
    line = ", ".join(verdicts) or "no move is legal"
    return f"{line}; {_words.unwinnable(answer)}" if _may_be_rescued(answer) else line


def _in_full(position: sm.Position, answer: _api.Answer) -> None:
    solutions = answer["solutions"]
    winning = sum(solution["verdict"] == "winnable" for solution in solutions)
    say(f"Winnable after {winning} of {_words.count(len(solutions), 'legal move')}.")
    width = max(map(len, map(_verdict, solutions)), default=0)
    for solution in solutions:
        move = solution["move"]
        say(f"  {move:6}  {_verdict(solution):{width}}  {position.describe(move)}")
    if _may_be_rescued(answer):
        say(f"Verdict: {_words.unwinnable(answer)}.")
    elif _words.can_reshuffle(position) and winning < len(solutions):
        say("Unwinnable means without a further reshuffle.")
