"""The routes under /v1/. Each hands its body to the API, on the thread that suits its work."""

import json
import re
from collections.abc import Awaitable, Callable

from fastapi import Request, Response
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect

from sumitaire import _core
from sumitaire.server._limits import MAX_BODY_BYTES, MAX_MOVES, Lanes

_JSON = "application/json"


async def _params(request: Request) -> str:
    body = bytearray()
    try:
        async for chunk in request.stream():
            body += chunk
            if len(body) > MAX_BODY_BYTES:
                raise HTTPException(413, f"a request's body has at most {MAX_BODY_BYTES} bytes")
    except ClientDisconnect:
        raise HTTPException(400, "the body was cut short") from None
    media_type = request.headers.get("content-type", "").partition(";")[0].strip().lower()
    if body and not re.fullmatch(r"application/(.*\+)?json", media_type):
        raise HTTPException(415, f"send the body with Content-Type: {_JSON}")
    try:
        return body.decode(json.detect_encoding(body))
    except UnicodeDecodeError as error:
        cause = f"byte {error.start + 1} is not {error.encoding.upper()}"
        raise HTTPException(400, f"the body cannot be decoded: {cause}") from None


def route(method: str, lanes: Lanes) -> Callable[[Request], Awaitable[Response]]:
    """Build the endpoint of one of the API's methods."""

    async def endpoint(request: Request) -> Response:
        params = await _params(request) if request.method == "POST" else "{}"
        status, body = await lanes.run(
            method,
            lambda patience: _core.serve(method, params, lanes.timeout, MAX_MOVES, patience),
        )
        return Response(body, status, media_type=_JSON)

    return endpoint


async def refuse(_: Request, error: HTTPException) -> Response:
    """Answer an error of HTTP itself in the shape of the API's refusals."""
    body = _core.http_refusal(error.status_code, error.detail)
    return Response(body, error.status_code, error.headers, _JSON)
