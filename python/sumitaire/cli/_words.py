"""Moves and chances, as a person reads them."""

import itertools
from collections.abc import Sequence

import sumitaire as sm
from sumitaire import _api
from sumitaire.cli._output import say


def count(number: int, noun: str) -> str:
    """Write `1 move` or `1,200 nodes`."""
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def percent(chance: float) -> str:
    """Write a chance without rounding a doubt into a certainty."""
    if 0.999 < chance < 1:
        return ">99.9%"
    if 0 < chance < 0.001:
        return "<0.1%"
    return f"{chance:.1%}"


def chance(win_chance: float, error: float | None) -> str:
    """Write a chance with how well it is known."""
    if error is None:
        text = percent(win_chance)
        return f"about {text}" if text[0].isdigit() else text
    if error == 0:
        return percent(win_chance)
    return f"{percent(win_chance)} (standard error {percent(error)})"


def can_reshuffle(position: sm.Position) -> bool:
    """Tell whether a reshuffle of the fans is left, which no verdict allows for."""
    return bool(position.redeals_left) and not position.game.has_stock


def unwinnable(solved: _api.Answer) -> str:
    """Write the verdict, which never goes without what a reshuffle or PySolFC's moves give."""
    if solved["pysolfc"]:
        return f"unwinnable. {under_pysolfc(**solved['pysolfc'])}"
    if solved["reshuffle"]:
        worth = chance(**solved["reshuffle"])
        return f"unwinnable as the cards lie; with a reshuffle, the chance of a win is {worth}"
    if can_reshuffle(sm.Position(solved["position"])):
        return "unwinnable as the cards lie; what a reshuffle is worth was not found"
    return "unwinnable"


def under_pysolfc(game: object, verdict: str) -> str:
    """Write the verdict under PySolFC's moves, which allow more than the game's own."""
    return f"With PySolFC's moves between foundations ({game}): {verdict}"


def notation(moves: Sequence[sm.Move | str]) -> str:
    """Write moves as `--moves` reads them."""
    return " ".join(map(str, moves))


def say_steps(position: sm.Position, moves: Sequence[sm.Move | str]) -> None:
    """Print moves as numbered steps that can be followed with real cards."""
    width = len(str(len(moves)))
    pairs = itertools.pairwise(position._replay(moves))
    for number, (move, (before, after)) in enumerate(zip(moves, pairs, strict=True), start=1):
        say(f"{number:{width}}. {move!s:6}  {before.describe(move)}")
        if after.redeals_left < before.redeals_left and not position.game.has_stock:
            say(f"{'':{width + 10}}The new fans are {after.cards}")
