"""The benchmark's signatures. Rearranging the solver leaves them alone; a new search states them."""

import pytest

import sumitaire as sm
from sumitaire import _bench

# The nodes spent on the first tenth of each game's deals.
SIGNATURES = {
    "calculation": 1939172,
    "calculation:start=empty": 2023858,
    "calculation:piles=3": 3968840,
    "calculation:piles=2": 60098,
    "short-chain": 4473900,
    "hopscotch": 969304,
    "sir-tommy": 7065548,
    "one234": 3693516,
    "long-chain": 7470766,
    "short-chain-subtraction": 1373888,
}


@pytest.mark.parametrize("game", _bench.LAST_DEALS)
def test_the_signature(game):
    row = _bench.measure(sm.Game(game), range(1, _bench.LAST_DEALS[game] // 10 + 1), 1)
    assert (row["signature"], row["decided"]) == (SIGNATURES[game], 1)
