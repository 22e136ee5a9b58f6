"""Run `sumitaire` from a test."""

import contextlib
import io
import json
import sys
from typing import NamedTuple
from unittest import mock

from sumitaire.cli import main

# For what only a real process shows: signals, pipes and encodings.
PROGRAM = [sys.executable, "-m", "sumitaire"]


class Result(NamedTuple):
    status: int
    out: str
    err: str

    @property
    def objects(self):
        return [json.loads(line) for line in self.out.splitlines()]


def sumitaire(*args, stdin=b"", one_stream=False):
    """Run the command in this process. With `one_stream`, errors go to `out`, as in a terminal."""
    out, err = io.StringIO(), io.StringIO()
    status = 0
    with (
        mock.patch("sys.argv", ["sumitaire", *map(str, args)]),
        mock.patch("sys.stdin", io.TextIOWrapper(io.BytesIO(stdin))),
        contextlib.redirect_stdout(out),
        contextlib.redirect_stderr(out if one_stream else err),
    ):
        try:
            main()
        except SystemExit as end:
            status = end.code or 0
    return Result(status, out.getvalue(), err.getvalue())
