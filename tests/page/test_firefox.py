"""The page in a stock Firefox, driven over WebDriver BiDi, since Playwright needs its own build."""

import base64
import itertools
import json
import os
import re
import shutil
import subprocess
import time

import pytest
from websockets.sync.client import connect

from page.table import careless_game, joined, pages_of

# Without a name service, Firefox reaches nothing but the page's numeric address.
PREFERENCES = {
    "network.dns.disabled": True,
    "network.trr.mode": 5,
    "network.proxy.type": 0,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "fission.autostart": False,
    "dom.ipc.processPrelaunch.enabled": False,
    "ui.prefersReducedMotion": 1,
}
ENTER, ESCAPE = "\ue006", "\ue00c"


class Firefox:
    def __init__(self, socket, address):
        self.socket, self.address, self.numbers = socket, address, itertools.count(1)
        self.send("session.new", capabilities={})
        # In the first tab the address bar keeps the focus, and Enter would press no button.
        self.tab = self.send("browsingContext.create", type="tab")["context"]

    def send(self, method, **params):
        number = next(self.numbers)
        self.socket.send(json.dumps({"id": number, "method": method, "params": params}))
        while (answer := json.loads(self.socket.recv(timeout=120))).get("id") != number:
            pass
        assert answer["type"] == "success", answer
        return answer["result"]

    def value(self, expression):
        answer = self.send(
            "script.evaluate",
            expression=f"JSON.stringify({expression})",
            target={"context": self.tab},
            awaitPromise=False,
        )
        assert answer["type"] == "success", answer
        return json.loads(answer["result"].get("value", "null"))

    def settle(self):
        deadline = time.monotonic() + 60
        while self.value("document.body?.dataset.busy") != "false":
            assert time.monotonic() < deadline
            time.sleep(0.02)

    def open(self, fragment):
        for url in ["about:blank", self.address + fragment]:
            self.send("browsingContext.navigate", context=self.tab, url=url, wait="complete")
        self.send("browsingContext.activate", context=self.tab)
        self.settle()

    def act(self, kind, actions):
        source = {"type": kind, "id": kind, "actions": actions}
        self.send("input.performActions", context=self.tab, actions=[source])
        self.settle()

    def towards(self, selector):
        box = self.value(f"document.querySelector({selector!r}).getBoundingClientRect()")
        x, y = box["x"] + box["width"] / 2, box["y"] + min(box["height"] / 2, 60)
        return {"type": "pointerMove", "x": round(x), "y": round(y)}

    def click(self, selector, drag_to=None):
        down, up = ({"type": kind, "button": 0} for kind in ("pointerDown", "pointerUp"))
        drag = [] if drag_to is None else [self.towards(drag_to)]
        self.act("pointer", [self.towards(selector), down, *drag, up])

    def keys(self, keys):
        self.act("key", [{"type": t, "value": key} for key in keys for t in ("keyDown", "keyUp")])

    def text(self, selector):
        return self.value(f"document.querySelector({selector!r}).textContent")

    def moves(self):
        return self.value("new URLSearchParams(location.hash.slice(1)).get('moves')")


@pytest.fixture(scope="module")
def firefox(page_address, tmp_path_factory):
    names = filter(None, [os.environ.get("FIREFOX"), "firefox-esr", "firefox"])
    path = next(filter(None, map(shutil.which, names)), None)
    if path is None:
        give_up = pytest.fail if os.environ.get("CI") else pytest.skip
        give_up("these tests need Firefox: put it on PATH, or its path in $FIREFOX")
    profile = tmp_path_factory.mktemp("firefox")
    lines = (f'user_pref("{name}", {json.dumps(value)});\n' for name, value in PREFERENCES.items())
    (profile / "user.js").write_text("".join(lines))
    command = [path, "--headless", "--profile", profile, "--remote-debugging-port", "0"]
    with (
        (profile / "log").open("w+") as log,
        subprocess.Popen(command, stdout=log, stderr=log) as process,
    ):
        try:
            deadline = time.monotonic() + 120
            while not (found := re.search(r"(ws://\S+)\n", (profile / "log").read_text())):
                assert process.poll() is None and time.monotonic() < deadline
                time.sleep(0.1)
            with connect(f"{found[1]}/session", proxy=None) as socket:
                yield Firefox(socket, page_address)
        finally:
            process.terminate()


def test_cards_move_by_click_drag_and_key(firefox):
    firefox.open("#v=1&game=calculation&deal=7")
    firefox.click("[data-zone=s]")
    firefox.click("[data-zone=p1]")
    firefox.click("[data-zone=s]", drag_to="[data-zone=p3]")
    firefox.keys("swzx")
    assert firefox.moves() == "s-p1,s-p3,s-f2"


def test_looking_leaves_the_game_alone(firefox):
    moves = joined(careless_game())
    firefox.open(f"#v=1&game=calculation&deal=7&moves={moves}&show=review&step=2")
    firefox.click("#solve")
    firefox.click("#next")
    assert firefox.value("document.activeElement.id") == "next"
    firefox.keys(ENTER)
    assert firefox.text("#message").startswith("Solution, move 3 of")
    firefox.keys(ESCAPE * 2)
    assert firefox.text("#message").startswith("No moves left.")
    assert firefox.moves() == moves


def test_real_cards_are_started_and_typed(firefox):
    firefox.open("#v=1&game=calculation&deal=7")
    for selector in ["#new", "[value=real]", "#new-game [type=submit]"]:
        firefox.click(selector)
    firefox.keys("qs110s2k")
    assert firefox.moves() == "s-p1:T,s-p2:K"
    firefox.open("")
    assert firefox.moves() == "s-p1:T,s-p2:K"


def test_sheets_are_made_and_printed(firefox):
    firefox.open("#v=1&game=short-chain&deal=7")
    firefox.click("#print")
    firefox.value("document.querySelector('[name=count]').value = 2")
    firefox.click("#printing [type=submit]")
    pdf = firefox.send("browsingContext.print", context=firefox.tab)["data"]
    pages = pages_of(base64.b64decode(pdf))
    assert ["Name" in page for page in pages[:3]] == [True, True, False]
