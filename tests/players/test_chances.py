"""Stated chances against plain expectimax, and against a player who knows the stock."""

import itertools
import random
from fractions import Fraction

import pytest

import sumitaire as sm

SMALL = [
    "custom:foundations=A2345/24A35,play=stock,piles=2",
    "custom:foundations=A234/4321/2413,play=stock,piles=1",
    "custom:foundations=A2345/A2345,play=stock,piles=1",
    "custom:foundations=A2A34/432A/A2A34,play=stock,piles=1",
    "custom:foundations=A23456/A23456,play=stock,piles=2",
]


def endgame(spelling, number, face_down, player="fast"):
    """A table after a few careless cards and then the player's moves."""
    lots, position = random.Random(number), sm.Game(spelling).deal(number)
    for _ in range(lots.randrange(6)):
        position = position.play(f"s-p{lots.randint(1, len(position.piles))}")
    for move in sm.autoplay(position, player).moves:
        if position.stock_size <= face_down + 1:
            break
        position = position.play(move)
    return position


def with_stock(position, cards):
    before, _, _ = str(position).partition(" stock=")
    return position.game.parse(f"{before} stock={''.join(' A23456789TJQK'[c] for c in cards)}")


def orders(position):
    face_up, *unseen = position.stock
    return [with_stock(position, [face_up, *order]) for order in itertools.permutations(unseen)]


def test_expectimax_on_a_table_that_can_be_worked_by_hand():
    # The 3 must go on the only pile. It wins unless the 2 and the 4 then come in the wrong order.
    game = sm.Game("custom:foundations=A234,play=stock,piles=1")
    table = game.parse(f"{game} v1 foundations=- piles=- stock=3A24")
    wins = sum(sm.solve(order).verdict == "winnable" for order in orders(table))
    assert sm.reference.win_chance(table) == Fraction(wins, 6) == Fraction(1, 3)
    with pytest.raises(ValueError, match="stock is turned once"):
        sm.reference.win_chance(sm.Game("short-chain").deal(1))


@pytest.mark.parametrize("spelling", SMALL)
def test_small_endgames_have_their_exact_chances(spelling):
    doubtful = 0
    for number in range(12):
        table = endgame(spelling, number, 2 + number % 4)
        hint = sm.hint(table)
        assert hint.error == 0
        assert hint.win_chance == pytest.approx(sm.reference.win_chance(table))
        for rated in (hint, *hint.alternatives) if table.stock_size <= 4 else ():
            assert rated.win_chance == pytest.approx(sm.reference.win_chance(table, rated.move))
        doubtful += 0 < hint.win_chance < 1
    assert doubtful


def test_best_wins_the_share_of_orders_that_an_exact_hint_states():
    tables = (endgame("calculation:piles=3", number, 4) for number in range(200))
    doubtful = (table for table in tables if 0 < sm.hint(table).win_chance < 1)
    for table in (next(doubtful) for _ in range(4)):
        won = sum(sm.autoplay(order).won for order in orders(table))
        assert sm.hint(table).win_chance == pytest.approx(won / 24)


def test_a_table_that_half_the_orders_lose_is_not_rated_above_a_half():
    view = sm.Game("calculation").parse(
        "calculation v1 foundations=A23/2/369Q258/48Q37J "
        "piles=95AJQ5QT/AT8653/J7A86/KJKT74K99 stock=4?"
    )
    hint = sm.hint(view)
    assert hint.error == 0
    assert 0 < hint.win_chance <= 0.5


def test_estimates_stay_under_the_share_of_orders_that_can_be_won():
    lots, estimated = random.Random(0), 0
    for number in range(15):
        table = endgame("calculation:piles=3", number, 10)
        hint = sm.hint(table)
        if hint.error is None:
            face_up, *unseen = table.stock
            drawn = [with_stock(table, [face_up, *lots.sample(unseen, 10)]) for _ in range(300)]
            ceiling = sum(sm.solve(order).verdict != "unwinnable" for order in drawn) / 300
            assert hint.win_chance <= ceiling + 0.08
            estimated += 1
    assert estimated >= 3
