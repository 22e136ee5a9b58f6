"""The routes under /v1/.

They run on the event loop, where reading a request and playing its moves take microseconds.
Whatever searches goes to a lane.
"""

from typing import Annotated, cast

from fastapi import FastAPI

import sumitaire as sm
from sumitaire import _json
from sumitaire.server import _answers, _examples
from sumitaire.server._errors import Refusal, documented
from sumitaire.server._limits import Limits
from sumitaire.server._requests import (
    DealRequest,
    HintRequest,
    PlayRequest,
    PositionRequest,
    ReviewRequest,
    SolveRequest,
)


async def _find_deal(request: DealRequest, limits: Limits) -> int:
    game, start = request.read_game(), request.first_number()
    grade = None if request.difficulty == "any" else request.difficulty

    def attempt(seconds: float) -> int | str:
        try:
            return sm.find_deal(game, grade, start=start, timeout=seconds)
        except LookupError as error:
            return str(error)

    found = await limits.search(attempt, limits.timeout, timed_out=lambda f: isinstance(f, str))
    if isinstance(found, str):
        raise Refusal("no_deal", found)
    return found


def add_routes(api: FastAPI, limits: Limits) -> None:
    """Add the routes to the app itself: an included router is matched twice on every request."""

    @api.get("/v1/games")
    async def games() -> _answers.Games:
        """List the built-in games, with their options."""
        return _answers.Games(games=[_answers.rules(game) for game in sm.games()])

    @api.post("/v1/deal", responses=documented(busy=True))
    async def deal(request: Annotated[DealRequest, _examples.DEAL]) -> _answers.Deal:
        """Start a game: by number, from cards, or the next winnable deal of a difficulty."""
        number, start = request.deal, request.given()
        if start is None:
            number = await _find_deal(request, limits)
            start = request.read_game().deal(number)
        return _answers.Deal(
            rules=_answers.rules(start.game),
            deal=None if number is None else str(number).strip(),
            position=_answers.position(start, view=request.view),
        )

    @api.post("/v1/moves", responses=documented())
    async def moves(request: Annotated[PositionRequest, _examples.MOVES]) -> _answers.LegalMoves:
        """List the legal moves."""
        return _answers.LegalMoves(moves=_answers.legal_moves(request.current()))

    @api.post("/v1/play", responses=documented())
    async def play(request: Annotated[PlayRequest, _examples.PLAY]) -> _answers.Played:
        """Play moves, and give the position after them. An illegal move is refused with why."""
        position = request.current()
        if request.turn is not None:
            position = position.turn(request.turn)
        return _answers.Played(
            played=[str(move) for move in request.read_moves()],
            position=_answers.position(position, view=request.view),
        )

    @api.post("/v1/solve", responses=documented(busy=True))
    async def solve(request: Annotated[SolveRequest, _examples.SOLVE]) -> _answers.Solution:
        """Decide a position with every card known. Out of time, the verdict is `unknown`."""
        position = request.current()

        def attempt(seconds: float) -> _json.SolutionJson:
            found = sm.solve(position, timeout=seconds, max_nodes=request.max_nodes)
            return _json.solution(position, found)

        found = await limits.search(
            attempt, limits.seconds(request.timeout), timed_out=lambda s: s["limit"] == "timeout"
        )
        echo = {} if request.deal is None else {"deal": request.deal}
        return cast(_answers.Solution, echo | found)

    @api.post("/v1/hint", responses=documented(busy=True))
    async def hint(request: Annotated[HintRequest, _examples.HINT]) -> _json.HintJson:
        """Advise a move, with its reason and its chance of winning, without peeking."""
        position = request.current()
        return await limits.short.run(
            lambda: _json.hint(position, sm.hint(position, player=request.player))
        )

    @api.post("/v1/review", responses=documented(busy=True))
    async def review(request: Annotated[ReviewRequest, _examples.REVIEW]) -> _json.ReviewJson:
        """Give the chance after each move of a game, its costliest moves, and where it was lost."""
        request.current()  # an illegal move is refused before it takes a place in the lane
        start, played = request.start(), request.read_moves()
        seconds = limits.seconds(request.timeout)
        return await limits.long.run(
            lambda: _json.review(sm.review(start, played, timeout=seconds))
        )
