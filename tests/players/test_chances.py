"""Stated chances against plain expectimax, and against a player who knows the stock."""

import functools
import itertools
import math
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
# Games, and how few cards are left to build when they are rated.
EVERY_KIND = {
    "custom:foundations=1234/2413/3142,play=fans,fan=4,redeals=1,redeal_fan=3": 5,
    "custom:foundations=123/231,play=fans,fan=3,redeals=1,redeal_fan=5,transfers=off": 5,
    "custom:foundations=12/2142,play=fans,fan=6,redeals=2,redeal_fan=6": 5,
    "custom:foundations=12345/24135,play=stock,piles=1,redeals=1": 5,
    "custom:foundations=1234/1234,play=rows,piles=2": 6,
    "custom:foundations=12345/135,play=rows,piles=2,redeals=1": 5,
}
TOMMY = "s-p1 s-p1 s-p1 s-p1 s-p2 s-p3 s-p2 s-p2 s-p2 s-p3 s-p3 s-p4 s-p2 s-p3 s-p4 s-p2 s-p3 s-p1"


def wandered(spelling, number, left):
    """A table reached by random moves, with so few cards left to build."""
    lots = random.Random(number)
    for attempt in itertools.count():
        table = sm.Game(spelling).deal(number + 1000 * attempt)
        for _ in range(40):
            if sum(map(len, table.piles)) + table.stock_size <= left:
                return table
            if not (moves := [move for move in table.moves() if str(move) != "redeal"]):
                break
            table = table.play(lots.choice(moves))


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


def test_the_best_place_to_reshuffle_is_found_and_its_chance_is_exact():
    table = sm.Position(
        "short-chain v1 foundations=18976392/347189763/9213471/7639213 "
        "fans=417/98/-/-/-/-/-/-/- redeals_left=1"
    )
    hint = sm.hint(table)
    assert sm.reference.win_chance(table) == Fraction(72, 120)
    assert (hint.win_chance, hint.error) == (pytest.approx(0.6), 0)


@pytest.mark.parametrize("spelling", EVERY_KIND)
def test_all_that_is_called_exact_agrees_with_plain_search(spelling):
    exact = 0
    for number in range(40):
        table = wandered(spelling, number, EVERY_KIND[spelling])
        hint = sm.hint(table)
        if hint.error == 0:
            exact += 1
            assert hint.win_chance == pytest.approx(sm.reference.win_chance(table)), table
            for rated in (hint, *hint.alternatives) if hint.move else ():
                expected = sm.reference.win_chance(table, rated.move)
                assert rated.win_chance == pytest.approx(expected), (table, rated.move)
    assert exact >= 8


@pytest.mark.parametrize(
    ("spelling", "number", "moves", "alike"),
    [
        ("sir-tommy", 17, TOMMY, ["s-f1", "s-f2", "s-f3", "s-f4"]),
        ("calculation", 7, "s-p1", ["s-p2", "s-p3", "s-p4"]),
    ],
)
def test_moves_that_differ_only_by_like_places_have_one_chance(spelling, number, moves, alike):
    start = sm.Game(spelling).deal(number)
    table = functools.reduce(sm.Position.play, moves.split(), start)
    hint = sm.hint(table)
    chances = {str(rated.move): rated.win_chance for rated in (hint, *hint.alternatives)}
    assert len({chances[move] for move in alike}) == 1
    costs = {sm.review(table, [move]).steps[0].cost for move in alike}
    assert len(costs) == 1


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


def test_a_game_that_cannot_be_lost_is_not_in_doubt():
    game = sm.Game("custom:foundations=11111111112222222222,piles=1")
    assert all(sm.hint(game.deal(number)).win_chance > 0.97 for number in range(4))


def test_best_wins_a_users_own_game_as_often_as_its_hints_say():
    game = sm.Game("custom:foundations=12345678/24681357,piles=2")
    deals = list(map(game.deal, range(1, 401)))
    stated = {view: sm.hint(view).win_chance for view in {deal.view() for deal in deals}}
    misses = [sm.autoplay(deal).won - stated[deal.view()] for deal in deals]
    # Three points, and two standard errors of these games.
    assert abs(sum(misses) / len(misses)) < 0.03 + 0.05


def test_a_sampled_reshuffle_lies_within_two_errors_of_exact_search():
    table = sm.Position(
        "custom:foundations=12/21422,play=fans,fan=6,redeals=2,redeal_fan=6 v1 "
        "foundations=-/- piles=124221/2 redeals_left=2"
    )
    hint = sm.hint(table)
    assert abs(hint.win_chance - sm.reference.win_chance(table)) <= 2 * hint.error + 1e-9


@pytest.mark.parametrize(
    "text",
    [
        "betsy-ross v1 foundations=A23/2468TQA3/369Q/48 piles=A57KJ57A45TJT379TJ29K7K stock=J? "
        "redeals_left=2",
        "old-fashioned v1 foundations=A23456789T/A23456/A23/A piles=T/T8KQJ/K59/6/QK48J/KQ657 "
        "stock=?",
        "custom:foundations=123456789/987654321,play=rows,piles=2,redeals=1 v1 foundations=-/- "
        "piles=55/64 stock=? redeals_left=1",
    ],
)
def test_with_rows_or_passes_best_wins_as_often_as_a_hint_says(text):
    view, games = sm.Position(text), 300
    hint = sm.hint(view)
    rate = sum(sm.autoplay(view.sample(seed)).won for seed in range(games)) / games
    assert 0.05 < rate < 0.95 and hint.error < 0.03
    assert abs(hint.win_chance - rate) < 2.5 * math.hypot(
        hint.error, math.sqrt(rate * (1 - rate) / games)
    )


def test_the_solver_checks_a_move_when_few_cards_are_unseen():
    # Trials that play whatever fits would give this 5 to the twos.
    view = sm.Position(
        "betsy-ross v1 foundations=A234/2468TQA3/369Q2/48 piles=A57KJ57A45TJT379TJ29K7KJ86Q8 "
        "stock=5? redeals_left=2"
    )
    hint = sm.hint(view)
    chances = {str(rated.move): rated.win_chance for rated in hint.alternatives}
    assert hint.win_chance > 0.9 and chances["s-f2"] < hint.win_chance - 0.1


def test_a_card_with_no_other_use_is_never_held_back():
    game = sm.Game("custom:foundations=12345678/12345678/12345678,play=rows,piles=4")
    for number in range(20):
        table = game.deal(number)
        for move in sm.autoplay(table).moves:
            if str(move) == "deal" and table.stock_size > 4:
                assert all(pile[-1] != 1 for pile in table.piles if pile)
            table = table.play(move)
