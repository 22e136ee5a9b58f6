import re
import signal
import socket
import subprocess
import sys
from pathlib import Path

import pytest
from click.testing import CliRunner

from sumitaire.cli import app

GUIDE = Path(__file__).parents[2] / "docs" / "front-ends.md"


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (["--timeout", "0"], "timeout"),
        (["--timeout", "nan"], "timeout"),
        (["--max-solves", "0"], "solves"),
        (["--allow-origin", "example.org"], "example.org"),
    ],
)
def test_a_bad_option_is_refused(options, cause):
    result = CliRunner().invoke(app, ["serve", "--port", "0", *options])
    assert result.exit_code == 2
    assert cause in result.stderr


def test_a_port_in_use_is_named():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        result = CliRunner().invoke(app, ["serve", "--port", str(port)])
    assert result.exit_code == 2
    assert f"port {port}" in result.stderr


def test_without_the_extra_it_says_what_to_install(monkeypatch):
    monkeypatch.setitem(sys.modules, "uvicorn", None)
    result = CliRunner().invoke(app, ["serve", "--port", "0"])
    assert result.exit_code == 2
    assert "sumitaire[server]" in result.stderr


def test_the_guides_client_wins_a_game_and_ctrl_c_stops_the_server(served):
    process, address = served
    assert address.startswith("http://127.0.0.1:")
    (client,) = re.findall(r"```python\n(import json\n.*?)```", GUIDE.read_text(), re.DOTALL)
    run = subprocess.run(
        [sys.executable, "-c", client, address], capture_output=True, text=True, timeout=120
    )
    assert run.stdout.endswith("Won\n"), run.stdout + run.stderr

    process.send_signal(signal.SIGINT)
    assert process.wait(60) == 130
    assert process.stderr.read() == ""
