"""Sheets for a class, from the command and from the page's Print button."""

import re
from html import unescape
from itertools import pairwise

import pytest
from playwright.sync_api import expect

import sumitaire as sm
from command_line import sumitaire
from page.table import on_a_phone, pages_of

SUM = re.compile(r"(\d+) ([+−]) (\d+) = (\d+)")
PLACES = {"stock": "s", "reserve": "r", "pile": "p", "fan": "p", "column": "f", "foundation": "f"}
BY_STEP = ["ones", "twos", "threes", "fours", "fives", "sixes", "sevens", "eights"]
OWN_GAMES = ["custom:foundations=A5K2/39J,piles=2", "custom:steps=1/2/3,start=laid,modulus=12"]


def text_of(html):
    return " ".join(unescape(re.sub("<[^>]*>", " ", html)).split())


def make(folder, game, *options):
    out = folder / "sheets.html"
    result = sumitaire("worksheet", game, "--out", out, "--json", *options)
    assert result.status == 0, result.err
    return [int(deal) for deal in result.objects[0]["deals"]], out.read_text(encoding="utf-8")


def zone(words):
    first, *rest = words.split()
    return f"f{BY_STEP.index(rest[0]) + 1}" if first == "the" else PLACES[first] + "".join(rest)


@pytest.mark.parametrize("game", [*sm.games(), *map(sm.Game, OWN_GAMES)], ids=lambda g: g.name)
def test_each_sheet_draws_its_deal_and_the_key_wins_it(tmp_path, game):
    deals, html = make(tmp_path, game, "--count", 2, "--deal", 1)
    sheets = re.findall(r'<section class="sheet">(.*?)</section>', html)
    assert len({game.deal(deal).cards for deal in deals}) == len(sheets) == 2
    for deal, sheet, key in zip(deals, sheets, re.findall("<ol>(.*?)</ol>", html), strict=True):
        position = game.deal(deal)
        drawn = re.findall(r'<text class="rank"[^>]*>(\w+)<', sheet)
        cards = [*sum(position.piles, ()), *position.reserve, *position.stock]
        assert drawn == [game.rank_name(card) for card in cards]
        assert not SUM.search(text_of(sheet))
        for card, way, rest in re.findall("<li><b>(.*?)</b><span>(.*?)</span>(.*?)</li>", key):
            move = "-".join(map(zone, way.split(" → "))) if card else way.split()[0]
            position = position.play(move)
            if found := SUM.search(rest):
                left, right, total = map(int, found.group(1, 3, 4))
                assert total == (left + right if found[2] == "+" else left - right)
                rank = position.foundations[int(move.split("-f")[1]) - 1][-1]
                assert game.rank_name(rank) == card
                assert (total - rank) % (
                    10 if game.operation else 12 if "modulus" in str(game) else 13
                ) == 0
        assert position.is_won


def test_a_sheet_tells_its_rules_and_asks_only_for_what_it_leaves_blank(tmp_path):
    def sheet(game):
        return text_of(make(tmp_path, game, "--count", 1, "--deal", 1)[1].split("</section>")[0])

    chain = sheet("short-chain:fan=3,transfers=off")
    assert re.search(r"deal \d+ · fans of 3 · 1 reshuffle .* no moves between columns", chain)
    assert "start cards come out of the fans" in chain
    assert re.search("If you are stuck.*shuffle", chain)
    assert "Work out" in chain
    assert re.search("last digit.* 9 [+] 9 =", sheet("custom:steps=3/9,start=laid,modulus=10"))
    reserve = sheet("custom:foundations=123/123/123,reserve=3")
    assert re.search("foundations only: foundation 1[.,].*Reserve cards 1 to 3", reserve)
    assert "Work out" not in sheet("custom:foundations=A5K2/39J,piles=2")


def test_the_key_has_every_sum_of_a_chain(tmp_path):
    _, html = make(tmp_path, "short-chain", "--count", 1)
    table = text_of(html[html.index('class="key"') : html.index("<article>")])
    assert [(int(a), int(b), int(total)) for a, _, b, total in SUM.findall(table)] == [
        (a, b, a + b)
        for column in sm.Game("short-chain").deal(1).sequences
        for a, b in pairwise(column[:-1])
    ]


def test_the_deals_have_the_level_asked_for(tmp_path):
    def graded(*options):
        deals, _ = make(tmp_path, "short-chain", "--count", 3, "--deal", 50, *options)
        assert min(deals) >= 50
        return [sm.difficulty(sm.Game("short-chain").deal(deal)) for deal in deals]

    assert {each.grade for each in graded("--grade", "hard")} == {"hard"}
    assert all(each.score <= 0.1 for each in graded("--max-score", 0.1))


@pytest.mark.parametrize(
    ("game", "options", "cause"),
    [
        ("short-chain", ["--count", 0], "from 1 to 200"),
        ("short-chain", ["--count", 201], "from 1 to 200"),
        ("short-chain", ["--count", -1], "from 1 to 200"),
        ("short-chain", ["--count", 1, "--grade", "tough"], "easy, medium"),
        ("short-chain", ["--count", 1, "--max-score", 10], "max_score"),
        ("calculation", ["--count", 1, "--deal", "pysol:1"], "whole number"),
        ("one234", ["--count", 2, "--deal", "pysol:32", "--same"], "cannot be won"),
        ("short-chain", ["--count", 2, "--grade", "easy", "--same"], "grade"),
        ("custom:foundations=A23,piles=3", ["--count", 7], "only 6 of the 7"),
    ],
)
def test_a_refusal_names_its_cause_and_leaves_the_file(tmp_path, game, options, cause):
    out = tmp_path / "sheets.html"
    out.write_text("last week's")
    result = sumitaire("worksheet", game, "--out", out, *options)
    assert (result.status, out.read_text()) == (2, "last week's")
    assert cause in result.err


def test_each_child_gets_one_page_on_a4_and_on_letter(browser, tmp_path):
    page = browser.new_page()
    for game in ["short-chain", "long-chain", "calculation"]:
        page.set_content(make(tmp_path, game, "--count", 2, "--deal", 1)[1])
        for paper in ["A4", "Letter"]:
            pages = pages_of(page.pdf(format=paper))
            assert ["Name" in text and "won." in text for text in pages[:2]] == [True, True]
            assert "answer key" in pages[2], (game, paper)


@on_a_phone
def test_print_gives_a_class_the_deal_on_the_table_and_its_preview_fits(table):
    table.open(game="short-chain", deal=7)
    table.press("Print")
    table.page.get_by_label("Children").fill("3")
    table.choose("The deal on the table")
    table.press("Make the sheets")
    assert table.page.locator(".sheet .facts").all_text_contents() == [
        f"Sheet {n} · deal 7 · fans of 4 · 1 reshuffle · new fans of 3 · moves between columns"
        for n in (1, 2, 3)
    ]
    expect(table.page.locator(".key article")).to_have_count(1)
    assert table.page.locator("#preview").evaluate("(box) => box.scrollWidth <= box.clientWidth")


def test_the_print_button_makes_the_same_sheets(table, tmp_path):
    table.open(game="short-chain", deal=7)
    table.press("Print")
    table.page.get_by_label("Children").fill("2")
    table.choose("Easy")
    table.press("Make the sheets")
    pages = pages_of(table.page.pdf(format="A4"))
    assert ["Name" in page for page in pages] == [True, True, False]
    assert "Undo" not in "".join(pages)
    with table.page.expect_download() as saving:
        table.page.get_by_text("Save as a file").click()
    first = re.search(r"deal (\d+)", pages[0])[1]
    _, html = make(tmp_path, "short-chain", "--count", 2, "--deal", first, "--grade", "easy")
    assert saving.value.path().read_text(encoding="utf-8") == html
