"""Moves and lists of moves, written and read."""

import pytest

import sumitaire as sm
from refusals import refused

MOVES = ("s-f2", "p13-f4", "f1-f3", "redeal", "s-p1")


@pytest.mark.parametrize(
    "text",
    [
        " ".join(MOVES),
        "\ufeffS-F2, P13→F4;\r\nf1 > f3\tReshuffle\r\ns–p1.",
        "sf2 p13f4 f1f3 redeal sp1",
        "1. s-f2 2. p13-f4 3) f1-f3 4. redeal 5. s-p1",
        "step,move\n" + "\n".join(f"{i},{move}" for i, move in enumerate(MOVES, 1)),
        "# Monday\nMy game: s-f2 p13-f4  # good\nMove 3: f1-f3 redeal s-p1 // s-p2 was better",
        "stock to foundation 2, fan 13 to column 4, c1-c3, shuffle, then stock on pile 1",
        f"moves = {list(MOVES)}",
        repr(tuple(map(sm.Move, MOVES))),
    ],
)
def test_a_list_however_it_is_dressed(text):
    assert tuple(map(str, sm.parse_moves(text))) == MOVES


def test_no_moves_are_a_list_but_not_a_move():
    assert sm.parse_moves(" # none\n") == ()
    for text in "", "s-p1 s-p2":
        with refused("unreadable"):
            sm.Move(text)


@pytest.mark.parametrize(
    "text",
    [
        "redeal:298/147 p1-f1",
        "11. Redeal: 2 9 8 / 1 4 7 12. p1-f1",
        "redeal = [[2, 9, 8], [1, 4, 7]]\np1-f1",
    ],
)
def test_a_redeal_may_give_its_fans(text):
    assert tuple(map(str, sm.parse_moves(text))) == ("redeal:298/147", "p1-f1")


@pytest.mark.parametrize(
    "slip",
    ["s-x1", "p1", "s-p-1", "7 s-p1", "s-p0", "s-p" + "9" * 30, "f3-c1", "redeal:", "redeal:29X"],
)
def test_a_slip_is_reported_with_its_line_and_move(slip):
    with refused("ambiguous" if slip == "f3-c1" else "unreadable", line=2, move=3):
        sm.parse_moves(f"s-p1\ns-p2 {slip}")


@pytest.mark.parametrize("form", ["{number:2}. {move}  {words}", "{number}. {words}."])
@pytest.mark.parametrize("game", ["calculation", "short-chain"])
def test_printed_steps_read_back(game, form):
    position, moves, lines = sm.Game(game).deal(1), [], []
    while position.moves() and len(moves) < 60:
        redeal = sm.Move("redeal")
        move = redeal if redeal in position.moves() else position.moves()[0]
        lines.append(form.format(number=len(moves) + 1, move=move, words=position.describe(move)))
        moves.append(move)
        position = position.play(move)
    assert sm.parse_moves("\n".join(lines)) == tuple(moves)


@pytest.mark.parametrize(
    ("text", "steps"),
    [
        ("s-p1: 7, s-p2:q♥", "s-p1:7 s-p2:Q"),
        ("p1-f1:c1-c2", "p1-f1 f1-f2"),
        ("s-p1: 2. s-p2", "s-p1 s-p2"),
    ],
)
def test_a_turned_card_is_told_from_what_else_follows_a_colon(text, steps):
    assert " ".join(map(str, sm.parse_moves(text))) == steps
