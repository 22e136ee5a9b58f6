"""What a game's deals look like, roughly.

These estimates only decide which lines and cells are handed to `Game.parse` together. A deal is
accepted only if `Game.parse` finds exactly the game's deck in it.
"""

from collections.abc import Sequence
from itertools import pairwise

from sumitaire import Game

_LONGEST_DEAL = 4_000  # characters: 64 cards in words, with room to spare


def whole_number(text: str) -> int | None:
    """Read digits alone, as many as a deal number can have."""
    text = text.strip()
    return int(text) if text.isdecimal() and len(text) <= 20 else None


def counts_up(texts: Sequence[str]) -> bool:
    """Tell whether texts are rising whole numbers, as a list of numbers is and cards are not."""
    numbers = [number for text in texts if (number := whole_number(text)) is not None]
    return len(numbers) == len(texts) > 1 and all(a < b for a, b in pairwise(numbers))


class Shape:
    """The size and the ranks of a game's deals."""

    def __init__(self, game: Game) -> None:
        start = game.deal(0)
        cards = [*start.stock, *(rank for pile in start.piles for rank in pile)]
        self.cards = len(cards)
        self.all_cards = sum(map(len, start.sequences))
        self.fans = 0 if game.has_stock else len(start.piles)
        self.fan = max(map(len, start.piles), default=0)
        self._ranks = {rank for sequence in start.sequences for rank in sequence}
        self.digits_only = max(self._ranks) < 10
        self._tally = game._tally

    def weight(self, text: str) -> int:
        """Estimate how many cards a text names."""
        return self._tally(text[:_LONGEST_DEAL])[0]

    def is_most_of_a_deal(self, text: str) -> bool:
        """Tell whether a text names too many cards to be a label or one row of a deal."""
        most = 0.6 * self.cards
        return len(text) > most and whole_number(text) is None and self.weight(text) > most

    def could_be_cards(self, text: str) -> bool:
        """Tell whether a text could be a card, a fan or some other part of a deal."""
        number = whole_number(text)
        if number is None:
            return self.weight(text) > 0
        digits = text.strip()
        packed = len(digits) == self.fan and all(int(digit) in self._ranks for digit in digits)
        return packed or number in self._ranks

    def is_label(self, cell: str) -> bool:
        """Tell whether a cell holds something other than cards."""
        return not self.could_be_cards(cell) or self._tally(cell[:_LONGEST_DEAL])[1] > 0
