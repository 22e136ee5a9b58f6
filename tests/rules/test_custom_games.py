"""A user's own games, from Python, from a spelling and from files."""

import pytest

import sumitaire as sm
from refusals import refused

TOML = 'name = "Évens and odds"\nfoundations = ["A 3 5 7 9 J", [2, 4, 6, 8, 10, 12]]\npiles = 2\n'
SPELLING = "custom:name=Évens-and-odds,foundations=A3579J/2468TQ,play=stock,piles=2,start=empty"


@pytest.mark.parametrize(
    ("name", "own"),
    [
        ("short-chain", sm.Game.chain("add", [(1, 8), (3, 4), (9, 2), (7, 6)], 9)),
        ("long-chain", sm.Game.chain("add", [23, 41, 87, 69], 15)),
        ("short-chain-subtraction", sm.Game.chain("subtract", "12 36 98 74", 9)),
        ("sir-tommy", sm.Game.custom([range(1, 14)] * 4)),
        ("calculation", sm.Game.custom(sm.Game("calculation").deal(0).sequences, start="laid")),
        (
            "one234",
            sm.Game("custom", steps=[1, 2, 3, 4], play="fans", fan=6, redeals=0, transfers=False),
        ),
    ],
)
def test_a_built_in_game_can_be_written_as_ones_own(name, own):
    built_in = sm.Game(name)
    assert own.rules == built_in.rules
    assert own.deal(5).sequences == built_in.deal(5).sequences
    assert own.deal(5).cards == built_in.deal(5).cards
    assert sm.Game(str(own)) == own


@pytest.mark.parametrize(
    "foundations",
    [[[1, 0]], [[10]], [[12], [1, 2]], [[1, 1], [11]], [[1, 0, 10], [0]], [[9, 1, 0], [0, 1]]],
    ids=str,
)
@pytest.mark.parametrize("play", ["stock", "fans"])
def test_digits_and_court_cards_keep_their_meaning(foundations, play):
    game = sm.Game(str(sm.Game.custom(foundations, play=play)))
    for number in range(6):
        start = game.deal(number)
        assert [list(sequence) for sequence in start.sequences] == foundations
        assert game.parse(start.cards) == start == sm.Position(str(start))


def test_the_largest_game_deals_and_plays():
    start = sm.Game.custom([[5] * 8] * 8, play="fans", fan=2).deal(1)
    assert len(start.moves()) == 32 * 8
    assert start.play("p32-f8").foundations[7] == (5,)


@pytest.mark.parametrize(
    "spelling",
    [
        "custom",
        "custom:foundations=" + "1/" * 13 + "1",
        "custom:foundations=" + "1" * 105,
        "custom:foundations=" + "1" * 33 + ",play=fans,fan=1",
        "custom:foundations=1/2,start=laid",
        "custom:foundations=1 2 14",
        "custom:foundations=12X",
        "custom:foundations=246810",
        "custom:foundations=A2311",
        "custom:foundations=12,fan=2",
        "custom:foundations=12,play=both",
        "custom:foundations=12,name=Calculation",
        "custom:steps=13",
        "custom:steps=1/2/3/4/5/6/7/8/9",
        "chain:starts=18,length=9",
        "chain:operation=multiply,starts=18,length=9",
        "chain:operation=add,starts=189,length=9",
        "chain:operation=add,starts=18,length=1",
    ],
)
def test_a_wrong_definition_is_refused(spelling):
    with refused("bad_game"):
        sm.Game(spelling)


def test_an_empty_foundation_is_named():
    with refused("bad_game", foundation=2):
        sm.Game("custom:foundations=12//3")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_a_toml_file_in_any_usual_encoding(tmp_path, encoding):
    path = tmp_path / "game.toml"
    path.write_text(TOML, encoding=encoding, newline="\r\n")
    assert str(sm.Game.load(path)) == SPELLING
    assert sm.Game(SPELLING).name == "Évens-and-odds"


@pytest.mark.parametrize(
    ("text", "game"),
    [
        (
            '{"version": 1, "operation": "add", "starts": [[0, 5], [2, 6]], "length": 4}',
            sm.Game("chain:operation=add,starts=05/26,length=4"),
        ),
        ('game = "short-chain"\ntransfers = false', sm.Game("short-chain:transfers=off")),
    ],
)
def test_the_format_is_told_from_the_content(tmp_path, text, game):
    (tmp_path / "game.txt").write_text(text)
    assert sm.Game.load(str(tmp_path / "game.txt")) == game


@pytest.mark.parametrize(
    ("name", "data"),
    [
        ("a.toml", b""),
        ("a.toml", b"foundations = ["),
        ("a.toml", b'version = 2\nfoundations = "12"'),
        ("a.toml", b'foundations = "12"\npile = 3'),
        ("a.toml", b'foundations = "12"\npiles = 2.5'),
        ("a.toml", b"foundations = [1, 2, 3]"),
        ("a.toml", b"PK\x03\x04"),
        ("a.toml", b"#" * 70_000),
        ("a.json", b"[1]"),
        ("a.json", b'{"piles": 1, "piles": 2}'),
        ("a.json", b"[" * 60_000),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_wrong_file_names_itself(tmp_path, name, data):
    (tmp_path / name).write_bytes(data)
    with pytest.raises(sm.NotationError, match=name):
        sm.Game.load(tmp_path / name)
