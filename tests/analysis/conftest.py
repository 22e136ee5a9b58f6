import pytest
from click.testing import CliRunner

from analysis.support import start
from sumitaire.analysis._folder import part as _part, writer
from sumitaire.cli import app


@pytest.fixture
def small_parts(monkeypatch):
    """Files of 100 deals, saved after every batch, so that small runs meet every case."""
    monkeypatch.setattr(_part, "block_size", lambda settings: 100)
    monkeypatch.setattr(writer, "SAVE_SECONDS", 0)


@pytest.fixture
def command(tmp_path, monkeypatch):
    """Run the command line in this process, in an empty folder."""
    monkeypatch.chdir(tmp_path)
    return lambda *arguments, **options: CliRunner().invoke(app, [*map(str, arguments)], **options)


@pytest.fixture
def spawn():
    """Start processes that end with the test."""
    started = []

    def spawn(*arguments, **options):
        started.append(start(*arguments, **options))
        return started[-1]

    yield spawn
    for process in started:
        with process:
            process.kill()
