"""The benchmark's signatures. Only a change to the search may change them."""

import pytest

import sumitaire as sm
from sumitaire import _bench

# The nodes spent on the first tenth of each game's deals.
SIGNATURES = {
    "calculation": 1020951,
    "calculation:start=empty": 723493,
    "calculation:piles=3": 410411,
    "calculation:piles=2": 397496,
    "short-chain": 3239911,
    "hopscotch": 510393,
    "sir-tommy": 43593,
    "one234": 3679962,
    "long-chain": 2555566,
    "short-chain-subtraction": 1259267,
    "one234:transfers=on": 815009,
    "betsy-ross": 583204,
    "auld-lang-syne": 267610,
    "tam-o-shanter": 318830,
    "old-fashioned": 476100,
    "acquaintance": 933226,
    "imaginary-thirteen": 556184,
    "numerica-two-decks": 269660,
    "frog": 89061,
    "fly": 38827,
    "s-patience": 198841,
    "double-acquaintance": 2804596,
}


@pytest.mark.parametrize("game", _bench.LAST_DEALS)
def test_the_signature(game):
    row = _bench.measure(sm.Game(game), range(1, _bench.LAST_DEALS[game] // 10 + 1), 1)
    assert (row["signature"], row["decided"]) == (SIGNATURES[game], 1)
