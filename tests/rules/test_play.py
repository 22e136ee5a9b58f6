"""Moves, the reshuffle, and play without the stock's order."""

import pickle

import pytest

import sumitaire as sm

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
    ("position", "move", "cause", "prompt"),
    [
        (STOCK, "s-f1", "foundation 1 needs a 3, not a 4", None),
        (STOCK, "s-f5", "no foundation 5; the table has 4", None),
        (STOCK, "s-p9", "no pile 9", None),
        (STOCK, "p3-f1", "pile 3 is empty", None),
        (STOCK, "p1-p2", "only the stock's card", None),
        (STOCK, "f1-f2", "no card leaves a foundation", None),
        (STOCK, "redeal", "no redeal", None),
        (STOCK.play("s-p1"), "s-p1", "not been named", None),
        (STUCK, "s-f1", "no stock", None),
        (STUCK, "p4-f2", "column 2 needs a 9, not a 4", "1 + 8 = ?"),
        (STUCK, "f1-f1", "already there", None),
        (STUCK.play("f4-f1"), "p4-f1", "column 1 is complete", None),
        (STUCK.play("redeal"), "redeal", "no reshuffle is left", None),
        (sm.Game("short-chain").deal(1), "redeal", "the 7 on fan 1 still fits", None),
        (sm.Game("short-chain").deal(1), "p1-f1", "needs a 1, not a 7", None),
        (
            sm.Position("chain:operation=subtract,starts=12,length=4 columns=12 fans=93"),
            "p1-f1",
            "needs a 9",
            "11 - 2 = ?",
        ),
    ],
)
def test_an_illegal_move_names_the_cause(position, move, cause, prompt):
    with pytest.raises(sm.IllegalMoveError, match=cause) as caught:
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
    ("fans", "cause"),
    [
        ("133/467/798", "missing 9; extra 8"),
        ("133/467", "6 cards, not 9"),
        ("1334/67/799", "fan 1 has 4 cards"),
    ],
)
def test_a_reshuffle_must_deal_the_cards_left(fans, cause):
    with pytest.raises(sm.PositionError, match=cause):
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
    with pytest.raises(sm.PositionError, match="leaves the order"):
        _ = STOCK.stock


def test_only_an_unseen_card_can_be_turned():
    waiting = sm.Position("calculation piles=KKKK stock=?")
    assert waiting.turn("ten") == waiting.turn("10♥") == waiting.turn(10)
    with pytest.raises(sm.PositionError, match="no K is left"):
        waiting.turn(13)
    with pytest.raises(sm.PositionError, match="the 4 is face up"):
        STOCK.turn(5)
    with pytest.raises(sm.NotationError, match="not a card"):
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
