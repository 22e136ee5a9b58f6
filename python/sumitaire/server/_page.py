"""Serving the page's files."""

from pathlib import Path

from fastapi import APIRouter, HTTPException, Response

_FOLDER = Path(__file__).with_name("page")
# Spelled out because Windows' registry may call a module text/plain, which browsers refuse.
_TYPES = {
    ".html": "text/html",
    ".css": "text/css",
    ".js": "text/javascript",
    ".svg": "image/svg+xml",
}
_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; base-uri 'none'; form-action 'none'",
    "X-Content-Type-Options": "nosniff",
    # The modules import each other by name, so a browser must never mix two releases.
    "Cache-Control": "no-cache",
}


def router() -> APIRouter:
    """Build the routes of the page. Its files are read once, so no request names a path."""
    files = {
        path.name: (path.read_bytes(), _TYPES[path.suffix])
        for path in _FOLDER.iterdir()
        if path.suffix in _TYPES
    }
    page = APIRouter(include_in_schema=False)

    @page.api_route("/page/{name}", methods=["GET", "HEAD"])
    async def file(name: str) -> Response:
        if name not in files:
            raise HTTPException(404)
        content, media_type = files[name]
        return Response(content, headers=_HEADERS, media_type=media_type)

    @page.api_route("/", methods=["GET", "HEAD"])
    async def index() -> Response:
        return await file("index.html")

    return page
