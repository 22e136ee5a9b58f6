"""The benchmark's signatures. Only a change to the search may change them."""

import pytest

import sumitaire as sm
from sumitaire import _bench

# The nodes spent on the first tenth of each game's deals.
SIGNATURES = {
    "calculation": 1351150,
    "calculation:start=empty": 962994,
    "calculation:piles=3": 752625,
    "calculation:piles=2": 470626,
    "short-chain": 3343910,
    "hopscotch": 673189,
    "sir-tommy": 99905,
    "one234": 3963233,
    "long-chain": 2967008,
    "short-chain-subtraction": 1263619,
    "one234:transfers=on": 852640,
    "betsy-ross": 1418828,
    "auld-lang-syne": 266960,
    "tam-o-shanter": 317410,
    "old-fashioned": 475350,
    "acquaintance": 488029,
    "imaginary-thirteen": 1162797,
    "numerica-two-decks": 459178,
    "frog": 437960,
    "fly": 154283,
    "s-patience": 675107,
    "double-acquaintance": 2401771,
}


@pytest.mark.parametrize("game", _bench.LAST_DEALS)
def test_the_signature(game):
    row = _bench.measure(sm.Game(game), range(1, _bench.LAST_DEALS[game] // 10 + 1), 1)
    assert (row["signature"], row["decided"]) == (SIGNATURES[game], 1)
