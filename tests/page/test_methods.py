"""The API's methods that finish a plain ending, and mend a game with real cards."""

import pytest

import sumitaire as sm
from page.table import after, call, plain_ending

REAL = "calculation v1 foundations=A/2/3/4 piles=-/-/-/- stock=Q?"


@pytest.mark.parametrize("game", ["calculation", "short-chain", "auld-lang-syne"])
def test_a_plain_ending_wins_and_comes_only_after_the_stock(game):
    start = sm.Game(game).deal(call("deal", game=game, difficulty="any")["deal"])
    moves = sm.solve(start).moves
    made, rest = plain_ending(start, moves)
    assert not after(start, moves[:made]).stock
    assert after(start, [*moves[:made], *rest]).is_won


def test_a_choice_that_could_lose_is_not_plain():
    def finish(piles):
        line = f"custom:foundations=12/13,piles=2 v1 foundations=-/- piles={piles} stock=-"
        return call("finish", position=sm.Position(line))["moves"]

    assert finish("121/3") is None
    assert len(finish("21/31")) == 4


@pytest.mark.parametrize(
    ("moves", "played", "dropped", "waiting"),
    [
        ("s-p1:5 p1-f2 s-p2:4 s-f2", "s-p1:5 s-p2:4 s-f2", [2], ""),
        ("s-p1:5 s-f2:9 s-p3:K", "s-p1:5", [], "s-f2:9 s-p3:K"),
        ("s-p1:Q s-p1:Q s-p1:Q s-p2:Q s-p3:7", "s-p1:Q s-p1:Q s-p1:Q s-p2", [], "s-p3:7"),
    ],
)
def test_mending_keeps_what_it_can(moves, played, dropped, waiting):
    answer = call("mend", position=sm.Position(REAL), moves=moves)
    assert answer == {"played": played.split(), "dropped": dropped, "waiting": waiting.split()}
