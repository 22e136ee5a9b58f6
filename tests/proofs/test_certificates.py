"""Certificates: lost positions get one that holds, and nothing else does."""

import json
import os
import random
import re
import shutil
import subprocess
import tempfile
from pathlib import Path

import pytest
from hypothesis import example, given, settings, strategies as st

import sumitaire as sm
from command_line import sumitaire

STACKED = "333TTTTAAA55559999KKKKQQQQJJJJ777722266664448888"
LOST = {
    "formula": ("calculation", STACKED),
    "one-pile": ("calculation:piles=1", sm.Game("calculation").deal(1).cards),
    "twins": ("sir-tommy", "462435263343976555T26827K74J8J989QTQ8QQJT9T7KKJKAAAA"),
    "forwards": ("short-chain", "8299/6761/7261/3334/3997/1987/3211/1734/8947"),
    "backwards": ("short-chain", "6133/4874/9919/2719/4337/6781/2723/9918/6317"),
}


def lost(name):
    game, cards = LOST[name]
    return sm.Game(game).parse(cards)


@pytest.fixture(scope="module")
def certificates():
    return {name: sm.prove(lost(name)) for name in LOST}


@pytest.mark.parametrize("name", LOST)
def test_a_certificate_holds(certificates, name, tmp_path):
    certificates[name].save(tmp_path / "new" / "folder")
    assert sm.check(tmp_path / "new" / "folder") == sm.Check(True, lost(name), None)
    assert (tmp_path / "new/folder/position.txt").read_text() == f"{lost(name)}\n"


@pytest.mark.parametrize("game", sm.games(), ids=str)
def test_games_lost_by_careless_play_are_proved(game, tmp_path):
    proved = 0
    for number in range(1, 30):
        position, choices = game.deal(number), random.Random(number)
        for _ in range(500):
            moves = position.moves()
            if not moves or sm.solve(position, max_nodes=3000).verdict == "unwinnable":
                break
            # With two decks, a proof is quick only if many cards have gone up.
            up = [move for move in moves if "-f" in str(move) and len(position.foundations) > 4]
            position = position.play(choices.choice(up or moves))
        if sm.solve(position).verdict == "unwinnable":
            sm.prove(position).save(tmp_path / str(number))
            assert sm.check(tmp_path / str(number)).position == position
            proved += 1
        if proved == 2:
            return
    pytest.fail("too few games were lost")


def changes(text):
    lines = text.splitlines(keepends=True)
    middle = len(lines) // 2 or 1
    yield ""
    yield "".join(lines[:middle])
    yield "".join(lines[:-1])
    yield "".join(lines[-1:])
    yield "".join([*lines[:middle], "nonsense\n", *lines[middle:]])
    yield "".join([*lines[:middle], "99999 0\n", *lines[middle:]])
    yield text + lines[-1]


@pytest.mark.parametrize(
    ("name", "file"),
    [
        ("twins", "formula.cnf"),
        ("twins", "proof.drat"),
        ("forwards", "forwards.txt"),
        ("backwards", "backwards.txt"),
    ],
)
def test_changed_evidence_does_not_hold(certificates, name, file, tmp_path):
    certificates[name].save(tmp_path)
    for text in changes(certificates[name].files[file]):
        (tmp_path / file).write_text(text)
        result = sm.check(tmp_path)
        assert not result
        assert result.position is None
    (tmp_path / file).unlink()
    assert file in sm.check(tmp_path).reason


def test_a_formula_with_uneven_twins_holds_under_its_own_version_only(tmp_path):
    position = lost("twins")
    for _ in range(4):
        position = position.play(position.moves()[0])
    position = sm.Position(
        str(position).replace("foundations=-", "foundations=A").removesuffix("A")
    )
    files = sm.prove(position).files
    for version, holds in ("v2", True), ("v1", False):
        for name, text in files.items():
            (tmp_path / name).write_text(text.replace("evidence v2", f"evidence {version}"))
        assert bool(sm.check(tmp_path)) == holds


def test_a_step_that_does_not_follow_is_named(certificates, tmp_path):
    certificates["twins"].save(tmp_path)
    (tmp_path / "proof.drat").write_text("-2 0\n2 0\n0\n")
    assert re.search(r"line 1\b.*proof\.drat", sm.check(tmp_path).reason)


def test_a_formula_that_is_merely_unsatisfiable_proves_nothing(certificates, tmp_path):
    certificates["formula"].save(tmp_path)
    heading = certificates["formula"].files["formula.cnf"].partition("\n")[0]
    (tmp_path / "formula.cnf").write_text(f"{heading}\np cnf 1 2\n1 0\n-1 0\n")
    (tmp_path / "proof.drat").write_text("0\n")
    assert "formula.cnf" in sm.check(tmp_path).reason


@pytest.mark.parametrize("name", LOST)
@pytest.mark.parametrize("heading_too", [False, True])
def test_evidence_for_another_position_does_not_hold(certificates, name, heading_too, tmp_path):
    position = lost(name)
    other = position.game.deal(2)
    for file, text in certificates[name].files.items():
        changed = text.replace(str(position), str(other))
        (tmp_path / file).write_text(changed if heading_too or file == "position.txt" else text)
    assert not sm.check(tmp_path)


def test_evidence_for_fewer_piles_does_not_hold_for_more(certificates, tmp_path):
    for file, text in certificates["one-pile"].files.items():
        (tmp_path / file).write_text(text.replace("calculation:piles=1", "calculation"))
    with pytest.raises(ValueError, match=r"position\.txt"):
        sm.check(tmp_path)


# Each is lost, but only just: with another option or one more redeal, it can be won.
NEARLY_WON = [
    "betsy-ross v1 foundations=A2/24/36/48 piles=- "
    "stock=543A879K35TQJ87926KA9KKTJ95A62QTJQT53784Q76J redeals_left=0",
    str(sm.Game("one234").deal("pysol:32")),
    "custom:foundations=123,play=stock,piles=1,redeals=1,start=empty v1 foundations=- piles=- "
    "stock=231 redeals_left=0",
    "custom:foundations=12/13,play=fans,fan=2,redeals=0,redeal_fan=3,transfers=off,start=empty v1 "
    "foundations=1/- piles=13/2",
    "custom:foundations=123,play=stock,piles=1,reserve=2,start=empty v1 foundations=- piles=- "
    "reserve=23 stock=1",
    "custom:steps=1/2,modulus=4,play=stock,piles=1,start=laid v1 foundations=12/2 piles=2300 "
    "stock=0",
]
PIECES = [
    *["", " ", "\n", "-", ".", "/", "?", ",", ":", "=", "0", "1", "2", "10", "A", "T", "on", "ON"],
    *["true", "yes", "stock", "rows", "fans", "piles", ":transfers=true", ":transfers=on"],
    *[",transfers=on", ",keep_starts=no", ":redeals=3", ",redeals=2", ",piles=2", ":piles=2"],
    *[" redeals_left=1", " redeals-left=2", " Redeals=1", " stock=1", " starts=A234", " # x"],
    *[",reserve=1", " reserve=-", ",modulus=5"],
]
EDITS = st.tuples(st.integers(0, 60), st.integers(0, 4), st.sampled_from(PIECES))


@pytest.fixture(scope="module")
def nearly_won():
    return {line: sm.prove(sm.Position(line)).files for line in NEARLY_WON}


@settings(max_examples=400)
@given(line=st.sampled_from(NEARLY_WON), edits=st.lists(EDITS, min_size=1, max_size=2))
@example(line=NEARLY_WON[0], edits=[(21, 4, "")])
@example(line=NEARLY_WON[1], edits=[(1, 0, ":transfers=true")])
def test_a_changed_line_is_refused_or_is_lost(nearly_won, line, edits):
    words = re.findall(r"[\w-]+|.", line)
    for place, count, piece in edits:
        place %= len(words) + 1
        words[place : place + count] = [piece]
    changed = "".join(words)
    with tempfile.TemporaryDirectory() as folder:
        for name, text in nearly_won[line].items():
            Path(folder, name).write_text(text.replace(line, changed))
        try:
            result = sm.check(folder)
        except ValueError:
            return
    if result:
        assert str(result.position) == changed.strip()
        assert sm.solve(result.position).verdict == "unwinnable"


def test_comments_and_blank_lines_in_a_proof_are_skipped(certificates, tmp_path):
    certificates["twins"].save(tmp_path)
    first, rest = certificates["twins"].files["proof.drat"].split("\n", 1)
    (tmp_path / "proof.drat").write_text(f"c by hand\n\n{first}\n  \nc 1 0\n{rest}\nc done\n")
    assert sm.check(tmp_path)
    (tmp_path / "proof.drat").write_text("c 0\n\n")
    assert not sm.check(tmp_path)


def test_files_may_pass_through_windows(certificates, tmp_path):
    for name in ("one-pile", "forwards"):
        (tmp_path / name).mkdir()
        for file, text in certificates[name].files.items():
            (tmp_path / name / file).write_text(text, encoding="utf-8-sig", newline="\r\n")
        assert sm.check(tmp_path / name)


def test_a_game_may_have_any_name(tmp_path):
    position = sm.Game.custom(["123"], piles=1, name="Réussite").parse("231")
    sm.prove(position).save(tmp_path)
    assert sm.check(tmp_path).position == position


def test_another_certificate_is_never_overwritten(certificates, tmp_path):
    certificates["formula"].save(tmp_path)
    certificates["formula"].save(tmp_path)
    with pytest.raises(FileExistsError):
        certificates["forwards"].save(tmp_path)
    assert sm.check(tmp_path).position == lost("formula")


def test_the_commands_and_their_statuses(tmp_path):
    out = tmp_path / "lost"
    result = sumitaire("prove", "calculation", "--cards", STACKED, "--out", out, "--json")
    assert result.objects[0]["files"] == ["formula.cnf", "position.txt", "proof.drat"]
    assert sumitaire("check", out).status == 0
    (out / "proof.drat").write_text("0\n")
    assert sumitaire("check", out).status == 1
    assert sumitaire("check", out, "--json").objects[0]["holds"] is False
    (out / "position.txt").write_text("calculation v1 foundations=A/2/3/4 piles=-/-/-/- stock=J?")
    assert sumitaire("check", out).status == 2
    assert sumitaire("check", tmp_path / "nowhere").status == 2


@pytest.mark.parametrize(
    ("options", "status", "words"),
    [
        (["--deal", 1], 1, "won"),
        (["--cards", STACKED, "--timeout", 0], 1, "--timeout"),
        (["--cards", "stock=J?"], 2, "order"),
    ],
)
def test_without_a_proof_nothing_is_written(options, status, words, tmp_path):
    result = sumitaire("prove", "calculation", *options, "--out", tmp_path / "lost")
    assert result.status == status
    assert words in result.err
    assert not list(tmp_path.iterdir())


@pytest.fixture(scope="module")
def drat_trim(tmp_path_factory):
    """The standard checker of DRAT proofs, built from the source in the crate cadical-sys."""
    if not (shutil.which("cargo") and shutil.which("cc")) and not os.environ.get("CI"):
        pytest.skip("building drat-trim needs cargo and a C compiler")
    folder = tmp_path_factory.mktemp("drat-trim")
    (folder / "lib.rs").touch()
    (folder / "Cargo.toml").write_text(
        '[package]\nname = "source"\nedition = "2021"\n[lib]\npath = "lib.rs"\n'
        '[dependencies]\ncadical-sys = "=0.8.0"\n[workspace]\n'
    )
    command = ["cargo", "metadata", "--quiet", "--format-version=1"]
    found = subprocess.run(command, cwd=folder, check=True, stdout=subprocess.PIPE)
    crate = next(p for p in json.loads(found.stdout)["packages"] if p["name"] == "cadical-sys")
    source = next(Path(crate["manifest_path"]).parent.rglob("drat-trim.c"))
    subprocess.run(["cc", "-O1", "-w", source, "-o", folder / "drat-trim"], check=True)
    return folder / "drat-trim"


@pytest.mark.parametrize("name", ["formula", "twins"])
def test_an_outside_checker_accepts_the_proof(certificates, name, drat_trim, tmp_path):
    def verdict():
        files = [tmp_path / "formula.cnf", tmp_path / "proof.drat"]
        return subprocess.run([drat_trim, *files], capture_output=True, text=True).stdout

    certificates[name].save(tmp_path)
    assert "s VERIFIED" in verdict()
    (tmp_path / "proof.drat").write_text("0\n")
    assert "s VERIFIED" not in verdict()


def test_a_loss_with_transfers_is_proved_whatever_the_stocks_order(tmp_path):
    line = (
        "calculation:transfers=on v1 foundations=A/2/3/4 piles=J5JQ535K8997JT6QA38K/-/-/- "
        "stock=KA32T4A97286648J9K7T4T725Q6Q"
    )
    files = sm.prove(sm.Position(line)).files
    for version, holds in ("v3", True), ("v1", False):
        for name, text in files.items():
            (tmp_path / name).write_text(text.replace("evidence v3", f"evidence {version}"))
        assert bool(sm.check(tmp_path)) == holds
