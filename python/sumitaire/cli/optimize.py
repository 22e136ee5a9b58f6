"""`sumitaire optimize`: the shortest win, or the most cards up."""

from __future__ import annotations

import click

import sumitaire as sm
from sumitaire import _api
from sumitaire.cli import _deals, _words
from sumitaire.cli._arguments import game_argument, json_option, max_nodes_option
from sumitaire.cli._deals import cards_option, deal_option, file_option, moves_option
from sumitaire.cli._exit import command
from sumitaire.cli._output import say


@command
@game_argument
@click.option(
    "--objective",
    default="moves",
    metavar="moves|score",
    help="The fewest moves that win, or the most cards up.",
)
@deal_option
@cards_option
@file_option
@moves_option
@click.option(
    "--timeout", type=float, metavar="SECONDS", help="How long to search each deal.  [default: 1]"
)
@max_nodes_option
@json_option
def optimize(
    *,
    game: str,
    objective: str,
    deal: str | None,
    cards: str | None,
    file: str | None,
    moves: str | None,
    timeout: float | None,
    max_nodes: int | None,
    as_json: bool,
) -> None:
    """Find the shortest win, or the line that gets the most cards up."""

    def best(entry: sm.Entry, _: sm.Position) -> _api.Answer:
        return _deals.ask("optimize", entry, timeout, max_nodes, objective=objective)

    entries = _deals.read_entries(game, deal, cards, file, moves)
    blank: _api.Answer = {"verdict": None, "moves": [], "score": None, "optimal": False}
    report: _deals.Report[_api.Answer] = _deals.Report(
        _in_full, _in_a_line, lambda _, answer: answer, blank
    )
    report.write(_deals.one_by_one(entries, best), as_json=as_json)


def _summary(position: sm.Position, best: _api.Answer) -> str:
    moves = _words.count(len(best["moves"]), "move")
    unless = " without a reshuffle" if _words.can_reshuffle(position) else ""
    if best["objective"] == "score":
        cards = sum(map(len, position.sequences))
        proved = (
            f"the most there can be{unless}" if best["optimal"] else "the most found in the time"
        )
        return f"{best['score']} of {cards} cards up in {moves}, {proved}"
    if best["verdict"] == "winnable":
        proved = (
            f"the fewest there can be{unless}"
            if best["optimal"]
            else "the fewest found in the time"
        )
        return f"a win in {moves}, {proved}"
    if best["verdict"] == "unwinnable":
        return f"no line wins{unless}; for the most cards up, add --objective score"
    return "no win was found in the time; allow more with --timeout"


def _in_a_line(position: sm.Position, best: _api.Answer) -> str:
    line = ": ".join(filter(None, [_summary(position, best), _words.notation(best["moves"])]))
    return f"{line}; {_words.unwinnable(best)}" if best["verdict"] == "unwinnable" else line


def _in_full(position: sm.Position, best: _api.Answer) -> None:
    say(f"Best: {_summary(position, best)}.")
    if best["verdict"] == "unwinnable":
        say(f"Verdict: {_words.unwinnable(best)}.")
    if best["moves"]:
        say()
        _words.say_steps(position, best["moves"])
