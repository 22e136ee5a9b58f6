"""Playing along with real cards."""

from playwright.sync_api import expect

import sumitaire as sm
from page.table import after, joined, key, on_a_phone, stuck

GAME = sm.Game("calculation")
START = GAME.deal(7)
ASKING = "Which card do you turn up?"


def real_game(moves):
    """Deal 7's moves, each with the card that turned up after it."""
    position = START
    for move in moves:
        position = position.play(move)
        turned = str(move).startswith("s") and position.face_up is not None
        yield f"{move}:{key(position.face_up)}" if turned else str(move)


def start_real(table, *choices):
    table.open(game="calculation", deal=1)
    table.press("New")
    table.choose("I am playing with real cards", *choices)
    table.press("Start")


@on_a_phone
def test_it_is_one_game_with_undo_over_the_cards(table):
    start_real(table)
    entries = table.history()
    expect(table.message).to_contain_text(ASKING)
    table.press("K", "Undo", "Q")
    table.play(["s-p1"], table.page.touchscreen)
    table.press("9", "Undo")
    expect(table.message).to_contain_text(ASKING)
    table.reload()
    table.press("Redo")
    expect(table.zone("s")).to_have_accessible_name("Stock: 9, 47 left")
    table.press("Undo", "5")
    table.play(["s-p2"], table.page.touchscreen)
    table.press("4")
    assert sm.Position(table.field("cards")) == START.view()
    assert (table.field("moves"), table.history()) == ("s-p1:5,s-p2:4", entries)
    table.keys(*"zzzzz")
    expect(table.message).to_contain_text(ASKING)
    expect(table.button("Undo")).to_be_disabled()
    table.keys(*"xxxxx")
    expect(table.zone("s")).to_have_accessible_name("Stock: 4, 46 left")


def test_a_whole_game_is_counted_and_reviewed(table):
    moves = list(real_game(sm.solve(START).moves))
    last = max(index for index, move in enumerate(moves) if ":" in move)
    table.open(game=GAME, cards=START.view(), moves=joined(moves[:last]))
    for move, _, card in (move.partition(":") for move in moves[last:]):
        table.play([move])
        table.keys(*card)
        if table.button("Finish it").count():
            break
    table.press("Finish it")
    expect(table.message).to_have_text(f"You won! All done in {len(moves)} moves.")
    table.press("Review the game")
    expect(table.page.locator("#summary")).to_have_text(f"Won in {len(moves)} moves.")


def test_the_ranks_stay_and_can_be_typed(table):
    table.open(game=GAME, cards=START.view())
    table.press("Hint")
    table.button("Play it").focus()
    table.keys("Enter")
    table.keys("Enter")
    move = table.field("moves")
    assert ":" not in move
    for label, answer in [("Hint", "Turn"), ("Solve", "must know every card")]:
        table.press(label)
        expect(table.message).to_contain_text(answer)
        expect(table.button("K")).to_be_enabled()
    table.play([f"{move.split('-')[1]}-f1"])
    expect(table.message).to_contain_text("the 2 comes next")
    table.keys("1", "0", "s", "2", "q", "s", "2", "1", "s", "2", "3")
    assert table.field("moves").replace(":1", ":A") == f"{move}:T,s-p2:Q,s-p2:A,s-p2:3"


def test_the_first_card_alone_or_none_starts_a_game(table):
    table.open(game=GAME, deal=1)
    for text, stock in [("7", "7"), ("Stock: 7", "7"), ("", "face down")]:
        table.press("New")
        table.choose("My cards")
        table.page.get_by_label("Cards", exact=True).fill(text)
        table.press("Deal")
        expect(table.zone("s")).to_have_accessible_name(f"Stock: {stock}, 48 left")


def enter(table, position):
    """Tap a table under way into the open dialog."""
    dialog = table.page.locator("#table-editor")
    for built, cards in zip(dialog.locator(".built").all(), position.foundations, strict=True):
        last = built.get_by_role("button").nth(len(cards) - 1)
        if cards and last.get_attribute("aria-pressed") == "false":
            last.click()
    face_up = [] if position.face_up is None else [[position.face_up]]
    places = dialog.locator(".place:not(.foundation)")
    for index, cards in enumerate([*position.piles, *face_up]):
        places.nth(index).click()
        table.page.keyboard.type("".join(map(key, cards)))
    table.press("Start")


@on_a_phone
def test_a_table_under_way_is_entered_by_tapping(table):
    start_real(table, "A game under way")
    table.page.get_by_role("group", name="The twos").get_by_text("4", exact=True).tap()
    ranks = table.page.get_by_role("group", name="Ranks")
    for place, names in [("Pile 2", ["K", "10", "9"]), ("Face up", ["7"])]:
        table.press(f"{place}: empty")
        for name in names:
            ranks.get_by_text(name, exact=True).tap()
    table.press("Erase", "Erase", "Cancel", "New", "Start")
    table.press("Face up: empty")
    ranks.get_by_text("J").tap()
    table.press("Start")
    assert table.field("cards") == "calculation v1 foundations=A/24/3/4 piles=-/KT9/-/- stock=J?"


def test_fans_are_entered_from_the_start_and_after_a_reshuffle(table):
    one234 = sm.Game("one234").deal(1)
    start_real(table, "One234")
    cards = [*one234.foundations, *one234.piles]
    table.page.keyboard.type("".join(key(rank) for place in cards for rank in place))
    table.press("Start")
    assert table.shows(one234)

    _, position = next(end for end in map(stuck, range(1, 50)) if not end[1].is_won)
    position = position.play("redeal")
    start_real(table, "Short Chain", "A game under way")
    table.press("Start")
    expect(table.page.locator("#table-editor .problem")).to_contain_text("not 36")
    table.page.get_by_label("Redeals left").select_option(label="no reshuffle left")
    enter(table, position)
    assert sm.Position(table.field("cards")) == position.view()


def test_a_hinted_reshuffle_asks_for_the_real_fans(table):
    position = next(
        end for _, end in map(stuck, range(1, 99)) if str(sm.hint(end).move) == "redeal"
    )
    left = "".join(map(key, sorted(sum(position.piles, ()))))
    fans = "/".join(left[index : index + 3] for index in range(0, len(left), 3))
    table.open(game="short-chain", cards=position)
    table.press("Hint", "Play it")
    assert table.field("moves") is None
    table.page.get_by_label("New fans").fill(fans[:-4])
    table.press(*fans[-4:].replace("/", ""), "Deal the fans")
    table.reload()
    assert table.shows(after(position, [f"redeal:{fans}"]))
