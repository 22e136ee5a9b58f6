"""Nothing is lost: links, the last game, Back, and a slow server."""

import json
from pathlib import Path

from playwright.sync_api import expect

import sumitaire as sm
from page.table import joined, once, stuck

ADDRESSES = Path(__file__).parents[1] / "released" / "data" / "addresses.jsonl"
MOVES = "s-p1,s-p2,s-f2"


def test_released_addresses_open(table):
    for line in ADDRESSES.read_text().splitlines():
        link = json.loads(line)
        table.follow(link["address"])
        assert table.shows(sm.Position(link["position"])), link
        assert table.page.locator("#coach").get_attribute("data-tone") != "bad", link


def test_a_released_link_to_a_solution_shows_it_apart_from_the_game(table):
    moves = sm.solve(sm.Game("calculation").deal(7)).moves
    table.open(game="calculation", deal=7, moves=joined(moves), at=2, show="solution")
    expect(table.message).to_contain_text(f"Solution, move 1 of {len(moves) - 2}.")
    assert table.field("moves") == joined(moves[:2])


def test_a_link_cut_short_opens_what_can_be_read(table):
    for ending in [",s-", ",p9-f1,s-p1,s-"]:
        table.follow(f"#v=1&game=calculation&deal=7&moves={MOVES}{ending}")
        expect(table.message).to_contain_text("cut short")
        expect(table.message).to_contain_text("the 3 moves that could be read")
        assert table.field("moves") == MOVES


def test_the_plain_address_offers_the_last_game_and_remembers_the_switch(table):
    table.open(game="short-chain", deal=17, moves="p2-f4")
    table.page.get_by_label("Show answers").uncheck()
    before = table.seen()
    table.follow("")
    expect(table.message).to_contain_text("your last game")
    assert table.seen() == before
    expect(table.page.get_by_label("Show answers")).not_to_be_checked()


def test_what_the_page_stored_in_a500d77_opens(table):
    game = "v=1&game=short-chain&deal=17&help=off&moves=p2-f4,p2-f1&at=1"
    table.store(game=game, help="off")
    table.follow("")
    expect(table.message).to_contain_text("your last game")
    assert table.page.url == f"{table.address}#{game}"
    real = "calculation%20v1%20foundations=A/2/3/4%20piles=-/-/-/-%20stock=Q%3F"
    link = f"#v=1&game=calculation&cards={real}&moves=s-p1:5,s-p2:4&card=ask"
    table.follow(link)
    assert table.page.url == table.address + link
    table.press("K", "Record")
    table.page.get_by_role("button", name="Short Chain, deal 17").click()
    table.settle()
    assert table.page.url == f"{table.address}#{game}"


@once
def test_a_friends_link_leaves_the_players_own_game(table):
    table.open(game="calculation", deal=7)
    table.play(["s-p1"])
    table.open(game="calculation", deal=8, moves="s-p2")
    expect(table.button("Back to my game")).to_be_visible()
    table.reload()
    table.follow("")
    assert (table.field("deal"), table.field("moves")) == ("7", "s-p1")
    table.open(game="calculation", deal=8, moves="s-p2")
    table.play(["s-p3"])
    table.follow("")
    table.press("My other game")
    assert (table.field("deal"), table.field("moves")) == ("7", "s-p1")


@once
def test_a_link_cut_before_its_deal_says_so(table):
    for link, lacking in [("#v=1&game=calculation&de", "deal"), ("#v=1&ga", "game")]:
        table.follow(link)
        expect(table.message).to_contain_text(f"This link names no {lacking}.")


@once
def test_back_closes_a_dialog_and_leaves_the_game(table):
    table.open(game="short-chain", deal=1)
    table.open(game="calculation", deal=7, moves=MOVES)
    table.press("New")
    table.page.go_back()
    expect(table.page.locator("#new-game")).to_be_hidden()
    table.settle()
    assert table.field("moves") == MOVES
    expect(table.page.locator("h1")).to_have_text("Calculation")
    table.page.go_back()
    expect(table.page.locator("h1")).to_have_text("Short Chain")


@once
def test_a_double_tap_reshuffles_once(table):
    game = sm.Game("short-chain:redeals=3")

    def reshuffles_twice(number):
        position = game.deal(number)
        for move in stuck(number)[0]:
            position = position.play(move)
        return not position.is_won and sm.Move("redeal") in position.play("redeal").moves()

    number = next(filter(reshuffles_twice, range(1, 999)))
    moves = stuck(number)[0]
    table.open(game=game, deal=number, moves=joined(moves))
    table.button("Reshuffle").dblclick(delay=100)
    table.settle()
    assert table.field("moves") == joined([*moves, "redeal"])


@once
def test_share_gives_the_game_or_only_the_deal(table):
    table.open(game="calculation", deal=7, moves=MOVES)
    table.press("Share")
    link = table.page.get_by_label("Link", exact=True)
    deal = f"{table.address}#v=1&game=calculation&deal=7"
    expect(link).to_have_value(f"{deal}&moves={MOVES}")
    table.choose("Only the deal")
    table.page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    table.press("Copy link")
    expect(table.page.locator("#copied")).to_have_text("The link is copied.")
    assert table.page.evaluate("navigator.clipboard.readText()") == deal


@once
def test_cancel_on_a_slow_link_keeps_the_game(table):
    table.open(game="calculation", deal=7, moves=MOVES)
    table.press("New")
    held = table.hold_back("deal")
    with table.page.expect_request("**/v1/deal"):
        table.button("Deal").click()
    expect(table.page.locator("#new-game form")).to_have_attribute("aria-busy", "true")
    table.press("Cancel")
    for request in held:
        request.continue_()
    table.play(["s-p3"])
    assert (table.field("deal"), table.field("moves")) == ("7", f"{MOVES},s-p3")


@once
def test_a_hung_server_is_reported_and_can_be_given_up(table):
    table.open(game="calculation", deal=7)
    table.hold_back("play")
    for key in "s1s2":
        table.page.keyboard.press(key)
    expect(table.page.locator("#waiting")).to_be_visible()
    table.press("Stop waiting")
    expect(table.page.locator("#waiting")).to_be_hidden()
    table.page.unroute("**/v1/play")
    table.play(["s-p3"])
    assert table.field("moves") == "s-p3"
