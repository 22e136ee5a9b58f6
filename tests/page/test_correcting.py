"""Any real card that was entered can be corrected, and nothing half entered is lost."""

from playwright.sync_api import expect

import sumitaire as sm
from page.table import after, on_a_phone, once, stuck

START = "calculation v1 foundations=A/2/3/4 piles=-/-/-/- stock=Q?"
SEVEN = "s-p1:5,s-p2:4,s-f2:9,s-p3:K,s-p4:6,s-f2:J"
FANS = "9947/4769/6231/4381/8931/3117/7872/1962/9337"


def card(table, place, index):
    return table.page.get_by_role("button", name=f"{place}:").locator(".mini").nth(index)


@once
def test_another_rank_after_undo_keeps_the_later_cards_and_moves(table):
    table.open(game="calculation", cards=START, moves=SEVEN)
    table.keys(*"zzzzz", "8")
    table.press("Redo all")
    assert table.field("moves") == SEVEN.replace(":K", ":8")
    # A card that went to another pile leaves the cards after it as they were.
    table.keys(*"zzzzzz", "s", "1")
    table.press("Redo all")
    assert table.field("moves") == SEVEN.replace("s-p3:K", "s-p1:8")


def test_a_corrected_card_that_no_longer_fits_is_placed_anew(table):
    table.open(game="calculation", cards=START, moves=SEVEN)
    table.press("Correct")
    card(table, "Turned up", 1).click()
    table.press("7", "Correct")
    table.reload()
    expect(table.message).to_contain_text("Where does the 7 go now?")
    table.play(["s-p4"])
    table.press("Redo all")
    expect(table.message).to_contain_text("Where does the 6 go now?")
    table.play(["s-p1"])
    assert table.field("moves") == "s-p1:5,s-p2:7,s-p4:9,s-p3:K,s-p4:6,s-p1:J"


@on_a_phone
@once
def test_a_slip_in_the_fans_is_mended_after_the_start(table):
    table.open(game="short-chain", cards=FANS, moves="p3-f1,p1-f4,p2-f3,p7-f3")
    table.press("Correct")
    for fan, rank in [("Fan 1", "1"), ("Fan 4", "7")]:
        card(table, fan, 3).tap()
        table.press(rank)
    table.press("Correct")
    expect(table.message).to_contain_text("Left out: move 2.")
    mended = FANS.replace("9947", "9941").replace("4381", "4387")
    assert table.shows(after(sm.Game("short-chain").parse(mended), ["p3-f1", "p2-f3", "p7-f3"]))
    table.back()
    assert table.field("moves") == "p3-f1,p1-f4,p2-f3,p7-f3"


@once
def test_a_card_too_many_is_marked_and_a_half_entered_table_is_kept(table):
    typed = FANS.replace("4769", "4869")
    table.open(game="short-chain", deal=1)
    table.press("New")
    table.choose("I am playing with real cards")
    table.press("Start")
    table.page.keyboard.type(typed[:12])
    table.reload()
    table.page.keyboard.type(typed[12:17])
    table.press("Cancel", "Go on entering")
    table.page.keyboard.type(typed[17:])
    table.press("Start")
    expect(table.page.locator("#table-editor .problem")).to_contain_text("All three 8s are placed")
    marked = table.page.locator(".place[data-doubted] b")
    expect(marked).to_have_text(["Fan 2", "Fan 4", "Fan 5", "Fan 7"])
    card(table, "Fan 2", 1).click()
    table.press("7", "Start")
    assert table.shows(sm.Game("short-chain").parse(FANS))
    assert table.stored("table") is None


@once
def test_typed_fans_are_kept_for_their_table_alone(table):
    first, second, *_ = (end for _, end in map(stuck, range(1, 9)) if not end.is_won)
    fans = table.page.get_by_label("New fans")
    table.open(game="short-chain", cards=first)
    table.press("Reshuffle")
    fans.fill("29")
    table.reload()
    table.press("Reshuffle")
    expect(fans).to_have_value("29")
    table.press("Cancel")
    table.open(game="short-chain", cards=second)
    table.press("Reshuffle")
    expect(fans).to_have_value("")
