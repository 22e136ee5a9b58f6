"""Decks as arrays."""

import array
import pickle
import subprocess
import sys

import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest

import sumitaire as sm
from analysis.support import Inline
from refusals import refused
from sumitaire import _core

GAMES = [*sm.games(), sm.Game.custom(["0123", "3210"], piles=2)]
GAME = sm.Game("calculation")
RANKS = {"A": 1, "T": 10, "J": 11, "Q": 12, "K": 13}
LIMITS = {"max_nodes": 2000}


@pytest.mark.parametrize("game", GAMES, ids=lambda game: game.name)
def test_a_deck_is_its_deal(game):
    numbers = [1, 2**64 - 1, 7, 7]
    decks, deals = game.decks(numbers), [game.deal(number) for number in numbers]
    ranks = [
        [int(RANKS.get(card, card)) for card in deal.cards if card.isalnum()] for deal in deals
    ]
    # A deal of Frog lists the aces that were met among the reserve's cards first.
    first = 21 * (game.name == "frog")
    assert decks[:, first:].tolist() == [cards[first:] for cards in ranks]
    expected = sm.solve_many(deals, **LIMITS)
    assert sm.solve_many(decks, game=game, **LIMITS) == expected
    table = sm.analyze(game, decks, **LIMITS).table
    assert table["deal"].to_pylist() == [deal.cards for deal in deals]
    assert table["nodes"].to_pylist() == [solution.nodes for solution in expected]
    assert table["place"].to_pylist() == [1, 2, 3, 4]


@pytest.mark.parametrize(
    "convert",
    [
        *(
            lambda decks, kind=kind: decks.astype(kind)
            for kind in ["u1", "i2", ">u2", "i4", ">i4", "i8", ">u8"]
        ),
        np.asfortranarray,
        lambda decks: np.repeat(np.repeat(decks, 2, axis=1), 2, axis=0)[::2, ::2],
        lambda decks: decks[::-1].copy()[::-1],
        pd.DataFrame,
        lambda decks: pd.DataFrame(decks).astype("Int64"),
        pl.DataFrame,
        lambda decks: pl.DataFrame(decks).to_arrow(),
        pa.Tensor.from_numpy,
        lambda decks: memoryview(array.array("b", decks.tobytes())).cast("b", decks.shape),
    ],
)
def test_any_array_of_integers(convert):
    decks = convert(GAME.decks(range(600)))
    assert sm.solve_many(decks, game="calculation") == sm.solve_many(range(600), game=GAME)
    assert sm.analyze(GAME, decks, max_nodes=1).total == 600


def test_lists_of_ranks_and_no_decks_at_all():
    decks = GAME.decks(range(3))
    assert sm.analyze(GAME, decks.tolist()).table.equals(sm.analyze(GAME, decks).table)
    assert GAME.decks([]).shape == (0, 48)
    assert (sm.analyze(GAME, decks[:0]).total, sm.solve_many(decks[:0], game=GAME)) == (0, [])


@pytest.mark.parametrize(("value", "cause"), [(-1, "-1"), (14, "14"), (257, "257"), (0, "0")])
@pytest.mark.parametrize("call", [sm.analyze, lambda game, decks: sm.solve_many(decks, game=game)])
def test_a_bad_deck_is_named_by_its_row(value, cause, call):
    decks = GAME.decks(range(5000)).astype(np.int64)
    decks[4567, 3] = value
    with pytest.raises(ValueError, match=f"4567.*{cause}"):
        call(GAME, decks)


def test_other_arrays_are_refused():
    decks = GAME.decks(range(3))
    with pytest.raises(ValueError, match=r"\(48, 3\)"):
        sm.analyze(GAME, decks.T)
    with pytest.raises(ValueError, match=r"\(1, 3, 48\)"):
        sm.analyze(GAME, decks[None])
    with pytest.raises(TypeError, match="float64"):
        sm.analyze(GAME, decks.astype(float))
    holed = pd.DataFrame(decks).astype("Int64")
    holed.iloc[1, 2] = None
    for frame in holed, pa.table(holed), pd.DataFrame(decks).astype(str):
        with pytest.raises(TypeError, match="integers"):
            sm.analyze(GAME, frame)
    with pytest.raises(TypeError, match="game="):
        sm.solve_many(decks)
    with refused("wrong_game"):
        sm.solve_many([sm.Game("sir-tommy").deal(1)], game=GAME)
    with pytest.raises(ValueError, match=str(2**24)):
        GAME.decks(range(10**12))


def test_one_deck_is_not_taken_for_deal_numbers():
    deck = GAME.decks([1])[0]
    for given in lambda: deck, deck.tolist, lambda: iter(deck):
        for call in sm.analyze, lambda game, deals: sm.solve_many(deals, game=game):
            with refused("ambiguous"):
                call(GAME, given())
    assert sm.analyze(GAME, [GAME.parse(deck)]).total == 1
    assert sm.analyze(GAME, [GAME.deal(number) for number in deck]).total == 48
    assert sm.analyze(GAME, np.arange(48)).total == 48


def test_a_folder_of_decks_is_retried_and_takes_no_others(tmp_path):
    class Remote(Inline):
        def submit(self, function, batch, cancel):
            return super().submit(function, pickle.loads(pickle.dumps(batch)), cancel)

    game = sm.Game("short-chain")
    decks = game.decks(range(300))
    assert sm.analyze(game, decks, out=tmp_path, max_nodes=40, executor=Remote()).unknown
    report = sm.analyze(game, decks.astype(int), out=tmp_path, retry=True)
    assert report == sm.analyze(game, decks) == sm.summarize(tmp_path)
    assert (report.deals, report.uniform) == ("1..300 of an array", False)
    with pytest.raises(ValueError, match="array"):
        sm.analyze(game, decks[::-1], out=tmp_path)
    with pytest.raises(sm.PositionError):
        _core.Decks(game, bytes(36))


def test_numpy_is_optional():
    program = """
import sys
sys.modules["numpy"] = None
import sumitaire as sm
game = sm.Game("calculation")
decks = memoryview(bytes(game.deal(7).stock)).cast("B", (1, 48))
assert sm.solve_many(decks, game=game) == [sm.solve(game.deal(7))]
game.decks([7])
"""
    result = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True)
    assert result.stderr.endswith("pip install numpy\n")
