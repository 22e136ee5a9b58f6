import pickle

import pytest

import sumitaire as sm

START = sm.Game("calculation").deal(7)
SEVEN = {"game": "calculation", "deal": 7}
JSON = {"Content-Type": "application/json"}


@pytest.mark.parametrize(
    ("path", "body", "error", "kind"),
    [
        ("solve", {"game": "calculation:piles=9", "deal": 1}, "notation", "bad_game"),
        ("solve", {"game": "calculation", "cards": "K" * 48}, "position", "wrong_cards"),
        ("solve", {"game": "calculation", "cards": "banana"}, "notation", "not_a_card"),
        ("solve", SEVEN | {"deal": 2**64}, "notation", "bad_number"),
        ("solve", {"position": str(START.view())}, "position", "order_unknown"),
        ("play", {"game": "sir-tommy", "position": str(START)}, "position", "wrong_game"),
        ("review", SEVEN | {"moves": "s-p1 p2-f1"}, "illegal_move", "no_card"),
        ("hint", SEVEN | {"player": "me"}, "notation", "bad_choice"),
        ("autoplay", SEVEN | {"player": "me"}, "notation", "bad_choice"),
        ("deal", {"game": "calculation", "difficulty": "odd"}, "notation", "bad_choice"),
        ("deal", {"game": "one234", "difficulty": "any", "start": 2**64}, "notation", "bad_number"),
    ],
)
def test_bad_input_has_its_class_and_kind(post, path, body, error, kind):
    refusal = post(path, 422, **body)
    assert (refusal["error"], refusal["kind"]) == (error, kind)


@pytest.mark.parametrize(
    ("body", "field"),
    [
        ({"game": "calculation"}, "deal"),
        ({"deal": 7}, "game"),
        (SEVEN | {"cards": START.cards}, "cards"),
        (SEVEN | {"deal": -1}, "deal"),
        (SEVEN | {"deal": True}, "deal"),
        (SEVEN | {"deal": 1.8e19}, "deal"),
        (SEVEN | {"timeout": 11}, "timeout"),
        (SEVEN | {"tiemout": 1}, "tiemout"),
        ({"position": {"game": "calculation"}}, "foundations"),
        (SEVEN | {"moves": ["s-p1"] * 1001}, "moves"),
        (SEVEN | {"moves": "s-p1 " * 1001}, "moves"),
    ],
)
def test_a_malformed_request_names_the_field(post, body, field):
    refusal = post("solve", 422, **body)
    assert (refusal["error"], field in refusal["detail"]) == ("request", True)


@pytest.mark.parametrize(
    "content",
    [
        b"",
        b"{",
        b"[]",
        b"\xff\xfe\xfd",
        b"[" * 50_000,
        b'{"game": "\\ud800", "deal": 1}',
        b'{"\\ud800": 1}',
        b'{"game": "calculation", "cards": "\\ud800"}',
        b'{"game": "calculation", "deal": 1, "timeout": NaN}',
        b'{"game": "calculation", "deal": ' + b"9" * 5000 + b"}",
    ],
    ids=lambda content: repr(content[:40]),
)
def test_a_broken_body_is_refused(client, content):
    response = client.post("/v1/solve", content=content, headers=JSON)
    assert response.status_code in (400, 422)
    assert response.json()["detail"]


def test_a_body_sent_as_a_form_is_told_which_type_to_use(client):
    response = client.post("/v1/solve", data=SEVEN)
    assert response.status_code == 415
    assert "application/json" in response.json()["detail"]


def test_a_game_is_never_a_file(post, tmp_path):
    path = tmp_path / "game.json"
    path.write_text('{"operation": "add", "starts": [[1, 8], [3, 4]], "length": 5}')
    assert sm.Game.load(path).is_chain
    for body in ({"game": str(path), "deal": 1}, {"position": f"{path} v1 foundations=-/-"}):
        assert post("solve", 422, **body)["error"] == "notation"


def test_only_the_pages_own_files_are_served(client):
    assert "default-src 'self'" in client.get("/").headers["Content-Security-Policy"]
    assert client.get("/page/main.js").headers["Content-Type"].startswith("text/javascript")
    assert client.get("/page/..%2f_app.py").status_code == 404


NOWHERE = dict.fromkeys(["line", "move", "foundation", "pile", "card"])
FANS = {"game": "short-chain", "foundations": [], "redeals_left": 1}


@pytest.mark.parametrize(
    ("body", "kind", "place"),
    [
        (SEVEN | {"moves": "s-p1 p2-f1"}, "no_card", {"move": 2, "pile": 2}),
        (SEVEN | {"moves": ["s-p1", "s-"]}, "unreadable", {"move": 2}),
        (SEVEN | {"move": "s-f3"}, "does_not_fit", {"move": 1, "foundation": 3}),
        (SEVEN | {"moves": ["p1-f1"]}, "no_card", {"move": 1, "pile": 1}),
        (SEVEN | {"move": "s-"}, "unreadable", {"move": 1}),
        (SEVEN | {"moves": "s-p1", "move": "s-"}, "unreadable", {"move": 2}),
        (
            {"position": "calculation v1 foundations=A/2/5K/4 piles=- stock=?"},
            "wrong_foundations",
            {"foundation": 3},
        ),
        (
            {"position": FANS | {"piles": [[1, 3, 7, 9] * 6 + [2, 4, 6, 8] * 3]}},
            "wrong_piles",
            {"pile": 1},
        ),
        ({"position": FANS | {"piles": [[1] * 300]}}, "wrong_cards", {}),
        ({"game": "klondike", "deal": 1}, "bad_game", {}),
        ({"deal": 1}, None, {}),
    ],
)
def test_a_refusal_has_its_kind_and_place(post, body, kind, place):
    refusal = post("play", 422, **body)
    assert (refusal["kind"], refusal["place"]) == (kind, NOWHERE | place)
    assert refusal["needs"] == (6 if kind == "does_not_fit" else None)


def test_pythons_errors_have_the_same_kind_and_place_and_keep_them_in_a_pickle():
    with pytest.raises(sm.IllegalMoveError) as raised:
        START._replay("s-p1 p2-f1")
    error = pickle.loads(pickle.dumps(raised.value))
    assert (error.kind, error.place) == ("no_card", sm.Place(move=2, pile=2))


def test_a_body_that_cannot_be_decoded_names_the_byte(client):
    response = client.post("/v1/solve", content=b'{"game": "caf\xe9"}', headers=JSON)
    assert response.status_code == 400
    assert "byte 14" in response.json()["detail"]
