"""A lost deal that came from PySolFC has the verdict under its moves too."""

import json

import pytest

import sumitaire as sm
from command_line import sumitaire
from sumitaire import _api

RESCUED = sm.Position(
    "calculation v1 foundations=A23456789T/2468TQA35/369Q2/48Q37J2"
    " piles=J/J5A8/Q5976A/K9KKT74JKT stock=-"
)


@pytest.mark.parametrize(
    "method", ["solve", "solve_moves", "optimize", "hint", "review", "difficulty"]
)
def test_a_request_can_say_where_its_cards_came_from(method):
    theirs = {"game": "calculation:transfers=on", "verdict": "winnable"}
    assert _api.call(method, position=RESCUED, from_pysolfc=True)["pysolfc"] == theirs
    assert _api.call(method, position=RESCUED)["pysolfc"] is None


@pytest.mark.parametrize("game", ["calculation", "hopscotch", "imaginary-thirteen"])
def test_a_number_of_pysolfc_says_so_itself(game):
    moves = " ".join(["s-p1"] * sm.Game(game).deal(1).stock_size)
    theirs = {"game": f"{game}:transfers=on", "verdict": "unwinnable"}
    assert _api.call("solve", game=game, deal="pysol:1", moves=moves)["pysolfc"] == theirs
    for command in "solve", "solve-moves", "hint":
        arguments = command, game, "--moves", moves
        assert theirs["game"] in sumitaire(*arguments, "--deal=pysol:1").out
        from_file = sumitaire(*arguments, "--file=-", "--json", stdin=b"pysol:1")
        assert json.loads(from_file.out)["pysolfc"] == theirs
        assert "PySolFC" not in sumitaire(*arguments, "--deal=1").out
