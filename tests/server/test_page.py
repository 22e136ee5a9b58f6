"""The page, played in headless Chromium against a real server."""

from urllib.parse import parse_qs, urlencode, urlsplit

import pytest
from playwright.sync_api import expect, sync_playwright

import sumitaire as sm

DESKTOP = {"viewport": {"width": 1100, "height": 700}}
PHONE = {"viewport": {"width": 375, "height": 667}, "has_touch": True, "is_mobile": True}
MARKUP = "<img>"
# Fan 1 starts column 1 with 1, 8, 9, 7.
CHAIN_CARDS = "7981/" + "6392/1347/1897/" * 2 + "6392/1347"

expect.set_options(timeout=30_000)


class Table:
    """The page, as a player uses it."""

    def __init__(self, page, address):
        self.page, self.address = page, address
        self.message = page.locator("#message")

    def open(self, **fields):
        self.page.goto("about:blank")
        self.page.goto(f"{self.address}#{urlencode({'v': 1, **fields})}")
        self.settle()

    def settle(self):
        self.page.wait_for_selector("body[data-busy=false]")

    def zone(self, name):
        return self.page.locator(f"[data-zone={name}]")

    def press(self, label):
        self.page.get_by_role("button", name=label, exact=True).click()
        self.settle()

    def centre(self, zone):
        box = self.zone(zone).bounding_box()
        return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2

    def play(self, moves, device=None):
        """Tap or click each move's two zones, without waiting for the server in between."""
        point = self.page.mouse.click if device is None else device.tap
        places = {}
        for zone in (zone for move in moves for zone in str(move).split("-")):
            if zone not in places:
                places[zone] = self.centre(zone)
            point(*places[zone])
        self.settle()

    def field(self, name):
        fragment = urlsplit(self.page.evaluate("location.href")).fragment
        return parse_qs(fragment).get(name, [None])[0]

    def seen(self):
        """What a screen reader says of each zone, and the cards drawn, each in its place."""
        return self.page.evaluate(
            """() => [
              [...document.querySelectorAll("[data-zone]")].map((zone) => zone.ariaLabel),
              [...document.querySelectorAll(".card")]
                .map((card) => card.style.transform + card.style.zIndex + card.innerHTML).sort(),
            ]"""
        )


@pytest.fixture(scope="module")
def browser(chromium):
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=["--disable-gpu"])


@pytest.fixture
def table(request, browser, served):
    _, address = served
    device = getattr(request, "param", DESKTOP)
    with browser.new_context(reduced_motion="reduce", **device) as context:
        page, faults = context.new_page(), []
        page.on("pageerror", faults.append)
        page.on("request", lambda sent: sent.url.startswith(address) or faults.append(sent.url))
        yield Table(page, address)
        assert faults == []


on_a_phone = pytest.mark.parametrize("table", [PHONE], indirect=True, ids=["phone"])


def test_calculation_is_won_by_clicking_with_undo_and_reload(table):
    moves = sm.solve(sm.Game("calculation").deal(7)).moves
    table.open(game="calculation", deal=7)
    table.play(moves[:20])
    before = table.seen()
    table.play(moves[20:21])
    after = table.seen()
    assert after != before
    table.press("Undo")
    assert table.seen() == before
    table.page.reload()
    table.settle()
    assert table.seen() == before
    table.press("Redo")
    assert table.seen() == after
    table.play(moves[21:])
    expect(table.message).to_contain_text("You won!")
    assert table.field("moves") == ",".join(map(str, moves))


def stuck(number):
    """Play a Short Chain deal's first fitting cards until none fits; give moves and end."""
    position, moves = sm.Game("short-chain").deal(number), []
    while fits := [move for move in position.moves() if str(move).startswith("p")]:
        position = position.play(fits[0])
        moves.append(str(fits[0]))
    return moves, position


def win_with_reshuffle_and_transfer():
    for number in range(1, 200):
        before, position = stuck(number)
        if not position.is_won:
            after = [str(move) for move in sm.solve(position.play("redeal")).moves]
            if any(move.startswith("f") for move in after):
                return number, before, after
    raise AssertionError("no such deal")


@on_a_phone
def test_short_chain_is_won_by_touch_with_a_reshuffle_and_a_transfer(table):
    number, before, after = win_with_reshuffle_and_transfer()
    table.open(game="short-chain", deal=number)
    expect(table.page.locator("#reshuffle")).to_be_disabled()
    table.play(before, table.page.touchscreen)
    table.press("Reshuffle")
    reshuffled = table.seen()
    table.page.reload()
    table.settle()
    assert table.seen() == reshuffled
    table.play(after, table.page.touchscreen)
    expect(table.message).to_contain_text("You won!")


def test_cards_move_by_dragging_and_by_keys(table):
    table.open(game="calculation", deal=7)
    table.zone("s").drag_to(table.zone("f1"))
    expect(table.message).to_have_text("Foundation 1 needs a 2, not a Q.")
    table.zone("s").drag_to(table.zone("p3"))
    table.settle()
    for key in ["s", "2", "s", "4", "z", "ArrowRight", "s"]:
        table.page.keyboard.press(key)
        table.settle()
    table.zone("p1").focus()
    table.page.keyboard.press("ArrowRight")
    table.page.keyboard.press("Enter")
    table.settle()
    assert table.field("moves") == "s-p3,s-p2,s-p2"


def test_without_help_a_chain_keeps_its_answers_and_asks_the_sum_again(table):
    table.open(game="short-chain", cards=CHAIN_CARDS, moves="p1-f1,p1-f1")
    expect(table.zone("f1")).to_have_accessible_name("Column 1: 8, needs 9")
    table.page.get_by_label("Show answers").uncheck()
    table.page.reload()
    expect(table.zone("f1")).to_have_accessible_name("Column 1: 8, needs 1 + 8 = ?")
    expect(table.page.locator(".guide .next").first).to_have_text("1 + 8")
    table.play(["p2-f1"])
    expect(table.message).to_have_text("Not that one. Try again: 1 + 8 = ?")


def test_a_hint_a_solution_and_a_review(table):
    start = sm.Game("calculation").deal(7)
    hint = sm.hint(start)
    table.open(game="calculation", deal=7)
    table.press("Hint")
    expect(table.message).to_contain_text(hint.reason, ignore_case=True)
    expect(table.message).to_contain_text("%")
    expect(table.page.locator(".hinted")).to_have_count(2)
    table.press("Play it")
    assert table.field("moves") == str(hint.move)

    table.press("Solve")
    table.press("Next")
    expect(table.message).to_contain_text("Move 3 of")
    assert sm.reference.replay(start, table.field("moves").split(",")).is_won

    table.press("Review")
    assert len(table.page.locator("#graph polyline").get_attribute("points").split()) == 3
    table.page.get_by_role("slider").fill("0")
    expect(table.message).to_contain_text(f"Move 1: {start.describe(hint.move)}")


def test_new_games_by_number_and_by_difficulty(table):
    table.page.goto(table.address)
    table.settle()
    table.press("New")
    table.page.get_by_label("By number").check()
    table.page.get_by_label("Deal number").fill(str(2**64 - 1))
    table.page.get_by_role("combobox", name="piles").select_option("3")
    table.press("Deal")
    table.page.reload()
    expect(table.page.locator("#deal-name")).to_have_text(f"deal {2**64 - 1} · piles=3")
    game = sm.Game("calculation:piles=3")
    face_up = game.rank_name(game.deal(2**64 - 1).face_up)
    expect(table.zone("s")).to_have_accessible_name(f"Stock: {face_up}, 48 left")

    table.press("New")
    table.page.get_by_label("Short Chain", exact=True).check()
    table.page.get_by_label("Easy").check()
    table.press("Deal")
    assert sm.difficulty(sm.Game("short-chain").deal(table.field("deal"))).grade == "easy"
    table.page.go_back()
    expect(table.page.locator("h1")).to_have_text("Calculation")


def test_typed_text_is_shown_as_text_and_never_lost(table):
    table.open(game=MARKUP, deal=1)
    expect(table.message).to_contain_text(MARKUP)
    table.press("New game")
    table.page.get_by_label("My cards").check()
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


def test_real_cards_are_turned_and_reshuffled_by_the_player(table):
    table.open(game="calculation", cards=sm.Game("calculation").deal(7).view())
    table.play(["s-p1"])
    table.press("K")
    expect(table.zone("s")).to_have_accessible_name("Stock: K, 47 left")

    _, position = next(end for end in map(stuck, range(1, 50)) if not end[1].is_won)
    left = "".join(str(rank) for rank in sorted(sum(position.piles, ())))
    fans = "/".join(left[index : index + 3] for index in range(0, len(left), 3))
    table.open(game="short-chain", cards=position)
    table.press("Reshuffle")
    table.page.get_by_label("New fans").fill(fans)
    table.press("Deal the fans")
    table.page.reload()
    expect(table.zone("p1")).to_have_accessible_name(f"Fan 1: {left[2]}, over {left[1]}, {left[0]}")


@on_a_phone
def test_every_game_fits_a_phone_and_takes_a_move(table):
    table.open(game="calculation", deal=1)
    for game in [*sm.games(), sm.Game("calculation:piles=8"), sm.Game("long-chain:fan=2")]:
        number = next(n for n in range(1, 50) if "-" in str([*game.deal(n).moves(), ""][0]))
        table.page.goto(f"{table.address}#{urlencode({'game': game, 'deal': number})}")
        table.page.wait_for_function("() => location.hash.startsWith('#v=1')")
        boxes = table.page.evaluate(
            "() => [...document.querySelectorAll('.card')].map((c) => c.getBoundingClientRect())"
        )
        felt = table.page.locator("#table").bounding_box()
        for box in boxes:
            assert box["left"] >= 0 and box["right"] <= felt["width"], game
            assert box["bottom"] <= felt["y"] + felt["height"], game
            assert box["width"] >= 28, game
        move = game.deal(number).moves()[0]
        table.play([move], table.page.touchscreen)
        assert table.field("moves") == str(move)
