"""Any function from a view to a move is a player."""

import functools
import multiprocessing
import os
import random
import subprocess
import sys
from concurrent.futures import ProcessPoolExecutor

import pytest

import sumitaire as sm
from command_line import PROGRAM, sumitaire
from refusals import refused
from research.strategies_of_a_user import eager, first
from sumitaire._research import play_out

SMALL = sm.Game.custom(["A2345", "24A35"], piles=3)
LIMITS = {"max_nodes": 1000}


@pytest.mark.parametrize("game", [*sm.games(), SMALL], ids=lambda game: game.name)
def test_a_player_sees_views_and_its_games_are_the_rows(game):
    seen = []

    def spy(view):
        seen.append(view)
        return str(eager(view))

    table = sm.analyze(game, range(1, 6), player=spy, moves=True, **LIMITS).table
    positions = []
    for row in table.to_pylist():
        positions += game.deal(row["deal"])._replay(row["moves"])
        assert positions.pop().is_won == row["won"]
    assert seen == [position.view() for position in positions]
    assert all(view == view.view() for view in seen)
    assert not (game.has_stock and seen[0].order_known)


@pytest.mark.parametrize("spelling", ["calculation", "short-chain:fan=6"])
def test_a_built_in_players_moves_give_its_results(spelling):
    game = sm.Game(spelling)

    def greedy(view):
        return sm.autoplay(view.sample(0), "greedy").moves[0]

    own, built_in = (sm.analyze(game, range(25), player=it) for it in (greedy, "greedy"))
    assert own.table.equals(built_in.table)


def test_executors_and_arrays_give_the_same_games():
    expected = sm.analyze(SMALL, range(200), player=eager)
    assert (expected.player, 0 < expected.won < 200) == (f"{eager.__module__}:eager", True)
    assert sm.analyze(SMALL, range(200), player=eager, threads=3) == expected
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        table = sm.analyze(SMALL, SMALL.decks(range(200)), player=eager, executor=pool).table
    assert table["won"].equals(expected.table["won"])


@pytest.mark.parametrize(
    ("answer", "kind", "cause"),
    [
        (lambda: "p3-f1", sm.IllegalMoveError, "p3-f1"),
        (lambda: "s-p1:5", sm.IllegalMoveError, "s-p1:5"),
        (lambda: "hop", sm.NotationError, "hop"),
        (lambda: None, ValueError, "NoneType"),
        (lambda: 1 / 0, ValueError, r"ZeroDivisionError.*test_own_players.py, line \d+"),
    ],
)
def test_a_fault_names_the_deal_and_the_position(answer, kind, cause):
    view = SMALL.deal(42).play("s-p1").view()

    def faulty(seen):
        return answer() if seen == view else "s-p1"

    with pytest.raises(kind, match=f"faulty.*move 2.*deal 42.*{cause}") as raised:
        sm.analyze(SMALL, [42], player=faulty)
    assert str(raised.value).endswith(str(view))


def test_a_player_that_goes_round_in_circles_is_stopped_and_has_lost():
    def restless(view):
        transfers = [move for move in view.moves() if move.source[0] == "foundation"]
        return (transfers or view.moves())[0]

    report = sm.analyze("short-chain", range(20), player=restless, moves=True)
    longest = max(map(str.split, report.table["moves"].to_pylist()), key=len)
    assert (report.won, 100 <= len(longest) < 300) == (0, True)


def test_a_time_limit_leaves_a_game_unfinished():
    assert play_out(SMALL.deal(1), first, 0) == (False, (), "timeout")


def weighted(weights):
    return lambda view: view.moves()[weights[0] % len(view.moves())]


def nth(view, place):
    return view.moves()[place]


class Agent:
    def __init__(self, place):
        self.place, self.dice = place, random.Random()

    def __call__(self, view):
        return view.moves()[self.place]


@pytest.mark.parametrize(
    "make",
    [
        lambda n: weighted([n]),
        lambda n: functools.partial(nth, place=-n),
        lambda n: Agent(-n),
        lambda n: Agent(-n).__call__,
        lambda n: (lambda view: view.moves()[0], lambda view: view.moves()[-1])[n],
    ],
)
def test_a_folder_is_resumed_by_its_own_player_alone(make, tmp_path):
    sm.analyze(SMALL, range(5), player=make(0), out=tmp_path)
    assert sm.analyze(SMALL, range(9), player=make(0), out=tmp_path).total == 9
    with pytest.raises(ValueError, match="values"):
        sm.analyze(SMALL, range(12), player=make(1), out=tmp_path)
    with pytest.raises(ValueError, match="first"):
        sm.analyze(SMALL, range(12), player=first, out=tmp_path)


def test_a_player_stays_itself_as_it_plays_but_not_when_it_is_changed(tmp_path):
    calls, weights = [], [0]

    def counting(view):
        calls.append(view.stock_size)
        return view.moves()[weights[0]]

    sm.analyze(SMALL, range(5), player=counting, out=tmp_path / "plain")
    sm.analyze(SMALL, range(9), player=counting, out=tmp_path / "plain")
    weights[0] = -1
    with pytest.raises(ValueError, match="values"):
        sm.analyze(SMALL, range(12), player=counting, out=tmp_path / "plain")

    counting.version = "1"
    sm.analyze(SMALL, range(5), player=counting, out=tmp_path / "versioned")
    calls.clear()
    assert sm.analyze(SMALL, range(9), player=counting, out=tmp_path / "versioned").total == 9


def test_another_python_is_named_as_the_cause(tmp_path, monkeypatch):
    plain, versioned = weighted([0]), weighted([0])
    versioned.version = "1"
    with monkeypatch.context() as patch:
        patch.setattr("sumitaire.analysis._identity._PYTHON", "Python 3.99")
        sm.analyze(SMALL, range(5), player=plain, out=tmp_path / "plain")
        sm.analyze(SMALL, range(5), player=versioned, out=tmp_path / "versioned")
    with pytest.raises(ValueError, match=r"3\.99"):
        sm.analyze(SMALL, range(9), player=plain, out=tmp_path / "plain")
    assert sm.analyze(SMALL, range(9), player=versioned, out=tmp_path / "versioned").total == 9


def test_the_command_line_loads_a_module_and_notices_an_edit(tmp_path):
    def run(seed):
        arguments = ["analyze", str(SMALL), "--deals=1..9", "--player=mine:choose", "--out=out"]
        program = [sys.executable, "-B", "-P", *PROGRAM[1:], *arguments]
        env = {**os.environ, "PYTHONHASHSEED": str(seed)}
        return subprocess.run(program, cwd=tmp_path, env=env, capture_output=True, text=True)

    source = """
import helper
def choose(view):
    rate = lambda move: move.target[0] in {"foundation", "a", "b"} or helper.rate(move)
    return max(view.moves(), key=rate)
"""
    (tmp_path / "mine.py").write_text(source)
    (tmp_path / "helper.py").write_text("def rate(move): return 0")
    assert "Won by mine:choose" in run(1).stdout
    (tmp_path / "mine.py").write_text("# A comment changes nothing.\n" + source)
    assert "9 had been saved before" in run(2).stderr
    (tmp_path / "helper.py").write_text("def rate(move): return -move.target[1]")
    assert run(3).returncode == 2


@pytest.mark.parametrize(
    ("player", "cause"),
    [
        ("absent:choose", "'absent'"),
        ("absent.py:choose", " .py"),
        ("math:absent", "'absent'"),
        ("math:pi", "float"),
    ],
)
def test_a_player_that_cannot_be_loaded(player, cause, monkeypatch):
    monkeypatch.setattr(sys, "path", [*sys.path])
    result = sumitaire("analyze", SMALL, "--deals", "1..3", "--player", player)
    assert (result.status, cause in result.err) == (2, True)


def test_only_the_command_line_imports_a_player_by_name():
    name = f"{first.__module__}:first"
    with refused("bad_choice"):
        sm.analyze(SMALL, range(3), player=name)
    with refused("bad_choice"):
        sm._core.call("autoplay", f'{{"game": "calculation", "deal": 1, "player": "{name}"}}')
