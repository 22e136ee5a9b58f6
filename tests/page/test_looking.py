"""Hints, solutions and reviews: they say what is so, and leave the player's game alone."""

from playwright.sync_api import expect

import sumitaire as sm
from page.table import after, careless_game, joined, on_a_phone, once

START = sm.Game("calculation").deal(7)
SHUTTLE = (
    "p2-f4,p2-f1,p3-f1,p3-f4,p3-f2,p1-f2,p3-f2,p2-f2,p2-f4,p7-f1,"
    "p8-f2,p8-f1,p1-f1,p1-f2,p1-f2,p6-f2,p6-f1,p7-f2,redeal,p3-f1"
)


def test_a_solution_inside_a_review_leaves_a_lost_game_whole(table):
    moves = careless_game()
    table.open(game="calculation", deal=7, moves=joined(moves))
    own, entries = table.seen(), table.history()
    table.press("Review")
    table.page.get_by_role("slider").fill("3")
    table.press("Solve", "Next", "Next")
    expect(table.message).to_contain_text("Solution, move 3 of")
    table.press("Close")
    assert table.shows(after(START, moves[:3]))
    table.play(moves[3:4])
    expect(table.message).to_contain_text("You are only looking.")
    table.keys("Escape", "Escape")
    expect(table.page.locator("#review-panel")).to_be_hidden()
    assert (table.seen(), table.history()) == (own, entries)
    assert (table.field("moves"), table.field("at")) == (joined(moves), None)


def test_playing_on_from_a_review_is_undone_by_back(table):
    moves = careless_game()
    table.open(game="calculation", deal=7, moves=joined(moves), show="review", step=0)
    table.press("Play from here")
    table.play(["s-p4"])
    assert table.field("moves") == "s-p4"
    table.page.go_back()
    table.settle()
    assert table.field("moves") == joined(moves)


def test_the_solvers_win_is_not_the_players(table):
    moves = sm.solve(START).moves[:-3]
    table.open(game="calculation", deal=7, moves=joined(moves))
    table.press("Solve", "Play all")
    expect(table.message).to_contain_text("Solved.")
    table.press("Review", "Close the review")
    expect(table.message).to_have_text(f"{len(moves)} moves made.")


@on_a_phone
@once
def test_a_solutions_buttons_stay_where_they_are(table):
    table.open(game="calculation", deal=7)
    table.press("Solve")
    place = table.button("Next").bounding_box()
    for label in ["Next", "Next", "Hint", "Next"]:
        table.press(label)
        assert table.button("Next").bounding_box() == place
    table.button("Play all").focus()
    table.keys("Enter", "Enter")
    expect(table.button("Play all")).to_be_visible()
    table.press("Play all", "Undo")
    expect(table.button("Play all")).to_be_visible()
    paused = table.message.inner_text()
    table.page.wait_for_timeout(800)
    expect(table.message).to_have_text(paused)
    assert table.field("moves") is None


@once
def test_moves_made_by_hand_in_a_solution_are_the_players_own(table):
    moves = sm.solve(START).moves
    table.open(game="calculation", deal=7)
    table.press("Solve")
    table.play(moves[:2])
    expect(table.message).to_contain_text("Solution, move 3 of")
    table.press("Next")
    table.play(moves[3:4])
    table.press("Next", "Close")
    table.reload()
    assert table.field("moves") == joined(moves[:4])


@once
def test_a_hint_names_the_table_and_is_played_by_a_key(table):
    cards = "foundations=A23456789TJQK/2468TQA3579JK/369Q258/48Q37J26TA59K piles=4A/T7/K/- stock=J"
    table.open(game="calculation", cards=f"calculation v1 {cards}")
    table.play(["s-p4"])
    table.zone("p2").focus()
    table.keys("h")
    expect(table.message).to_contain_text("Put the J from pile 4 on the threes.")
    table.keys("g")
    assert table.field("moves") == "s-p4,p4-f3"
    expect(table.zone("p2")).to_be_focused()
    table.keys("h")
    table.button("Play it").press("Enter")
    expect(table.message).to_be_focused()


def test_a_game_with_only_idle_transfers_is_over(table):
    table.open(game="short-chain", deal=17, moves=SHUTTLE)
    expect(table.message).to_contain_text("No useful move is left.")


def test_a_hint_marks_its_cards_and_answers_why_not(table):
    moves = sm.autoplay(START).moves[:12]
    position = after(START, moves)
    hint = sm.hint(position)
    table.open(game="calculation", deal=7, moves=joined(moves))
    expect(table.page.locator("[data-label]")).to_contain_text(["The threes", "Pile 3"])
    table.press("Hint")
    expect(table.message).to_contain_text(hint.reason)
    expect(table.page.locator(".card.hinted, .slot.hinted")).to_have_count(2)
    assert table.page.locator(".card.about").count() > 0

    other = hint.alternatives[-1]
    table.press("Why not here?")
    misfit = next(f"s-f{n}" for n in range(1, 5) if sm.Move(f"s-f{n}") not in position.moves())
    table.play([misfit])
    expect(table.message).to_contain_text("Ask about another move")
    table.play([other.move])
    expect(table.message).to_contain_text(other.reason)
    assert table.field("moves") == joined(moves)
    table.press("Done", "Play it")
    assert table.field("moves") == joined([*moves, hint.move])

    table.page.get_by_label("Show plan").check()
    table.settle()
    plan = sm.hint(position.play(hint.move)).plan
    tags = ["".join(map(str, card)) for pile in plan for card in pile]
    assert tags
    assert sorted(table.page.locator(".tags").all_text_contents()) == sorted(tags)


def test_a_lost_game_is_called_lost_and_its_review_names_the_move(table):
    moves = careless_game()
    review = sm.review(START, moves)
    lost = review.hindsight.number
    table.open(game="calculation", deal=7, moves=joined(moves[:-10]))
    table.press("Hint")
    expect(table.message).to_contain_text("This game is lost.")
    expect(table.button("Play it")).to_have_count(0)
    table.press("Solve")
    expect(table.message).to_contain_text("Unwinnable.")
    assert table.page.locator(".card.about").count() > 0

    table.press("Where did it go wrong?", f"Move {lost} lost the game")
    expect(table.message).to_contain_text(f"Move {lost}, in hindsight.")
    assert table.shows(after(START, moves[: lost - 1]))
    errors = table.page.get_by_role("region", name="Errors").locator(".mistake")
    numbers = [int(text.split()[1]) for text in errors.all_inner_texts()]
    assert numbers == sorted(numbers)
    assert {mistake.number for mistake in review.mistakes} <= set(numbers)
    errors.first.click()
    expect(table.message).to_contain_text(f"Move {numbers[0]}, an error:")
    # The cursor now stands on that error's dot.
    dots = [table.page.locator(f"circle.{kind}").first for kind in ("mistake", "now")]
    assert len({dot.get_attribute("cx") for dot in dots}) == 1
