"""Text that is too large, or hostile in other ways."""

import contextlib
import itertools

import pytest

import sumitaire as sm
from refusals import refused

GAME = sm.Game("calculation")
READERS = [sm.Game, GAME.deal, GAME.parse, sm.Position, sm.Move, sm.parse_moves]
each_reader = pytest.mark.parametrize("read", READERS, ids=lambda read: read.__name__)


@each_reader
def test_a_huge_text_is_refused_in_a_short_message(read):
    with pytest.raises(sm.NotationError) as caught:
        read("1" * 2_000_000)
    assert caught.value.kind in ("too_long", "bad_game", "bad_number")
    assert len(str(caught.value)) < 300


@each_reader
def test_a_lone_surrogate_is_named(read):
    with refused("unreadable"):
        read("K \udc80")


@each_reader
def test_a_message_never_repeats_control_characters(read):
    with pytest.raises(sm.NotationError) as caught:
        read("x\x1b\x07\x9b\u202e")
    assert str(caught.value).isprintable()


@pytest.mark.parametrize(
    "unit",
    ["K", "K ", "[", "/", ":", "x:", "fan 1:", "pile ", "1\n", "deal #1", " //", "?", "redeal:1 "],
)
@pytest.mark.parametrize("read", [GAME.parse, sm.Game("short-chain").parse], ids=["stock", "fans"])
def test_the_longest_text_of_one_mark_is_an_ordinary_error(read, unit):
    text = unit * (65_536 // len(unit))
    with pytest.raises((sm.NotationError, sm.PositionError)) as caught:
        read(text)
    assert len(str(caught.value)) < 1000
    with contextlib.suppress(sm.NotationError, sm.IllegalMoveError):
        sm.parse_moves(text)


def test_the_longest_list_of_moves():
    assert len(sm.parse_moves("s-p1 " * 10_000)) == 10_000
    with refused("too_long", move=10_001):
        sm.parse_moves("s-p1 " * 10_001)


def test_an_endless_list_of_cards():
    with refused("too_long"):
        GAME.parse(itertools.repeat(1))
