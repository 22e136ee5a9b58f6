"""Every refusal in one shape, with its cause."""

import json
from collections.abc import Mapping
from typing import Any, Literal

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from pydantic import BaseModel, Field
from starlette.exceptions import HTTPException

import sumitaire as sm

Kind = Literal[
    "request", "notation", "position", "illegal_move", "no_deal", "too_large", "not_json", "busy"
]

_STATUSES: dict[Kind, int] = {"too_large": 413, "not_json": 415, "busy": 503}
_FAULTS_SHOWN = 3


class Error(BaseModel):
    """Why a request was refused."""

    error: Kind = Field(description="The kind of refusal, for a program to act on.")
    detail: str = Field(description="The cause, for a person. It may quote the request: escape it.")
    prompt: str | None = Field(
        description="After a wrong card in a chain game, the sum to try again, without its answer.",
        examples=["9 + 7 = ?"],
    )


class Refusal(Exception):
    """Ends a request with an error answer."""

    def __init__(self, kind: Kind, detail: str, prompt: str | None = None) -> None:
        super().__init__(detail)
        self.kind = kind
        self.prompt = prompt


def documented(*, busy: bool = False) -> dict[int | str, dict[str, Any]]:
    """Give the refusals of a POST route, for its OpenAPI description."""
    reasons = {
        400: "The body cannot be decoded.",
        413: "The body is too large.",
        415: "The body is not sent as application/json.",
        422: "The request is malformed, or names an impossible game, position or move.",
    }
    if busy:
        reasons[503] = "The solver is busy. Try again after the seconds in Retry-After."
    return {status: {"model": Error, "description": why} for status, why in reasons.items()}


def answer(
    kind: Kind,
    detail: str,
    *,
    prompt: str | None = None,
    status: int | None = None,
    headers: Mapping[str, str] | None = None,
) -> Response:
    """Build a refusal. It is ASCII, since a request may hold text that UTF-8 cannot encode."""
    return Response(
        json.dumps({"error": kind, "detail": detail, "prompt": prompt}),
        status or _STATUSES.get(kind, 422),
        {"Retry-After": "1"} if kind == "busy" else headers,
        "application/json",
    )


def _fault(error: Mapping[str, Any]) -> str:
    if error["type"] == "json_invalid":
        return f"the body is not JSON: {error['ctx']['error']}, at character {error['loc'][-1]}"
    field = ".".join(str(part)[:40] for part in error["loc"][1:]) or "the body"
    if error["type"] == "extra_forbidden":
        return f"{field}: there is no such field"
    return f"{field}: {error['msg']}"


async def _refuse(_: Request, error: Exception) -> Response:
    match error:
        case Refusal():
            return answer(error.kind, str(error), prompt=error.prompt)
        case RequestValidationError() if isinstance(error.body, bytes):
            return answer("not_json", "send the body with Content-Type: application/json")
        case RequestValidationError():
            return answer("request", "; ".join(map(_fault, error.errors()[:_FAULTS_SHOWN])))
        case HTTPException():
            return answer("request", error.detail, status=error.status_code, headers=error.headers)
        case sm.IllegalMoveError():
            return answer("illegal_move", str(error), prompt=error.prompt)
        case sm.PositionError():
            return answer("position", str(error))
        case sm.NotationError():
            return answer("notation", str(error))
    return answer("request", str(error))


def handle_errors(app: FastAPI) -> None:
    """Have the app answer bad input with an `Error`. The library refuses with a ValueError."""
    for kind in (Refusal, RequestValidationError, HTTPException, ValueError):
        app.add_exception_handler(kind, _refuse)
