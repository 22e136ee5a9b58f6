"""Games, positions and moves as Python values."""

import copy
import itertools
import pickle
import subprocess
import sys
from xml.etree import ElementTree

import pytest

import sumitaire as sm
from refusals import refused

GAME = sm.Game("calculation:piles=3")
START = GAME.deal(7)
VALUES = [
    GAME,
    sm.Game.chain("add", ["26"], 5, name="Zoë's <game>"),
    START,
    START.view().play("s-p1"),
    sm.Game("long-chain").deal(1),
    sm.Move("p3-f4"),
    sm.Move("redeal:298/147"),
]


@pytest.mark.parametrize("value", VALUES, ids=lambda value: type(value).__name__)
def test_values_are_immutable_hashable_and_picklable(value):
    copies = [pickle.loads(pickle.dumps(value)), copy.deepcopy(value), eval(repr(value), vars(sm))]
    assert {value, *copies, type(value)(str(value))} == {value}
    assert value != str(value)
    with pytest.raises(AttributeError):
        value.name = "other"


def test_the_three_errors_are_distinct_value_errors():
    errors = [sm.NotationError, sm.PositionError, sm.IllegalMoveError]
    assert all(issubclass(error, ValueError) for error in errors)
    assert not any(issubclass(a, b) for a, b in itertools.permutations(errors, 2))


@pytest.mark.parametrize(
    "call",
    [
        sm.Game,
        sm.Game.load,
        sm.Position,
        sm.Move,
        sm.parse_moves,
        GAME.deal,
        GAME.parse,
        GAME.rank_name,
        START.play,
        START.turn,
        START.redeal,
    ],
    ids=lambda call: call.__name__,
)
@pytest.mark.parametrize("value", [None, 1.0, b"7", {1, 2}], ids=repr)
def test_a_wrong_type_is_named(call, value):
    with pytest.raises(TypeError, match=type(value).__name__):
        call(value)


def test_a_bool_is_no_number():
    with pytest.raises(TypeError, match="bool"):
        GAME.deal(True)


@pytest.mark.parametrize("rank", [-1, 14, 10**5000], ids=["-1", "14", "huge"])
def test_a_rank_out_of_range(rank):
    for call in GAME.rank_name, START.turn, lambda rank: GAME.parse([rank * 2]):
        with refused("not_a_card"):
            call(rank)


def test_import_loads_nothing_heavy():
    command = [sys.executable, "-c", "import sys, sumitaire; print(*sys.modules)"]
    loaded = set(subprocess.check_output(command, text=True).split())
    assert "sumitaire._core" in loaded
    assert loaded.isdisjoint({"dask", "fastapi", "matplotlib", "pyarrow", "rich", "click"})


def test_the_table_for_a_terminal():
    game = sm.Game.custom(["A23", "TJ"], piles=2)
    assert game.parse("T J 3 A 2").play("s-f2").play("s-f2").play("s-p2").table().splitlines() == [
        str(game),
        "Foundation 1  -      needs A   (then 2 3)",
        "Foundation 2  10 J   complete",
        "Pile 1        -",
        "Pile 2        3",
        "Stock         A face up, 1 face down",
    ]


@pytest.mark.parametrize("game", sm.games(), ids=str)
def test_the_picture_shows_what_a_player_sees(game):
    start = game.deal(1)
    picture = ElementTree.fromstring(start._repr_svg_())
    shown = " ".join(text.text for text in picture.findall(".//{*}text"))
    for cards in start.sequences + start.piles:
        assert " ".join(map(game.rank_name, cards)) in shown
    assert start._repr_svg_() == start.view()._repr_svg_()
