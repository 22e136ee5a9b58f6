"""The chance of winning without knowing the cards to come, by plain expectimax."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction
from functools import cache
from typing import TYPE_CHECKING

from sumitaire.reference._game import Cards
from sumitaire.reference._position import Position, replay

if TYPE_CHECKING:
    import sumitaire


def win_chance(start: Position | sumitaire.Position, move: object = None) -> Fraction:
    """Give the chance that perfect play wins, after `move` if one is given.

    The player sees the face-up card and remembers piles that were turned over. Every order of the
    other cards, and of every reshuffle, is as likely as any other. Moves are tried until one is
    sure to win, so this suits only small decks and endgames.
    """

    @cache
    def best(position: Position) -> Fraction:
        most = Fraction(position.is_won)
        for table in _by_transfers(position):
            for move in table.moves():
                if most < 1 and not _is_transfer(move):
                    most = max(most, after(table, move))
        return most

    def after(position: Position, move: str) -> Fraction:
        outcomes = _outcomes(position, move)
        return sum((share * best(table) for share, table in outcomes), Fraction())

    first = replay(start, [])
    return best(first) if move is None else after(first, str(move))


def _is_transfer(move: str) -> bool:
    return move.startswith("f")


def _by_transfers(position: Position) -> list[Position]:
    """List the tables that transfers alone lead to, this one included."""
    tables = [position]
    for table in tables:
        reached = {table.play(move) for move in table.moves() if _is_transfer(move)}
        tables += reached.difference(tables)
    return tables


def _outcomes(position: Position, move: str) -> Iterator[tuple[Fraction, Position]]:
    """Yield each table that the player may see after a move, with its chance."""
    played, game = position.play(move), position.game
    is_hidden = position.redeals_left == game.turnovers
    if move == "redeal" and not game.has_stock:
        cards = tuple(card for fan in position.piles for card in fan)
        for share, order, _ in _draws(cards, len(cards)):
            yield share, replace(position, seed=None).reshuffle(order)
    elif move == "deal" and is_hidden:
        for share, row, rest in _draws(position.stock, len(position.piles)):
            yield share, replace(position, stock=row + rest).play(move)
    elif move.startswith("s") and is_hidden:
        for share, turned, rest in _draws(played.stock, 1):
            yield share, replace(played, stock=turned + rest)
    else:
        yield Fraction(1), played


def _draws(cards: Cards, count: int) -> Iterator[tuple[Fraction, Cards, Cards]]:
    """Yield each way to draw up to `count` cards: its chance, the cards, and the rest in order."""
    if not (cards and count):
        yield Fraction(1), (), tuple(sorted(cards))
        return
    for card, copies in Counter(cards).items():
        others = cards[: cards.index(card)] + cards[cards.index(card) + 1 :]
        for share, drawn, rest in _draws(others, count - 1):
            yield share * Fraction(copies, len(cards)), (card, *drawn), rest
