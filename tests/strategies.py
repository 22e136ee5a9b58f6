"""Hypothesis strategies for games and positions."""

import random

from hypothesis import strategies as st

import sumitaire as sm

MOST_CARDS = 104
MOST_FANS = 32

deal_numbers = st.integers(0, 2**64 - 1)
seeds = st.integers(0, 2**32).map(random.Random)
_starts = st.sampled_from(["laid", "empty"])


def _stock_options(most_piles=8):
    return st.fixed_dictionaries({"piles": st.integers(1, most_piles), "start": _starts})


def _pass_options(most_piles=8):
    redeals = st.fixed_dictionaries({"redeals": st.integers(0, 3)})
    return st.builds(dict.__or__, _stock_options(most_piles), redeals)


def _fan_options(smallest_fan=2):
    return st.fixed_dictionaries(
        {
            "fan": st.integers(smallest_fan, 6),
            "redeals": st.integers(0, 3),
            "redeal_fan": st.integers(max(2, smallest_fan), 6),
            "transfers": st.booleans(),
        }
    )


def variants(game):
    """A built-in game with any of its options."""
    options = _pass_options(8 - ("reserve" in game.rules)) if game.has_stock else _fan_options()
    options = st.builds(lambda chosen, on: {"transfers": on, **chosen}, options, st.booleans())
    return options.map(
        lambda chosen: sm.Game(game.name, **{name: chosen[name] for name in game.options})
    )


built_in_games = st.sampled_from(sm.games()).flatmap(variants)


@st.composite
def _play(draw, cards, most_piles):
    options = draw(_plain_play(cards, most_piles))
    if options["play"] != "fans":
        options["transfers"] = draw(st.sampled_from([False, False, True]))
        if options["piles"] < 8:
            options["reserve"] = draw(st.sampled_from([0, 0, cards // 4]))
    return options


@st.composite
def _plain_play(draw, cards, most_piles):
    match draw(st.sampled_from(["stock", "fans", "stock", "fans", "rows", "passes"])):
        case "stock":
            return {"play": "stock", **draw(_stock_options(most_piles))}
        case "rows":
            return {"play": "rows", **draw(_pass_options(most_piles))}
        case "passes":
            # With several piles and redeals, even a dozen cards are too many for brute force.
            return {"play": "stock", **draw(_pass_options(most_piles if cards > 12 else 1))}
    options = draw(_fan_options(smallest_fan=-(-cards // MOST_FANS)))
    start = draw(_starts)
    keep_starts = start == "laid" and draw(st.booleans())
    return {"play": "fans", "start": start, "keep_starts": keep_starts, **options}


@st.composite
def _size(draw, most_cards):
    """How many foundations, and how long each may be."""
    count = draw(st.integers(1, min(13, most_cards // 3)))
    return count, most_cards // count


@st.composite
def listed_games(draw, most_cards=MOST_CARDS, most_piles=8):
    """Any sequences. Few ranks are drawn, so that foundations compete for cards."""
    count, longest = draw(_size(most_cards))
    ranks = draw(st.lists(st.integers(0, 13), min_size=3, max_size=8, unique=True))
    sequence = st.lists(st.sampled_from(ranks), min_size=max(2, longest * 3 // 4), max_size=longest)
    sequences = draw(st.lists(sequence, min_size=count, max_size=count))
    return sm.Game.custom(sequences, **draw(_play(sum(map(len, sequences)), most_piles)))


@st.composite
def chain_games(draw, most_cards=MOST_CARDS, most_piles=8):
    count, longest = draw(_size(most_cards))
    start = st.tuples(st.integers(0, 9), st.integers(0, 9))
    starts = draw(st.lists(start, min_size=count, max_size=count))
    length = draw(st.integers(max(2, longest * 3 // 4), longest))
    operation = draw(st.sampled_from(["add", "subtract"]))
    return sm.Game.chain(operation, starts, length, **draw(_play(count * length, most_piles)))


@st.composite
def step_games(draw):
    """Games like One234, in which the deal decides the first card of each foundation."""
    steps = draw(st.lists(st.integers(1, 12), min_size=1, max_size=8))
    options = draw(_play(13 * len(steps), most_piles=8))
    if draw(st.booleans()):
        del options["start"]
    elif draw(st.booleans()):
        options.update(modulus=draw(st.integers(10, 13)))
    return sm.Game("custom:steps=" + "/".join(map(str, steps)), **options)


games = st.one_of(built_in_games, listed_games(), chain_games(), step_games())
# Few enough cards to try every line of play.
small_games = st.one_of(listed_games(12, most_piles=2), chain_games(12, most_piles=2))


def playout(position, rng, most_moves=150):
    """Play at random, and list every position on the way with the move made from it."""
    line = []
    while len(line) < most_moves and (moves := position.moves()) and not position.is_won:
        # Transfers can go round for ever, so other moves are preferred.
        move = rng.choices(moves, [1 if str(move)[0] == "f" else 3 for move in moves])[0]
        line.append((position, move))
        position = position.play(move)
    return [*line, (position, None)]


@st.composite
def positions(draw, games=games):
    """A position at any stage of a game played at random."""
    rng = draw(seeds)
    return rng.choice(playout(draw(games).deal(draw(deal_numbers)), rng))[0]
