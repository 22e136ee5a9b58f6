import json
import subprocess
import sys
from pathlib import Path

import pytest

SOURCE = Path(__file__).parents[2] / "rust" / "c"


@pytest.mark.skipif(sys.platform == "win32", reason="the command is for cc")
def test_the_example_compiles_and_solves_a_deal(c_folder, tmp_path):
    program = tmp_path / "solve"
    strict = ["-std=c99", "-Wall", "-Wextra", "-pedantic", "-Werror", f"-I{SOURCE / 'include'}"]
    link = [f"-L{c_folder}", f"-Wl,-rpath,{c_folder}", "-lsumitaire"]
    subprocess.run(
        ["cc", *strict, SOURCE / "examples" / "solve.c", *link, "-o", program], check=True
    )
    assert json.loads(subprocess.check_output(program))["result"]["verdict"] == "winnable"


@pytest.mark.parametrize(
    "request_", [None, b"", b"\xff", b"[" * 100_000, b" " * 2_000_000], ids=range(5)
)
def test_a_bad_request_gets_an_error(c_call, request_):
    assert c_call(request_)["error"]["code"] in (-32700, -32600)


def test_a_notification_gets_an_empty_string(c_call):
    assert c_call(b'{"jsonrpc": "2.0", "method": "games"}') is None
