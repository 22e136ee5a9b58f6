"""Rows, redeals that turn the piles over, and starting cards that stay."""

import csv
import random
from collections import Counter
from pathlib import Path

import pytest

import strategies
import sumitaire as sm
from refusals import refused
from sumitaire import reference

with (Path(__file__).parents[1] / "data" / "pysolfc_layouts.tsv").open() as file:
    LAYOUTS = list(csv.DictReader(file, delimiter="\t"))

GAMES = ["betsy-ross", "auld-lang-syne", "tam-o-shanter", "old-fashioned", "acquaintance"]


def after(position, moves):
    for move in sm.parse_moves(moves):
        position = position.play(move)
    return position


@pytest.mark.parametrize("row", LAYOUTS, ids=lambda row: f"{row['game']} {row['number']}")
def test_pysolfc_layouts_and_their_verdicts(row):
    start = sm.Game(row["game"]).deal(f"pysol:{row['number']}")
    assert start.cards == row["cards"]
    solution = sm.solve(start)
    assert solution.verdict == row["verdict"]
    assert reference.replay(start, solution.moves).is_won == (row["verdict"] == "winnable")


def test_betsy_ross_repeats_its_stock_in_three_passes():
    start = sm.Game("betsy-ross").deal(1)
    assert start.foundations == ((1, 2), (2, 4), (3, 6), (4, 8))
    second = after(start, "s-p1 " * 44 + "redeal")
    assert (second.stock, second.piles, second.redeals_left) == (start.stock, ((),), 1)
    end = after(second, "s-p1 " * 44 + "redeal " + "s-p1 " * 44)
    with refused("not_allowed"):
        end.play("redeal")


def test_a_redeal_takes_the_last_pile_first_and_deals_a_row():
    game = sm.Game("custom:foundations=1234567,play=rows,piles=3,redeals=1")
    spent = after(game.parse("7654321"), "deal deal")
    assert spent.piles == ((7, 4, 1), (6, 3), (5, 2))
    again = spent.play("redeal")
    assert (again.piles, again.stock) == (((5,), (2,), (6,)), (3, 7, 4, 1))


@pytest.mark.parametrize(
    ("game", "turn"), [("betsy-ross", "s-p1 " * 44), ("acquaintance", "deal " * 11)]
)
def test_a_view_hides_the_first_pass_and_remembers_the_later_ones(game, turn):
    start = sm.Game(game).deal(1)
    assert not start.view().order_known
    again = after(start, turn + "redeal")
    assert again.view() == again
    assert after(start, turn).view().play("redeal") == again


def test_rows_of_real_cards():
    start = sm.Game("auld-lang-syne").deal("pysol:1")
    view = start.view()
    assert view.face_up is None
    assert view.play("deal:5775") == start.play("deal").view()
    assert start.play("deal: 5 7 7 5") == start.play("deal")
    assert view.play("deal: 10, J, 10, 2").piles == ((11, 10), (2, 11), (9, 10), (11, 2))
    assert [str(move) for move in sm.parse_moves("deal:7k23 p2-f1 deal")] == [
        "deal:7K23",
        "p2-f1",
        "deal",
    ]


def test_a_deals_label_is_not_a_move():
    assert sm.parse_moves("Deal 7: s-p1 s-p2") == sm.parse_moves("Deal: 1. s-p1 2. s-p2")
    assert len(sm.parse_moves("Deal 7: s-p1 s-p2")) == 2


@pytest.mark.parametrize(
    ("game", "seen", "move", "kind"),
    [
        ("auld-lang-syne", True, "deal", "no_card"),
        ("auld-lang-syne", True, "deal:577", "wrong_cards"),
        ("auld-lang-syne", True, "deal:577A", "wrong_cards"),
        ("auld-lang-syne", True, "deal:JJJ5", "wrong_cards"),
        ("auld-lang-syne", False, "deal:5776", "wrong_cards"),
        ("auld-lang-syne", False, "s-p1", "not_allowed"),
        ("auld-lang-syne", False, "redeal", "not_allowed"),
        ("acquaintance", True, "redeal", "not_allowed"),
        ("betsy-ross", False, "deal", "not_allowed"),
        ("one234", False, "deal", "not_allowed"),
        ("one234:transfers=on", False, "f1-f2", "not_allowed"),
    ],
)
def test_a_refused_move_has_its_kind(game, seen, move, kind):
    start = sm.Game(game).deal("pysol:1")
    with refused(kind, foundation=1 if move == "f1-f2" else None):
        (start.view() if seen else start).play(move)


@pytest.mark.parametrize(
    "spelling",
    [
        "custom:foundations=12/3,start=two",
        "custom:foundations=12/34,start=two",
        "custom:foundations=12/34,play=fans,keep_starts=on",
        "custom:foundations=12/34,play=columns",
        "betsy-ross:piles=2",
    ],
)
def test_impossible_rules_are_refused(spelling):
    with pytest.raises(sm.NotationError) as caught:
        sm.Game(spelling)
    assert caught.value.kind == "bad_game"


def test_only_transfers_win_pysolfcs_one234_number_32():
    assert sm.solve(sm.Game("one234").deal("pysol:32")).verdict == "unwinnable"
    assert sm.solve(sm.Game("one234:transfers=on").deal("pysol:32")).verdict == "winnable"


@pytest.mark.parametrize(
    "spelling",
    [
        "custom:foundations=12345678/87654321,piles=1,redeals=1,start=two",
        "custom:foundations=12345/12345/12345,play=rows,piles=4,start=laid",
        "custom:foundations=1234567/1234567,play=rows,piles=2,redeals=1",
        "custom:foundations=12345/13524/14253,play=fans,fan=4,redeals=0,start=laid,keep_starts=on",
    ],
)
def test_as_many_losses_as_wins_agree_with_brute_force(spelling):
    game, checked = sm.Game(spelling), Counter()
    for number in range(2000):
        start = game.deal(number)
        solution = sm.solve(start)
        if checked[solution.verdict] < 12:
            checked[solution.verdict] += 1
            assert (reference.solve(start) is not None) == (solution.verdict == "winnable")
    assert checked == {"winnable": 12, "unwinnable": 12}


def test_several_waste_piles_with_a_redeal_agree_with_brute_force():
    # Hardly any deal is lost at the start, so most of the first pass is played badly.
    game, checked = sm.Game("custom:foundations=23456789TJ,piles=2,redeals=1"), Counter()
    for number in range(60):
        position = after(game.deal(number), "s-p1 s-p2 " * 4)
        verdict = sm.solve(position).verdict
        if checked[verdict] < 3:
            checked[verdict] += 1
            assert (reference.solve(position) is not None) == (verdict == "winnable")
    assert checked == {"winnable": 3, "unwinnable": 3}


@pytest.mark.parametrize("game", GAMES)
def test_a_hint_is_the_same_whatever_the_order_of_the_hidden_cards(game):
    rng = random.Random(1)
    for position, _ in strategies.playout(sm.Game(game).deal(3), rng, most_moves=9)[::3]:
        hint = sm.hint(position, player="fast")
        assert hint == sm.hint(position.view(), player="fast")
        assert hint.move in position.moves()


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("player", ["fast", "greedy", "random"])
def test_a_player_goes_on_to_the_end(game, player):
    start = sm.Game(game).deal(1)
    played = sm.autoplay(start, player=player)
    end = reference.replay(start, played.moves)
    assert (end.is_won, end.moves()) == (played.won, [])
