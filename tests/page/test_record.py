"""Reasons to come back: the deal of the day, the record, and practising errors."""

import datetime
import json

from playwright.sync_api import expect

import sumitaire as sm
from page.table import after, call, joined, on_a_phone, once, plain_ending

SMALL = sm.Game("custom:foundations=A23/456,piles=3")
START = sm.Game("calculation").deal(5)
IN_TURN = [f"s-p{pile}" for pile in "1234" * 4]


def figures(table):
    table.press("Record")
    numbers = table.page.locator("#figures dd").all_inner_texts()
    table.press("Close")
    return [int(number) for number in numbers]


def win(table):
    start = SMALL.deal(table.field("deal"))
    moves = sm.solve(start).moves
    table.play(moves[: plain_ending(start, moves)[0]])
    expect(table.message).to_contain_text("You won!")


def test_deals_of_the_day_make_a_streak_and_help_is_told_apart(table):
    for day, asks in [(1, []), (2, ["Hint"])]:
        table.page.clock.set_fixed_time(datetime.datetime(2027, 3, day, 12))
        table.open(game=SMALL, deal=day)
        table.press("Deal of the day", *asks)
        date = f"2027-03-0{day}"
        todays = call("deal", None, game=str(SMALL), difficulty="any", date=date)
        table.reload()
        assert (table.field("deal"), table.field("day")) == (todays["deal"], date)
        win(table)
    expect(table.message).to_contain_text("Your daily streak is 2 days.")
    table.press("Undo", "Redo")
    assert figures(table) == [2, 2, 1, 2, 2]
    expect(table.page.locator("#given rect.won")).to_have_count(2)
    assert json.loads(table.stored("record"))["version"] == 1

    table.page.clock.set_fixed_time(datetime.datetime(2027, 3, 4, 12))
    table.press("Restart")
    assert table.shows(SMALL.deal(table.field("deal")))
    table.play(["s-p1"])
    table.press("New")
    table.choose("Deal of the day")
    table.press("Deal")
    assert figures(table) == [3, 2, 1, 0, 0]
    table.press("Record", "Clear", "Really?", "Close")
    assert figures(table) == [0, 0, 0, 0, 0]


@once
def test_a_record_of_a_later_version_is_left_alone(table):
    record = '{"version": 2, "matches": []}'
    table.store(record=record)
    table.open(game="calculation", deal=7)
    table.play(["s-p1"])
    table.press("Record")
    expect(table.page.locator("#record-note")).to_contain_text("newer version")
    assert table.stored("record") == record


@on_a_phone
@once
def test_errors_are_practised_apart_from_the_game(table):
    moves = IN_TURN[:6]
    review = sm.review(START, moves)
    error = min(review.mistakes, key=lambda step: step.number)
    table.open(game="calculation", deal=5)
    table.play(moves)
    table.open(game="short-chain", deal=17, moves="p2-f4")
    own = table.seen()
    table.press("Record")
    points = round(100 * sum(step.cost for step in review.mistakes))
    expect(table.page.locator("#given title")).to_contain_text(f"deal 5: {points} points")
    table.press("Practise my errors")
    expect(table.message).to_contain_text(f"Error 1 of {len(review.mistakes)}.")
    assert table.shows(after(START, moves[: error.number - 1]))
    table.play([error.move], table.page.touchscreen)
    expect(table.message).to_contain_text(error.reason)
    table.play([error.better], table.page.touchscreen)
    expect(table.message).to_contain_text("Right.")
    table.keys("Escape", "Escape")
    assert table.seen() == own


@on_a_phone
@once
def test_a_review_lists_more_than_five_errors_within_the_screen(table):
    table.open(game="calculation", deal=5, moves=joined(IN_TURN), show="review")
    errors = table.page.locator("button.mistake")
    assert errors.count() > 5
    boxes = [error.bounding_box() for error in errors.all()]
    assert all(box["x"] + box["width"] <= 360 for box in boxes)
    table.press("Practise my errors", "Show the answer", "Next error")
    expect(table.message).to_contain_text("Error 2 of")
