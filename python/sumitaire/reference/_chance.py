"""The chance of winning without knowing the stock's order, by plain expectimax."""

from __future__ import annotations

from dataclasses import replace
from fractions import Fraction
from functools import cache
from typing import TYPE_CHECKING

from sumitaire.reference._position import Position, replay

if TYPE_CHECKING:
    import sumitaire


def win_chance(start: Position | sumitaire.Position, move: object = None) -> Fraction:
    """Give the chance that perfect play wins, after `move` if one is given.

    The player sees the face-up card, and every order of the cards under it is as likely as any
    other. Moves are tried until one is sure to win, so this suits only small decks.

    Raises:
        ValueError: If the game is not one in which a stock is turned once, card by card.
    """
    first = replay(start, [])
    if not first.game.has_stock or first.game.rows or first.redeals_left:
        raise ValueError("this needs a game whose stock is turned once, card by card")

    @cache
    def best(position: Position) -> Fraction:
        most = Fraction(position.is_won)
        for move in position.moves():
            if most < 1:
                most = max(most, after(position, move))
        return most

    def after(position: Position, move: object) -> Fraction:
        played = position.play(move)
        if len(played.stock) == len(position.stock) or not played.stock:
            return best(played)
        # A card has left the stock, and any of the others may be turned next.
        cards = sorted(played.stock)
        stocks = [(card, *cards[:index], *cards[index + 1 :]) for index, card in enumerate(cards)]
        return sum((best(replace(played, stock=stock)) for stock in stocks), Fraction()) / len(
            cards
        )

    return best(first) if move is None else after(first, move)
