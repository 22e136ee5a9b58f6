"""The installed plug-in with the real engine, in a stand-in for PySolFC."""

import importlib.util
import sys
from pathlib import Path

import pytest

import sumitaire as sm
from command_line import sumitaire
from pysolfc import stand_in

# Only a transfer wins the first.
RESCUED = (
    "calculation v1 foundations=A23456789T/2468TQA35/369Q2/48Q37J2"
    " piles=J/J5A8/Q5976A/K9KKT74JKT stock=-"
)
LOST = "one234 v1 foundations=A/A/A/A piles=KKKK22/223333/444455/556666/777788/889999/TTTTJJ/JJQQQQ"
OWN = ["PySolFC's own"]


def install(folder):
    return Path(sumitaire("pysolfc", "install", "--folder", folder, "--json").objects[0]["path"])


@pytest.fixture(scope="module")
def plugin(tmp_path_factory):
    spec = importlib.util.spec_from_file_location("plugin", install(tmp_path_factory.mktemp("in")))
    module = importlib.util.module_from_spec(spec)
    with pytest.MonkeyPatch.context() as patch:
        for name, stub in stand_in.modules().items():
            patch.setitem(sys.modules, name, stub)
        spec.loader.exec_module(module)
        module.PATIENCE = 60
        yield module
    module.engine.stop()


def lay_out(position):
    games = sys.modules["pysollib.gamedb"].GAME_DB
    return games.get(stand_in.IDS[position.game.name]).gameclass(position)


def hints(game, level=2):
    return game.Hint_Class(game, level).getHints(None)


def solved(game):
    solver = game.Solver_Class(game, stand_in.dialog())
    solver.config(preset="none", max_iters=1000)
    solver.computeHints()
    return solver


def test_it_has_each_shared_game_under_pysolfcs_moves(plugin):
    games = [sm.Game(game) for game in plugin.GAMES.values()]
    assert {game.name for game in games} == {game.name for game in sm.games() if not game.is_chain}
    assert all(game.options.get("transfers", True) for game in games)


def test_it_opens_the_solver_dialog_to_our_games_alone(plugin):
    database = sys.modules["pysollib.gamedb"]
    assert sorted(database.GAME_DB.getGamesForSolver()) == sorted(stand_in.IDS.values())
    assert (database.Heir.Hint_Class, database.Heir.Solver_Class) == (stand_in.OwnHint, None)
    assert sys.modules["pysollib.ui.tktile.menubar"].USE_FREECELL_SOLVER


@pytest.mark.parametrize(
    ("game", "number"),
    [("calculation", 1), ("betsy-ross", 1), ("acquaintance", 1), ("one234", 32), ("frog", 2)],
)
def test_the_solver_plays_a_win(plugin, game, number):
    game = lay_out(sm.Game(game).deal(f"pysol:{number}"))
    solver = solved(game)
    assert (solver.solver_state, solver.hints[-1]) == ("solved", None)
    assert game.demo(solver.getHints).is_won


@pytest.mark.parametrize(
    "position",
    [
        sm.Game("calculation").deal("pysol:2"),
        sm.Game("one234").deal("pysol:32"),
        sm.Position(RESCUED),
    ],
    ids=["calculation", "one234", "transfer"],
)
def test_the_demo_wins(plugin, position):
    game = lay_out(position)
    assert game.demo(lambda: hints(game)).is_won


def test_a_deal_is_a_hint_only_to_the_demo(plugin):
    game = lay_out(sm.Game("calculation").deal(1))
    assert (hints(game, level=0), hints(game)[0][2:4]) == ([], (0, game.s.talon))


def test_a_proved_loss_is_told(plugin):
    game = lay_out(sm.Position(LOST))
    solver = solved(game)
    assert (solver.solver_state, solver.hints) == ("unsolved", [None])
    solver.dialog.result_label.config.assert_called_with(text=plugin.LOST)
    assert (hints(game, level=0), game.said.startswith(plugin.LOST)) == ([], True)
    sys.modules["pysollib.pysoltk"].MfxMessageDialog.assert_called_once()


def test_the_check_after_every_move_stays_pysolfcs_own(plugin):
    assert hints(lay_out(sm.Position(RESCUED)), level=-1) == OWN


@pytest.mark.parametrize(
    "script", [None, "pass", "import time; time.sleep(60)", "print('hello'); input()"]
)
def test_without_a_working_engine_the_game_goes_on(plugin, monkeypatch, tmp_path, script):
    command = [sys.executable, "-c", script] if script else [str(tmp_path / "missing")]
    broken = {"ENGINE": command, "engine": plugin.Engine(), "HINT_TIME": 0, "SOLVE_TIME": 0}
    for name, value in (broken | {"PATIENCE": 0.1}).items():
        monkeypatch.setattr(plugin, name, value)
    game = lay_out(sm.Position(RESCUED))
    assert (hints(game), bool(game.said), plugin.engine.process) == (OWN, True, None)
    solver = solved(game)
    assert (solver.solver_state, solver.hints) == ("intractable", [None])
    # For a while, no hint waits for it again.
    monkeypatch.setattr(plugin.engine, "ask", None)
    assert hints(game) == OWN


def test_install_and_uninstall_leave_other_files(tmp_path, monkeypatch):
    for name in "HOME", "USERPROFILE", "APPDATA":
        monkeypatch.setenv(name, str(tmp_path))
    assert [sumitaire("pysolfc", "install").status for _ in range(2)] == [0, 0]
    [path] = tmp_path.glob("*PySolFC/plugins/*")
    other = path.with_name("other.py")
    other.write_text("mine")
    removed = [sumitaire("pysolfc", "uninstall", "--json").objects[0]["removed"] for _ in range(2)]
    assert (removed, list(path.parent.iterdir())) == ([True, False], [other])


@pytest.mark.parametrize("command", ["install", "uninstall"])
def test_a_file_that_is_not_ours_is_refused(tmp_path, command):
    path = install(tmp_path)
    path.write_text("mine")
    assert sumitaire("pysolfc", command, "--folder", tmp_path).status == 2
    assert path.read_text() == "mine"
