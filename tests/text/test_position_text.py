"""Positions, written and read."""

import random

import pytest

import sumitaire as sm

LINE = "calculation v1 foundations=A23/24/3/4 piles=K7/-/9/- stock=J?"
CHAIN = "short-chain v1 foundations=18976392/34718/92134718/763921"


@pytest.mark.parametrize(
    "game",
    [
        *sm.games(),
        sm.Game("calculation:piles=8,start=empty"),
        sm.Game("short-chain:fan=5,redeals=3,redeal_fan=2"),
        sm.Game("custom:steps=1/2,play=fans"),
        sm.Game("custom:foundations=0A/TA0/J,play=fans,fan=1,start=laid"),
    ],
    ids=str,
)
def test_every_position_of_a_game_reads_back_equal(game):
    choose = random.Random(1).choice
    for position in map(game.deal, range(5)):
        for _ in range(100):
            for value in position, position.view():
                assert sm.Position(str(value)) == game.parse(str(value)) == value
            if position.moves():
                position = position.play(choose(position.moves()))


@pytest.mark.parametrize(
    "text",
    [
        LINE.upper(),
        f"# Monday\n{sm.Position(LINE)!r}",
        "stock=J? piles=K7//9 foundations=3/4/3/4",
        "Foundations: 3 4 3 4\nPile 1: King 7\nPile 3: 9\nFace up: J",
        "F1: A 2 3\nF2: 2 4\nF3: 3\nF4: 4\nWaste: K 7; empty; 9\nStock: J ?",
        "foundations: [[1, 2, 3], [2, 4], [3], [4]], piles: [[13, 7], [], [9], []], stock: 11 ?",
    ],
)
def test_a_position_as_a_player_types_it(text):
    assert str(sm.Game("calculation").parse(text)) == LINE


def test_what_is_left_out_is_as_at_the_start():
    game = sm.Game("calculation")
    assert game.parse("Q?") == game.deal(7).view()


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (LINE.replace("A23", "A3"), 'foundation 1 must go A 2 3 .*holds "A 3"'),
        (LINE.replace("A23", "-"), "foundation 1 is empty"),
        (LINE.replace("A23/", ""), "3 foundations, not 4"),
        (LINE.replace("K7", "KKKKK"), "extra K"),
        (LINE.replace("K7", "K/7"), "5 piles"),
        (LINE.replace("J?", "J"), 'not 52: missing .*end it with "\\?"'),
        (f"{LINE} redeals_left=1", "allows 0 redeals"),
        (f"{CHAIN} fans=47196/9337 redeals_left=1", "fan 1 has 5 cards"),
        (f"{CHAIN} fans=47/196/9337 redeals_left=0", "at most 3 after a reshuffle"),
        (f"{CHAIN} fans=47/196/9337 redeals_left=2", "allows 1 reshuffle"),
        (f"{CHAIN} fans=47/196/933 stock=7", "no stock"),
    ],
)
def test_an_impossible_position_names_the_cause(text, cause):
    with pytest.raises(sm.PositionError, match=cause):
        sm.Position(text)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("piles=K7 stock=J?", "starts with its game"),
        (LINE.replace("v1", "v2"), 'version v1, not "v2"'),
        (LINE.replace("calculation", "klondike"), "unknown game"),
        (LINE.removesuffix(" stock=J?"), "no stock"),
        (LINE.replace("K7", "K X"), 'pile 1, card 2: "X"'),
        (LINE.replace("J?", "J5?"), "only its face-up card"),
        ("calculation piles: K 7 9 stock: J?", "one pile or several"),
        ("calculation\nPile 1: K\nPile 1: 7", "given twice"),
        ("calculation\nPile 1: K\nJ 5 8", "several lines"),
        (f"{CHAIN} fans=471/969/337", "could come from a reshuffle"),
        (f"{CHAIN} fans=47/196/9337 shuffle=12", "16 hexadecimal digits"),
        ("short-chain columns=9/-/-/- fans=1", "more than one 9"),
    ],
)
def test_an_unreadable_position_names_the_cause(text, cause):
    with pytest.raises(sm.NotationError, match=cause):
        sm.Position(text)


def test_a_position_of_another_game_is_refused():
    with pytest.raises(sm.PositionError, match="is for calculation, not for calculation:piles=5"):
        sm.Game("calculation:piles=5").parse(LINE)
