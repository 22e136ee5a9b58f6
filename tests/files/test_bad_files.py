"""Encodings, bad deals, ambiguous files and limits."""

import codecs
import io
import itertools
import json

import pytest
from hypothesis import given, strategies as st

import sumitaire as sm
from deal_files import CALCULATION, CHAIN, cards, deals_in, fans, packed, read
from refusals import refused

TABLE = f"name,cards\nZoë,{packed(1)}\nRené,{packed(2)}\n"


class Trickle(io.RawIOBase):
    """A pipe that hands over a few bytes at a time."""

    def __init__(self, pieces):
        self.pieces = iter(pieces)

    def read(self, _):
        return bytes(next(self.pieces, b""))


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_encodings_and_line_ends(encoding, line_end):
    data = TABLE.replace("\n", line_end).encode(encoding)
    for stream in (io.BytesIO(data), Trickle([byte] for byte in data)):
        assert list(sm.read_deals(CALCULATION, stream)) == [
            sm.Entry(2, "Zoë", position=CALCULATION.deal(1)),
            sm.Entry(3, "René", position=CALCULATION.deal(2)),
        ]


def test_an_old_windows_file_keeps_its_cards():
    assert deals_in(f"Вторник;{packed(1)}\r\n\x1a".encode("cp1251")) == [1]


def test_a_path_and_a_games_spelling_will_do(tmp_path):
    path = tmp_path / "my deals.txt"
    path.write_bytes(codecs.BOM_UTF16_BE + "7".encode("utf-16-be"))
    for source in (path, str(path)):
        assert [entry.number for entry in sm.read_deals("calculation", source)] == [7]


@pytest.mark.parametrize("place", range(3))
@pytest.mark.parametrize(
    ("bad", "kind"),
    [
        (packed(9)[:-1], "wrong_cards"),
        (" ".join(["X", *cards(9)[1:]]), "not_a_card"),
        ("not a deal", "not_a_card"),
        (str(2**64), "bad_number"),
        ("-5", "bad_number"),
        ("#N/A," + ",".join(cards(9)[1:]), "not_a_card"),
        ("pysol:0", "bad_number"),
        ("Deal 9\nDeal 10", "unreadable"),
        ('"oops, a quote', "not_a_card"),
        ('{"cards": "K5', "unreadable"),
        ('{"colour": "red"}', "unreadable"),
        ('{"deal": 1, "deal": 2}', "ambiguous"),
        ('{"deal": 1e30}', "bad_number"),
        ('{"deal": 1, "game": "calculation:piles=3"}', "wrong_game"),
        ('{"deal": 1, "piles": 3}', "wrong_game"),
        ('{"deal": 1, "played": "s-p9"}', "no_such_place"),
        ('{"a":' * 5000, "unreadable"),
        ("K" * 200_000, "too_long"),
        (str(sm.Game("sir-tommy").deal(1)), "wrong_game"),
    ],
    ids=lambda value: value[:20],
)
def test_a_bad_deal_is_reported_in_its_place(bad, kind, place):
    lines = [packed(1), packed(2)]
    lines.insert(place, bad)
    entries = read("\n".join(lines))
    good = [entry.position for entry in entries if entry.error is None]
    assert good == [CALCULATION.deal(1), CALCULATION.deal(2)]
    assert entries[place].line == place + 1
    assert entries[place].position is None
    assert (entries[place].error.kind, entries[place].error.place.line) == (kind, place + 1)


def test_bad_numbers_among_good_ones():
    found = deals_in("1\nabc\n3\n1,000\n5\n")
    assert found[::2] == [1, 3, 5]
    assert [type(item) for item in found[1::2]] == [str, str]


def test_two_bad_deals_in_a_row_are_two_errors():
    assert [entry.line for entry in read(f"{packed(1)[1:]}\n{packed(2)[1:]}\n")] == [1, 2]


def test_an_error_in_a_deal_of_many_lines_names_the_line_of_the_file():
    lines = cards(2)
    lines[9] = "X"
    _, entry = read(f"{packed(1)}\n\n# the second\n" + "\n".join(lines))
    assert (entry.line, entry.error.place) == (4, sm.Place(line=13, card=10))


RANKS = list(map(str, CALCULATION.deal(1).stock))
FANS = ["".join(fan) for fan in fans(1)]


@pytest.mark.parametrize("between", ["\n", "\n\n"])
@pytest.mark.parametrize(
    ("game", "lines"),
    [
        (CALCULATION, RANKS[:-1]),
        (CALCULATION, [*RANKS[:-1], "14"]),
        (CALCULATION, RANKS[:-1] * 2),
        (CHAIN, FANS[:-1]),
        (CHAIN, ["5555", *FANS[1:]]),
    ],
)
def test_a_mistyped_deal_does_not_pass_for_deal_numbers(game, lines, between):
    entries = read(between.join(lines), game)
    assert all(entry.position is None for entry in entries)
    assert [str(entry.number) for entry in read("\n".join(["deal", *lines]), game)] == lines


def test_a_row_number_does_not_stand_in_for_a_missing_card():
    first, *rest = RANKS
    for text in (
        f"{first},{' '.join(rest)}",
        f"{first} {packed(1)[1:]}",
        f"{first}. {' '.join(rest)}",
        f"id,cards\n{first},{','.join(rest)}",
    ):
        assert deals_in(text) == ["wrong_cards"]
    counted = [f"{n},{','.join(cards(n))}" for n in (20, 21)]
    assert deals_in("\n".join([*counted, ",".join(RANKS)])) == [20, 21, "wrong_cards"]


def test_a_card_too_many_is_not_taken_for_a_row_number():
    assert deals_in("7," + ",".join(RANKS)) == ["wrong_cards"]


@pytest.mark.parametrize(
    "text",
    [
        "deal,cards\n3,",
        "cards\n7",
        "number,deal\n1,7",
        "deal,name\n1,000,Monday",
        "deal\n1.000",
        "pysol:1,234",
        f"{packed(1)},s-p1 s-p2",
        f"calculation:piles=3\t{packed(1)}",
        f"sir-tommy,{','.join(cards(1))}",
        "deal\n1.23457E+11",
        f"stock,deck\n{packed(1)},{packed(2)}",
    ],
)
def test_a_row_that_could_mean_two_things_is_refused(text):
    (entry,) = read(text)
    assert isinstance(entry.error, ValueError)


@pytest.mark.parametrize(
    ("content", "kind", "line"),
    [
        ("", "unreadable", None),
        ("# nothing\n\n,,,\n", "unreadable", None),
        ("id,cards\n", "unreadable", None),
        (bytes(1000), "unreadable", None),
        (TABLE.encode("utf-32"), "unreadable", None),
        (b"\x80\x02X\x07\0\0\0PySolFCq\0.", "unreadable", None),
        ('[\n {\n  "deal": 1\n  "label": 2\n }\n]', "unreadable", 4),
        (json.dumps([{"label": "x" * 1000}] * 5000, indent=1), "too_long", None),
        ("calculation:piles=3\n\nname,deal\nA,7", "bad_game", 1),
    ],
    ids=range(9),
)
def test_a_file_without_deals_is_refused_whole(content, kind, line):
    with refused(kind, line=line):
        read(content)


def test_an_endless_file_is_read_as_it_comes():
    for line in (f"{packed(1)}\n", "1\n2\n3000\n", '{"deal": 1}\n'):
        entries = sm.read_deals(CALCULATION, Trickle(itertools.repeat(line.encode())))
        assert next(itertools.islice(entries, 900, None)).position == CALCULATION.deal(1)


def test_an_endless_line_is_refused_without_waiting_for_its_end():
    entries = sm.read_deals(CALCULATION, Trickle(itertools.repeat(b"K" * 65536)))
    assert next(entries).error.kind == "too_long"


FRAGMENTS = [*'\n\n\n,;\t"[]{}:# 17K', packed(1), "cards", "deal", '"deal":', "pysol:", "\ud800"]


@given(st.lists(st.sampled_from(FRAGMENTS), max_size=30), st.sampled_from([CALCULATION, CHAIN]))
def test_any_text_gives_positions_and_errors_in_order(fragments, game):
    try:
        entries = read("".join(fragments).encode(errors="surrogatepass"), game)
    except sm.NotationError:
        return
    assert all((entry.position is None) != (entry.error is None) for entry in entries)
    assert [entry.line for entry in entries] == sorted(entry.line for entry in entries)


@pytest.mark.parametrize("rest", [packed(1), f"cards\n{packed(1)}\n{packed(2)}"])
def test_a_heading_that_turns_the_cards_round_is_not_skipped(rest):
    assert {*deals_in(f"Stock, bottom first:\n{rest}")} == {"backwards"}
