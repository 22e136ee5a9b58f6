"""Positions and games that the tests of players and advice share."""

import random
from collections import Counter

import sumitaire as sm

SYMBOLS = "0A23456789TJQK"


def players_of(game):
    one_pass = game.has_stock and not game.rules.get("redeals") and "play" not in game.rules
    return [player for player in sm.PLAYERS if one_pass or player != "kings"]


def calculation(piles, first="", foundations="A/2/3/4"):
    """A table of Calculation whose stock starts with `first`; the other cards follow in order."""
    rest = Counter(SYMBOLS[1:] * 4) - Counter(piles + first + foundations)
    stock = first + "".join(rest.elements())
    return sm.Position(f"calculation v1 foundations={foundations} piles={piles} stock={stock}")


def with_other_secrets(position, rng):
    """A position that looks the same, with another stock under its face or another reshuffle."""
    seen = str(position.view())
    if position.redeals_left and not position.game.has_stock:
        return sm.Position(f"{seen} shuffle={rng.getrandbits(64):016x}")
    unseen = rng.sample(position.unseen, len(position.unseen))
    symbols = "0123456789TJQK"
    return sm.Position(seen.replace("?", "".join(symbols[rank] for rank in unseen)))


def follow_hints(position, player="best"):
    """Every position and hint on the way to the end. It fails if a position comes twice."""
    line = {}
    while True:
        assert position not in line, f"the hints go round in a circle at {position}"
        line[position] = hint = sm.hint(position, player=player)
        if hint.move is None:
            return list(line.items())
        position = position.play(hint.move)


def careless(position, count, seed=0):
    """Up to `count` random moves that play a card, and the position after them."""
    rng, moves = random.Random(seed), []
    while len(moves) < count and (plays := [m for m in position.moves() if str(m)[0] in "sp"]):
        moves.append(rng.choice(plays))
        position = position.play(moves[-1])
    return moves, position


def lost_fans(spelling, count):
    """The first deals of a game that cannot be won as they lie."""
    game = sm.Game(spelling)
    deals = (game.deal(number) for number in range(1, 100_000))
    lost = (deal for deal in deals if sm.solve(deal).verdict == "unwinnable")
    return [next(lost) for _ in range(count)]
