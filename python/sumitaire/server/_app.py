"""The application: routes, page, limits and allowed origins, put together."""

import re
from collections.abc import Iterable

from fastapi import FastAPI
from fastapi.middleware.cors import CORSMiddleware

from sumitaire.server import _page, _routes
from sumitaire.server._body_limit import BodyLimit
from sumitaire.server._errors import handle_errors
from sumitaire.server._limits import MAX_BODY_BYTES, MAX_MOVES, Limits, cores

_DESCRIPTION = """\
Rules, hints and winnable deals for Calculation, Short Chain and their relatives.
The server keeps no state: positions travel in requests.

This server takes bodies of up to {body} bytes (else 413) with up to {moves} moves (else 422),
searches for at most {timeout:g} s a request, and runs at most {solves} long searches at once
(else 503).
"""


def _origin(text: str) -> str:
    """Spell an origin as browsers send it, since any other spelling would never match."""
    origin = text.lower().removesuffix("/")
    if origin != "*" and not re.fullmatch(r"[a-z][a-z0-9+.-]*://[^/?#*\s]+", origin):
        raise ValueError(f"{text!r} is not an origin, such as https://example.org, or *")
    return origin


def create_app(
    *, timeout: float = 10.0, max_solves: int | None = None, allow_origins: Iterable[str] = ()
) -> FastAPI:
    """Build the ASGI application.

    Args:
        timeout: The most seconds that one request may search for.
        max_solves: Long searches at once; by default one for each core.
        allow_origins: Origins whose pages may call the API, or "*" for any.

    Raises:
        ValueError: A limit is out of range, or an origin is malformed.
    """
    limits = Limits(timeout, cores() if max_solves is None else max_solves)
    app = FastAPI(
        title="Sumitaire",
        version="1",
        description=_DESCRIPTION.format(
            body=MAX_BODY_BYTES, moves=MAX_MOVES, timeout=timeout, solves=limits.max_solves
        ),
        # FastAPI's documentation pages load their scripts from elsewhere.
        docs_url=None,
        redoc_url=None,
        generate_unique_id_function=lambda route: route.name,
    )
    _routes.add_routes(app, limits)
    app.include_router(_page.router())
    handle_errors(app)
    app.add_middleware(BodyLimit)
    if origins := [_origin(text) for text in allow_origins]:
        app.add_middleware(
            CORSMiddleware,
            allow_origins=origins,
            allow_methods=["GET", "POST"],
            expose_headers=["Retry-After"],
        )
    return app
