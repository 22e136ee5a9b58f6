"""No command writes over a file that it reads."""

import json
import subprocess
import sys

import pytest

import sumitaire as sm
from command_line import PROGRAM, sumitaire

PLAYERS = "--player greedy --player random"


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", [*sys.path])
    monkeypatch.setattr(sys, "dont_write_bytecode", True)
    (tmp_path / "g.toml").write_text('version = 1\nfoundations = ["1234", "2468"]\n')
    (tmp_path / "same.html").hardlink_to(tmp_path / "g.toml")
    (tmp_path / "deals.svg").write_text("1\n2\n")
    (tmp_path / "spared.py").write_text("def first(view): return view.moves()[0]")
    report = sm.analyze("short-chain", range(3), out=tmp_path / "out")
    (tmp_path / "report.svg").write_text(json.dumps(report.to_dict()))
    lost = sm.Game("one234").deal("pysol:32")
    for name in "position.txt", "proof.drat":
        (tmp_path / name).write_text(f"{lost}\n")
    yield tmp_path
    sys.modules.pop("spared", None)


def contents(folder):
    return {file: file.read_bytes() for file in folder.rglob("*") if file.is_file()}


@pytest.mark.parametrize(
    "command",
    [
        "worksheet g.toml --count 1 --out g.toml",
        "worksheet g.toml --count 1 --out out/../g.toml",
        "worksheet g.toml --count 1 --out same.html",
        "analyze g.toml --deals 1..2 --csv g.toml",
        "analyze short-chain --file deals.svg --csv deals.svg",
        "analyze short-chain --deals 1..2 --player spared:first --csv spared.py",
        f"compare g.toml --deals 1..2 {PLAYERS} --csv g.toml",
        f"compare short-chain --file deals.svg {PLAYERS} --csv deals.svg",
        f"compare short-chain --file deals.svg {PLAYERS} --plot deals.svg",
        "summarize out --csv out/part-00000000000000000000.parquet",
        "plot rates report.svg --out report.svg",
        "prove one234 --file proof.drat --out .",
    ],
)
def test_an_output_that_is_an_input_is_refused(command, folder):
    before = contents(folder)
    result = sumitaire(*command.split())
    assert (result.status, command.split()[-1] in result.err) == (2, True)
    assert contents(folder) == before


def test_standard_input_counts_too(folder):
    with (folder / "deals.svg").open() as deals:
        command = [*PROGRAM, "analyze", "short-chain", "--file=-", "--csv=deals.svg"]
        assert subprocess.run(command, stdin=deals, capture_output=True).returncode == 2
    assert (folder / "deals.svg").read_text() == "1\n2\n"
