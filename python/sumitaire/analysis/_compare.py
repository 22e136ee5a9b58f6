"""Check the arguments of a comparison, and analyse each of its sides on the same deals."""

import os
import re
from collections.abc import Iterable, Iterator
from concurrent.futures import Executor
from itertools import islice, product
from pathlib import Path
from typing import Any

import sumitaire as sm
from sumitaire._research import Choose
from sumitaire.analysis._deals import Listed, Source
from sumitaire.analysis._report.comparison import Comparison, pair_up
from sumitaire.analysis._run import Given, analyze, checked_player, source_of

_MOST_SIDES = 20
_STEP = 4096
_PYSOL_CHECKED = 16


def compare(
    game: sm.Game | str | Iterable[sm.Game | str],
    deals: Given,
    players: Iterable[str | Choose] = (),
    *,
    out: str | os.PathLike[str] | None = None,
    threads: int | None = None,
    executor: Executor | None = None,
    timeout: float | None = None,
    max_nodes: int | None = None,
    moves: bool = False,
    progress: bool = False,
) -> Comparison:
    """Compare the first of several players, or of several games, with the others, deal by deal.

    Give one game and two or more players, or two or more games that share a deck. Games are
    compared by how often one player wins them, or without a player by winnability.

    The other arguments and the errors are those of ``analyze``. ``out`` gets a folder for each
    side, in their order: ``player-1``, ``player-2`` and so on, or ``game-1`` and ``game-2``.
    """
    games = [sm.Game(each) for each in _several(game)]
    players = _several(players)
    _check_sides(games, len(players))
    if out == "":
        raise ValueError("the folder's name is empty")
    if out is not None and any(Path(out).glob("part-*.parquet")):
        raise ValueError(f"{out} holds an analysis, and a comparison needs a folder of its own")
    for each, player in product(games, players):
        checked_player(each, player)
    source: Any = source_of(games[0], deals)
    for other in games[1:]:
        _check_deals(games[0], other, source)
    side = "game" if len(games) > 1 else "player"
    return pair_up(
        analyze(
            each,
            source,
            player=player,
            out=None if out is None else Path(out, f"{side}-{number}"),
            threads=threads,
            executor=executor,
            timeout=timeout,
            max_nodes=max_nodes,
            moves=moves,
            progress=progress,
        )
        for number, (each, player) in enumerate(product(games, [*players] or [None]), start=1)
    )


def _several(given: Any) -> list[Any]:
    if isinstance(given, str) or not isinstance(given, Iterable):
        return [given]
    return list(islice(given, _MOST_SIDES + 1))


def _check_sides(games: list[sm.Game], players: int) -> None:
    """Raises ``ValueError`` unless these games and so many players make a comparison."""
    if len(games) > 1 and players > 1:
        raise ValueError("compare either several players or several games, and not both at once")
    if not games or not 2 <= max(len(games), players) <= _MOST_SIDES:
        raise ValueError(
            f"a comparison takes at least two players or two games, and at most {_MOST_SIDES}"
        )
    first, *others = games
    for other in others:
        if sorted(_order(other.deal(0))) != sorted(_order(first.deal(0))):
            raise ValueError(
                f"{first} and {other} do not shuffle the same cards, so their deals cannot be "
                "paired; analyze each by itself"
            )


def _check_deals(first: sm.Game, other: sm.Game, source: Source) -> None:
    """A number, or a deck of an array, is one order of the cards in every game. Text may not be."""
    for name in _texts(source):
        try:
            orders = {_order(_read(game, name)) for game in (first, other)}
        except ValueError as error:
            raise ValueError(f"{name} is a deal of {first}, but not of {other}: {error}") from None
        if len(orders) > 1:
            raise ValueError(f"{name} is not the same cards in {first} as in {other}")


def _order(deal: sm.Position) -> str:
    """A deal's cards, however they are laid out."""
    return re.sub(r"\W", "", deal.cards).replace("A", "1")


def _read(game: sm.Game, name: str) -> sm.Position:
    return game.deal(name) if "pysol:" in name else game.parse(name)


def _texts(source: Source) -> Iterator[str]:
    if source.origin.numbered or source.decks is not None:
        return
    # All of PySolFC's games are laid out in one way, so a few speak for a range of them.
    keys = source.keys[:_PYSOL_CHECKED] if source.origin.kind == "pysol" else source.keys
    for start in range(0, len(keys), _STEP):
        if isinstance(deals := source.take(keys[start : start + _STEP]), Listed):
            yield from (name for name in deals.names if isinstance(name, str))
