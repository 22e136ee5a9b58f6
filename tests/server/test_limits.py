import asyncio
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest
from fastapi.testclient import TestClient
from starlette.exceptions import HTTPException

from sumitaire import _core
from sumitaire.server import create_app
from sumitaire.server._limits import FIRST_TRY_SECONDS, MAX_BODY_BYTES, Lane

EASY = {"game": "calculation", "deal": 7}
HARD = {"game": "calculation:piles=2", "deal": 7}


@pytest.mark.parametrize("streamed", [False, True])
@pytest.mark.parametrize(("size", "status"), [(MAX_BODY_BYTES, 200), (MAX_BODY_BYTES + 1, 413)])
def test_a_body_may_fill_the_limit_but_not_pass_it(client, size, status, streamed):
    body = b'{"game": "calculation", "deal": 7}'.ljust(size)
    content = iter([body[:100], body[100:]]) if streamed else body
    response = client.post(
        "/v1/deal", content=content, headers={"Content-Type": "application/json"}
    )
    assert response.status_code == status


def test_while_hard_proofs_fill_the_solver_only_more_of_them_are_refused(monkeypatch):
    started, finish = threading.Event(), threading.Event()
    serve, granted = _core.serve, []

    def endless_if_hard(method, params, timeout, max_moves, patience):
        if HARD["game"] not in params:
            return serve(method, params, timeout, max_moves, patience and 60)
        granted.append(patience)
        if patience is not None:
            return None
        started.set()
        finish.wait(60)
        return 200, '{"limit": "timeout"}'

    monkeypatch.setattr(_core, "serve", endless_if_hard)
    with TestClient(create_app(timeout=3, max_solves=1)) as client, ThreadPoolExecutor() as pool:
        try:
            proof = pool.submit(client.post, "/v1/solve", json=HARD)
            assert started.wait(60)
            assert granted == [0, FIRST_TRY_SECONDS, None]
            refused = client.post("/v1/solve", json=HARD)
            assert (refused.status_code, refused.headers["Retry-After"]) == (503, "1")
            for path in ("deal", "moves", "play", "hint", "solve"):
                assert client.post(f"/v1/{path}", json=EASY).status_code == 200
        finally:
            finish.set()
        assert proof.result().json()["limit"] == "timeout"
        assert client.post("/v1/solve", json=HARD).status_code == 200


def test_work_that_waits_too_long_is_refused_and_never_done():
    lane = Lane("busy", workers=1, niceness=0, queue=1, patience=0.2)
    started, finish, done = threading.Event(), threading.Event(), []

    def block():
        started.set()
        return finish.wait(60)

    async def crowd():
        first = asyncio.create_task(lane.run(block))
        await asyncio.to_thread(started.wait, 60)
        with pytest.raises(HTTPException, match="503"):
            await lane.run(lambda: done.append("late"))
        finish.set()
        assert await first
        await lane.run(lambda: done.append("next"))

    asyncio.run(crowd())
    assert done == ["next"]


def test_a_search_for_a_deal_that_finds_none_says_so():
    with TestClient(create_app(timeout=0.1)) as client:
        response = client.post(
            "/v1/deal", json={"game": "calculation:piles=1", "difficulty": "easy"}
        )
    assert (response.status_code, response.json()["error"]) == (422, "no_deal")


@pytest.mark.parametrize(
    ("allowed", "echoed"),
    [
        ([], None),
        (["https://other.example"], None),
        (["https://App.example/"], "https://app.example"),
    ],
)
def test_only_allowed_origins_may_call(allowed, echoed):
    client = TestClient(
        create_app(allow_origins=allowed), headers={"Origin": "https://app.example"}
    )
    preflight = {
        "Access-Control-Request-Method": "POST",
        "Access-Control-Request-Headers": "content-type",
    }
    for response in (
        client.options("/v1/deal", headers=preflight),
        client.post("/v1/deal", json=EASY),
        client.post("/v1/deal", content=b" " * (MAX_BODY_BYTES + 1)),
    ):
        assert response.headers.get("Access-Control-Allow-Origin") == echoed
