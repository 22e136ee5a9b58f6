"""Views that name the next few cards of the stock."""

import functools
import random
from collections import Counter
from fractions import Fraction

import pytest

import sumitaire as sm
from tables import SYMBOLS

PEEKED = "calculation v1 foundations=A/24/3/4 piles=KT9Q/8/2/JJA stock=K29?"


def peeking(position, cards):
    """The view of a position, with so many of the stock's cards named."""
    named = "".join(SYMBOLS[rank] for rank in position.stock[:cards])
    return sm.Position(f"{str(position).partition(' stock=')[0]} stock={named}?")


@functools.cache
def perfect_play(view):
    if view.is_won:
        return Fraction(1)
    if view.face_up is None and view.stock_size:
        turned = (n * perfect_play(view.turn(rank)) for rank, n in Counter(view.unseen).items())
        return sum(turned) / view.stock_size
    return max((perfect_play(view.play(move)) for move in view.moves()), default=Fraction(0))


def test_named_cards_come_up_in_their_order_and_then_have_to_be_turned():
    view, seen = sm.Position(PEEKED), []
    assert str(view) == PEEKED
    assert view.game.parse(view.table()) == view
    while view.face_up:
        seen.append(view.face_up)
        view = view.play("s-p1")
    assert seen == [13, 2, 9]
    assert str(view).endswith("stock=?")


def test_samples_keep_the_named_cards_and_draw_the_others():
    stocks = [sm.Position(PEEKED).sample(seed).stock for seed in range(100)]
    assert {stock[:3] for stock in stocks} == {(13, 2, 9)}
    assert len({stock[3] for stock in stocks}) > 9


def test_a_card_that_is_not_left_cannot_be_named():
    with pytest.raises(sm.PositionError, match="one K too many"):
        sm.Position(PEEKED.replace("K29", "KKKK"))


@pytest.mark.parametrize("foundations", ["A2345/24A35,piles=2", "A234/4321/2413,piles=1"])
def test_exact_endgames_use_the_named_cards(foundations):
    game, helped = sm.Game(f"custom:foundations={foundations}"), 0
    for number in range(40):
        table, lots = game.deal(number), random.Random(number)
        while table.stock_size > 6:
            moves = table.moves()
            table = table.play(lots.choice(moves) if number % 2 else sm.hint(table).move)
        view = peeking(table, 3)
        hint = sm.hint(view)
        assert (hint.win_chance, hint.error) == (pytest.approx(perfect_play(view)), 0), view
        assert perfect_play(view.play(hint.move)) == perfect_play(view), view
        helped += perfect_play(view) != perfect_play(table.view())
    assert helped >= 3


def test_a_peek_wins_games_that_are_lost_without_it():
    def wins(table, cards):
        while table.stock_size > cards and (hint := sm.hint(peeking(table, cards))).win_chance:
            table = table.play(hint.move)
        return sm.solve(table).verdict == "winnable"

    deals = list(map(sm.Game("custom:foundations=A2345678/2468A357,piles=2").deal, range(30, 44)))
    assert sum(wins(deal, 5) for deal in deals) > sum(wins(deal, 1) for deal in deals)
