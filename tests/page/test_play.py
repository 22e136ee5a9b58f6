"""Playing: by mouse, finger and key, and starting new games."""

import pytest
from playwright.sync_api import expect

import sumitaire as sm
from page.table import after, joined, on_a_phone, once, plain_ending, stuck

MARKUP = "<img>"
# Fan 1 starts column 1 with 1, 8, 9, 7.
CHAIN_CARDS = "7981/" + "6392/1347/1897/" * 2 + "6392/1347"


def test_calculation_is_won_by_clicking_with_undo_and_reload(table):
    moves = sm.solve(sm.Game("calculation").deal(7)).moves
    table.open(game="calculation", deal=7)
    table.play(moves[:6])
    before = table.seen()
    table.play(moves[6:7])
    later = table.seen()
    assert later != before
    table.press("Undo")
    assert table.seen() == before
    table.reload()
    assert table.seen() == before
    table.press("Redo")
    assert table.seen() == later
    made, rest = plain_ending(sm.Game("calculation").deal(7), moves)
    table.open(game="calculation", deal=7, moves=joined(moves[: made - 2]))
    table.play(moves[made - 2 : made - 1])
    assert table.field("moves") == joined(moves[: made - 1])
    table.play(moves[made - 1 : made])
    expect(table.message).to_have_text(f"You won! All done in {len(moves)} moves.")
    assert len(rest) > 5
    assert table.field("moves") == joined([*moves[:made], *rest])
    table.press("Undo")
    expect(table.message).to_contain_text(f"{len(moves) - 1} moves made.")


def win_with_reshuffle_and_transfer():
    for number in range(1, 200):
        before, position = stuck(number)
        if not position.is_won:
            rest = [str(move) for move in sm.solve(position.play("redeal")).moves]
            if any(move.startswith("f") for move in rest):
                return number, before, rest
    raise AssertionError("no such deal")


@on_a_phone
def test_short_chain_is_won_by_touch_with_a_reshuffle_and_a_transfer(table):
    number, before, rest = win_with_reshuffle_and_transfer()
    table.open(game="short-chain", deal=number, moves=joined(before[:-1]))
    expect(table.button("Reshuffle")).to_be_disabled()
    table.button("Reshuffle").click(force=True)
    expect(table.message).to_contain_text("still fits a column")
    expect(table.page.locator("#redeals")).to_have_text("1 reshuffle left")
    table.play(before[-1:], table.page.touchscreen)
    table.press("Reshuffle")
    expect(table.page.locator("#redeals")).to_have_text("no reshuffle left")
    reshuffled = table.seen()
    table.reload()
    assert table.seen() == reshuffled
    made, _ = plain_ending(after(sm.Game("short-chain").deal(number), [*before, "redeal"]), rest)
    table.play(rest[:made], table.page.touchscreen)
    expect(table.message).to_contain_text("You won!")


def test_cards_move_by_dragging_and_by_keys(table):
    table.open(game="calculation", deal=7)
    table.zone("s").drag_to(table.zone("f1"), target_position={"x": 30, "y": 40})
    expect(table.message).to_have_text("The Q does not fit the ones: the 2 comes next.")
    table.zone("s").drag_to(table.zone("p3"))
    table.settle()
    table.keys("s", "2", "s", "4", "z", "z", "Control+y", "s")
    table.zone("p1").focus()
    table.keys("ArrowRight", "Enter")
    assert table.field("moves") == "s-p3,s-p2,s-p2"


def test_without_answers_a_chain_asks_the_sum_again_and_two_taps_find_no_column(table):
    table.open(game="short-chain", cards=CHAIN_CARDS, moves="p1-f1,p1-f1")
    expect(table.zone("f1")).to_have_accessible_name("Column 1: 8, needs 9")
    table.page.get_by_label("Show answers").uncheck()
    table.reload()
    expect(table.zone("f1")).to_have_accessible_name("Column 1: 8, needs 1 + 8 = ?")
    expect(table.page.locator(".guide .next").first).to_have_text("?")
    table.play(["p2-f1"])
    expect(table.message).to_have_text("Not that one. Try again: 1 + 8 = ?")
    table.tap("p1", "p1")
    expect(table.message).to_have_text("Work out which column needs it, and tap there.")
    table.tap("f1")
    assert table.field("moves") == "p1-f1,p1-f1,p1-f1"
    table.page.get_by_label("Show answers").check()
    table.tap("p2", "p2")
    expect(table.message).to_have_text("No column needs that card now.")
    table.tap("p1", "p1")
    expect(table.message).to_contain_text("fits more than one column")


@on_a_phone
@once
def test_a_tap_on_a_sum_or_on_the_next_card_plays_there(table):
    def tap(selector):
        box = table.page.locator(selector).first.bounding_box()
        table.page.touchscreen.tap(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
        table.settle()

    table.open(game="short-chain", cards=CHAIN_CARDS, moves="p1-f1", help="off")
    for selector in (".sum", ".guide .next"):
        table.tap("p1", device=table.page.touchscreen)
        tap(selector)
    assert table.field("moves") == "p1-f1,p1-f1,p1-f1"
    tap(".sum")
    expect(table.message).to_contain_text("8 + 9 = ?")


def test_an_ace_goes_to_the_first_of_four_equal_foundations(table):
    game = sm.Game("sir-tommy")
    table.open(game=game, deal=next(n for n in range(99) if game.deal(n).face_up == 1))
    table.tap("s", "s")
    assert table.field("moves") == "s-f1"


def test_new_games_by_number_and_by_level(table):
    table.follow("")
    table.press("New")
    table.choose("By number")
    table.page.get_by_label("Deal number").fill(str(2**64 - 1))
    table.page.get_by_role("combobox", name="Piles").select_option(label="3 piles")
    table.press("Deal")
    table.reload()
    game = sm.Game("calculation:piles=3")
    start = game.deal(2**64 - 1)
    grade = sm.difficulty(start).grade
    expect(table.page.locator("#deal-name")).to_have_text(f"deal {2**64 - 1} · {grade} · 3 piles")
    face_up = game.rank_name(start.face_up)
    expect(table.zone("s")).to_have_accessible_name(f"Stock: {face_up}, 48 left")

    table.press("New")
    table.choose("One234")
    expect(table.page.locator("#levels label")).to_have_text(["Any", "Expert"])
    table.choose("Short Chain")
    assert "reshuffled into fans of 3" in table.page.locator("#options").inner_text()
    table.choose("Beginner")
    table.press("Deal")
    assert sm.difficulty(sm.Game("short-chain").deal(table.field("deal"))).score <= 0.1
    table.page.go_back()
    expect(table.page.locator("h1")).to_have_text("Calculation")


def test_typed_text_is_shown_as_text_and_never_lost(table):
    table.open(game=MARKUP, deal=1)
    expect(table.message).to_contain_text(MARKUP)
    table.press("New game")
    table.choose("My cards")
    cards = table.page.get_by_label("Cards", exact=True)
    cards.fill(f"K {MARKUP}")
    table.press("Deal")
    expect(table.page.locator("#new-game .problem")).to_contain_text("img")
    expect(cards).to_have_value(f"K {MARKUP}")
    assert table.page.locator("img").count() == 1  # the logo

    start = sm.Game("calculation").deal(7)
    cards.fill(f"# {MARKUP}\n{start.cards}")
    table.press("Deal")
    assert sm.Position(table.field("cards")) == start


@pytest.mark.parametrize(
    ("game", "rule", "lesson"),
    [
        ("calculation", "Q is followed by A, since 12 + 2 = 14", "past the king"),
        ("short-chain", "8 + 9 = 17, so a 7", "Leave out the ten"),
        ("short-chain-subtraction", "Borrow ten", "11 − 2 = 9"),
        ("long-chain", "8 + 9 = 17, so a 7", "2 + 3 = 5"),
    ],
)
@once
def test_the_rules_lead_to_a_guided_game_that_can_be_won(table, game, rule, lesson):
    table.open(game=game, deal=1)
    table.press("How to play")
    expect(table.page.locator("#points")).to_contain_text(rule)
    table.press("Play a guided game")
    said = []
    while table.message.inner_text().startswith("Step"):
        step = table.message.inner_text()
        table.press("Hint")
        said.append(table.message.inner_text())
        assert said[-1].endswith(step.partition(". ")[2])
        expect(table.page.locator(".card.hinted, .slot.hinted")).to_have_count(2)
        table.press("Show me")
    assert lesson in " ".join(said)
    table.reload()
    expect(table.message).to_contain_text("Now play on by yourself.")
    assert table.field("game") == game
    position = after(sm.Game(game).deal(table.field("deal")), table.field("moves").split(","))
    assert sm.difficulty(position).grade == "easy"
