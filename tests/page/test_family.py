"""Games that deal in rows, turn their piles over or have a reserve; times tables, and One234."""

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


@on_a_phone
def test_a_reserve_gives_its_top_card_and_takes_none(table):
    game = sm.Game("frog")
    number = next(n for n in range(99) if "r-f1" in map(str, game.deal(n).moves()))
    table.open(game=game, deal=number)
    table.tap("s", "r", device=table.page.touchscreen)
    assert table.field("moves") is None
    table.tap("f1", device=table.page.touchscreen)
    assert table.shows(game.deal(number).play("r-f1"))
    table.keys("z", "a", "q")
    assert table.field("at") is None
    table.press("How to play")
    expect(table.page.locator("#points")).to_contain_text("Nothing is ever put on the reserve")


@once
@on_a_phone
def test_a_real_reserve_is_entered_with_its_aces_and_corrected(table):
    table.open(game="custom:foundations=12345/12345/12345,reserve=3", deal=1)
    table.press("New")
    table.choose("I am playing with real cards")
    table.press("Start")
    table.page.get_by_role("group", name="Foundation 1").get_by_role("button").click()
    table.page.keyboard.type("53")
    table.press("Start")
    expect(table.page.locator("#table-editor .problem")).to_contain_text("Reserve needs 1 more")
    table.page.keyboard.type("2")
    table.press("Start", "3")
    table.play(["r-f1"])
    table.press("Correct")
    table.page.locator(".place.reserve .mini").first.click()
    table.press("4", "Correct")
    start = sm.Position(table.field("cards"))
    assert (start.reserve[0], start.foundations[:2]) == (4, ((1,), ()))
    assert table.shows(start.play("r-f1"))


@once
def test_a_card_moves_between_calculations_foundations(table):
    line = (
        "calculation:transfers=on v1 foundations=A23456789T/2468TQA35/369Q2/48Q37J2 "
        "piles=J/J5A8/Q5976A/K9KKT74JKT stock=-"
    )
    table.open(game="calculation:transfers=on", cards=line)
    table.play(["p1-f1", "f2-f3"])
    assert table.shows(after(sm.Position(line), ["p1-f1", "f2-f3"]))


@once
def test_times_tables_have_sums_and_numbers(table):
    game = sm.Game("custom:steps=5/7,start=laid,modulus=13")
    number = next(n for n in range(99) if game.deal(n).stock[0] == 12)
    table.open(game=game, deal=number, help="off")
    expect(table.page.locator(".sum")).to_have_text(["5 + 5 = ?", "7 + 7 = ?"])
    expect(table.page.locator(".guide .next")).to_have_text(["?", "?"])
    expect(table.zone("s")).to_have_accessible_name("Stock: 12, 24 left")
    table.play(["s-f1"])
    expect(table.message).to_contain_text("5 + 5")
    assert table.field("help") == "off"
