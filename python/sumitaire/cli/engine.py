"""`sumitaire engine`: the API as JSON-RPC lines."""

import sys
from collections.abc import Iterator
from typing import IO

import click

from sumitaire import _core
from sumitaire.cli._exit import command


@command
@click.option(
    "--timeout",
    type=click.FloatRange(0),
    default=10.0,
    metavar="SECONDS",
    help="How long to search if a request does not say.",
)
def engine(*, timeout: float) -> None:
    """Answer JSON-RPC 2.0 messages on standard input, one a line."""
    if sys.stdin is None:
        raise ValueError("standard input is closed")
    out = sys.stdout.buffer
    for line in _lines(sys.stdin.buffer):
        if (line.strip() or len(line) > _core.MAX_MESSAGE) and (
            answer := _core.respond(line, timeout)
        ):
            out.write(answer.encode() + b"\n")
            out.flush()


def _lines(stream: IO[bytes]) -> Iterator[bytes]:
    """Give each line. Of one that is too long, keep only enough for the API to refuse it."""
    while line := stream.readline(_core.MAX_MESSAGE + 1):
        yield line
        while line and not line.endswith(b"\n"):
            line = stream.readline(_core.MAX_MESSAGE)
