"""Every card in the input is either used, or named in a refusal."""

import csv
import io
import json
import random
from itertools import zip_longest

from hypothesis import given, settings, strategies as st

import sumitaire as sm
from deal_files import read

GAMES = [sm.Game(name) for name in ("calculation", "sir-tommy", "short-chain", "one234")]
# Names that we know for the stock or a pile, names that we do not, and names that mislead.
STOCKS = ["Stock", "talon", "Hand pile", "cards", "Card order", "Karten", "shuffled_deck", "山札"]
PILES = ["Pile {}", "fan_{}", "Heap {}", "Tableau pile {}", "Haufen {}", "場札{}"]
EXTRAS = ["Extra", "Side pile", "Hand pile", "cards", "deck", "other", "Pile 9", "seed pile"]
NUMBERS = ["deal", "Seed", "number", "Game number", "id"]


@st.composite
def tables(draw):
    """A position, and its parts as pairs of a name and ranks."""
    game, choose = draw(st.sampled_from(GAMES)), random.Random(draw(st.integers(0, 99))).choice
    position = game.deal(draw(st.integers(0, 99)))
    for _ in range(draw(st.sampled_from([0, 9])) if game.has_stock else 0):
        position = position.play(choose(position.moves()))
    pile, parts = draw(st.sampled_from(PILES)), []
    if position.foundations != game.deal(0).foundations or game.name == "one234":
        parts += [(f"Foundation {f}", cards) for f, cards in enumerate(position.foundations, 1)]
    parts += [(pile.format(j), cards) for j, cards in enumerate(position.piles, 1)]
    if game.has_stock and any(position.piles) and draw(st.booleans()):
        position = position.view()
        parts.append((draw(st.sampled_from(["Face up", "Hand pile", "Oben"])), [position.face_up]))
    elif game.has_stock:
        parts.append((draw(st.sampled_from(STOCKS)), position.stock))
    return position, [(name, cards) for name, cards in parts if cards]


def as_csv(rows):
    text = io.StringIO()
    csv.writer(text).writerows(rows)
    return text.getvalue()


def typed(parts, number):
    return "".join(f"{name}: {' '.join(cards)}\n" for name, cards in [*number, *parts])


def in_a_row(parts, number):
    return as_csv(zip(*((name, " ".join(cards)) for name, cards in number + parts), strict=True))


def as_json(parts, number):
    pairs = [(name, int(cards[0])) for name, cards in number] + parts
    return "{" + ", ".join(f"{json.dumps(key)}: {json.dumps(value)}" for key, value in pairs) + "}"


def down_the_page(parts, _):
    return as_csv(zip_longest(*([name, *cards] for name, cards in parts), fillvalue=""))


def a_card_a_row_sorted_by_card(parts, _):
    rows = [(name, at, card) for name, cards in parts for at, card in enumerate(cards, 1)]
    return as_csv([("where", "position", "card"), *sorted(rows, key=lambda row: row[2])])


LAYOUTS = [typed, in_a_row, as_json, down_the_page, a_card_a_row_sorted_by_card]


@settings(max_examples=400)
@given(
    tables(),
    st.sampled_from(LAYOUTS),
    st.lists(st.tuples(st.sampled_from(NUMBERS), st.just(["617"])), max_size=1),
    st.none() | st.tuples(st.sampled_from(EXTRAS), st.just([9, 7, 3]), st.integers(0, 12)),
)
def test_no_card_is_dropped_or_moved(table, layout, number, extra):
    position, parts = table
    if extra:
        parts.insert(extra[2], extra[:2])
    named = [(name, [position.game.rank_name(card) for card in cards]) for name, cards in parts]
    text = layout(named, number)
    try:
        entries = read(text, position.game)
    except sm.NotationError:
        return
    if all(entry.error is None for entry in entries):
        assert not extra, text
        assert [entry.position for entry in entries] == [position], text


@given(st.integers(0, 999), st.sampled_from([" ", ",", ", ", "\t", '","']), st.data())
def test_the_quick_way_reads_what_the_full_reader_does(number, joint, data):
    """Small letters keep a text from the quick way."""
    game = GAMES[0]
    ways = {1: ["A", "1", "AS"], 10: ["T", "10", "10H"], 13: ["K", "13", "KD", "1 3"]}
    spell = [st.sampled_from(ways.get(card, [str(card)])) for card in game.deal(number).stock]
    text = joint.join(map(data.draw, spell))
    quick, full = (read(one, game)[0].position for one in (text, f"stock: {text.lower()}"))
    assert quick == full
