"""Deal numbers, ours and PySolFC's. These values may never change."""

import random
from collections import Counter

import pytest

import sumitaire as sm
from refusals import refused

CALCULATION = sm.Game("calculation")


@pytest.mark.parametrize(
    ("game", "number", "cards"),
    [
        ("calculation", 0, "KQ87T9K74KAT84QA26852J5K3JT9T37J686695J49352QA7Q"),
        ("calculation", 1, "482JJKAT9QK98938J4752K7A674K595A62QTJQT53683Q76T"),
        ("calculation:piles=2", 1, "482JJKAT9QK98938J4752K7A674K595A62QTJQT53683Q76T"),
        ("calculation", 2**64 - 1, "Q22QKT79873498QA3683K75469J468TJQ2JK55T7K6AJA5T9"),
        ("sir-tommy", 1, "5A94AJQ83K7674868KK2QJ992T7A573J495AQ22TJKT43683Q65T"),
        ("one234", 1, "5A94|AJQ83K/767486/8KK2QJ/992T7A/573J49/5AQ22T/JKT436/83Q65T"),
        ("short-chain", 1, "9947/4769/6231/4381/8931/3117/7872/1962/9337"),
        (
            "long-chain:fan=6",
            1,
            "655321/758260/343515/075718/219763/531860/792737/909198/499314/519437",
        ),
    ],
)
def test_our_numbers_are_pinned(game, number, cards):
    assert sm.Game(game).deal(number).cards == cards


def test_consecutive_numbers_deal_each_rank_evenly_to_each_place():
    deals = 4000
    stocks = [sm.Game("sir-tommy").deal(number).stock for number in range(deals)]
    seen = Counter(pair for stock in stocks for pair in enumerate(stock))
    chi_square = sum((count - deals / 13) ** 2 / (deals / 13) for count in seen.values())
    assert len(seen) == 52 * 13
    assert 500 < chi_square < 750  # the mean is 624, with a deviation of about 35


@pytest.mark.parametrize("text", ["1000", " #1000\n", "1,000", "1_000", "１０００", "001000"])
def test_a_number_may_be_text(text):
    assert CALCULATION.deal(text) == CALCULATION.deal(1000)


@pytest.mark.parametrize(
    "number", [-1, 2**64, 10**5000, "-1", str(2**64), "1.5", "1,5", "", "seven"], ids=type
)
def test_a_number_out_of_range_is_refused(number):
    with refused("bad_number"):
        CALCULATION.deal(number)


def test_twenty_bare_digits_are_never_taken_for_pysolfcs():
    assert CALCULATION.deal("12345678901234567890") == CALCULATION.deal(12345678901234567890)
    for digits in ("00000000000000123456", "98765432109876543210"):
        with pytest.raises(sm.NotationError, match=f"pysol:{digits}"):
            CALCULATION.deal(digits)


@pytest.mark.parametrize(
    ("game", "number", "cards"),
    [
        ("calculation", "1", "J29J5775KK95AQK32K9QJAA345TQ4473TT82J7688Q68T696"),
        ("calculation", "31999", "JJAQK66JATA8928677576QJ93542837584TT34KT92K9K5QQ"),
        ("calculation", "32000", "74J8633TJ3259A924689T9KQ675QAQT4AJJT78625KQK578K"),
        ("hopscotch", "617", "7A53582AT7Q68AKTQ39683TK59874JQ997624T25J6JQJKK4"),
        ("hopscotch", "ms3000000000", "84996968TQK5273AJTQ87Q82TA4375J45KKQ62JTK6735JA9"),
        ("one234", "ms32000", "T23A|Q38J36/8J9778/Q7562T/4949A6/2K53A4/J5A9JQ/25KTKK/T67Q84"),
        ("sir-tommy", "123456789", "82J3K656534T9JA2Q9KJ9873A52T4KQ7Q8A954T32AQ76K76J84T"),
        ("sir-tommy", "ms6000000000", "234KTQ562AJ3795QQ2AK9928846A75KTKTJT379786J536484QJA"),
    ],
)
def test_pysolfc_numbers_give_the_cards_that_it_shows(game, number, cards):
    assert sm.Game(game).deal(f"pysol:{number}").cards == cards


@pytest.mark.parametrize("number", [2**32 - 1, 2**32, 2**64 - 1, 2**64, 10**20 - 1])
def test_long_pysolfc_numbers_follow_pythons_generator(number):
    cards = list(range(1, 14)) * 4
    draw = random.Random(number).random
    for i in range(51, 0, -1):
        j = int(draw() * (i + 1))
        cards[i], cards[j] = cards[j], cards[i]
    assert sm.Game("sir-tommy").deal(f"pysol:{number}").stock == tuple(reversed(cards))


@pytest.mark.parametrize(
    "text", ["PySolFC: #ms617", "pysol:6-1_7.", "ms617", "pysol:00000000000000000617"]
)
def test_a_pysolfc_number_may_be_typed_as_that_program_allows(text):
    assert CALCULATION.deal(text) == CALCULATION.deal("pysol:617")


@pytest.mark.parametrize("number", ["0", "ms0", f"ms{2**33}", "1" + "0" * 20, "", "x"])
def test_numbers_that_pysolfc_lacks(number):
    with refused("bad_number"):
        CALCULATION.deal(f"pysol:{number}")


@pytest.mark.parametrize("game", ["short-chain", "calculation:start=empty", "custom:steps=1"])
def test_games_that_pysolfc_lacks(game):
    with refused("bad_number"):
        sm.Game(game).deal("pysol:1")
