"""Positions, written and read."""

import random

import pytest

import sumitaire as sm
from refusals import refused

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
        "Foundations: 3 4 3 4\nP1\tP2\tP3\nK\t\t9\n7\nHand pile: J",
        "Bases: 3 4 3 4\nPile 1  Pile 2  Pile 3\n  K               9\n  7\nFace up: J",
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
    ("text", "kind", "place"),
    [
        (LINE.replace("A23", "A3"), "wrong_foundations", {"foundation": 1}),
        (LINE.replace("A23", "-"), "wrong_foundations", {"foundation": 1}),
        (LINE.replace("A23/", ""), "wrong_foundations", {}),
        (LINE.replace("K7", "KKKKK"), "wrong_cards", {}),
        (LINE.replace("K7", "K/7"), "wrong_piles", {}),
        (LINE.replace("J?", "J"), "wrong_cards", {}),
        (f"{LINE} redeals_left=1", "impossible", {}),
        (f"{CHAIN} fans=47196/9337 redeals_left=1", "wrong_piles", {"pile": 1}),
        (f"{CHAIN} fans=47/196/9337 redeals_left=0", "wrong_piles", {"pile": 3}),
        (f"{CHAIN} fans=47/196/9337 redeals_left=2", "impossible", {}),
        (f"{CHAIN} fans=47/196/933 stock=7", "impossible", {}),
        ("piles=K7 stock=J?", "unreadable", {}),
        (LINE.replace("v1", "v2"), "unreadable", {}),
        (LINE.replace("calculation", "klondike"), "bad_game", {}),
        (LINE.removesuffix(" stock=J?"), "unreadable", {}),
        (LINE.replace("K7", "K X"), "not_a_card", {"pile": 1, "card": 2}),
        ("calculation piles: K 7 9 stock: J?", "ambiguous", {}),
        ("calculation\nPile 1: K\nPile 1: 7", "unreadable", {}),
        ("calculation\nPile 1: K\nJ 5 8", "unreadable", {}),
        (f"{CHAIN} fans=471/969/337", "ambiguous", {}),
        (f"{CHAIN} fans=47/196/9337 shuffle=12", "unreadable", {}),
        ("short-chain columns=9/-/-/- fans=1", "ambiguous", {"foundation": 1}),
    ],
)
def test_a_bad_position_names_the_cause(text, kind, place):
    with refused(kind, **place):
        sm.Position(text)


def test_a_position_of_another_game_is_refused():
    with refused("wrong_game"):
        sm.Game("calculation:piles=5").parse(LINE)
