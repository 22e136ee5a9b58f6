"""The page as a player uses it, and the games that its tests play."""

import functools
import io
from urllib.parse import parse_qs, urlencode, urlsplit

import pytest
from pypdf import PdfReader

import sumitaire as sm
from sumitaire._api import call

DESKTOP = {"viewport": {"width": 1100, "height": 700}}
PHONE = {"viewport": {"width": 360, "height": 640}, "has_touch": True, "is_mobile": True}

on_a_phone = pytest.mark.parametrize("table", [PHONE], indirect=True, ids=["phone"])

# The static site differs only in its door to the engine, so some tests need not be run twice.
once = pytest.mark.parametrize("page_address", ["server"], indirect=True)


class Table:
    def __init__(self, page, address):
        self.page, self.address = page, address
        self.message = page.locator("#message")

    def open(self, **fields):
        self.follow(f"#{urlencode({'v': 1, **fields})}")

    def follow(self, fragment):
        """Follow a link. If the page is loaded already, it stays so."""
        self.page.goto(self.address + fragment)
        self.settle()

    def reload(self):
        self.page.reload()
        self.settle()

    def settle(self):
        self.page.wait_for_selector("body[data-busy=false]")

    def zone(self, name):
        return self.page.locator(f"[data-zone={name}]")

    def button(self, label):
        return self.page.get_by_role("button", name=label, exact=True)

    def press(self, *labels):
        for label in labels:
            # Behind an open dialog, nothing can be pressed.
            dialog = self.page.locator("dialog[open]")
            within = dialog if dialog.count() else self.page
            within.get_by_role("button", name=label, exact=True).click()
            self.settle()

    def choose(self, *labels):
        for label in labels:
            self.page.locator("dialog[open]").get_by_label(label, exact=True).check()
            self.settle()

    def keys(self, *keys):
        """Press keys, without waiting for the engine in between."""
        for key in keys:
            self.page.keyboard.press(key)
        self.settle()

    def spot(self, zone):
        """A point on a zone's cards."""
        box = self.zone(zone).bounding_box()
        return box["x"] + min(box["width"] / 2, 30), box["y"] + 30

    def tap(self, *zones, device=None):
        point = self.page.mouse.click if device is None else device.tap
        for zone in zones:
            point(*self.spot(zone))
        self.settle()

    def play(self, moves, device=None):
        """Tap or click each move's two zones."""
        for move in moves:
            self.tap(*str(move).split("-"), device=device)

    def field(self, name):
        fragment = urlsplit(self.page.evaluate("location.href")).fragment
        return parse_qs(fragment).get(name, [None])[0]

    def stored(self, name):
        """What the browser keeps under a name."""
        return self.page.evaluate("(name) => localStorage[`sumitaire.v1.${name}`]", name)

    def store(self, **texts):
        """Have the browser hold these texts before the page is first loaded."""
        self.page.goto(f"{self.address}page/icon.svg")
        names = {f"sumitaire.v1.{name}": text for name, text in texts.items()}
        self.page.evaluate("(names) => void Object.assign(localStorage, names)", names)

    def back(self):
        self.page.go_back()
        self.settle()

    def history(self):
        return self.page.evaluate("history.length")

    def seen(self):
        """What a screen reader says of each zone, and the cards drawn, each in its place."""
        return self.page.evaluate(
            """() => [
              [...document.querySelectorAll("[data-zone]")].map((zone) => zone.ariaLabel),
              [...document.querySelectorAll(".card")]
                .map((card) => card.style.transform + card.style.zIndex + card.innerHTML).sort(),
            ]"""
        )

    def shows(self, position):
        """Tell whether the zones hold this position's piles, and its foundations' top cards."""
        name = position.game.rank_name
        said = dict(
            self.page.evaluate(
                """() => [...document.querySelectorAll("[data-zone]")]
                  .map((zone) => [zone.dataset.zone, zone.ariaLabel.split(": ")[1]])"""
            )
        )
        piles = [said[f"p{n}"].replace(" over", "") for n in range(1, len(position.piles) + 1)]
        if "reserve" in position.game.rules:
            piles.append(said["r"].replace(" over", ""))
        stacks = [*position.piles, *[position.reserve] * ("reserve" in position.game.rules)]
        tops = [said[f"f{n + 1}"].split(",")[0] for n in range(len(position.foundations))]
        return piles == [
            ", ".join(map(name, reversed(pile))) or "empty" for pile in stacks
        ] and tops == [
            "complete" if needs is None else name(cards[-1]) if cards else "empty"
            for cards, needs in zip(position.foundations, position.needs, strict=True)
        ]

    def hold_back(self, method):
        """Keep the server from hearing of a method. Gives the requests, to be let through."""
        held, path = [], f"v1/{method}"

        def hold(route):
            if route.request.method == "POST":
                held.append(route)
            else:
                route.fulfill(status=204)

        self.page.route(f"**/{path}", hold)
        # A busy browser can let a request by after the route is set, so wait until one is caught.
        status = "async (path) => (await fetch(path)).status"
        assert any(self.page.evaluate(status, path) == 204 for _ in range(100))
        return held


def key(rank):
    return "0123456789TJQK"[rank]


def joined(moves):
    return ",".join(map(str, moves))


def after(position, moves):
    return functools.reduce(sm.Position.play, moves, position)


def stuck(number):
    """Play a Short Chain deal's first fitting cards until none fits; give moves and end."""
    position, moves = sm.Game("short-chain").deal(number), []
    while fits := [move for move in position.moves() if str(move).startswith("p")]:
        position = position.play(fits[0])
        moves.append(str(fits[0]))
    return moves, position


def careless_game():
    """The moves with which Calculation's deal 7 is lost, by always making the first legal one."""
    position, moves = sm.Game("calculation").deal(7), []
    while legal := position.moves():
        position = position.play(legal[0])
        moves.append(str(legal[0]))
    assert not position.is_won
    return moves


def plain_ending(start, moves):
    """How many of a win's moves come before the engine finds the rest plain, and that rest."""
    for made in range(len(moves)):
        request = {"position": start, "moves": joined(moves[:made])}
        if rest := call("finish", None, **request)["moves"]:
            return made, rest
    raise AssertionError("the last move is always plain")


def pages_of(pdf):
    """The text of each page of a PDF."""
    return [page.extract_text() for page in PdfReader(io.BytesIO(pdf)).pages]
