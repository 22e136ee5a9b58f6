"""What users stored with a release opens whole."""

import json
import shutil
import zipfile
from functools import reduce

import pyarrow.parquet
import pytest

import sumitaire as sm
from released.support import DATA, facts, holds, rows
from sumitaire.analysis._report.comparison import pair_up

FOLDERS = ["file", "finished", "half-done", "played", "pysol", "unknown"]
FOLDERS += ["v2-decks", "v2-played", "v2-two-ranges"]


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
    [
        ("finished", {}),
        ("half-done", {}),
        ("v2-two-ranges", {}),
        ("unknown", {"retry": True, "max_nodes": 10**9}),
    ],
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


def test_games_of_an_older_player_are_never_mixed_with_others(tmp_path):
    first, second = copied("played", tmp_path), copied("v2-played", tmp_path)
    for folder in first, second:
        old = sm.summarize(folder)
        columns = {"moves": "moves" in old.table.column_names, "difficulty": bool(old.grades)}
        with pytest.raises(ValueError, match="release"):
            sm.analyze(old.game, range(1, 9), player=old.player, out=folder, **columns)
        assert sm.summarize(folder) == old


def test_a_comparison_keeps_its_figures():
    saved = json.loads((DATA / "comparison.json").read_text())
    reports = [sm.summarize(DATA / "comparison" / f"player-{number}") for number in (1, 2)]
    assert reports == [sm.Report.from_dict(report) for report in saved["reports"]]
    assert holds(pair_up(reports).to_dict(), saved)


def test_certificates_of_both_versions_hold(tmp_path):
    with zipfile.ZipFile(DATA / "certificates.zip") as certificates:
        certificates.extractall(tmp_path)
    lines = {folder: (folder / "position.txt").read_text() for folder in tmp_path.iterdir()}
    assert len(lines) == 8
    for folder, line in lines.items():
        assert sm.check(folder).position == sm.Position(line)
