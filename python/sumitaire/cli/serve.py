"""`sumitaire serve`: the HTTP API and the page."""

from __future__ import annotations

import os
import signal
from typing import TYPE_CHECKING

import click

from sumitaire.cli._exit import BAD_INPUT, INTERRUPTED, command
from sumitaire.cli._output import warn

if TYPE_CHECKING:
    import socket
    from types import FrameType


def _listen(host: str, port: int) -> socket.socket:
    """Bind here, not in uvicorn, to give a plain error and to learn the port that 0 picks."""
    import socket

    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        listener = socket.create_server((host, port), family=family)
    except (OSError, TypeError) as error:
        cause = getattr(error, "strerror", None) or str(error)
        raise ValueError(f"cannot listen on {host}, port {port}: {cause.split(' (')[0]}") from None
    # Connections inherit this. Without it, each answer's body waits 40 ms behind its headers.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


@command
@click.option("--host", default="127.0.0.1", metavar="ADDRESS", help="The address to listen on.")
@click.option(
    "--port",
    type=click.IntRange(0, 65535),
    default=8000,
    metavar="N",
    help="The port; 0 picks a free one.",
)
@click.option(
    "--timeout",
    type=float,
    default=10.0,
    metavar="SECONDS",
    help="The longest that a request may search.",
)
@click.option(
    "--max-solves",
    type=int,
    metavar="N",
    help="Long searches at once.  [default: one for each core]",
)
@click.option(
    "--allow-origin",
    multiple=True,
    metavar="ORIGIN",
    help="Let pages from this origin, such as https://example.org, call the API. May be repeated.",
)
def serve(
    *, host: str, port: int, timeout: float, max_solves: int | None, allow_origin: tuple[str, ...]
) -> None:
    """Serve a page to play on, and an HTTP API for other front ends."""
    try:
        import uvicorn

        from sumitaire.server import create_app
    except ModuleNotFoundError as error:
        warn(f"error: serving needs {error.name}; run: pip install 'sumitaire[server]'")
        raise SystemExit(BAD_INPUT) from None

    class Server(uvicorn.Server):
        def handle_exit(self, sig: int, frame: FrameType | None) -> None:
            # An orderly exit would wait for every search, and there is no state to save.
            if sig == signal.SIGINT:
                os._exit(INTERRUPTED)
            super().handle_exit(sig, frame)

    app = create_app(timeout=timeout, max_solves=max_solves, allow_origins=allow_origin or ())
    # Idle connections outlive the pauses of a player, and the idle time of common proxies.
    server = Server(uvicorn.Config(app, log_level="warning", timeout_keep_alive=75))
    with _listen(host, port) as listener:
        name = f"[{host}]" if ":" in host else host
        warn(f"Play at http://{name}:{listener.getsockname()[1]}/ (Ctrl-C stops the server)")
        server.run([listener])
