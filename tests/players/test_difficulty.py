"""Grades, held against how often the weaker players win."""

import itertools

import pytest
from hypothesis import given

import strategies
import sumitaire as sm
from tables import lost_fans


@pytest.mark.parametrize(
    ("name", "player", "deals"),
    [("calculation", "kings", 400), ("short-chain:redeals=0", "random", 2000)],
)
def test_weaker_players_win_less_often_at_harder_grades(name, player, deals):
    won = {grade: [] for grade in sm.GRADES}
    for deal in map(sm.Game(name).deal, range(1, deals + 1)):
        if grade := sm.difficulty(deal).grade:
            won[grade].append(sm.autoplay(deal, player).won)
    assert all(len(games) > deals / 20 for games in won.values())
    rates = [sum(games) / len(games) for games in won.values()]
    assert all(easier > harder - 0.03 for easier, harder in itertools.pairwise(rates))
    assert rates[0] > rates[-1] + 0.2


@given(strategies.positions(strategies.small_games))
def test_exactly_the_winnable_positions_are_graded_by_their_score(position):
    graded = sm.difficulty(position)
    assert graded == sm.difficulty(position)
    if sm.solve(position).verdict == "winnable":
        wins = round(32 * (1 - graded.score))
        assert graded.grade == sm.GRADES[(wins < 16) + (wins < 8) + (wins < 3)]
    else:
        assert graded == sm.Difficulty(None, 1)


@pytest.mark.parametrize("name", ["calculation", "short-chain"])
@pytest.mark.parametrize("grade", sm.GRADES)
def test_find_deal_gives_the_first_deal_of_a_grade(name, grade):
    game = sm.Game(name)
    number = sm.find_deal(game, grade, start=50)
    grades = [sm.difficulty(game.deal(earlier)).grade for earlier in range(50, number + 1)]
    assert grades.index(grade) == number - 50


@pytest.mark.parametrize(("grade", "max_score"), [(None, 0.2), ("medium", 0.6), (None, 1)])
def test_find_deal_gives_the_first_deal_of_a_score(grade, max_score):
    game = sm.Game("short-chain")
    number = sm.find_deal(game, grade, max_score=max_score, start=50)
    graded = [sm.difficulty(game.deal(earlier)) for earlier in range(50, number + 1)]
    fit = [found.score <= max_score and grade in (None, found.grade) for found in graded]
    assert fit.index(True) == number - 50


def test_a_missing_grade_is_refused_early_with_those_that_exist():
    with pytest.raises(LookupError, match=r"\b\d{3}\b.*expert"):
        sm.find_deal("calculation:piles=2", "easy")
    with pytest.raises(LookupError, match=r"expert.*0\.9"):
        sm.find_deal("one234", max_score=0.1)
    with pytest.raises(LookupError, match="hard"):
        sm.find_deal("calculation", "hard", max_score=0.1)


def test_find_deal_skips_lost_deals():
    game = sm.Game("short-chain:fan=6,transfers=off")
    (lost,) = lost_fans(str(game), 1)
    start = next(number for number in itertools.count(1) if game.deal(number) == lost)
    number = sm.find_deal(game, start=start)
    assert number > start
    assert sm.solve(game.deal(number)).verdict == "winnable"


def test_find_deal_says_how_far_it_looked():
    trivial = sm.Game("custom:foundations=12,play=fans,fan=1")
    with pytest.raises(LookupError, match=r"\b5\b.*\b20004\b"):
        sm.find_deal(trivial, "expert", start=5)
    with pytest.raises(LookupError, match=str(2**64 - 1)):
        sm.find_deal(trivial, "expert", start=2**64 - 1)
    with pytest.raises(LookupError, match=r"0\.01\b"):
        sm.find_deal("calculation:piles=1", "easy", timeout=0.01)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"grade": "tough"}, "tough"),
        ({"max_score": 10}, "max_score"),
        ({"max_score": float("nan")}, "max_score"),
        ({"start": -1}, "-1"),
        ({"timeout": -1}, "timeout"),
    ],
)
def test_find_deal_refuses_bad_arguments(arguments, message):
    with pytest.raises(ValueError, match=message):
        sm.find_deal(sm.Game("calculation"), **arguments)
