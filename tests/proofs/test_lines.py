"""Best lines, and shown solutions. The Rust tests compare them with breadth-first search."""

import itertools
import pickle

import pytest

import sumitaire as sm
from command_line import sumitaire


def cards_up(position, moves):
    for move in moves:
        position = position.play(move)
    return sum(map(len, position.foundations))


@pytest.mark.parametrize("game", sm.games(), ids=str)
@pytest.mark.parametrize("objective", ["moves", "score"])
def test_a_line_scores_what_it_says(game, objective):
    start = game.deal(1)
    best = sm.optimize(start, objective, timeout=None, max_nodes=300_000)
    assert cards_up(start, best.moves) == best.score
    assert (best.verdict == "winnable") == (best.score == sum(map(len, start.sequences)))
    assert pickle.loads(pickle.dumps(best)) == best


def test_the_shortest_win_is_proved_where_the_bound_is_met():
    start = sm.Game("calculation").deal(2)
    best = sm.optimize(start, "moves", timeout=None, max_nodes=50_000_000)
    assert (len(best.moves), best.optimal) == (68, True)


def test_the_best_scores_of_one234_are_proved():
    game = sm.Game("one234")
    for number in range(1, 101):
        best = sm.optimize(game.deal(number), "score", timeout=None, max_nodes=10_000_000)
        assert best.optimal
        assert best.verdict == sm.solve(game.deal(number)).verdict


def test_a_search_that_is_cut_short_gives_its_best():
    start = sm.Game("calculation:piles=1").deal(1)
    best = sm.optimize(start, "score", timeout=None, max_nodes=200_000)
    assert best.score > 4
    assert not best.optimal


def test_bad_input_is_named():
    start = sm.Game("calculation").deal(1)
    with pytest.raises(ValueError, match="objective"):
        sm.optimize(start, "time")
    with pytest.raises(sm.PositionError):
        sm.optimize(start.view())
    assert sumitaire("optimize", "calculation", "--deal", 1, "--objective", "time").status == 2


def test_the_command_agrees_with_python():
    best = sm.optimize(sm.Game("one234").deal(1), "score", timeout=None)
    command = ("optimize", "one234", "--deal", 1, "--objective", "score", "--timeout", 60)
    (answer,) = sumitaire(*command, "--json").objects
    assert (answer["score"], answer["optimal"]) == (best.score, True)
    assert f"{best.score} of 52 cards up" in sumitaire(*command).out


@pytest.mark.parametrize("spelling", ["calculation", "short-chain:fan=6", "long-chain"])
def test_shown_solutions_look_like_play(spelling):
    game = sm.Game(spelling)
    deals = "\n".join(map(str, range(1, 61))).encode()
    for answer in sumitaire("solve", spelling, "--file", "-", "--json", stdin=deals).objects:
        moves, start = answer["moves"], game.deal(int(answer["deal"]))
        assert (cards_up(start, moves) == sum(map(len, start.sequences))) == bool(moves)
        for first, second in itertools.pairwise(moves):
            # No card moves twice in a row.
            assert first.partition("-")[2] != second.partition("-")[0]
