"""Every game can be seen and read on small screens."""

from itertools import pairwise

import pytest

import sumitaire as sm
from page.table import PHONE, joined, once

SMALL_PHONE = PHONE | {"viewport": {"width": 360, "height": 560}}
LOW_LAPTOP = {"viewport": {"width": 1366, "height": 640}}

# The size on screen of each piece of text that is on show, with its class.
TEXT_SIZES = """() => {
  const sizes = [];
  const texts = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
  while (texts.nextNode()) {
    const node = texts.currentNode.parentElement;
    if (!texts.currentNode.data.trim() || !node.checkVisibility()) continue;
    const { a = 1, b = 0 } = node.getScreenCTM?.() ?? {};
    const size = Number.parseFloat(getComputedStyle(node).fontSize) * Math.hypot(a, b);
    sizes.push([node.getAttribute("class") ?? node.tagName, size]);
  }
  return sizes;
}"""
WHOLE = "(nodes) => nodes.every((node) => node.scrollWidth <= node.clientWidth)"
BOXES = "(nodes) => nodes.map((node) => node.getBoundingClientRect())"


def assert_legible(table, what):
    for kind, size in table.page.evaluate(TEXT_SIZES):
        assert size >= (16 if kind.startswith("sum") else 11), (what, kind)


@pytest.mark.parametrize("table", [SMALL_PHONE], indirect=True, ids=["360x560"])
@once
def test_every_game_fits_a_small_phone_and_takes_a_move(table):
    for game in [*sm.games(), sm.Game("calculation:piles=8"), sm.Game("long-chain:fan=2")]:
        number, move = next(
            (n, move) for n in range(1, 99) for move in game.deal(n).moves() if "-" in str(move)
        )
        table.open(game=game, deal=number)
        assert_legible(table, game)
        assert table.page.locator("header :is(h1, p), nav button").evaluate_all(WHOLE), game
        felt = table.page.locator("#table").bounding_box()
        # Only house rules may need the table to scroll.
        scrolled = table.page.locator("#table").evaluate("(table) => table.scrollHeight")
        height = felt["height"] if game in sm.games() else scrolled
        for box in table.page.locator(".card, .sum, .guide, .label").evaluate_all(BOXES):
            assert box["left"] >= 0 and box["right"] <= felt["width"], game
            assert box["bottom"] <= felt["y"] + height + 1, game
        assert table.page.locator(".sum").evaluate_all(WHOLE)
        for zone in str(move).split("-"):
            table.zone(zone).tap(position={"x": 25, "y": 30})
        table.settle()
        assert table.field("moves") == str(move)
    table.open(game="calculation", deal=7, moves="s-p1")
    for panel in ["Review", "Solve", "New"]:
        table.press(panel)
        assert_legible(table, panel)


@pytest.mark.parametrize("table", [LOW_LAPTOP, SMALL_PHONE], indirect=True, ids=["laptop", "phone"])
@once
def test_every_rank_of_a_long_pile_shows(table):
    table.open(game="calculation", deal=7, moves=joined(["s-p2"] * 30))
    assert_legible(table, "a long pile")
    pile = table.zone("p2").bounding_box()
    cards = table.page.locator(".card").evaluate_all(BOXES)
    lanes = {}
    for box in cards:
        if pile["x"] - 1 <= box["left"] <= pile["x"] + pile["width"] and box["top"] >= pile["y"]:
            lanes.setdefault(box["left"], []).append(box)
    assert sum(map(len, lanes.values())) == 30
    # A rank is printed in a card's top left corner, within a quarter of its width.
    corner = max(12, cards[0]["width"] / 4)
    assert all(right - left >= corner for left, right in pairwise(sorted(lanes)))
    for lane in lanes.values():
        assert all(b - a >= corner for a, b in pairwise(sorted(box["top"] for box in lane)))
        assert max(box["bottom"] for box in lane) <= pile["y"] + pile["height"]
