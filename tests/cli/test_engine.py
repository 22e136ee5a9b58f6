import json
import subprocess

import pytest

import sumitaire as sm
from command_line import PROGRAM, sumitaire
from sumitaire import _core

SEVEN = {"game": "calculation", "deal": 7}


def message(method, params=None, id=1):
    request = {"jsonrpc": "2.0", "id": id, "method": method}
    return json.dumps(request if params is None else request | {"params": params}).encode()


def engine(*lines):
    done = subprocess.run([*PROGRAM, "engine"], input=b"\n".join(lines), capture_output=True)
    assert (done.returncode, done.stderr) == (0, b"")
    return [json.loads(line) for line in done.stdout.splitlines()]


def test_each_answer_comes_before_the_next_request_is_sent():
    with subprocess.Popen(
        [*PROGRAM, "engine"], stdin=subprocess.PIPE, stdout=subprocess.PIPE
    ) as process:
        for id in (1, "two", 2**70, None):
            process.stdin.write(message("solve", SEVEN, id) + b"\r\n")
            process.stdin.flush()
            answer = json.loads(process.stdout.readline())
            assert (answer["jsonrpc"], answer["id"]) == ("2.0", id)
            assert answer["result"]["verdict"] == "winnable"
    assert process.returncode == 0


def test_a_bad_line_gets_an_error_and_the_next_is_served():
    bad = [
        (b"{", -32700, "request"),
        (b"\xff\xfe", -32700, "request"),
        (b"7", -32600, "request"),
        (b"[]", -32600, "request"),
        (b'{"id": 1, "method": "games"}', -32600, "request"),
        (b'{"jsonrpc": "2.0", "id": {}, "method": "games"}', -32600, "request"),
        (b'"' + b"x" * 3 * _core.MAX_MESSAGE, -32600, "too_large"),
        (b" " * 2 * _core.MAX_MESSAGE + message("games"), -32600, "too_large"),
        (message("dance"), -32601, "request"),
        (message("solve", [1]), -32602, "request"),
        (message("solve", {"game": "klondike", "deal": 1}), -32602, "notation"),
        (message("play", SEVEN | {"move": "p1-f1"}), -32602, "illegal_move"),
    ]
    *errors, last = engine(*(line for line, _, _ in bad), b"", message("games"))
    assert [(e["error"]["code"], e["error"]["data"]["error"]) for e in errors] == [
        b[1:] for b in bad
    ]
    assert all(e["error"]["message"] == e["error"]["data"]["detail"] for e in errors)
    assert len(last["result"]["games"]) == len(sm.games())


def test_a_batch_is_answered_as_one_and_a_notification_not_at_all():
    notification = b'{"jsonrpc": "2.0", "method": "games"}'
    batch = b"[%s, %s, %s]" % (message("moves", SEVEN, 1), notification, message("dance", id=2))
    (answers,) = engine(notification, batch)
    assert [(a["id"], "result" in a) for a in answers] == [(1, True), (2, False)]


def test_an_empty_list_is_no_parameters():
    (answer,) = engine(message("version", []))
    assert answer["result"] == {"version": sm.__version__}


@pytest.mark.parametrize("limit", ["timeout", "max_nodes", "memory", "fault"])
def test_solve_has_words_for_every_limit(monkeypatch, limit):
    unknown = json.dumps({"verdict": "unknown", "nodes": 5, "limit": limit, "reason": None})
    monkeypatch.setattr(sm._core, "solve_json", lambda *_: [unknown])
    result = sumitaire("solve", "calculation", "--deal", 7)
    assert (result.status, "unknown" in result.out) == (0, True)
