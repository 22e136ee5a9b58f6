"""Deals to write into files, and a short way to say what was read from them."""

import io

import sumitaire as sm

CALCULATION, CHAIN = sm.Game("calculation"), sm.Game("short-chain")


def cards(number):
    """The cards of a Calculation deal, as a person writes them."""
    return [CALCULATION.rank_name(rank) for rank in CALCULATION.deal(number).stock]


def fans(number):
    return [list(map(str, fan)) for fan in CHAIN.deal(number).piles]


def packed(number):
    return "".join(cards(number)).replace("10", "T")


def read(content, game=CALCULATION):
    data = content.encode() if isinstance(content, str) else content
    return list(sm.read_deals(game, io.BytesIO(data)))


def deals_in(content, game=CALCULATION):
    """What each entry holds: the number (below 200) that deals its cards, or its error's kind."""
    numbers = {game.deal(number): number for number in range(200)}
    return [e.error.kind if e.error else numbers.get(e.position) for e in read(content, game)]
