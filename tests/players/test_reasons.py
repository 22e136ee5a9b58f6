"""Every kind of reason, and the plan, checked against the table."""

import itertools
import random
import re
from pathlib import Path

import pytest
from hypothesis import given, settings, strategies as st

import strategies
import sumitaire as sm
from players.reason_checks import CHECKS, Case, can_clear
from tables import careless, follow_hints, players_of

DOCS = (Path(__file__).parents[2] / "docs" / "coaching.md").read_text("utf-8")
# Few enough cards for the searches below, and enough for every kind of reason.
MEDIUM = [
    "custom:foundations=123456/246135/362514,piles=2",
    "custom:foundations=12345/24135/31425,piles=3,start=laid",
    "chain:operation=add,starts=18/34/76,length=5,fan=5,redeals=1",
    "chain:operation=subtract,starts=18/34/81,length=5,fan=4,redeals=0",
    "custom:foundations=12345/24135/12345,play=rows,piles=3,redeals=1",
    "custom:foundations=12345/24135,piles=1,redeals=1",
]

_ONE, _TWO = "custom:foundations=1234/2413,piles=1 v1", "custom:foundations=12345/24135,piles=2 v1"
_CHAIN = "chain:operation=add,starts=18/34/92,length=4,fan=4 v1"
_ROWS = "custom:foundations=1234/2413,play=rows,piles=2 v1"
# Tables that show the rarer kinds.
RARE = [
    (f"{_ONE} foundations=1/24 piles=13 stock=4?", "best"),
    (f"{_ONE} foundations=1/2413 piles=3 stock=4?", "best"),
    (f"{_ONE} foundations=1/241 piles=423 stock=3", "random"),
    (f"{_ONE} foundations=123/2 piles=1 stock=4?", "best"),
    (f"{_TWO} foundations=12/2 piles=5434/51 stock=?", "best"),
    (f"{_TWO} foundations=1/- piles=54/34312 stock=5?", "best"),
    (f"{_TWO} foundations=12345/24 piles=3/- stock=5?", "kings"),
    (f"{_TWO} foundations=1/- piles=45/531 stock=4?", "best"),
    (f"{MEDIUM[1]} v1 foundations=1/24/31 piles=335/14/2 stock=5?", "best"),
    (f"{MEDIUM[1]} v1 foundations=1/24/3 piles=4/135/24 stock=5?", "best"),
    (f"{MEDIUM[1]} v1 foundations=12/24/3 piles=15/34/21 stock=4?", "best"),
    (f"{MEDIUM[1]} v1 foundations=1/24/3 piles=15/331/25 stock=4?", "best"),
    (f"{MEDIUM[1]} v1 foundations=1/24/31 piles=-/254/33 stock=5?", "best"),
    (f"{MEDIUM[2]} v1 foundations=1/34718/76392 fans=689/-/7 redeals_left=1", "greedy"),
    (f"{MEDIUM[2]} v1 foundations=18976/347/76392 fans=18/-/- redeals_left=1", "best"),
    (f"{MEDIUM[4]} v1 foundations=12345/2413/1 piles=-/5/4 stock=325 redeals_left=0", "best"),
    (f"{_ROWS} foundations=1/- piles=32/134 stock=?", "best"),
    (f"{_CHAIN} foundations=1897/34/9213 fans=-/-/71 redeals_left=1", "best"),
    (f"{_CHAIN} foundations=1/347/921 fans=893/17/- redeals_left=1", "best"),
]


def check_parts(position, reason):
    assert f"| `{reason.kind}` |" in DOCS
    assert re.fullmatch(r"[A-Z0-9][^\n.]*\.", reason.text) and "  " not in reason.text
    for rank, area, number, height in reason.cards:
        if area == "stock":
            assert rank == position.face_up
        elif area == "reserve":
            assert position.reserve[height - 1] == rank
        elif area == "unseen":
            assert rank in position.unseen
        else:
            stacks = position.piles if area == "pile" else position.foundations
            assert stacks[number - 1][height - 1] == rank


def check_hint(position, player):
    """Check every reason and the plan, and give the kinds that came up."""
    position = position.view()
    hint = sm.hint(position, player=player)
    best = hint if player == "best" else sm.hint(position, player="fast")
    kinds = set()
    for rated in hint, *hint.alternatives:
        assert rated.reason == " ".join(reason.text for reason in rated.reasons[:2]) != ""
        for reason in rated.reasons:
            check_parts(position, reason)
            CHECKS[reason.kind](Case(position, rated.move, rated.win_chance, reason, hint, best))
            kinds.add(reason.kind)
    is_lost = (best.win_chance, best.error) == (0, 0)
    assert not is_lost or hint.reasons[0].kind in ("blocked", "no_room", "lost")
    assert list(map(len, hint.plan)) == list(map(len, position.piles))
    for j, pile in enumerate(hint.plan, start=1):
        for height, foundations in enumerate(pile, start=1):
            assert bool(foundations) != is_lost
            moves_once = not position.redeals_left and not position.game.rules["transfers"]
            if position.game.has_stock and moves_once and not is_lost:
                every = range(1, len(position.sequences) + 1)
                exact = [f for f in every if can_clear(position, pin=(j, height, f))]
                assert sorted(foundations) == exact
    return kinds


@settings(max_examples=150)
@given(strategies.positions(strategies.small_games), st.data())
def test_reasons_hold_in_any_small_game(position, data):
    check_hint(position, data.draw(st.sampled_from(players_of(position.game))))


def test_every_kind_of_reason_comes_up_and_holds():
    rng, kinds = random.Random(1), set()
    for spelling, number in itertools.product(MEDIUM, range(1, 5)):
        start = careless(sm.Game(spelling).deal(number), number % 4, number)[1]
        for position, _ in follow_hints(start, rng.choice(["best", "greedy"])):
            kinds |= check_hint(position, rng.choice(["best", *players_of(position.game)]))
    for text, player in RARE:
        kinds |= check_hint(sm.Position(text), player)
    # These stand in where a search runs out or finds nothing to name, which small tables avoid.
    assert set(CHECKS) - kinds <= {"undecided", "no_fit", "rated_lower"}


@pytest.mark.parametrize("spelling", ["calculation", "calculation:piles=3"])
def test_no_hint_contradicts_an_earlier_one(spelling):
    line = follow_hints(sm.Game(spelling).deal(1), "fast")
    assert line[-1][0].is_won
    promised = {}
    for position, hint in line[:-1]:
        for j, pile in enumerate(hint.plan, start=1):
            for height, foundations in enumerate(pile, start=1):
                promised[j, height] = promised.get((j, height), set(foundations)) & set(foundations)
        source, target = str(hint.move).split("-")
        for reason in hint.reasons:
            if reason.kind == "serves":
                place = int(target[1:]), len(position.piles[int(target[1:]) - 1]) + 1
                promised[place] = {number for _, number in reason.places}
        if source != "s":
            j = int(source[1:])
            assert hint.plan[j - 1][-1][0] == int(target[1:])
            assert int(target[1:]) in promised.pop((j, len(position.piles[j - 1])))
