"""A child's practice stays as it was set."""

from playwright.sync_api import expect

import sumitaire as sm
from page.table import after, joined, once


@once
def test_only_the_switch_brings_the_answers_back(table):
    switch = table.page.get_by_label("Show answers")
    table.open(game="short-chain", deal=17, help="off")
    for link in ["#v=1&game=short-chain&deal=18", ""]:
        table.follow(link)
        expect(switch).not_to_be_checked()
    switch.check()
    table.back()
    expect(switch).to_be_checked()


@once
def test_the_level_is_kept_and_waited_for(table):
    table.open(game="short-chain", deal=17)
    table.press("New")
    table.choose("Beginner")
    table.reload()
    table.press("Print")
    expect(table.page.locator("#printing").get_by_label("Beginner")).to_be_checked()
    table.reload()
    held = table.hold_back("deal")
    table.button("New").click()
    table.button("Deal").click()
    while len(held) < 2:
        table.page.wait_for_timeout(20)
    table.page.unroute("**/v1/deal")
    expect(table.page.locator("#new-game")).to_be_hidden()
    assert sm.difficulty(sm.Game("short-chain").deal(table.field("deal"))).score <= 0.1


@once
def test_the_end_tells_which_sums_to_practise(table):
    game = sm.Game("short-chain")
    moves = sm.solve(game.deal(7)).moves
    position = after(game.deal(7), moves[:-4])
    missed = next(
        f"p{pile}-f{column}"
        for pile, cards in enumerate(position.piles, 1)
        for column, needs in enumerate(position.needs, 1)
        if cards and needs not in (None, cards[-1])
    )
    left, right = position.foundations[int(missed[-1]) - 1][-2:]
    table.open(game=game, deal=7, moves=joined(moves[:-4]), help="off")
    table.play([missed, missed, *moves[-4:-2]])
    table.reload()
    table.play(moves[-2:])
    report = f"You got 3 of 4 sums right the first time. Practise {left} + {right}."
    expect(table.message).to_contain_text(report)
