"""Settings and fixtures for every area."""

import os
import shutil

import pytest
from hypothesis import HealthCheck, settings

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
    """The browser's path: $CHROMIUM, or the first one on PATH."""
    names = [os.environ.get("CHROMIUM"), "chromium", "chromium-browser", "google-chrome"]
    for name in filter(None, names):
        if path := shutil.which(name):
            return path
    reason = "the browser tests need Chromium: put it on PATH, or its path in $CHROMIUM"
    if os.environ.get("CI"):
        pytest.fail(reason)
    pytest.skip(reason)
