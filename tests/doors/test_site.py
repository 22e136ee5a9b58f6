"""What the static site adds to the page. The page's own tests run against it too."""

import re
import shutil
import time
from urllib.parse import urlsplit

import pytest

from static_host import hosted

LINK = "a/b/#v=1&game=calculation&deal=7&moves=s-p1"
HINT = """async () => {
  const { call } = await import("./page/engine.js");
  return (await call("hint", { game: "calculation", deal: 7 })).move;
}"""


@pytest.fixture
def site(web, tmp_path):
    return shutil.copytree(web / "site", tmp_path / "a" / "b")


def stored(page):
    """Wait until the service worker has the site, and give the names of its caches."""
    page.wait_for_function("() => navigator.serviceWorker.controller?.state === 'activated'")
    return page.evaluate("caches.keys()")


def test_it_works_offline_after_the_first_visit_and_takes_updates(site, tmp_path, browser):
    with browser.new_context() as context:
        page = context.new_page()
        with hosted(tmp_path) as address:
            page.goto(address + LINK)
            (first,) = stored(page)
        page.reload()
        assert page.evaluate(HINT).startswith("s-")

        index, worker = site / "index.html", site / "offline.js"
        index.write_text(index.read_text("utf-8").replace("<body", '<body data-new="1"'), "utf-8")
        worker.write_text(re.sub(r'RELEASE = "\w+"', 'RELEASE = "next"', worker.read_text()))
        with hosted(tmp_path, urlsplit(address).port):
            page.evaluate("""async () => {
              const workers = navigator.serviceWorker;
              const changed = new Promise((done) => workers.oncontrollerchange = done);
              await (await workers.ready).update();
              await changed;
            }""")
            (second,) = stored(page)
        page.goto(address + "a/b/index.html")
        assert second != first
        assert page.locator("body[data-new]").count() == 1
        assert page.evaluate(HINT).startswith("s-")


def test_a_cache_that_was_cleared_is_filled_again(site, tmp_path, browser):
    count = "async (name) => (await (await caches.open(name)).keys()).length"
    with browser.new_context() as context:
        page = context.new_page()
        with hosted(tmp_path) as address:
            page.goto(address + LINK)
            (name,) = stored(page)
            files = page.evaluate(count, name)
            page.evaluate("(name) => caches.delete(name)", name)
            page.reload()
            deadline = time.monotonic() + 60
            while page.evaluate(count, name) < files:
                assert time.monotonic() < deadline
                page.wait_for_timeout(50)
        page.reload()
        assert page.evaluate(HINT).startswith("s-")


def test_a_browser_finds_it_fit_to_install(site, tmp_path, browser):
    with hosted(tmp_path) as address, browser.new_context() as context:
        page = context.new_page()
        page.goto(address + LINK)
        stored(page)
        tools = context.new_cdp_session(page)
        assert tools.send("Page.getAppManifest")["errors"] == []
        faults = tools.send("Page.getInstallabilityErrors")["installabilityErrors"]
        assert {fault["errorId"] for fault in faults} <= {"in-incognito"}
