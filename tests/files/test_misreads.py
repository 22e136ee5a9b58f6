"""Files in which a guess would solve other cards than the user meant."""

import json
import textwrap

import pytest

import sumitaire as sm
from deal_files import CALCULATION, CHAIN, cards, deals_in, fans, packed, read
from refusals import refused

ONE234 = sm.Game("one234")
SPACED = " ".join(cards(1))


MIDDLE = CALCULATION.deal(1)
for move in "s-p1 s-f4 s-f1 s-p2 s-p2 s-p3 s-p1".split():  # noqa: SIM905
    MIDDLE = MIDDLE.play(move)
BASES = "Foundations: A 2 / 2 / 3 / 4 8"
PILES = ["4 A", "J J", "K"]
STOCK = " ".join(cards(1)[7:])
UNDER = " ".join(cards(1)[8:])


def piles(label):
    return "\n".join(f"{label.format(j)} {pile}" for j, pile in enumerate(PILES, start=1))


def one_error(text, game=CALCULATION):
    (entry,) = read(text, game)
    assert entry.position is None
    return entry.error


def as_objects(names):
    return [{"rank": name, "suit": "clubs"} for name in names]


AS_JSON = {"foundations": MIDDLE.foundations, "piles": MIDDLE.piles, "stock": MIDDLE.stock}
POSITIONS = {
    "heaps": f"{BASES}\n{piles('Heap {}:')}\nStock: {STOCK}",
    "discards": f"Stock: {STOCK}\n\n{piles('Discard {}')}\n\n{BASES}",
    "bare numbers": f"{BASES}\n{piles('{}:')}\nStock: {STOCK}",
    "numbers under a heading": f"{BASES}\nPiles:\n{piles('{}:')}\nStock: {STOCK}",
    "sizes": f"{BASES}\nPile 3 (1 card): K\nPile 1 (2): 4 A\nPile 2: J J\nStock (41): {STOCK}",
    "ordinals": f"{BASES}\nThird pile: K\nFirst pile: 4 A\nPile two: J J\nStock: {STOCK}",
    "steps": "Foundation (+4): 8\nFoundation (+1): 2\nFoundation (+2): 2\nFoundation (+3): 3\n"
    + f"{piles('Pile {}:')}\nStock: {STOCK}",
    "letters": f"{BASES}\nPile A: 4 A\nPile C: K\nPile B: J J\nStock: {STOCK}",
    "bullets": f"- {BASES}\n{piles('- Pile {}:')}\n- Stock: {STOCK}",
    "yaml": f"{BASES}\npiles:\n  - [4, A]\n  - [J, J]\n  - [K]\n  - []\nstock: [{STOCK}]",
    "top of stock": f"Stock: {UNDER}\nTop of stock: 10\n{BASES}\n{piles('Pile {}:')}",
    "wrapped stock": f"{BASES}\n{piles('Pile {}:')}\nStock: " + textwrap.fill(STOCK, 40),
    "waste": f"Talon: {UNDER}\nWaste: 10\n{BASES}\n{piles('Tableau {}:')}",
    "empty waste": f"Talon: {STOCK}\nWaste: -\n{BASES}\nTableau: 4 A / J J / K",
    "turned card": f"{BASES}\n{piles('Pile {}:')}\nTurned card: 10\nStock: {UNDER}",
    "suits first": f"Foundations: S-2 H-2 C-3 D-8\n{piles('Pile {}:')}\nTalon: {STOCK}",
    "ruled": f"== Foundations ==\n2 2 3 8\n--- Piles ---\n4 A\nJ J\nK\n-\n** Stock **\n{STOCK}",
    "underlined": f"Foundations\n---\n2 2 3 8\n\nPiles\n=====\n4 A\nJ J\nK\n\nStock\n---\n{STOCK}",
    "markdown": f"## Foundations\n2 2 3 8\n## Waste piles\n4 A\nJ J\nK\n## Stock\n{STOCK}",
    "json": json.dumps(AS_JSON),
    "json, indented": json.dumps({"position": AS_JSON}, indent=1),
    "json, face up twice": json.dumps({**AS_JSON, "face_up": 10}),
    "json, face up apart": json.dumps({**AS_JSON, "faceUp": 10, "stock": MIDDLE.stock[1:]}),
    "json, objects": json.dumps(
        {
            "foundations": [{"cards": cards} for cards in MIDDLE.foundations],
            "tableau": [as_objects(pile.split()) for pile in PILES],
            "stock": as_objects(STOCK.split()),
        }
    ),
    "json, numbered": json.dumps({**AS_JSON, "piles": dict(enumerate(MIDDLE.piles, start=1))}),
    "markdown table": f"|part|cards|\n|Bases|2 2 3 8|\n{piles('|Pile {}|')}\n|Stock|{STOCK}|",
    "columns": f"foundations;pile 1;pile 2;pile 3;pile 4;stock\n2 2 3 8;4 A;J J;K;;{STOCK}",
    "rows": f"part,cards\nfoundations,2 2 3 8\n{piles('pile {},')}\nstock,{STOCK}",
}


@pytest.mark.parametrize("name", POSITIONS)
def test_a_position_under_any_known_labels(name):
    assert [entry.position or entry.error for entry in read(POSITIONS[name])] == [MIDDLE]


def test_a_lone_dash_keeps_the_numbers_of_the_piles():
    (entry,) = read("Piles:\n-\nK 7\nFace up: J")
    assert entry.position.piles == ((), (13, 7), (), ())


@pytest.mark.parametrize(
    ("text", "kind", "place"),
    [
        (f"{BASES}\n{piles('Haufen {}:')}\nStock: {STOCK}", "unknown_label", {}),
        (f"{BASES}\n{piles('Haufen {}:')}\nVorrat: {STOCK}", "unknown_label", {}),
        (f"Extra: 4 8\nStock: {' '.join(cards(1)[2:])}", "labelled_apart", {}),
        (f"Stock: {' '.join(cards(1)[2:])}\nExtra: 4 8", "labelled_apart", {}),
        (f"{BASES}\nStock: {STOCK}\n4 A\nJ J\nK", "ambiguous", {"line": 3}),
        (f"{BASES}\nStock: {STOCK}\n\n4 A J J K", "ambiguous", {"line": 4}),
        (f"{BASES}\nStock: {STOCK}\nDeck: 4 A J J K", "labelled_apart", {}),
        (f"{BASES}\nStock: {STOCK}\nW: 4 A\nF: J J K", "unknown_label", {}),
        (f"## Stock\n{SPACED[4:]}\n## Extra\n4 8", "not_a_card", {"line": 3, "card": 47}),
        ('{"face_up": 10, "extra": [[4, 1]]}', "unknown_label", {}),
        ("Side pile: K 7\nFace up: J", "unknown_label", {}),
        ("Extra K 7\nPile 1: 4\nFace up: J", "unknown_label", {}),
        (f"Waste: 4\nStock: {' '.join(cards(1)[1:])}", "ambiguous", {}),
        (f"{BASES}\n{piles('Tableau {}:')}\nWaste: 10 9\nStock: {STOCK[5:]}", "ambiguous", {}),
        (f"Foundations: A 2 3 X\nStock: {SPACED}", "not_a_card", {"foundation": 4, "card": 1}),
        (f"Stock: {SPACED}\nPile 1: K", "wrong_cards", {}),
        (POSITIONS["heaps"].replace("J J", "J X"), "not_a_card", {"line": 3, "pile": 2, "card": 2}),
        ("Pile 1: K D 7\nFace up: J", "not_a_card", {"pile": 1, "card": 2}),
        (" ".join(cards(1)[:30]) + " x" * 18, "not_a_card", {"card": 31}),
        (" ".join(cards(1)[:30]) + " ...", "wrong_cards", {}),
        ("\n".join(["48", SPACED[:50], SPACED[50:]]), "ambiguous", {}),
        (f"name,stock_reversed\nMonday,{SPACED}", "backwards", {}),
        ("Piles:\n3\t6\tK\t8\nJ\t\t10\t3\nFace up: 4", "ambiguous", {"line": 2}),
        ("Piles:\n3 6 K 8\nJ 10 3\nFace up: 4", "ambiguous", {"line": 2}),
        ("Pile 1  Pile 2  Pile 3\n3 6 K\nJ 10\nFace up: 4", "ambiguous", {"line": 3}),
        ("position,card\n1,K\nN/A,5\n3,7", "ambiguous", {"line": 3}),
        ("Haufen 1,Vorrat\n4,8\n2,J\n," + "\n,".join(cards(1)[4:]), "ambiguous", {"line": 2}),
        ("0,my club", "wrong_cards", {"card": 1}),
        (f"name,game,cards\nA,sir-tommy,{SPACED}", "wrong_game", {"line": 2}),
    ],
    ids=lambda value: str(value)[:24],
)
def test_one_error_names_the_cause(text, kind, place):
    with refused(kind, **{"line": 1, **place}):
        raise one_error(text)


@pytest.mark.parametrize("joint", [" ", ",", "\n"])
@pytest.mark.parametrize("first", [0, 1])
def test_a_programs_numbers_for_its_cards_are_not_guessed_at(joint, first):
    text = joint.join(str(number * 7 % 52 + first) for number in range(52))
    assert one_error(text, sm.Game("sir-tommy")).kind == "not_a_card"


def test_a_wrong_table_among_others_is_one_error():
    good = POSITIONS["heaps"]
    entries = read("\n\n".join([good, good.replace("J J", "J Q"), good, packed(1), "7"]))
    wanted = [MIDDLE, None, MIDDLE, CALCULATION.deal(1), CALCULATION.deal(7)]
    assert [entry.position for entry in entries] == wanted


@pytest.mark.parametrize(
    "text",
    [
        json.dumps(as_objects(cards(1))),
        json.dumps({"cards": [{"value": card, "code": "XX"} for card in cards(1)]}, indent=2),
        json.dumps(as_objects(cards(1)), indent=2),
        json.dumps([{"rank": card, "index": n} for n, card in enumerate(cards(1))][::-1]),
        "\n".join(map(json.dumps, as_objects(cards(1)))),
        "suit,rank\n" + "\n".join(f"{'CDHS'[n % 4]},{card}" for n, card in enumerate(cards(1))),
        f"Foundations: S-A H-2 C-3 D-4\nTalon: {'H '.join(cards(1))}H",
    ],
    ids=range(7),
)
def test_cards_with_their_suits(text):
    assert deals_in(text) == [1]


def test_numbered_piles_below_the_starting_cards():
    starts, rest = ONE234.deal(1).cards.split("|")
    rows = [f"{j}: {' '.join(pile)}" for j, pile in enumerate(rest.split("/"), start=1)]
    assert deals_in("\n".join([f"Foundations: {' '.join(starts)}", *rows[::-1]]), ONE234) == [1]


FANS = ["".join(fan) for fan in fans(1)]


@pytest.mark.parametrize(
    "form",
    [
        "name,cards\nA,{}\nB,{}",
        "id,cards\n1,{}\n2,{}",
        "#,cards\n1,{}\n2,{}",
        "A,{}\nB,{}",
        "Monday;{}\nTuesday;{}",
        "Monday: {}\nTuesday: {}",
        "Deal 1\n{}\nDeal 2\n{}",
    ],
)
@pytest.mark.parametrize("cut", [4, 5])
def test_rows_that_are_labelled_apart_are_not_joined(form, cut):
    entries = read(form.format("/".join(FANS[:cut]), "/".join(FANS[cut:])), CHAIN)
    assert [entry.error.kind for entry in entries] in (["wrong_cards"] * 2, ["labelled_apart"])


def test_rows_under_one_label_are_one_deal():
    rows = [f"{name},{''.join(fan)}" for name, n in (("A", 1), ("B", 2)) for fan in fans(n)]
    assert deals_in("\n".join(["name,cards", *rows]), CHAIN) == [1, 2]


@pytest.mark.parametrize(
    ("text", "numbers"),
    [
        ("name,deal\n#1,7\n#2,8\nC,9", [7, 8, 9]),
        ("name,deal\n#a,7\n# b,8\n#a comment, with a comma\nDate: today,9", [7, 9]),
        ("deal,name\n#7,A\n8,B", [7, 8]),
        ("deal\n#7\n# 8 is too hard\n9", [7, 9]),
        ("#,deal\n1,7\n2,8", [7, 8]),
        ("# name;deal\nA;7\nB;8", [7, 8]),
        ("#,transfers,deal\n1,on,7\n2,1,8\n3,TRUE,9", [7, 8, 9]),
        ("name,deal\nA,7\nB,8\nTotal,15", [7, 8]),
        ("name,deal,won\nA,7,1\nB,8,0\nSum:,,1", [7, 8]),
        ("deal,won\n7,1\n8,0\nTotal,1", [7, 8]),
        ("name,deal\nMax,7\nB,8", [7, 8]),
        ('{"deal": 9007199254740992, "deal_text": "9007199254740993"}', [2**53 + 1]),
    ],
)
def test_every_row_of_a_spreadsheet_is_counted_once(text, numbers):
    assert [entry.number for entry in read(text, CHAIN)] == numbers


@pytest.mark.parametrize("mark", [",", ": ", " ", ". "])
def test_a_sign_before_a_rows_number_starts_no_comment(mark):
    text = f"#1{mark}{SPACED}\n#{packed(3)}\n#2{mark}{packed(2)}"
    assert deals_in(text) == [1, 2]


@pytest.mark.parametrize(
    ("text", "kind"),
    [
        (f"#,transfers,cards\n1,off,{'/'.join(FANS)}", "wrong_game"),
        ("transfers,deal\nN,7", "wrong_game"),
        ("transfers,deal\nnein,7", "wrong_game"),
        ("fan,deal\n3,7", "wrong_game"),
        ("options,deal\nredeals=0,7", "wrong_game"),
        ('{"options": {"transfers": false}, "deals": [7]}', "wrong_game"),
        ("name;deal\nTuesday;1.234", "bad_number"),
        ("name;deal\nTuesday;1'234'567", "bad_number"),
        ("name;deal\nTuesday;1,23457E+11", "bad_number"),
        ("name,deal\nTuesday,N/A", "bad_number"),
        ("56.789", "bad_number"),
        ("name,deal\nA,7\nTotal,1058030", "ambiguous"),
        ("name,deal\nA,7\nB,9\nAverage,8", "ambiguous"),
        ("name,deal\nA,7\nB,9\n,16", "ambiguous"),
        ("name,deal\nA,7\n#2,x", "bad_number"),
    ],
)
def test_a_doubtful_row_is_refused(text, kind):
    assert deals_in(text, CHAIN)[-1] == kind


@pytest.mark.parametrize(
    ("lines", "deals"),
    [
        (["48", 1], [1]),
        (["52", 1, "52", 2], [1, 2]),
        (["2", 5, 6], [5, 6]),
        (["1", 5, "2", 6], [5, 6]),
    ],
)
def test_a_count_above_a_deal_is_no_deal_number(lines, deals):
    found = deals_in("\n".join(line if isinstance(line, str) else packed(line) for line in lines))
    assert [item for item in found if isinstance(item, int)] == deals
    assert found[0] == "ambiguous"
    assert deals_in(f"47\n48\n{packed(1)}\n48\n\n{packed(2)}") == [47, 48, 1, 48, 2]


LONG = "71938204655102837746"


@pytest.mark.parametrize(
    "text",
    [
        f"#{LONG}",
        f"Game #{LONG}",
        f"game number: #{LONG}",
        f"PySolFC game {LONG}",
        f"PySolFC - Calculation - Game #{LONG}",
    ],
)
def test_pysolfcs_number_as_its_window_shows_it(text):
    wanted = CALCULATION.deal(f"pysol:{LONG}")
    assert [entry.position for entry in read(text)] == [wanted] == [CALCULATION.deal(text)]


FAN_NAMES = ",".join(f"fan {j}" for j in range(1, 10))


@pytest.mark.parametrize(
    ("game", "text", "kind", "place"),
    [
        (CHAIN, "/".join(FANS)[:-1] + "5", "wrong_cards", {"pile": 9, "card": 4}),
        (CHAIN, "".join(FANS)[:-1] + "X", "not_a_card", {"pile": 9, "card": 4}),
        (CHAIN, "\n".join(FANS).replace("6231", "631"), "wrong_cards", {"pile": 3}),
        (CHAIN, " ".join(FANS).replace("6231", "62231"), "wrong_cards", {"pile": 3}),
        (CHAIN, sm.Game("short-chain:fan=3").deal(1).cards, "wrong_piles", {"pile": 1}),
        (
            CHAIN,
            f"{FAN_NAMES}\n" + ",".join(FANS).replace("6231", ""),
            "wrong_cards",
            {"line": 2, "pile": 3},
        ),
        (ONE234, ONE234.deal(1).cards[:-1] + "X", "not_a_card", {"pile": 8, "card": 6}),
    ],
    ids=range(7),
)
def test_a_place_is_named_as_the_user_sees_it(game, text, kind, place):
    with refused(kind, **{"line": 1, **place}):
        raise one_error(text, game)


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.toml", 'version = "1"\ngame = "calculation"\npiles = 2.0'),
        ("a.json", '{"version": 1.0, "game": "calculation", "piles": 2.0}'),
    ],
)
def test_a_game_file_may_write_whole_numbers_in_any_way(tmp_path, name, text):
    (tmp_path / name).write_text(text)
    assert sm.Game.load(tmp_path / name) == sm.Game("calculation:piles=2")


def test_a_number_for_another_game_is_refused():
    assert one_error(f"Sir Tommy #{LONG}").kind == "wrong_game"


def test_ruled_headings_part_deals():
    assert deals_in(f"--- Deal 1 ---\n{packed(1)}\n--- Deal 2 ---\n{packed(2)}") == [1, 2]


def test_a_game_of_ones_own_may_have_the_name_of_a_newer_one():
    own = sm.Game.custom(["A23"], name="Betsy Ross")
    assert sm.Game(str(own)) == own != sm.Game("betsy-ross")


def test_the_first_row_alone_is_a_view():
    game = sm.Game("auld-lang-syne")
    view = game.deal(1).view()
    spaced = " ".join(game.rank_name(pile[0]) for pile in view.piles)
    assert game.parse(view.cards) == game.parse(f"{spaced} ?") == view


def test_digits_that_are_also_a_small_games_deck():
    game = sm.Game("custom:foundations=123/123")
    assert one_error("name,deal\nA,112233", game).kind == "ambiguous"
    assert read("cards\n112233", game)[0].position.cards == "112233"
    assert read("number\n112233", game)[0].number == 112233
