"""What a reshuffle is worth, and where to take it."""

import math
import random

import pytest

import sumitaire as sm
from tables import follow_hints, lost_fans

HARD = "short-chain:fan=6,redeal_fan=5,transfers=off"


def shuffled(position, rng):
    cards = [card for fan in position.piles for card in fan]
    rng.shuffle(cards)
    size = position.game.options["redeal_fan"]
    return position.redeal([cards[first : first + size] for first in range(0, len(cards), size)])


def stop_and_hint(deal):
    return next((p, hint) for p, hint in follow_hints(deal) if str(hint.move) == "redeal")


@pytest.mark.parametrize("spelling", ["calculation", "one234", "short-chain:redeals=0"])
def test_there_is_no_chance_without_a_reshuffle(spelling):
    assert sm.reshuffle_chance(sm.Game(spelling).deal(1)) is None


def test_with_few_cards_the_chance_is_exact():
    stuck = sm.Game("custom:foundations=123,play=fans,fan=3,redeals=1,redeal_fan=3").parse("123")
    assert sm.reshuffle_chance(stuck) == sm.Chance(pytest.approx(1 / 6), 0)
    hint = sm.hint(stuck)
    assert (str(hint.move), hint.win_chance, hint.error) == ("redeal", pytest.approx(1 / 6), 0)


def test_a_second_reshuffle_adds_to_the_chance():
    # Two cards in one fan come out right at each shuffle with a chance of one half.
    stuck = sm.Game("custom:foundations=12,play=fans,fan=2,redeals=3,redeal_fan=2").parse("12")
    chance = sm.reshuffle_chance(stuck)
    assert (chance.win_chance, chance.error) == (0.875, 0)


def test_a_lost_deal_gets_the_same_chance_from_hint_and_reshuffle_chance():
    for deal in lost_fans("short-chain", 2) + lost_fans(HARD, 3):
        hint, chance = sm.hint(deal), sm.reshuffle_chance(deal)
        assert (hint.win_chance, hint.error) == (chance.win_chance, chance.error)
        assert 0 < chance.win_chance < 1
        assert 0 < chance.error < 0.06
        assert hint.reasons[0].kind in ("blocked", "lost")


def test_stated_chances_match_fresh_reshuffles():
    rng, draws, gaps = random.Random(1), 400, []
    for deal in lost_fans(HARD, 8):
        stop, hint = stop_and_hint(deal)
        won = sum(sm.solve(shuffled(stop, rng)).verdict == "winnable" for _ in range(draws))
        spread = math.sqrt(hint.error**2 + hint.win_chance * (1 - hint.win_chance) / draws)
        gaps.append((hint.win_chance - won / draws) / spread)
    assert max(map(abs, gaps)) < 4
    assert abs(sum(gaps)) / math.sqrt(len(gaps)) < 3, "the chances lean to one side"


def test_the_stop_is_better_than_where_greedy_play_ends():
    gains = []
    for deal in lost_fans(HARD, 12):
        position = deal
        for move in sm.autoplay(deal, "greedy").moves:
            if str(move) == "redeal":
                break
            position = position.play(move)
        gains.append(sm.hint(deal).win_chance - sm.reshuffle_chance(position).win_chance)
    assert min(gains) > -0.08
    assert sum(gains) / len(gains) > 0.05
