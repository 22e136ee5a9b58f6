"""Result folders: opening, growing, refusing and retrying."""

import json
import shutil
import subprocess
import zlib
from concurrent.futures import Future
from pathlib import Path
from unittest import mock

import duckdb
import pandas as pd
import polars as pl
import pyarrow.compute as pc
import pyarrow.parquet as pq
import pytest

import sumitaire as sm
from analysis.support import GAME, Inline, contents, saved_deals
from sumitaire.analysis._folder import part as _part
from sumitaire.analysis._work.schedule import Backlog

pytestmark = pytest.mark.usefixtures("small_parts")


def test_a_folder_and_a_table_open_everywhere(tmp_path):
    deals = range(2**64 - 350, 2**64)
    table = sm.analyze(GAME, deals, max_nodes=60, out=tmp_path).table
    expected = list(zip(deals, table["verdict"].to_pylist(), strict=True))
    assert len(list(tmp_path.glob("*.parquet"))) > 2
    assert pq.read_table(tmp_path).equals(table)
    for frame in pd.read_parquet(tmp_path), table.to_pandas():
        assert list(zip(frame["deal"], frame["verdict"], strict=True)) == expected
    for frame in pl.read_parquet(tmp_path), pl.DataFrame(table):
        assert frame.select("deal", "verdict").rows() == expected
    for relation in duckdb.read_parquet(str(tmp_path)), duckdb.from_arrow(table):
        assert relation.select("deal, verdict").fetchall() == expected


def test_a_folder_grows_and_reports_the_deals_asked_for(tmp_path):
    done = set()
    for deals in range(130, 260), range(420, 430), range(1, 500), range(150, 333), range(1, 500):
        executor = Inline()
        report = sm.analyze(GAME, deals, out=tmp_path, executor=executor)
        assert sorted(executor.keys) == sorted(set(deals) - done)
        done |= set(deals)
        clean = sm.analyze(GAME, deals)
        assert report == clean
        assert report.table.equals(clean.table)
        assert saved_deals(tmp_path) == sorted(done)
    assert sm.summarize(tmp_path) == report


def test_a_summary_names_the_gaps(tmp_path):
    for deals in range(1, 11), range(50, 251):
        sm.analyze(GAME, deals, out=tmp_path)
    summary = sm.summarize(tmp_path)
    assert (summary.deals, summary.total, summary.table.num_rows) == ("1..10, 50..250", 211, 211)
    assert summary.basis is None


def test_a_file_of_deals_resumes_until_it_changes(tmp_path):
    file, out = tmp_path / "deals.txt", tmp_path / "out"
    file.write_text("\n".join(GAME.deal(number).cards for number in range(250)))
    first = sm.analyze(GAME, file, out=out)
    min(out.glob("*.parquet")).unlink()
    executor = Inline()
    assert sm.analyze(GAME, file, out=out, executor=executor) == first == sm.summarize(out)
    assert executor.keys == list(range(1, 100))
    assert pq.read_table(out).equals(sm.analyze(GAME, file).table)
    file.write_text("\n".join(GAME.deal(number).cards for number in range(1, 251)))
    with pytest.raises(ValueError, match="deals"):
        sm.analyze(GAME, file, out=out)


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"game": "short-chain:fan=3"}, "short-chain:fan=3"),
        ({"player": "greedy"}, "greedy"),
        ({"moves": True}, "moves"),
        ({"difficulty": True}, "difficulty"),
        ({"deals": range(1, 99, 2)}, "deals"),
        ({"deals": [1, 2]}, "deals"),
        ({"max_nodes": 900}, "500.*900.*--retry"),
        ({"max_nodes": None}, "--retry"),
        ({"max_nodes": 9, "retry": True}, r"500.*\b9\b"),
    ],
)
def test_other_settings_are_refused(change, cause, tmp_path):
    options = {"game": GAME, "deals": range(1, 50), "max_nodes": 500, "out": tmp_path}
    sm.analyze(**options)
    before = contents(tmp_path)
    with pytest.raises(ValueError, match=cause):
        sm.analyze(**options | {"deals": range(1, 99)} | change)
    assert contents(tmp_path) == before


@pytest.mark.parametrize("changed", ["sumitaire.__version__", "sumitaire._core.CORE_DIGEST"])
def test_another_build_may_add_verdicts_but_no_games_or_grades(changed, tmp_path, monkeypatch):
    kinds = {"solver": {}, "player": {"player": "greedy"}, "grades": {"difficulty": True}}
    for name, options in kinds.items():
        sm.analyze(GAME, range(10), out=tmp_path / name, **options)
    monkeypatch.setattr(changed, "99")
    assert sm.analyze(GAME, range(200), out=tmp_path / "solver").total == 200
    for name in "player", "grades":
        with pytest.raises(ValueError, match="release"):
            sm.analyze(GAME, range(20), out=tmp_path / name, **kinds[name])
        sm.analyze(GAME, range(10, 20), out=tmp_path / f"more-{name}", **kinds[name])
        with pytest.raises(ValueError, match="release"):
            sm.summarize(tmp_path / name, tmp_path / f"more-{name}")
        assert sm.summarize(tmp_path / name).total == 10


@pytest.mark.skipif(not shutil.which("rustc"), reason="the build script needs rustc")
def test_the_digest_follows_every_source_and_network_of_the_core(tmp_path):
    rust, script = Path(__file__).parents[2] / "rust", tmp_path / "bindings" / "build.exe"
    core = shutil.copytree(rust / "core", tmp_path / "core")
    script.parent.mkdir()
    subprocess.run(
        ["rustc", "--edition=2024", rust / "bindings/build.rs", "-o", script], check=True
    )

    def digest():
        return subprocess.check_output(script, cwd=script.parent, text=True).split("=")[-1].strip()

    digests = [digest()]
    assert digests == [sm._core.CORE_DIGEST]
    for files in "weights/*.bin", "src/players/**/*.rs", "src/advice/*.rs", "src/solver/**/*.rs":
        with max(core.glob(files)).open("ab") as file:
            file.write(b"1")
        digests.append(digest())
    assert len(set(digests)) == 5


def test_the_gaps_of_an_unfinished_run_do_not_bend_its_rate(tmp_path):
    game = sm.Game("calculation:piles=3")

    class LossesAreSlow(Inline):
        """From deal 40 on, a batch with a lost game never ends. Then the run is interrupted."""

        def submit(self, *arguments):
            outcome = super().submit(*arguments).result()
            if outcome.keys[0] > 150:
                raise KeyboardInterrupt
            future = Future()
            if outcome.keys[0] < 40 or outcome.tally.counts["won"]:
                future.set_result(outcome)
            return future

    run = {"game": game, "player": "fast", "out": tmp_path}
    with pytest.raises(KeyboardInterrupt), mock.patch.object(Backlog, "_batch_size", lambda _: 1):
        sm.analyze(deals=range(1, 200), executor=LossesAreSlow(), threads=100, **run)
    sm.analyze(deals=range(300, 320), **run)
    saved = saved_deals(tmp_path)
    gap = min(set(range(1, 200)) - set(saved))
    fair = sm.analyze(game, [*range(1, gap), *range(300, 320)], player="fast")
    summary = sm.summarize(tmp_path)
    assert summary.total == summary.table.num_rows == len(saved) > fair.total
    assert (summary.rate, summary.interval) == (fair.rate, fair.interval)
    assert summary.won / summary.total > summary.rate
    assert summary.basis.deals == f"1..{gap - 1}, 300..319"
    assert summary.basis.deals in str(summary)
    assert sm.Report.from_dict(json.loads(json.dumps(summary.to_dict()))) == summary
    sm.analyze(deals=range(1, 200), **run)
    assert sm.summarize(tmp_path).basis is None


def test_a_retry_does_the_unknown_deals_alone_and_resumes(tmp_path):
    class Interrupted(Inline):
        def submit(self, *arguments):
            if len(self.keys) > 20:
                raise KeyboardInterrupt
            return super().submit(*arguments)

    deals = range(1, 600)
    table = sm.analyze(GAME, deals, max_nodes=30, out=tmp_path).table
    unknown = table.filter(pc.equal(table["verdict"], "unknown"))["deal"].to_pylist()
    first, second, third = Interrupted(), Inline(), Inline()
    options = {"max_nodes": 60, "out": tmp_path, "retry": True}
    with pytest.raises(KeyboardInterrupt):
        sm.analyze(GAME, deals, executor=first, **options)
    assert saved_deals(tmp_path) == list(deals)
    report = sm.analyze(GAME, deals, executor=second, **options)
    assert sorted(first.keys + second.keys) == unknown
    assert 0 < report.unknown < len(unknown)

    clean = sm.analyze(GAME, deals, max_nodes=60)
    assert report == clean == sm.summarize(tmp_path)
    assert report.table.equals(clean.table)
    assert sm.analyze(GAME, deals, max_nodes=60, out=tmp_path, executor=third) == clean
    assert not third.keys


@pytest.mark.parametrize("name", ["notes.txt", "data.parquet"])
def test_someone_elses_folder_is_left_alone(name, tmp_path):
    (tmp_path / name).write_text("mine")
    with pytest.raises(ValueError, match=name):
        sm.analyze(GAME, range(5), out=tmp_path)
    with pytest.raises(NotADirectoryError):
        sm.analyze(GAME, range(5), out=tmp_path / name)
    assert contents(tmp_path) == {name: b"mine"}


@pytest.mark.parametrize("keep", [0, 200])
def test_a_damaged_part_is_named_and_can_be_redone(keep, tmp_path):
    whole = sm.analyze(GAME, range(300), out=tmp_path)
    part = max(tmp_path.glob("*.parquet"))
    part.write_bytes(part.read_bytes()[:keep])
    with pytest.raises(ValueError, match=part.name):
        sm.analyze(GAME, range(300), out=tmp_path)
    part.unlink()
    assert sm.analyze(GAME, range(300), out=tmp_path) == whole


def test_stray_parts_are_refused(tmp_path):
    ours, theirs = tmp_path / "ours", tmp_path / "theirs"
    sm.analyze(GAME, range(100), out=ours)
    sm.analyze("short-chain:fan=3", range(100, 200), out=theirs)
    stray = shutil.copy(next(theirs.glob("*.parquet")), ours)
    with pytest.raises(ValueError, match="fan=3"):
        sm.summarize(ours)
    shutil.copy(min(ours.glob("*.parquet")), stray)
    with pytest.raises(ValueError, match=Path(stray).name):
        sm.summarize(ours)


def test_the_stored_format_is_pinned(tmp_path, monkeypatch):
    report = sm.analyze(GAME, range(105, 110), out=tmp_path)
    footer = pq.read_metadata(tmp_path / "part-00000000000000000100.parquet").metadata
    stored = json.loads(footer[b"sumitaire"])
    assert dict(stored.pop("tally")["counts"])["nodes"] == report.nodes
    checksum = stored.pop("crc32")
    blank = next(tmp_path.glob("*.parquet")).read_bytes().replace(checksum.encode(), b"0" * 8)
    assert checksum == f"{zlib.crc32(blank):08x}"
    numbers = {"kind": "numbers", "first": 0, "step": 1, "prefix": "", "digest": ""}
    assert stored == {
        "format": 2,
        "retries": 0,
        "spans": [[105, 110]],
        "starts": [105],
        "settings": {
            "game": "short-chain",
            "deals": numbers | {"numbered": True, "rejected": 0},
            "player": None,
            "moves": False,
            "difficulty": False,
            "limits": {"timeout": None, "max_nodes": None},
            "release": f"{sm.__version__}+{sm._core.CORE_DIGEST}",
            "player_digest": "",
        },
    }
    monkeypatch.setattr(_part, "FORMAT", 1)
    with pytest.raises(ValueError, match="version 2"):
        sm.summarize(tmp_path)
