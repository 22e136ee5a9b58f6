"""An environment's observation as an image, with NumPy alone."""

from functools import cache

import numpy as np
from numpy.typing import NDArray

_Pixels = NDArray[np.uint8]

_FELT = (28, 107, 77)
_INK = (30, 36, 48)
_CARD = (255, 253, 247)
_TO_COME = (122, 168, 146)
_HEIGHT, _WIDTH = 24, 20
_NAMES = [*"0123456789", "10", *"JQK"]
# Five rows of three dots, with an octal digit for each row.
_LETTERS = {
    "0": "75557",
    "1": "26227",
    "2": "71747",
    "3": "71717",
    "4": "55711",
    "5": "74717",
    "6": "74757",
    "7": "71111",
    "8": "75757",
    "9": "75717",
    "J": "11152",
    "Q": "25563",
    "K": "55655",
}


@cache
def _tile(rank: int, paper: tuple[int, int, int]) -> _Pixels:
    tile = np.full((_HEIGHT, _WIDTH, 3), _FELT, np.uint8)
    if rank < 0:
        return tile
    tile[1:-1, 1:-1] = paper
    name = _NAMES[rank]
    for place, letter in enumerate(name):
        dots = np.array([[int(row) >> bit & 1 for bit in (2, 1, 0)] for row in _LETTERS[letter]])
        left = _WIDTH // 2 + 1 - 4 * len(name) + 8 * place
        tile[7:17, left : left + 6][dots.repeat(2, 0).repeat(2, 1) == 1] = _INK
    return tile


def picture(parts: dict[str, NDArray[np.int8]]) -> _Pixels:
    """A row for the stock, each foundation and each pile, with its top card on the left.

    The cards that a foundation still needs follow its top card, dimmed.
    """
    rows = [
        [
            _tile(rank, _TO_COME if name == "foundations" and place > 0 else _CARD)
            for place, rank in enumerate(cards)
        ]
        for name, part in parts.items()
        if name not in ("redeals", "unseen") and part.size
        for cards in np.atleast_2d(part).tolist()
    ]
    image = np.full((len(rows) * _HEIGHT, max(map(len, rows)) * _WIDTH, 3), _FELT, np.uint8)
    for index, tiles in enumerate(rows):
        image[index * _HEIGHT : (index + 1) * _HEIGHT, : len(tiles) * _WIDTH] = np.hstack(tiles)
    return image
