"""What users stored with the first release opens whole."""

import base64
import json
import pickle
import shutil
from functools import reduce

import pyarrow.parquet
import pytest

import sumitaire as sm
from released.support import DATA, PICKLED, facts, holds, rows

FOLDERS = ["file", "finished", "half-done", "played", "pysol", "unknown"]


def played(start, text):
    return reduce(sm.Position.play, sm.parse_moves(text), start)


def copied(name, tmp_path):
    return shutil.copytree(DATA / "folders" / name, tmp_path / name)


def test_deal_numbers_give_the_same_cards():
    for row in rows("deals.jsonl"):
        game = sm.Game(row["game"])
        assert sm.Game(row["spelling"]) == game
        assert game.deal(row["deal"]).cards == row["cards"]
        assert game.parse(row["cards"]) == game.deal(row["deal"])


@pytest.mark.parametrize("row", rows("positions.jsonl"), ids=lambda row: row["game"])
def test_positions_read_back(row):
    position = sm.Position(row["position"])
    assert position == played(sm.Game(row["game"]).deal(row["deal"]), row["moves"])
    assert str(position) == row["position"]
    assert sm.Position(row["view"]) == position.view()
    assert facts(position) == row["facts"]
    assert sm.solve(position).verdict == row["verdict"]


def test_move_lists_lead_to_the_same_positions():
    for row in rows("move_lists.jsonl"):
        assert [str(move) for move in sm.parse_moves(row["text"])] == row["moves"]
        start = sm.Game(row["game"]).deal(row["deal"])
        assert played(start, row["text"]) == sm.Position(row["position"])


@pytest.mark.parametrize("row", rows("pickles.jsonl"), ids=lambda row: row["name"])
def test_pickles_load(row):
    value = pickle.loads(base64.b64decode(row["pickle"]))
    assert value == PICKLED[row["name"]]()
    assert repr(value) == repr(PICKLED[row["name"]]())
    assert pickle.loads(pickle.dumps(value)) == value


def test_a_pickled_solution_still_wins():
    solution = pickle.loads((DATA / "solution.pickle").read_bytes())
    assert (solution.verdict, solution.limit) == ("winnable", None)
    assert reduce(sm.Position.play, solution.moves, sm.Game("calculation").deal(7)).is_won


def test_game_files_define_the_same_games():
    for row in rows("games.jsonl"):
        assert sm.Game.load(DATA / "games" / row["file"]) == sm.Game(row["spelling"])


@pytest.mark.parametrize("name", FOLDERS)
def test_folders_and_reports_keep_their_figures(name, tmp_path):
    saved = json.loads((DATA / "reports" / f"{name}.json").read_text())
    columns = json.loads((DATA / "reports" / f"{name}.rows.json").read_text())
    report = sm.summarize(copied(name, tmp_path))
    saved["interval"] = pytest.approx(saved["interval"])
    figures = {key: value for key, value in saved.items() if key != "version"}
    assert holds(report.to_dict(), figures)
    assert holds(sm.Report.from_dict(saved).to_dict(), figures)
    assert holds(report.table.to_pydict(), columns)


@pytest.mark.parametrize(
    ("name", "options"),
    [("finished", {}), ("half-done", {}), ("unknown", {"retry": True, "max_nodes": 10**9})],
)
def test_folders_resume(name, options, tmp_path):
    folder = copied(name, tmp_path)
    report = sm.analyze("short-chain", range(1, 51), out=folder, threads=1, **options)
    game = sm.Game("short-chain")
    verdicts = [sm.solve(game.deal(number)).verdict for number in range(1, 51)]
    assert report.table["verdict"].to_pylist() == verdicts
    assert sm.summarize(folder).winnable == verdicts.count("winnable")
    assert pyarrow.parquet.read_table(folder).num_rows == 50


def test_folders_of_other_deals_resume(tmp_path):
    assert sm.analyze("calculation", "pysol:1..8", out=copied("pysol", tmp_path)).total == 8
    with pytest.warns(UserWarning):
        report = sm.analyze("short-chain", DATA / "deals.csv", out=copied("file", tmp_path))
    assert (report.total, report.rejected) == (2, 1)
