"""`sumitaire engine`: the API as JSON-RPC lines."""

import sys
from collections.abc import Iterator
from typing import IO, Annotated

import typer

from sumitaire import _core


def engine(
    timeout: Annotated[
        float,
        typer.Option(
            metavar="SECONDS", min=0, help="How long to search if a request does not say."
        ),
    ] = 10.0,
) -> None:
    """Answer JSON-RPC 2.0 messages on standard input, one a line."""
    if sys.stdin is None:
        raise ValueError("standard input is closed")
    sys.stdout.reconfigure(encoding="utf-8", newline="\n")  # type: ignore[union-attr]
    for line in _lines(sys.stdin.buffer):
        if (line.strip() or len(line) > _core.MAX_MESSAGE) and (
            answer := _core.respond(line, timeout)
        ):
            print(answer, flush=True)


def _lines(stream: IO[bytes]) -> Iterator[bytes]:
    """Give each line. Of one that is too long, keep only enough for the API to refuse it."""
    while line := stream.readline(_core.MAX_MESSAGE + 1):
        yield line
        while line and not line.endswith(b"\n"):
            line = stream.readline(_core.MAX_MESSAGE)
