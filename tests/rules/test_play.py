"""Moves, the reshuffle, and play without the stock's order."""

import pickle

import pytest

import sumitaire as sm
from refusals import refused

STOCK = sm.Position("calculation v1 foundations=A2/2/3/4 piles=K3/8/-/- stock=4?")
# No fan's top card fits, and one transfer is open.
STUCK = sm.Position(
    "short-chain v1 foundations=18976392/34718/92134718/763921 fans=-/-/-/4/-/-/7/196/9337"
    " redeals_left=1 shuffle=72901b2638acb67f"
)


def texts(position):
    return [str(move) for move in position.moves()]


def test_the_stock_card_may_go_on_a_pile_even_if_a_foundation_needs_it():
    assert texts(STOCK) == ["s-f2", "s-p1", "s-p2", "s-p3", "s-p4", "p1-f1", "p2-f4"]


def test_an_open_transfer_does_not_bar_the_reshuffle():
    assert texts(STUCK) == ["f4-f1", "redeal"]


def test_a_starting_card_and_a_finished_column_may_give_a_card():
    game = sm.Game.custom([[1], [1, 2]], play="fans", fan=3)
    assert game.parse("211").play("p1-f1").play("f1-f2").foundations == ((), (1,))


def test_a_won_game_has_no_move():
    won = sm.Game.custom([[1]], play="fans").deal(0).play("p1-f1")
    assert won.is_won
    assert won.moves() == ()


@pytest.mark.parametrize(
    ("position", "move", "kind", "place", "prompt"),
    [
        (STOCK, "s-f1", "does_not_fit", {"foundation": 1}, None),
        (STOCK, "s-f5", "no_such_place", {"foundation": 5}, None),
        (STOCK, "s-p9", "no_such_place", {"pile": 9}, None),
        (STOCK, "p3-f1", "no_card", {"pile": 3}, None),
        (STOCK, "p1-p2", "not_allowed", {}, None),
        (STOCK, "f1-f2", "not_allowed", {}, None),
        (STOCK, "redeal", "not_allowed", {}, None),
        (STOCK.play("s-p1"), "s-p1", "no_card", {}, None),
        (STUCK, "s-f1", "no_card", {}, None),
        (STUCK, "p4-f2", "does_not_fit", {"foundation": 2}, "1 + 8 = ?"),
        (STUCK, "f1-f1", "not_allowed", {}, None),
        (STUCK.play("f4-f1"), "p4-f1", "does_not_fit", {"foundation": 1}, None),
        (STUCK.play("redeal"), "redeal", "not_allowed", {}, None),
        (sm.Game("short-chain").deal(1), "redeal", "not_allowed", {"pile": 1}, None),
        (sm.Game("short-chain").deal(1), "p1-f1", "does_not_fit", {"foundation": 1}, None),
        (
            sm.Position("chain:operation=subtract,starts=12,length=4 columns=12 fans=93"),
            "p1-f1",
            "does_not_fit",
            {"foundation": 1},
            "11 - 2 = ?",
        ),
    ],
)
def test_an_illegal_move_has_its_kind_and_place(position, move, kind, place, prompt):
    with refused(kind, **place) as caught:
        position.play(move)
    assert caught.value.prompt == pickle.loads(pickle.dumps(caught.value)).prompt == prompt


def test_the_reshuffle_follows_from_the_deal():
    game = sm.Game("short-chain")
    for position in game.deal(1), game.parse(game.deal(1).cards):
        while str(move := position.moves()[0]).startswith("p"):
            position = position.play(move)
        assert position == STUCK
    after = STUCK.play("redeal")
    assert (after.cards, after.redeals_left) == ("996/773/314", 0)
    assert after.foundations == STUCK.foundations


def test_a_view_leaves_the_reshuffle_out():
    other = sm.Position(str(STUCK).replace("7290", "0000"))
    assert other.play("redeal") != STUCK.play("redeal")
    assert other.view() == STUCK.view()
    assert "shuffle" not in str(STUCK.view())


def test_a_reshuffle_of_real_cards():
    after = STUCK.redeal("1 3 3\n4 6 7\n7 9 9")
    assert after.piles == ((1, 3, 3), (4, 6, 7), (7, 9, 9))
    assert after == STUCK.redeal(after.piles) == STUCK.play("redeal:133/467/799")


@pytest.mark.parametrize(
    ("fans", "kind", "place"),
    [
        ("133/467/798", "wrong_cards", {"pile": 3, "card": 3}),
        ("133/467", "wrong_cards", {}),
        ("1334/67/799", "wrong_piles", {"pile": 1}),
    ],
)
def test_a_reshuffle_must_deal_the_cards_left(fans, kind, place):
    with refused(kind, **place):
        STUCK.redeal(fans)


@pytest.mark.parametrize("game", ["calculation", "sir-tommy", "custom:steps=3"])
def test_a_view_follows_a_game_card_by_card(game):
    position = sm.Game(game).deal(3)
    view = position.view()
    while position.stock:
        assert view == position.view()
        assert (view.stock_size, view.unseen) == (
            len(position.stock),
            tuple(sorted(position.stock[1:])),
        )
        move = position.moves()[0]
        position, view = position.play(move), view.play(move)
        if position.stock:
            assert view.face_up is None
            view = view.turn(position.stock[0])
    assert view == position


def test_a_view_has_no_stock_to_show():
    assert not STOCK.order_known
    with refused("order_unknown"):
        _ = STOCK.stock


def test_only_an_unseen_card_can_be_turned():
    waiting = sm.Position("calculation piles=KKKK stock=?")
    assert waiting.turn("ten") == waiting.turn("10♥") == waiting.turn(10)
    with refused("wrong_cards"):
        waiting.turn(13)
    with refused("impossible"):
        STOCK.turn(5)
    with refused("not_a_card"):
        waiting.turn("K Q")


@pytest.mark.parametrize(
    ("position", "move", "words"),
    [
        (STOCK, "s-p2", "Put the 4 from the stock on pile 2"),
        (STOCK, "p2-f4", "Put the 8 from pile 2 on foundation 4"),
        (STUCK, "f4-f1", "Put the 1 from column 4 on column 1"),
        (STUCK, "redeal", "Shuffle the cards left in the fans and deal them again"),
    ],
)
def test_a_move_in_words(position, move, words):
    assert position.describe(move) == words
