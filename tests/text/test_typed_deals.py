"""Deals as people type and paste them."""

import json
from pathlib import Path

import pytest

import sumitaire as sm
from refusals import refused

TYPED = Path(__file__).parents[1] / "data" / "typed.jsonl"
CASES = [json.loads(line) for line in TYPED.read_text(encoding="utf-8").splitlines()]
WORDS = [
    "zero",
    "ace",
    "two",
    "three",
    "four",
    "five",
    "six",
    "seven",
    "eight",
    "nine",
    "ten",
    "jack",
    "queen",
    "king",
]
FULL_WIDTH = {code: code + 0xFEE0 for code in range(0x21, 0x7F)}

CALCULATION = sm.Game("calculation")
START = CALCULATION.deal(1)
CARDS = [CALCULATION.rank_name(rank) for rank in START.stock]
SPACED = " ".join(CARDS)
CHAIN = sm.Game("short-chain")
FANS = CHAIN.deal(1).cards.split("/")


def numbered(form, items, first=1, joint="\n"):
    return joint.join(form.format(i, item) for i, item in enumerate(items, first))


def check(game, text, kind, **place):
    with refused(kind, **place):
        sm.Game(game).parse(text)


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["name"])
def test_recorded_cases(case):
    game = sm.Game(case["game"])
    if "reads_as" in case:
        assert game.parse(case["text"]).cards == case["reads_as"]
    else:
        with pytest.raises((sm.NotationError, sm.PositionError)) as caught:
            game.parse(case["text"])
        assert all(name in str(caught.value) for name in case["error_names"])


SPELLINGS = {
    "names": lambda game, rank: game.rank_name(rank).lower(),
    "numbers": lambda _, rank: str(rank),
    "decimals": lambda _, rank: f"{rank}.0",
    "words": lambda _, rank: WORDS[rank].title(),
    "long words": lambda _, rank: f"{WORDS[rank]} of hearts",
    "suit after": lambda game, rank: game.rank_name(rank) + "CDHS"[rank % 4],
    "suit before": lambda game, rank: "s" + game.rank_name(rank),
    "sign": lambda _, rank: f"♦️{rank}",
    "quoted": lambda game, rank: f"“{game.rank_name(rank)}”",
    "full width": lambda game, rank: game.rank_name(rank).translate(FULL_WIDTH),
}


@pytest.mark.parametrize("spell", SPELLINGS.values(), ids=SPELLINGS)
@pytest.mark.parametrize(
    ("within", "between"), [(" ", " / "), (",", "\r\n"), ("\t", "\n"), ("-", "; "), (";", "|")]
)
def test_every_game_in_every_spelling(spell, within, between):
    for game in [*sm.games(), sm.Game("calculation:start=empty"), sm.Game("long-chain:fan=3")]:
        for start in map(game.deal, range(5)):
            groups = [sum(start.piles, ()) + start.stock] if game.has_stock else list(start.piles)
            if start.reserve:
                groups = [tuple(map("_A23456789TJQK".index, start.cards))]
            if game.name == "one234":
                groups.insert(0, [cards[0] for cards in start.foundations])
            text = between.join(
                within.join(spell(game, rank) for rank in cards) for cards in groups
            )
            assert game.parse(text) == start, text


STOCKS = {
    "colons": ":".join(CARDS),
    "arrows": " → ".join(CARDS),
    "bullets": numbered("- {1}", CARDS),
    "and": ", ".join(CARDS[:-1]) + f" and {CARDS[-1]}!",
    "zero-padded": " ".join(f"{rank:02}" for rank in START.stock),
    "ones for aces": START.cards.replace("A", "1").replace("T", "10"),
    "packed with suits": "".join(card + "h" for card in CARDS),
    "playing card signs": "".join(chr(0x1F0A0 + rank + (rank > 11)) for rank in START.stock),
    "assignment": f"data = {CARDS}",
    "json": json.dumps({"cards": CARDS}),
    "numpy": f"array({list(START.stock)}, dtype=uint8)",
    "markdown": f"```text\n{SPACED}\n```",
    "numbered": numbered("{}. {}", CARDS),
    "numbered on a line": numbered("{}) {}", CARDS, joint=" "),
    "labelled": numbered("Card {}: {}", CARDS),
    "data frame": ",card\n" + numbered("{},{}", START.stock, first=0),
    "title": f"Tuesday's deal\nFrom my book\n{SPACED}",
    "title with a number": f"Deal 7\n{SPACED}",
    "label with a number": f"Deal #7: {SPACED}",
    "label of card words": f"A hard one: {SPACED}",
    "label of card letters": f"Stack: {SPACED}",
    "date": f"2026-05-01: {SPACED}",
    "game's name": f"Calculation: {SPACED}",
    "comments": f"// mine\n{SPACED}  # 4 kings\nNote: 2 tries",
    "bases labelled": f"Stock: {SPACED}\nFoundations: A 2 3 4",
    "bases before a bar": f"4 3 2 A | {SPACED}",
    "seed": f"Seed: 5150\nDeck: {SPACED}",
    "savetxt": " ".join(f"{rank:.18e}" for rank in START.stock),
    "german": SPACED.replace("J", "B").replace("Q", "D"),
    "french": SPACED.translate(str.maketrans("JQK", "VDR")).replace(" ", "♠ "),
    "ten as 0": START.cards.replace("T", "0").translate(
        {ord(c): c + "H," for c in "A023456789JQK"}
    ),
    "ace as 14": [14 if rank == 1 else rank for rank in START.stock],
    "tuple": START.stock,
    "list of names": CARDS,
}


@pytest.mark.parametrize("text", STOCKS.values(), ids=STOCKS)
def test_a_stock_however_it_is_dressed(text):
    assert CALCULATION.parse(text) == START


ROWS = "\n".join(" ".join(row) for row in zip(*FANS, strict=True))
FAN_TEXTS = {
    "commas within": " ".join(",".join(fan) for fan in FANS),
    "commas between": ", ".join(" ".join(fan) for fan in FANS),
    "wide gaps": "  ".join(" ".join(fan) for fan in FANS),
    "blank lines": "\n\n".join("\n".join(fan) for fan in FANS),
    "ungrouped": "".join(FANS),
    "three to a line": "\n".join(" ".join("".join(FANS[i : i + 3])) for i in (0, 3, 6)),
    "numbered": numbered("{}. {}", FANS),
    "numbered on a line": numbered("{}: {}", FANS, joint="; "),
    "labels without colons": numbered("Fan #{} - {}", map(" ".join, FANS)),
    "labels out of order": "\n".join(reversed(numbered("Fan {}: {}", FANS).split("\n"))),
    "data frame": ",0,1,2,3\n" + numbered("{},{}", map(",".join, FANS), first=0),
    "header": "fan,c1,c2,c3,c4\n" + numbered("{},{}", map(",".join, FANS)),
    "under headings": numbered("Fan {}", FANS, joint=",") + "\n" + ROWS.replace(" ", ","),
    "under numbers": numbered("{}", FANS, joint=" ") + "\n" + ROWS,
    "nested tuples": CHAIN.deal(1).piles,
}


@pytest.mark.parametrize("text", FAN_TEXTS.values(), ids=FAN_TEXTS)
def test_fans_however_they_are_dressed(text):
    assert CHAIN.parse(text) == CHAIN.deal(1)


def test_one234_needs_its_starting_cards_set_apart():
    game = sm.Game("one234")
    starts, piles = game.deal(1).cards.split("|")
    for text in (
        f"{piles}/{starts}",
        f"Start: {starts}\nPiles: {piles}",
        f"{starts} {piles.replace('/', ' ')}",
    ):
        assert game.parse(text) == game.deal(1)
    check(game, starts + piles.replace("/", ""), "ambiguous")
    check(game, piles, "wrong_cards")


@pytest.mark.parametrize("slip", ["X", "14", "D", "?", "Kng", "½"])
def test_a_slip_is_reported_with_its_line_and_card(slip):
    cards = [*CARDS[:20], slip, *CARDS[21:]]
    text = "# mine\n" + "\n".join(" ".join(cards[i : i + 12]) for i in range(0, 48, 12))
    check(CALCULATION, text, "not_a_card", line=3, card=21)


@pytest.mark.parametrize(
    ("heading", "top_first"),
    [
        ("top,third,second,bottom", True),
        ("playable card first", True),
        ("top down", True),
        ("buried card last", True),
        ("bottom last, top first", True),
        ("bottom to top", False),
        ("top card last, bottom card first", False),
        ("bottom up", False),
    ],
)
def test_a_heading_must_agree_with_the_order(heading, top_first):
    agrees, differs = (CALCULATION, CHAIN) if top_first else (CHAIN, CALCULATION)
    assert agrees.parse(f"{heading}\n{agrees.deal(1).cards}") == agrees.deal(1)
    check(differs, f"{heading}\n{differs.deal(1).cards}", "backwards")


@pytest.mark.parametrize("form", ["{} s-p1 s-p2", "{}\np1-f1", "s-p1\n{}", "{}\nMoves: S F2"])
def test_moves_among_the_cards_are_not_dropped(form):
    with pytest.raises(sm.NotationError):
        CALCULATION.parse(form.format(SPACED))


@pytest.mark.parametrize(
    ("game", "cards", "kind", "place"),
    [
        ("calculation", "K 5\n7 X", "not_a_card", sm.Place(line=2, card=4)),
        ("calculation", "Pile 2: K X\nStock: ?", "not_a_card", sm.Place(line=1, pile=2, card=2)),
        ("calculation", f"Stock (bottom first): {SPACED}", "backwards", sm.Place()),
        ("calculation", START.stock[1:], "wrong_cards", sm.Place()),
        ("short-chain", ROWS, "ambiguous", sm.Place()),
        ("short-chain:fan=3", CHAIN.deal(1).piles, "wrong_piles", sm.Place(pile=1)),
        ("calculation", "".join(map(str, START.stock)), "ambiguous", sm.Place()),
        ("short-chain", f"Fans, top to bottom: {'/'.join(FANS)}", "backwards", sm.Place()),
        (
            "short-chain",
            numbered("Fan {}: {}", FANS).replace("n 2", "n 1"),
            "unreadable",
            sm.Place(),
        ),
        ("calculation", f"{START.cards[:20]}X{START.cards[21:]}", "not_a_card", sm.Place(card=21)),
        ("calculation", SPACED.replace("4", "0", 1), "wrong_cards", sm.Place(card=1)),
        ("calculation", f"{SPACED} A 2 3 4", "wrong_cards", sm.Place()),
        ("calculation", f"{SPACED}\n{SPACED}", "wrong_cards", sm.Place()),
        ("calculation", f"sir-tommy: {SPACED}", "wrong_game", sm.Place()),
        (
            "short-chain",
            "\n".join(FANS).replace("1\n43", "14\n3"),
            "wrong_piles",
            sm.Place(line=3, pile=3),
        ),
        ("short-chain", "9.94748E+35", "not_a_card", sm.Place(pile=1, card=1)),
    ],
    ids=range(16),
)
def test_an_error_has_a_kind_and_a_place(game, cards, kind, place):
    check(game, cards, kind, **place._asdict())


@pytest.mark.parametrize(
    ("name", "game"),
    [
        ("1-2-3-4", "one234"),
        ("Calculation Solitaire", "calculation"),
        ("Old Patience", "sir-tommy"),
    ],
)
def test_a_game_by_the_name_that_people_use(name, game):
    assert sm.Game(name) == sm.Game(game)
