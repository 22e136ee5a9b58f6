"""The page's address and a table on it. Most tests run against the server and the static site."""

import re
import subprocess
import sys

import pytest
from playwright.sync_api import expect

from page.table import DESKTOP, Table
from static_host import hosted

expect.set_options(timeout=30_000)


@pytest.fixture(scope="session", params=["server", pytest.param("site", marks=pytest.mark.web)])
def page_address(request):
    if request.param == "site":
        with hosted(request.getfixturevalue("web")) as address:
            yield f"{address}site/"
        return
    command = [sys.executable, "-m", "sumitaire", "serve", "--port", "0"]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as process:
        try:
            greeting = process.stderr.readline()
            address = re.search(r"http://\S+/", greeting)
            assert address, greeting + process.stderr.read()
            yield address[0]
        finally:
            process.kill()


@pytest.fixture
def table(request, page_address, browser):
    device = getattr(request, "param", DESKTOP)
    with browser.new_context(reduced_motion="reduce", **device) as context:
        page, faults = context.new_page(), []
        own = (page_address, "blob:")
        page.on("pageerror", faults.append)
        page.on("request", lambda sent: sent.url.startswith(own) or faults.append(sent.url))
        yield Table(page, page_address)
        assert faults == []
