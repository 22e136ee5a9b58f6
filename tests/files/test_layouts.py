"""The same deals, laid out in every way that people and programs write them."""

import hashlib
import io
import json
import re

import pytest

import sumitaire as sm
from deal_files import CALCULATION, CHAIN, cards, deals_in, fans, packed, read
from sumitaire.analysis._deals import read_file

THREE = (1, 2, 3)


def rows(row, header=None, between="\n"):
    return between.join([*([header] if header else []), *(row(number) for number in THREE)]) + "\n"


def spaced(number):
    return " ".join(cards(number))


def cells(number, separator=","):
    return separator.join(cards(number))


def ranks(number):
    return list(CALCULATION.deal(number).stock)


def in_twelves(number):
    return "\n".join(" ".join(cards(number)[at : at + 12]) for at in range(0, 48, 12))


def numbered(stem, count=48, first=1):
    return ",".join(f"{stem}{number}" for number in range(first, first + count))


def by_column(separator=","):
    return "".join(separator.join(row) + "\n" for row in zip(*map(cards, THREE), strict=True))


def by_card(number):
    return "\n".join(
        f"{number},{at},{card}" for card, at in sorted(zip(cards(number), range(48), strict=True))
    )


STOCK_LAYOUTS = {
    "packed": rows(packed),
    "spaced": rows(spaced),
    "comments and gaps": rows(lambda n: f"# deal {n}\n{packed(n)}  # note, with a comma\n  \n"),
    "code fence": f"```text\n{rows(packed)}```\n",
    "labels": rows(lambda n: f"Game {n}: {spaced(n)}"),
    "numbered list": rows(lambda n: f"{n}. {spaced(n)}"),
    "names and packed cards": rows(lambda n: f"{n}  {packed(n)}").replace("2  ", "Monday "),
    "title": f"My deals\n\n{rows(packed)}",
    "unknown header": rows(lambda n: f"{n};{packed(n)}", "Nr;Karten"),
    "padded header": rows(lambda n: f"Mon,{cells(n)}", "name,cards" + "," * 47),
    "markdown": rows(lambda n: f"| {n} | {packed(n)} |", "| id | cards |\n| --: | --- |"),
    "back to back": rows(in_twelves),
    "headings": rows(lambda n: f"Deal {n}\n{in_twelves(n)}"),
    "paragraphs": rows(in_twelves, between="\n\n"),
    "a card a line": rows(lambda n: cells(n, "\n"), between="\n\n"),
    "wrapped": rows(lambda n: f"{packed(n)[:40]}\n{packed(n)[40:]}", between="\n\n"),
    "numbers": rows(str),
    "numbers with notes": rows(lambda n: f"{n}  # a good one"),
    "numbers as floats": rows(lambda n: f"{n}.0", "deal"),
    "numbers and cards": f"1\n{packed(2)}\n3\n",
    "positions": rows(lambda n: str(CALCULATION.deal(n))),
    "card cells": rows(cells),
    "card cells, tabs": rows(lambda n: cells(n, "\t")),
    "card cells, quoted": rows(lambda n: '"' + cells(n, '";"') + '"'),
    "card cells, floats": rows(lambda n: ",".join(f"{rank}.0" for rank in ranks(n))),
    "card cells, NumPy": rows(lambda n: ",".join(f"{rank:.18e}" for rank in ranks(n))),
    "card cells, header": rows(cells, numbered("Card ")),
    "card cells, totals": rows(lambda n: f"{n},{cells(n)}", "id," + numbered("c"))
    + "Total"
    + ",21" * 48,
    "card cells, counted": rows(lambda n: f"{n},{cells(n)}"),
    "card cells, named": rows(lambda n: f"Game {n},{cells(n)},won,,"),
    "card cells, data frame": rows(lambda n: f"{n},{cells(n)}", "," + numbered("", first=0)),
    "card cells, reversed": rows(
        lambda n: ",".join(cards(n)[::-1]), ",".join(numbered("c").split(",")[::-1])
    ),
    "deal cells": ",".join(map(packed, THREE)),
    "deal cell, counted": rows(lambda n: f"{n},{spaced(n)}"),
    "deal cell, quoted commas": rows(lambda n: f'Game {n},"{cells(n)}",won'),
    "deal cell, header": rows(lambda n: f"{n + 10};{packed(n)};x", "ID; Cards ;Notes"),
    "deal cell, loose header": rows(lambda n: f"Mon,{packed(n)}", "day,deal_text"),
    "deal cell, unquoted commas": rows(lambda n: f"Mon,{cells(n)},x", "name,cards,note"),
    "deal cell, over lines": rows(lambda n: f'"a\nb","{in_twelves(n)}"', "name,cards"),
    "titles": "sep=;\nMy deals;\nExported;2024-01-31\n;\n"
    + rows(lambda n: f"{n};{packed(n)}", "no;stock")
    + ";\n",
    "two files joined": f"cards\n{packed(1)}\n\ufeffcards\n{packed(2)}\n{packed(3)}",
    "number column": rows(lambda n: f"won,{n}", "verdict,Deal Number"),
    "a deal a column": by_column(),
    "a deal a column, header": "Deal 1\tDeal 2\tDeal 3\n" + by_column("\t"),
    "number beside an unknown name": rows(
        lambda n: f"9,{packed(n)},lost", "Deal,Card order,Result"
    ),
    "number beside a foreign name": rows(lambda n: f"9;{spaced(n)}", "Seed;Karten"),
    "seed lines": rows(lambda n: f"Seed: 515{n}\nDeck: {spaced(n)}"),
    "a card a row, sorted": rows(by_card, "deal,position,card"),
    "json by column": json.dumps({"name": {0: "A"}, "cards": dict(enumerate(map(packed, THREE)))}),
    "json numbers and suits": rows(
        lambda n: json.dumps([{"number": rank, "suit": "clubs"} for rank in ranks(n)])
    ),
    "json objects": rows(lambda n: json.dumps({"id": 9, "cards": spaced(n)})),
    "json numbers": rows(lambda n: json.dumps({"game": "calculation", "deal": n})),
    "json lists": rows(lambda n: json.dumps(ranks(n))),
    "json strings": rows(lambda n: json.dumps(cells(n))),
    "json lists in objects": rows(lambda n: json.dumps({"stock": cards(n)})),
    "json objects, indented": rows(lambda n: json.dumps({"cards": ranks(n)}, indent=2)),
    "json array": json.dumps([packed(n) for n in THREE]),
    "json array, indented": json.dumps([ranks(n) for n in THREE], indent=1),
    "json array of objects": json.dumps([{"deal": n} for n in THREE], indent=2),
    "json wrapper": json.dumps({"game": "calculation", "deals": [1, packed(2), {"deal": 3}]}),
}


@pytest.mark.parametrize("layout", STOCK_LAYOUTS)
def test_deals_with_a_stock(layout):
    assert deals_in(STOCK_LAYOUTS[layout]) == [1, 2, 3]


def joined(number, within, between):
    return between.join(within.join(fan) for fan in fans(number))


FAN_LAYOUTS = {
    "slashes": rows(lambda n: joined(n, "", "/")),
    "a fan a cell": rows(lambda n: joined(n, "", ",")),
    "a fan a cell, counted": rows(lambda n: f"{n};{joined(n, ' ', ';')}"),
    "a fan a cell, header": rows(lambda n: joined(n, "", ","), numbered("fan ", 9)),
    "a fan a cell, thousands": rows(
        lambda n: ",".join('"{},{}{}{}"'.format(*fan) for fan in fans(n)), numbered("fan_", 9)
    ),
    "a card a cell, header": rows(lambda n: joined(n, ",", ","), numbered("card", 36)),
    "a fan a line": rows(lambda n: joined(n, "", "\n"), between="\n\n"),
    "a fan a row": rows(lambda n: joined(n, ";", "\n"), between="\n;;;\n"),
    "nested lists": rows(lambda n: json.dumps([list(map(int, fan)) for fan in fans(n)])),
    "nested lists in objects": rows(lambda n: json.dumps({"fans": fans(n)})),
    "numbers": rows(str),
}


@pytest.mark.parametrize("layout", FAN_LAYOUTS)
def test_deals_with_fans(layout):
    assert deals_in(FAN_LAYOUTS[layout], CHAIN) == [1, 2, 3]


@pytest.mark.parametrize(
    ("game", "text"),
    [
        (CALCULATION, "\n".join(map(str, ranks(1)))),
        (CALCULATION, cells(1, "\n\n")),
        (CALCULATION, f"Stock:\n{in_twelves(1)}"),
        (CALCULATION, "card\n" + cells(1, "\n")),
        (CALCULATION, "".join(f"{n},{card}\n" for n, card in enumerate(cards(1), start=1))),
        (CALCULATION, json.dumps(cards(1), indent=2)),
        (CALCULATION, "number,suit\n" + "".join(f"{rank},clubs\n" for rank in ranks(1))),
        (
            CALCULATION,
            "face,value\n"
            + "".join(f"{c},{min(r, 10)}\n" for c, r in zip(cards(1), ranks(1), strict=True)),
        ),
        (CHAIN, numbered("Fan ", 9) + "\n" + "\n".join(map(",".join, zip(*fans(1), strict=True)))),
        (CHAIN, joined(1, "", "\n")),
        (CHAIN, "".join(f"Fan {n}: {' '.join(fan)}\n" for n, fan in enumerate(fans(1), start=1))),
        (CHAIN, f"fan,{numbered('card ', 4)}\n" + "\n".join(f"x,{','.join(f)}" for f in fans(1))),
        (CHAIN, json.dumps(fans(1), indent=2)),
    ],
)
def test_one_deal_over_many_lines(game, text):
    assert deals_in(text, game) == [1]


@pytest.mark.parametrize("between", ["\n", "\n\n"])
def test_many_deals_over_many_lines_each(between):
    text = between.join(cells(number, "\n") for number in range(20))
    assert deals_in(text) == list(range(20))


def test_lines_labels_and_numbers_are_kept():
    text = f"# mine\nMonday: {packed(1)}\n\n7\npysol:617\nDeal 9\n{packed(2)}\n"
    assert [(entry.line, entry.label, entry.number) for entry in read(text)] == [
        (2, "Monday", None),
        (4, None, 7),
        (5, "pysol:617", None),
        (7, "Deal 9", None),
    ]


def test_an_analysis_keeps_the_digest_that_stored_folders_have():
    rows = [(7, 2, "Zoë's"), (packed(1), 3, None), (packed(2), 4, "a\\b"), (8, 5, "Al")]
    text = "name,deal\n" + "".join(f"{label or ''},{deal}\n" for deal, _, label in rows)
    source = read_file(CALCULATION, io.BytesIO(text.encode()), print)
    assert source.origin.digest == hashlib.sha256(ascii(rows).encode()).hexdigest()


def test_a_number_beside_cards_is_a_deal_number_only_if_it_deals_them():
    entries = read(f"deal,cards\n5,{packed(5)}\n6,{packed(7)}\n")
    assert [(entry.number, entry.label) for entry in entries] == [(5, None), (None, "6")]


@pytest.mark.parametrize(
    "text",
    ["pysol:24", "PySol: 24", "ms24", "#ms24", "PySolFC\n24", "Mon: pysol:24", '{"pysol": 24}'],
)
def test_pysolfc_numbers(text):
    assert [entry.position for entry in read(text)] == [CALCULATION.deal("pysol:24")]


def test_the_largest_number_keeps_every_digit():
    largest = 2**64 - 1
    for text in (f"{largest}", f'deal\n"=""{largest}"""', f'{{"deal": {largest}}}'):
        assert [entry.number for entry in read(text)] == [largest]


def test_starting_cards_in_a_column_of_their_own():
    game = sm.Game("one234")
    text = rows(lambda n: re.sub("[|/]", ",", game.deal(n).cards), "starts," + numbered("pile", 8))
    assert deals_in(text, game) == [1, 2, 3]


def test_moves_already_played_are_played():
    (entry,) = read(f"game\tcards\tplayed\ncalculation\t{packed(1)}\ts-p1 s-p2\n")
    assert entry.position == CALCULATION.deal(1).play("s-p1").play("s-p2")


def test_positions_whose_game_has_commas():
    game = sm.Game("calculation:piles=3,start=empty")
    assert deals_in(rows(lambda n: str(game.deal(n))), game) == [1, 2, 3]
