"""Scripts keep the first release's commands, flags, JSON keys and exit statuses."""

import re
import shutil

import pytest

from command_line import sumitaire
from released.support import DATA, assert_shape, holds, rows


@pytest.mark.parametrize("row", rows("flags.jsonl"), ids=lambda row: row["command"])
def test_every_flag_is_offered(row):
    result = sumitaire(*row["command"].split(), "--help")
    assert result.status == 0
    assert set(row["flags"]) <= set(re.findall(r"--[a-z-]+", result.out))


@pytest.mark.parametrize("row", rows("commands.jsonl"), ids=lambda row: row["arguments"][0])
def test_json_keeps_its_keys(row, tmp_path, monkeypatch):
    monkeypatch.chdir(shutil.copytree(DATA, tmp_path / "data"))
    result = sumitaire(*row["arguments"], "--json")
    assert result.status == row["status"], result.err
    objects = result.objects
    if row["arguments"] == ["games"]:
        by_name = {game["name"]: game for game in objects}
        objects = [by_name[line["values"]["name"]] for line in row["lines"]]
    for found, line in zip(objects, row["lines"], strict=True):
        assert_shape(found, line["shape"])
        assert holds(found, line["values"]), found


def test_printed_deals_read_back_from_standard_input():
    for form in [], ["--json"]:
        printed = sumitaire("deal", "calculation", "--deal", 7, "--count", 2, *form).out
        result = sumitaire("solve", "calculation", "--file", "-", "--json", stdin=printed.encode())
        assert [found["verdict"] for found in result.objects] == ["winnable", "winnable"]


def test_stored_results_are_exported_and_plotted(tmp_path):
    folder = shutil.copytree(DATA / "folders" / "finished", tmp_path / "finished")
    assert sumitaire("summarize", folder, "--csv", tmp_path / "rows.csv").status == 0
    assert len((tmp_path / "rows.csv").read_text().splitlines()) == 41
    report, picture = DATA / "reports" / "played.json", tmp_path / "rates.svg"
    assert sumitaire("plot", "rates", folder, report, "--out", picture, "--title", "T").status == 0
    assert "<svg" in picture.read_text("utf-8")
