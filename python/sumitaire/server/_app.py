"""The application: routes, page, limits and allowed origins, put together."""

import json
import mimetypes
import re
from collections.abc import Iterable
from pathlib import Path

from fastapi import FastAPI, Request, Response
from fastapi.middleware.cors import CORSMiddleware
from fastapi.staticfiles import StaticFiles
from starlette.exceptions import HTTPException
from starlette.types import Scope

from sumitaire import _core
from sumitaire.server import _routes
from sumitaire.server._limits import MAX_BODY_BYTES, MAX_MOVES, Lanes, cores

_DESCRIPTION = """\
Rules, hints and winnable deals for Calculation, Short Chain and their relatives.
The server keeps no state: positions travel in requests.

This server takes bodies of up to {body} bytes (else 413) with up to {moves} moves (else 422),
searches for at most {timeout:g} s a request, and runs at most {solves} long searches at once
(else 503).
"""


# Windows' registry may call a module text/plain, which browsers refuse.
mimetypes.add_type("text/javascript", ".js")


class _Page(StaticFiles):
    async def get_response(self, path: str, scope: Scope) -> Response:
        response = await super().get_response(path, scope)
        policy = "default-src 'self'; base-uri 'none'; form-action 'none'"
        response.headers["Content-Security-Policy"] = policy
        response.headers["X-Content-Type-Options"] = "nosniff"
        # The modules import each other by name, so a browser must never mix two releases.
        response.headers["Cache-Control"] = "no-cache"
        return response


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
    lanes = Lanes(timeout, cores() if max_solves is None else max_solves)
    description = json.loads(_core.openapi())
    description["info"]["description"] = _DESCRIPTION.format(
        body=MAX_BODY_BYTES, moves=MAX_MOVES, timeout=timeout, solves=lanes.max_solves
    )
    # FastAPI's documentation pages load their scripts from elsewhere.
    app = FastAPI(docs_url=None, redoc_url=None, **description["info"])
    app.openapi = lambda: description  # type: ignore[method-assign]
    app.exception_handler(HTTPException)(_routes.refuse)
    for path, operations in description["paths"].items():
        for verb, operation in operations.items():
            app.add_route(path, _routes.route(operation["operationId"], lanes), [verb])

    page = _Page(directory=Path(__file__).with_name("page"))

    async def index(request: Request) -> Response:
        return await page.get_response("index.html", request.scope)

    app.add_route("/", index)
    app.mount("/page", page)
    if origins := [_origin(text) for text in allow_origins]:
        app.add_middleware(
            CORSMiddleware,
            allow_origins=origins,
            allow_methods=["GET", "POST"],
            expose_headers=["Retry-After"],
        )
    return app
