"""Refusing a large request before it is read.

Starlette's own limit would not answer in the shape of our other refusals.
"""

from starlette.datastructures import Headers
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from sumitaire.server._errors import answer
from sumitaire.server._limits import MAX_BODY_BYTES


class BodyLimit:
    """Middleware that answers 413 once a body, declared or streamed, passes the limit."""

    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self._app(scope, receive, send)
        declared = Headers(scope=scope).get("content-length", "")
        too_large = declared.isdecimal() and float(declared) > MAX_BODY_BYTES
        body, more = bytearray(), True
        while more and not too_large:
            message = await receive()
            if message["type"] == "http.disconnect":
                return None
            body += message.get("body", b"")
            more = message.get("more_body", False)
            too_large = len(body) > MAX_BODY_BYTES
        if too_large:
            refusal = answer("too_large", f"a request's body has at most {MAX_BODY_BYTES} bytes")
            return await refusal(scope, receive, send)

        unread: list[Message] = [{"type": "http.request", "body": bytes(body)}]

        async def replay() -> Message:
            return unread.pop() if unread else await receive()

        return await self._app(scope, replay, send)
