"""The benchmark's signatures. Only a change to the search may change them."""

import pytest

import sumitaire as sm
from sumitaire import _bench

# The nodes spent on the first tenth of each game's deals.
SIGNATURES = {
    "calculation": 1020951,
    "calculation:start=empty": 723493,
    "calculation:piles=3": 504284,
    "calculation:piles=2": 286254,
    "short-chain": 3242124,
    "hopscotch": 510393,
    "sir-tommy": 43593,
    "one234": 3679962,
    "long-chain": 2558372,
    "short-chain-subtraction": 1259236,
    "one234:transfers=on": 809706,
    "betsy-ross": 957380,
    "auld-lang-syne": 266960,
    "tam-o-shanter": 317410,
    "old-fashioned": 475350,
    "acquaintance": 488029,
    "imaginary-thirteen": 554786,
    "numerica-two-decks": 269660,
    "frog": 89061,
    "fly": 38827,
    "s-patience": 273914,
    "double-acquaintance": 2401771,
}


@pytest.mark.parametrize("game", _bench.LAST_DEALS)
def test_the_signature(game):
    row = _bench.measure(sm.Game(game), range(1, _bench.LAST_DEALS[game] // 10 + 1), 1)
    assert (row["signature"], row["decided"]) == (SIGNATURES[game], 1)
