"""Games that deal in rows, or turn their piles over, and One234."""

import pytest
from playwright.sync_api import expect

import sumitaire as sm
from page.table import after, joined, on_a_phone, once


@on_a_phone
def test_a_tap_on_the_stock_deals_one_row_even_if_it_is_double(table):
    table.open(game="auld-lang-syne", deal=1)
    table.tap("s", "s", device=table.page.touchscreen)
    table.press("Deal row")
    assert table.shows(after(sm.Game("auld-lang-syne").deal(1), ["deal", "deal"]))
    table.press("How to play")
    expect(table.page.locator("#points")).to_contain_text("one card on each pile")


@pytest.mark.parametrize(
    ("game", "moves"), [("betsy-ross", ["s-p1"] * 44), ("acquaintance", ["deal"] * 11)]
)
def test_a_spent_stock_is_turned_over(table, game, moves):
    table.open(game=game, deal=1, moves=joined(moves))
    expect(table.message).to_contain_text("The stock is spent.")
    table.tap("s")
    assert table.shows(after(sm.Game(game).deal(1), [*moves, "redeal"]))
    table.press("Solve", "Next")
    expect(table.message).to_contain_text("Solution, move 2 of")


@once
def test_a_row_of_real_cards_is_named_card_by_card(table):
    table.page.clock.install()
    table.open(game="calculation", deal=1)
    table.press("New")
    table.choose("Auld Lang Syne", "I am playing with real cards")
    table.press("Start")
    table.page.keyboard.type("59")
    table.press("Start")
    expect(table.page.locator("#table-editor .problem")).to_contain_text("Pile 3 needs 1 more")
    table.page.keyboard.type("jk")
    table.press("Start", "Deal row", "7", "Q", "Undo", "Hint")
    expect(table.message).to_contain_text("Which card do you deal on pile 2?")
    table.reload()
    table.keys("k", "2", "1")
    table.page.clock.fast_forward(60_000)
    table.keys("0")
    assert table.field("moves") == "deal:7K2T"
    expect(table.zone("p4")).to_have_accessible_name("Pile 4: 10, over K")
    table.keys("d", *"3456", *"zzzzzz")
    expect(table.message).to_have_text("Which card do you deal on pile 4? So far: 7 K 2.")
    table.keys("z", "8", "x")
    assert table.field("moves") == "deal:7K8T,deal:3456"


@on_a_phone
def test_a_loss_in_one234_comes_with_the_verdict_under_pysolfcs_moves(table):
    theirs = "With PySolFC's moves between foundations, the game is winnable."
    table.open(game="one234", deal="pysol:32")
    for button in "Hint", "Solve":
        table.press(button)
        expect(table.message).to_contain_text(theirs)
    table.play([str(sm.solve(sm.Game("one234:transfers=on").deal("pysol:32")).moves[0])])
    table.press("Review")
    expect(table.page.locator("#summary")).to_contain_text(theirs)
