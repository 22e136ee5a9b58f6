"""Settings and fixtures for every area."""

import os
import shutil
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

pytest.register_assert_rewrite("players.reason_checks", "refusals")

# The same examples on every run. For a deeper search: pytest --hypothesis-profile=thorough
settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.register_profile(
    "thorough", settings.get_profile("seeded"), derandomize=False, max_examples=5000
)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def chromium():
    """The browser's path: $CHROMIUM, or the first one on PATH. The shell is the quickest."""
    names = ["chromium-headless-shell", "chromium", "chromium-browser", "google-chrome"]
    for name in filter(None, [os.environ.get("CHROMIUM"), *names]):
        if path := shutil.which(name):
            return path
    reason = "the browser tests need Chromium: put it on PATH, or its path in $CHROMIUM"
    if os.environ.get("CI"):
        pytest.fail(reason)
    pytest.skip(reason)


@pytest.fixture(scope="module")
def browser(chromium):
    from playwright.sync_api import sync_playwright

    # Nothing but the page under test may be contacted.
    quiet = ["gpu", "quic", "background-networking", "component-update", "sync"]
    with sync_playwright() as playwright:
        flags = [f"--disable-{name}" for name in quiet]
        yield playwright.chromium.launch(executable_path=chromium, args=flags)


@pytest.fixture(scope="session")
def web():
    """The folder that scripts/web.py wrote, from $SUMITAIRE_WEB."""
    if "SUMITAIRE_WEB" not in os.environ:
        pytest.skip("run scripts/web.py DIR, and put DIR in $SUMITAIRE_WEB")
    return Path(os.environ["SUMITAIRE_WEB"])


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in items:
        if "web" in item.fixturenames:
            item.add_marker("web")
