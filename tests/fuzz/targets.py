"""What must hold for any bytes given as a game file, and seeds for it."""

import tempfile
from pathlib import Path

import sumitaire as sm


def game_file(data):
    """The first byte picks the format. The file is refused, or gives a game that can be played."""
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, ["game.toml", "game.json"][sum(data[:1]) % 2])
        path.write_bytes(data[1:])
        try:
            game = sm.Game.load(path)
        except sm.NotationError:
            return
    assert sm.Game(str(game)) == game
    start = game.deal(1)
    assert game.parse(start.cards) == sm.Position(str(start)) == start
    assert sorted(map(str, start.moves())) == sorted(sm.reference.deal(str(game), 1).moves())


_TOML_FILES = [
    'version = 1\nname = "Mine"\noperation = "add"\nstarts = [[2, 6], "42"]\nlength = 5\nfan = 2\n',
    'foundations = ["A 2 3", [10, 11, "Q"]]\nplay = "fans"\ntransfers = false\nredeals = 3\n',
    'game = "calculation"\npiles = 3\nstart = "empty"\ndescription = "Harder"\n',
    'steps = [1, 2]\nplay = "stock"\n',
]
_JSON_FILES = [
    '{"foundations": [[1, 0, 3], "TJQ"], "piles": 2, "start": "laid"}',
    '{"operation": "subtract", "starts": "12/36", "length": 9, "redeal_fan": 2}',
]


SEEDS = [b"\0" + text.encode() for text in _TOML_FILES]
SEEDS += [b"\1" + text.encode() for text in _JSON_FILES]
