"""`sumitaire analyze` and `sumitaire summarize`."""

import json
import re
import sys
from pathlib import Path

import pyarrow.csv
import pytest

import sumitaire as sm
from analysis.support import GAME
from sumitaire.analysis._work import progress


def test_a_loss_comes_with_a_word_on_the_reshuffle(command):
    assert "without the reshuffle" in command("analyze", GAME, "--deals", "3300..3310").stdout


def test_analyze_then_summarize_and_export(command):
    expected = sm.analyze(GAME, range(1, 2001))
    result = command("analyze", GAME, "--deals", "1..2,000", "--out", "out", "--json")
    assert result.exit_code == 0
    assert json.loads(result.stdout) == expected.to_dict()
    assert "Analysed 2,000 deals" in result.stderr
    assert command("summarize", "out", "--json").stdout == result.stdout

    again = command("analyze", GAME, "--deals", "1..2000", "--out", "out")
    assert "Analysed 0 deals" in again.stderr
    assert again.stdout == command("summarize", "out", "--csv", "saved.csv").stdout
    assert again.stdout == f"{expected}\n"

    assert command("analyze", GAME, "--deals", "1..2000", "--csv", "a.csv", "--quiet").stderr == ""
    assert Path("a.csv").read_bytes() == Path("saved.csv").read_bytes()
    exported = pyarrow.csv.read_csv("a.csv")
    for column in "deal", "verdict", "nodes":
        assert exported[column].to_pylist() == expected.table[column].to_pylist()


@pytest.mark.parametrize(
    ("deals", "expected"),
    [
        ("#7", "7..7"),
        ("#7 .. #1,007", "7..1007"),
        ("ms7", "pysol:ms7..7"),
        ("ms7..9", "pysol:ms7..9"),
        ("pysol 7..pysol 9", "pysol:7..9"),
        ("PySolFC:999..1,000", "pysol:999..1000"),
        ("#12345678901234567890", "pysol:12345678901234567890..12345678901234567890"),
    ],
)
def test_a_range_is_written_with_the_numbers_that_one_deal_takes(deals, expected, command):
    result = command("analyze", "calculation", "--deals", deals, "--json")
    assert json.loads(result.stdout)["deals"] == expected
    assert sm.analyze("calculation", deals).deals == expected


def test_a_time_budget_needs_no_last_deal(command):
    report = json.loads(
        command("analyze", GAME, "--deals", "5..", "--seconds", 0.05, "--json").stdout
    )
    assert report == sm.analyze(GAME, range(5, 5 + report["total"])).to_dict()


def test_bad_entries_are_reported_and_the_rest_analysed(command):
    text = f"{GAME.deal(1).cards}\n1111/2222\n{GAME.deal(2).cards}\n"
    result = command("analyze", GAME, "--file", "-", input=text)
    assert result.exit_code == 2
    assert re.search("error: .*line 2", result.stderr)
    assert "2 deals" in result.stdout
    assert "Not a uniform sample" in result.stdout


@pytest.mark.parametrize("terminal", [False, True])
def test_progress_shows_rate_time_left_and_estimate(terminal, command, monkeypatch):
    monkeypatch.setattr(progress, "_BAR_SECONDS", 0)
    monkeypatch.setattr(progress, "_LOG_SECONDS", 0)
    env = {"TTY_COMPATIBLE": str(int(terminal)), "TERM": "xterm"}
    result = command("analyze", GAME, "--deals", "1..500", "--json", env=env)
    assert json.loads(result.stdout)["total"] == 500
    pattern = r"\d+ of 500 deals, [\d,.]+ deals/s, [\d.]+ s left\W+winnable [\d.]+% \(.*% to .*%\)"
    assert re.search(pattern, result.stderr)
    assert ("\x1b[" in result.stderr) == terminal


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("", "--deals"),
        ("--deals 1..5 --file x", "--deals"),
        ("--deals 1-5", "FIRST..LAST"),
        ("--deals 1,5", "FIRST..LAST"),
        ("--deals 5..1", "5..1"),
        ("--deals 1..", "--seconds"),
        ("--deals 1..18446744073709551616", "18446744073709551616"),
        ("--deals 1..pysol:5", "1..pysol:5"),
        ("--deals pysol:1..5", "PySolFC"),
        ("--file absent.txt", "absent.txt"),
        ("--deals 1..5 --player fast --player greedy", "compare"),
        ("--deals 1..5 --threads 99999", "threads"),
        ("--deals 1..5 --retry", "--out"),
        ("--deals 1..5 --moves", "--out"),
        ("--deals 1..5 --out=", "folder"),
        ("--deals 1..5 --csv absent/rows.csv", "absent"),
        ("--deals 1..5 --out out --csv out/rows.csv", "rows.csv"),
        ("--deals 1..5 --scheduler=", "address"),
        ("--deals 1..5 --scheduler=x --threads 2", "--threads"),
    ],
)
def test_bad_input_names_its_cause_and_writes_nothing(arguments, cause, command):
    result = command("analyze", GAME, *arguments.split())
    assert (result.exit_code, result.stdout) == (2, "")
    assert cause in result.stderr
    assert not list(Path().iterdir())


@pytest.mark.parametrize(("folder", "cause"), [(".", "results"), ("absent", "absent")])
def test_summarize_needs_results(folder, cause, command):
    result = command("summarize", folder)
    assert result.exit_code == 2
    assert cause in result.stderr


def test_a_missing_extra_is_named(command, monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)
    result = command("analyze", GAME, "--deals", "1..5", "--scheduler", "tcp://127.0.0.1:0")
    assert result.exit_code == 2
    assert "sumitaire[dask]" in result.stderr
