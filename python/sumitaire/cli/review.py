"""`sumitaire review`: go over a played game, move by move."""

from __future__ import annotations

from typing import Annotated

import typer

import sumitaire as sm
from sumitaire._files.decoding import read_text
from sumitaire.cli import _api, _deals, _words
from sumitaire.cli._arguments import GameArgument, JsonOption
from sumitaire.cli._deals import CardsOption, DealOption, FileOption, MovesOption
from sumitaire.cli._output import emit, say


def review(
    game: GameArgument,
    *,
    deal: DealOption = None,
    cards: CardsOption = None,
    file: FileOption = None,
    moves: MovesOption = None,
    moves_file: Annotated[
        str | None, typer.Option(metavar="PATH", help="A file of the moves; - is standard input.")
    ] = None,
    timeout: Annotated[
        float | None, typer.Option(metavar="SECONDS", help="Stop judging moves after this long.")
    ] = None,
    as_json: JsonOption = False,
) -> None:
    """Go over a played game: its errors, and where it was lost.

    With real cards, name each card as it is turned: --cards "Face up: Q" --moves "s-p1:5 s-p2:4".
    """
    if (moves is None) == (moves_file is None):
        raise ValueError("give exactly one of --moves TEXT and --moves-file PATH")
    if file == moves_file == "-":
        raise ValueError("--file and --moves-file cannot both be standard input")
    start = _deals.only_position(_deals.read_entries(game, deal, cards, file))
    played = sm.parse_moves(
        moves or "" if moves_file is None else read_text(_deals.source(moves_file))
    )
    if as_json:
        emit(_api.call("review", timeout, position=start, moves=played))
        return

    positions = start._replay(played)
    result = sm.review(start, played, timeout=timeout)
    width = len(str(len(played)))
    move_width = 6 if start.order_known else 8  # room for the card that was turned
    say(f"{_words.percent(result.start_chance):>{width + 9}}  The chance of a win at the start")
    for step, before in zip(result.steps, positions, strict=False):
        chance = _words.percent(step.win_chance)
        move = f"{step.move!s:{move_width}}  {before.describe(step.move)}"
        say(f"{step.number:{width}}. {chance:>7}  {move}")
    if result.mistakes:
        say()
        say("Errors, by what you could see:")
    for step in result.mistakes:
        say(f"  Move {step.number}, {step.move}, cost {100 * step.cost:.1f} points. {step.reason}")
        if step.better is not None:
            say(f"    Better: {step.better}  {positions[step.number - 1].describe(step.better)}")
    say()
    say(_outcome(result, positions, timeout))
    if (hindsight := result.hindsight) and hindsight.saving_move:
        say()
        say("In hindsight, knowing the cards that came:")
        say(f"  {hindsight.reason}")
        before = positions[hindsight.number - 1]
        say(f"    Instead: {hindsight.saving_move}  {before.describe(hindsight.saving_move)}")
    if result.limit == "timeout":
        say("The time ran out, so the last moves were not judged; allow more with --timeout.")
    elif result.limit is not None:
        say("The solver could not decide every position, so the game may have been lost earlier.")


def _outcome(result: sm.Review, positions: list[sm.Position], timeout: float | None) -> str:
    def unwinnable(position: sm.Position) -> str:
        if not position.order_known:
            return "unwinnable"
        return _words.unwinnable(_api.call("solve", timeout, position=position))

    if result.won:
        return "The game was won."
    if result.lost_at is not None:
        when = f"After move {result.lost_at}" if result.lost_at else "From the start"
        return f"{when}, the game was {unwinnable(positions[result.lost_at])}."
    verdict = result.steps[-1].verdict if result.steps else sm.Verdict.UNKNOWN
    if verdict == sm.Verdict.UNWINNABLE:
        return f"The game is not over. It is {unwinnable(positions[-1])}."
    still = (
        " With every card known, it is still winnable." if verdict == sm.Verdict.WINNABLE else ""
    )
    return f"The game is not over.{still}"
