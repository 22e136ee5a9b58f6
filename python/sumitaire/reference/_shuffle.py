"""The shuffles behind deal numbers: ours, and PySolFC's."""

import random
from collections.abc import Callable, Iterator, Sequence
from typing import TypeVar

_Card = TypeVar("_Card")
_WORD = 2**64
_GAMMA = 0x9E3779B97F4A7C15


def _mix(value: int) -> int:
    value = (value ^ value >> 30) * 0xBF58476D1CE4E5B9 % _WORD
    value = (value ^ value >> 27) * 0x94D049BB133111EB % _WORD
    return value ^ value >> 31


def words(seed: int) -> Iterator[int]:
    """Yield the 64-bit words of SplitMix64, started from the mixed seed."""
    state = _mix(seed)
    while True:
        state = (state + _GAMMA) % _WORD
        yield _mix(state)


def _swapped(cards: Sequence[_Card], below: Callable[[int], int]) -> list[_Card]:
    cards = list(cards)
    for last in reversed(range(1, len(cards))):
        other = below(last + 1)
        cards[last], cards[other] = cards[other], cards[last]
    return cards


def shuffled(cards: Sequence[int], stream: Iterator[int]) -> list[int]:
    """Shuffle without bias: a word that would favour some choices is thrown away."""

    def below(count: int) -> int:
        while True:
            choice, remainder = divmod(next(stream) * count, _WORD)
            if remainder >= _WORD % count:
                return choice

    return _swapped(cards, below)


def seed_of(cards: Sequence[int]) -> int:
    """Work out the seed of the first reshuffle from the cards dealt into the fans."""
    padded = bytes(cards).ljust(64, b"\0")
    seed = 0
    for start in range(0, len(padded), 8):
        rotated = seed << 29 & _WORD - 1 | seed >> 35
        seed = (rotated ^ int.from_bytes(padded[start : start + 8], "little")) * _GAMMA % _WORD
    return seed


def _by_suit(decks: int) -> list[tuple[int, str]]:
    """List the cards in order. The second deck's suits are in lower case."""
    return [(rank, suit) for suit in "CSHDcshd"[: 4 * decks] for rank in range(1, 14)]


def _microsoft_deck(number: int, decks: int) -> list[tuple[int, str]]:
    state = number % 2**32

    def below(count: int) -> int:
        nonlocal state
        state = (214013 * state + 2531011) % 2**32
        high = state >> 16
        if number < 2**31:
            return (high & 0x7FFF) % count
        if number < 2**32:
            return (high & 0x7FFF | 0x8000) % count
        return (high + 1) % count

    by_rank = [(rank, suit) for rank in range(1, 14) for suit in "CDHS"]
    return _swapped(by_rank if decks == 1 else _by_suit(decks), below)


def pysol_deck(number: str, decks: int = 1) -> list[tuple[int, str]]:
    """List the ranks and suits of PySolFC's game `617` or `ms617`, in the order they are dealt."""
    seed = int(number.removeprefix("ms"))
    if number.startswith("ms") or seed < 32000:
        return _microsoft_deck(seed, decks)[::-1]
    draw = random.Random(seed).random
    return _swapped(_by_suit(decks), lambda count: int(draw() * count))[::-1]
