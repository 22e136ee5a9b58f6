"""saved.zip holds games that PySolFC 3.6.1 saved after random play, with undos, transfers and
redeals. Its tables.json has the number of each, and the table that the program showed."""

import contextlib
import io
import json
import os
import pickle
import random
import zipfile
from pathlib import Path

import pytest

import sumitaire as sm
from command_line import sumitaire
from refusals import refused

with zipfile.ZipFile(Path(__file__).with_name("saved.zip")) as archive:
    FILES = {name: archive.read(name) for name in archive.namelist()}
TABLES = json.loads(FILES.pop("tables.json"))
CALCULATION = FILES["calculation-0.pso"]


def read(game, data):
    [entry] = sm.read_deals(game, io.BytesIO(data))
    return entry


class GameMoves:
    def __init__(self, history):
        self.history, self.index, self.current = history, len(history), []


def saved(*, game=256, seed=1, state=None, stock=range(4, 52), history=()):
    """A game of Calculation that has just been dealt, unless a part is changed."""
    stacks = [[0], [1], [2], [3], [], [], [], [], list(stock), []]
    values = ["PySolFC", "3.6.1", (3, 6, 1), 0, 1, game, seed, state, len(stacks)]
    for stack in stacks:
        values += [len(stack), *(value for card in stack for value in (card, True))]
    file = io.BytesIO()
    pickler = pickle.Pickler(file)
    for value in [*values, 1, False, None, None, GameMoves(history), [], None, None, "EOF"]:
        pickler.dump(value)
    return file.getvalue()


@pytest.mark.parametrize("name", FILES)
def test_a_saved_game_gives_its_table_and_the_moves_from_its_deal(name):
    number, table = TABLES[name]
    shown = sm.Position(table)
    for game in shown.game, shown.game.name:
        entry = read(game, FILES[name])
        assert (entry.position, entry.label) == (shown, number)
    position = shown.game.deal(number)
    assert entry.start == position
    for move in entry.moves:
        position = position.play(move)
    assert position == shown


def test_the_files_cover_every_game_that_has_numbers_in_pysolfc():
    shared = {game.name for game in sm.games() if not game.is_chain}
    assert {sm.Position(table).game.name for _, table in TABLES.values()} == shared


def test_review_takes_the_saved_moves_and_then_any_more():
    data = FILES["one234-0.pso"]
    entry = read("one234", data)
    [review] = sumitaire("review", "one234", "--file=-", "--json", stdin=data).objects
    assert [step["move"] for step in review["steps"]] == list(map(str, entry.moves)) != []
    more = sumitaire("review", "calculation", "--file=-", "--moves=s-p2", "--json", stdin=saved())
    assert [step["move"] for step in more.objects[0]["steps"]] == ["s-p2"]


@pytest.mark.parametrize("command", ["solve", "hint"])
def test_the_commands_say_whose_rules_they_use(command):
    result = sumitaire(command, "calculation", "--file=-", stdin=saved())
    assert (result.status, result.out.startswith("calculation:transfers=on")) == (0, True)


@pytest.mark.parametrize("seed", [1, 3 << 999])
def test_cards_that_the_number_does_not_deal_have_no_label(seed):
    assert read("calculation", saved(seed=seed)).label is None


def test_nothing_in_the_file_is_called(tmp_path):
    class Call:
        def __reduce__(self):
            return os.mkdir, (str(tmp_path / "called"),)

    assert read("calculation", saved(state=Call())).position
    assert list(tmp_path.iterdir()) == []


def test_values_that_are_shared_deep_or_circular_cost_no_more_than_their_bytes():
    doubled = []
    for _ in range(100):
        doubled = [doubled, doubled]
    doubled.append(doubled)
    deep = saved(state="here").replace(b"\x8c\x04here", b")" + b"\x85" * 500_000)
    for data in saved(state=doubled), deep:
        assert read("calculation", data).position


@pytest.mark.parametrize(
    ("game", "data", "kind"),
    [
        ("hopscotch", CALCULATION, "wrong_game"),
        ("calculation:piles=3", CALCULATION, "wrong_game"),
        ("calculation", saved(game=2), "wrong_game"),
        ("calculation", saved(state=bytes(2_000_000)), "too_long"),
        ("calculation", CALCULATION[:-3], "unreadable"),
        ("calculation", saved(stock=range(5, 52)), "unreadable"),
        ("calculation", saved(stock=[17, *range(5, 52)]), "unreadable"),
        ("calculation", saved(history=[[GameMoves([])] * 1000] * 1000), "unreadable"),
        ("frog", saved(game=355), "unreadable"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_refusals(game, data, kind):
    with refused(kind):
        read(game, data)


def test_damage_never_gives_another_table():
    chance, intact = random.Random(1), read("calculation", CALCULATION).position
    tables = set()
    for _ in range(2000):
        data = bytearray(CALCULATION)
        data[chance.randrange(32, len(data))] ^= 1 << chance.randrange(8)
        with contextlib.suppress(sm.NotationError):
            tables.add(read("calculation", data).position)
    assert tables == {intact}
