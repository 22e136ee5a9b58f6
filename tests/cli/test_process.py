"""The command as a real process: start-up, pipes, encodings and Ctrl-C."""

import os
import signal
import subprocess
import sys
from pathlib import Path
from subprocess import PIPE

import pytest

from command_line import PROGRAM

posix_only = pytest.mark.skipif(os.name != "posix", reason="needs signals and /dev")


def test_start_up_loads_nothing_heavy():
    code = "import sys, sumitaire.cli.solve; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    heavy = {"pyarrow", "numpy", "rich", "fastapi", "dask", "matplotlib", "sumitaire.reference"}
    assert "sumitaire.cli.analyze" not in loaded
    assert heavy.isdisjoint(loaded)


@pytest.mark.parametrize("encoding", ["ascii", "cp437"])
def test_a_terminal_that_lacks_a_character(encoding):
    result = subprocess.run(
        [*PROGRAM, "solve", "short-chain", "--file", "-"],
        input="name,deal\n火,1\n".encode(),
        capture_output=True,
        env={**os.environ, "PYTHONIOENCODING": encoding},
        check=True,
    )
    assert rb"\u706b" in result.stdout
    assert result.stdout.count(b"\\") == 1


@posix_only
def test_a_reader_that_leaves_early():
    args = [*PROGRAM, "deal", "calculation", "--deal", "1", "--count", "100000000"]
    with subprocess.Popen(args, stdout=PIPE, stderr=PIPE) as process:
        assert process.stdout.readline().startswith(b"deal 1: ")
        process.stdout.close()
        assert (process.stderr.read(), process.wait()) == (b"", 141)


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs /dev/full")
def test_a_full_disk():
    with Path("/dev/full").open("w") as full:
        result = subprocess.run([*PROGRAM, "games"], stdout=full, stderr=PIPE, check=False)
    assert (result.returncode, result.stderr) == (2, b"error: No space left on device\n")


@posix_only
def test_ctrl_c_keeps_the_answers_so_far(tmp_path):
    path = tmp_path / "deals.txt"
    path.write_text("".join(f"{number}\n" for number in range(1, 500_000)))
    args = [*PROGRAM, "solve", "calculation:piles=3", "--file", path, "--max-nodes", "20000"]
    with subprocess.Popen(
        args,
        stdout=PIPE,
        stderr=PIPE,
        # A shell has its background jobs ignore Ctrl-C, and children inherit that.
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:
        assert process.stdout.readline().startswith(b"line 1, deal 1: ")
        process.send_signal(signal.SIGINT)
        process.stdout.read()
        assert (process.stderr.read(), process.wait()) == (b"", 130)
