"""One file of requests gets the same answers through every door."""

import json
import subprocess
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from fastapi.testclient import TestClient

import sumitaire as sm
from command_line import PROGRAM
from sumitaire.server import create_app

LINES = (Path(__file__).parents[1] / "data" / "requests.jsonl").read_bytes()
REQUESTS = [json.loads(line) for line in LINES.splitlines()]


def content(message):
    return message["result"] if "result" in message else message["error"]["data"]


@pytest.fixture(scope="module")
def expected():
    """The answers of the line protocol."""
    done = subprocess.run([*PROGRAM, "engine"], input=LINES, capture_output=True, check=True)
    answers = [content(json.loads(line)) for line in done.stdout.splitlines()]
    assert {answer.get("verdict") for answer in answers} == {None, *sm.Verdict}
    return answers


def test_python(expected):
    solved = 0
    for request, answer in zip(REQUESTS, expected, strict=True):
        if request["method"] == "solve" and "verdict" in answer:
            params = request["params"]
            game = sm.Game(params["game"])
            position = (
                game.deal(params["deal"]) if "deal" in params else game.parse(params["cards"])
            )
            for move in sm.parse_moves(params.get("moves", "")):
                position = position.play(move)
            found = sm.solve(position, max_nodes=params.get("max_nodes"))
            assert (found.verdict, found.nodes) == (answer["verdict"], answer["nodes"])
            assert list(map(str, found.moves)) == answer["moves"]
            solved += 1
    assert solved > 20


def test_http(expected):
    with TestClient(create_app()) as client:
        for request, answer in zip(REQUESTS, expected, strict=True):
            path, params = f"/v1/{request['method']}", request["params"]
            assert (client.post(path, json=params) if params else client.get(path)).json() == answer


def test_c_from_several_threads(expected, c_call):
    with ThreadPoolExecutor(8) as pool:
        assert list(map(content, pool.map(c_call, LINES.splitlines() * 2))) == expected * 2


def test_webassembly(expected, project):
    done = subprocess.run(
        ["node", "answer.js"], cwd=project, input=LINES, capture_output=True, check=True
    )
    for request, given, answer in zip(REQUESTS, json.loads(done.stdout), expected, strict=True):
        assert given == answer, request
