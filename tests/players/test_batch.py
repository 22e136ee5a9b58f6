"""Players and grades in the batch loop."""

import math
from array import array

import pytest

import sumitaire as sm
from refusals import refused
from sumitaire import _core


@pytest.mark.parametrize(
    ("spelling", "player"), [("calculation", "kings"), ("short-chain:fan=6,transfers=off", "fast")]
)
def test_a_batch_gives_what_single_calls_give(spelling, player):
    game, numbers = sm.Game(spelling), range(1, 41)
    rows = _core.run_batch(game, numbers, threads=2, player=player, moves=True, difficulty=True)
    scores = array("f", rows["difficulty"])
    for row, deal in enumerate(map(game.deal, numbers)):
        playout, graded = sm.autoplay(deal, player), sm.difficulty(deal)
        assert rows["won"][row] == playout.won
        ends, text = memoryview(rows["moves"][0]).cast("i"), rows["moves"][1].decode()
        assert sm.parse_moves(text[ends[row] : ends[row + 1]]) == playout.moves
        if graded.grade is None:
            assert (rows["grade"][row], math.isnan(scores[row])) == (255, True)
        else:
            assert sm.Difficulty(sm.GRADES[rows["grade"][row]], scores[row]) == graded


@pytest.mark.parametrize("player", ["kings", "me"])
def test_an_empty_batch_refuses_a_bad_player(player):
    with refused("bad_choice"):
        _core.run_batch(sm.Game("short-chain"), range(0), player=player)
