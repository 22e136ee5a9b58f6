"""Damage to a folder is named or harmless, and outputs are written whole."""

import errno
import json
import os
import random
import stat
import sys
import threading
from pathlib import Path

import pyarrow.parquet as pq
import pytest

import sumitaire as sm
from analysis.support import GAME
from sumitaire import _whole

RELEASED = Path(__file__).parents[1] / "released" / "data" / "folders"
unix_only = pytest.mark.skipif(sys.platform == "win32", reason="uses Unix files")


def flips(part, bits):
    """Flip each bit in turn, and yield the report that the folder then gives, if any."""
    whole = part.read_bytes()
    for bit in bits:
        damaged = bytearray(whole)
        damaged[bit // 8] ^= 1 << bit % 8
        part.write_bytes(damaged)
        try:
            yield sm.summarize(part.parent)
        except ValueError as error:
            assert part.name in str(error)


def test_every_flipped_bit_is_named(tmp_path):
    sm.analyze(GAME, range(1, 9), out=tmp_path, max_nodes=50)
    (part,) = tmp_path.glob("*.parquet")
    size = part.stat().st_size
    assert not list(flips(part, [8 * at + at % 8 for at in range(size)]))


@pytest.mark.parametrize("name", ["finished", "played", "pysol", "unknown"])
def test_a_flipped_bit_in_a_part_without_a_checksum_changes_no_count(name, tmp_path):
    (source,) = (RELEASED / name).glob("*.parquet")
    part = tmp_path / source.name
    part.write_bytes(content := source.read_bytes())
    expected, dice = sm.summarize(tmp_path), random.Random(1)
    rows = expected.table
    footer = range(8 * content.index(b'"spans"'), 8 * content.rindex(b"]}}"))
    for report in flips(part, dice.sample(range(8 * len(content)), 80) + dice.sample(footer, 80)):
        assert (report.winnable, report.won, report.effort) == (
            expected.winnable,
            expected.won,
            expected.effort,
        )
        assert report.table.equals(rows)


@pytest.mark.parametrize("version", [1, 2])
def test_zeroed_bytes_do_not_pass_a_resume(version, tmp_path):
    sm.analyze(GAME, range(5000), out=tmp_path)
    (part,) = tmp_path.glob("*.parquet")
    if version == 1:
        rows = pq.read_table(part)
        stored = json.loads(pq.read_metadata(part).metadata[b"sumitaire"]) | {"format": 1}
        del stored["crc32"]
        rows = rows.replace_schema_metadata({"sumitaire": json.dumps(stored)})
        pq.write_table(rows, part, write_page_checksum=True)
    assert sm.analyze(GAME, range(5000), out=tmp_path).total == 5000
    content = part.read_bytes()
    part.write_bytes(content[:1000] + bytes(512) + content[1512:])
    with pytest.raises(ValueError, match=part.name):
        sm.analyze(GAME, range(5000), out=tmp_path)


def test_a_saved_report_whose_histogram_does_not_add_up_is_refused():
    saved = sm.analyze(GAME, range(100)).to_dict()
    saved["effort"][0][2] += 1
    with pytest.raises(ValueError, match="counts"):
        sm.Report.from_dict(saved)


@pytest.mark.parametrize(
    "arguments",
    [("summarize", "out", "--csv", "old.csv"), ("plot", "rates", "out", "--out=old.svg")],
)
def test_a_full_disk_spares_the_last_output_and_names_it(arguments, command, monkeypatch):
    def full(descriptor):
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    sm.analyze(GAME, range(50), out="out")
    output = Path(arguments[-1].removeprefix("--out="))
    output.write_text("before")
    monkeypatch.setattr(os, "fsync", full)
    result = command(*arguments)
    assert (result.exit_code, str(output) in result.stderr) == (2, True)
    assert (output.read_text(), sorted(Path().iterdir())) == ("before", [output, Path("out")])


def test_csv_has_standard_output_to_itself(command):
    result = command("analyze", GAME, "--deals", "1..50", "--csv", "-")
    sm.analyze(GAME, range(1, 51)).to_csv("rows.csv")
    assert (result.stdout, "50 deals" in result.stderr) == (Path("rows.csv").read_text(), True)
    assert not Path("-").exists()
    assert "--json" in command("analyze", GAME, "--deals=1", "--csv=-", "--json").stderr


@unix_only
def test_an_export_keeps_links_modes_and_pipes(tmp_path):
    report = sm.analyze(GAME, range(5))
    real, link, pipe = (tmp_path / name for name in ("real.csv", "link.csv", "pipe"))
    real.touch(0o600)
    link.symlink_to(real)
    report.to_csv(link)
    assert (link.is_symlink(), stat.S_IMODE(real.stat().st_mode)) == (True, 0o600)
    os.mkfifo(pipe)
    writer = threading.Thread(target=report.to_csv, args=[pipe])
    writer.start()
    assert pipe.read_bytes() == real.read_bytes() != b""
    writer.join()


def test_a_part_that_someone_holds_open_is_replaced_once_they_let_go(tmp_path, monkeypatch):
    replace, refusals = os.replace, [3]

    def as_on_windows(*paths):
        refusals[0] -= 1
        if refusals[0] >= 0:
            raise PermissionError(errno.EACCES, "Access is denied")
        replace(*paths)

    monkeypatch.setattr(os, "replace", as_on_windows)
    assert sm.analyze(GAME, range(50), out=tmp_path) == sm.summarize(tmp_path)
    monkeypatch.setattr(_whole, "PATIENCE_SECONDS", 0.03)
    refusals[0] = 1000
    with pytest.raises(OSError, match="Access is denied"):
        sm.analyze(GAME, range(60), out=tmp_path)
    assert sm.summarize(tmp_path).total == 50
