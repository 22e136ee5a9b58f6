"""The built-in games: their sequences, options and spellings."""

import pytest

import sumitaire as sm
from refusals import refused

BY_STEPS = [[(step * i - 1) % 13 + 1 for i in range(1, 14)] for step in (1, 2, 3, 4)]


def digits(*columns):
    return [[int(digit) for digit in column] for column in columns]


@pytest.mark.parametrize(
    ("name", "sequences", "laid", "stock", "piles"),
    [
        ("calculation", BY_STEPS, 1, 48, [0] * 4),
        ("calculation:piles=3,start=empty", BY_STEPS, 0, 52, [0] * 3),
        ("hopscotch", BY_STEPS, 1, 48, [0] * 4),
        ("sir-tommy", [BY_STEPS[0]] * 4, 0, 52, [0] * 4),
        ("short-chain", digits("189763921", "347189763", "921347189", "763921347"), 0, 0, [4] * 9),
        (
            "short-chain-subtraction:fan=5",
            digits("129367981", "367981743", "981743129", "743129367"),
            0,
            0,
            [5] * 7 + [1],
        ),
        (
            "long-chain",
            digits("235831459437077", "415617853819099", "875279651673033", "695493257291011"),
            0,
            0,
            [4] * 15,
        ),
    ],
)
def test_the_table_is_that_of_the_rules(name, sequences, laid, stock, piles):
    start = sm.Game(name).deal(1)
    assert [list(sequence) for sequence in start.sequences] == sequences
    assert [len(cards) for cards in start.foundations] == [laid] * 4
    assert len(start.stock) == stock
    assert [len(pile) for pile in start.piles] == piles


def test_one234_counts_up_from_the_cards_dealt():
    start = sm.Game("one234").deal(1)
    assert start.foundations == ((5,), (1,), (9,), (4,))
    assert start.sequences[2] == (9, 12, 2, 5, 8, 11, 1, 4, 7, 10, 13, 3, 6)
    assert [len(pile) for pile in start.piles] == [6] * 8


@pytest.mark.parametrize(
    ("typed", "spelling"),
    [
        ("calculation:piles=4,start=laid", "calculation"),
        (" Calculation : Start = EMPTY; piles = 3 ", "calculation:piles=3,start=empty"),
        ("calculation piles=3", "calculation:piles=3"),
        ("Broken Intervals", "calculation"),
        ("Short Chain:transfers=false, redeal-fan=2", "short-chain:redeal_fan=2,transfers=off"),
        ("sir_tommy:piles=2,piles=2", "sir-tommy:piles=2"),
    ],
)
def test_a_game_has_one_spelling(typed, spelling):
    assert str(sm.Game(typed)) == spelling
    assert sm.Game(typed) == sm.Game(spelling)


def test_options_may_be_keywords():
    assert sm.Game("calculation", piles=3) == sm.Game("calculation:piles=3")
    game = sm.Game(sm.Game("short-chain:fan=3"), transfers=False)
    assert game.options == {"fan": 3, "redeals": 1, "redeal_fan": 3, "transfers": False}
    with pytest.raises(TypeError):
        game.options["fan"] = 4


@pytest.mark.parametrize("game", sm.games(), ids=str)
def test_a_built_in_game_is_its_name_and_options(game):
    assert sm.Game(game.name, **game.options) == game
    assert game.options.items() <= game.rules.items()


@pytest.mark.parametrize(
    "spelling",
    [
        "klondike",
        "",
        "calculation:fan=3",
        "short-chain:piles=3",
        "one234:fan=3",
        "calculation:piles",
        "calculation:piles=0",
        "calculation:piles=9",
        "calculation:piles=3.5",
        "calculation:piles=2,piles=3",
        "calculation:start=full",
        "short-chain:fan=1",
        "short-chain:redeals=4",
        "short-chain:redeal_fan=7",
        "short-chain:transfers=maybe",
    ],
)
def test_a_wrong_spelling_is_refused(spelling):
    with refused("bad_game"):
        sm.Game(spelling)


@pytest.mark.parametrize("piles", [-1, 256, True, 10**5000], ids=["-1", "256", "True", "huge"])
def test_a_keyword_out_of_range_is_refused(piles):
    with refused("bad_game"):
        sm.Game("calculation", piles=piles)


def test_rank_names():
    assert [sm.Game("calculation").rank_name(rank) for rank in (1, 10, 13)] == ["A", "10", "K"]
    assert [sm.Game("long-chain").rank_name(rank) for rank in (0, 1)] == ["0", "1"]
