"""Front ends keep the first release's routes, keys, statuses and page addresses."""

from urllib.parse import parse_qsl

import pytest
from fastapi.testclient import TestClient

from released.support import assert_shape, holds, rows
from sumitaire.server import create_app

ORIGIN = "https://example.org"


@pytest.fixture(scope="module")
def client():
    with TestClient(create_app(timeout=60, max_solves=1, allow_origins=[ORIGIN])) as client:
        yield client


@pytest.mark.parametrize("row", rows("requests.jsonl"), ids=lambda row: row["path"])
def test_requests_get_their_answers(client, row):
    response = client.post(row["path"], json=row["body"])
    assert response.status_code == row["status"], response.text
    assert_shape(response.json(), row["shape"])
    assert holds(response.json(), row["values"]), response.text


def test_the_games_are_listed(client):
    (stored,) = rows("games_answer.json")
    games = {game["name"]: game for game in client.get("/v1/games").json()["games"]}
    assert_shape({"games": [games["calculation"]]}, stored["shape"])
    for game in stored["values"]["games"]:
        assert holds(games[game["name"]], game), game["name"]


def test_bad_bodies_keep_their_statuses(client):
    for content, media, statuses, kind in [
        (b"{", "application/json", (400, 422), "request"),
        (b"{}", "text/plain", (415,), "not_json"),
        (b" " * (1 << 24), "application/json", (413,), "too_large"),
    ]:
        response = client.post("/v1/solve", content=content, headers={"Content-Type": media})
        assert response.status_code in statuses
        assert response.json()["error"] == kind and response.json()["detail"]


def test_the_page_and_allowed_origins_are_served(client):
    assert client.get("/").headers["content-type"].startswith("text/html")
    response = client.get("/v1/games", headers={"Origin": ORIGIN})
    assert response.headers["access-control-allow-origin"] == ORIGIN


@pytest.mark.parametrize("row", rows("addresses.jsonl"), ids=lambda row: row["address"][:40])
def test_the_api_opens_what_an_address_holds(client, row):
    fields = dict(parse_qsl(row["address"].removeprefix("#")))
    moves = fields["moves"].split(",") if "moves" in fields else []
    body = {key: fields[key] for key in ("game", "deal", "cards") if key in fields}
    body["moves"] = moves[: int(fields.get("at", len(moves)))]
    assert client.post("/v1/play", json=body).json()["position"]["notation"] == row["position"]
