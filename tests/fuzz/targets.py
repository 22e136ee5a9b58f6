"""What must hold for any bytes given as a file of deals or as a game file, and seeds for each."""

import contextlib
import io
import tempfile
from pathlib import Path

import sumitaire as sm
from files.test_layouts import FAN_LAYOUTS, STOCK_LAYOUTS
from files.test_misreads import POSITIONS

# The fuzzer cannot hit upon a whole deck by chance, but it can upon the last two games' few cards.
GAMES = [
    sm.Game("calculation"),
    sm.Game("short-chain"),
    sm.Game("one234"),
    sm.Game("custom:foundations=A2/TK,piles=2"),
    sm.Game("custom:foundations=12/30,play=fans,fan=2"),
]


def deal_file(data):
    """The first byte picks the game. The file is refused, or gives good and bad deals in order."""
    game = GAMES[sum(data[:1]) % len(GAMES)]
    line = 1
    with contextlib.suppress(sm.NotationError):
        for entry in sm.read_deals(game, io.BytesIO(data[1:])):
            assert (entry.position is None) != (entry.error is None)
            assert entry.line >= line or entry.label  # deals in columns may start a line apart
            line = entry.line
            f"{entry.label} {entry.error}".encode()
            assert entry.position is None or entry.position.game == game
            assert entry.number is None or entry.position == game.deal(entry.number)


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


_SMALL_FILES = [
    "A2TK\nK,10,2,A\n7\npysol:1\n",
    "id;cards;played;piles\n1;A2TK;s-p1;2\n",
    '{"deal": 1}\n[1, 2, 10, 13]\n',
    "12/30\n\n12\n30\n\nDeal 2\n1,2\n3,0\n",
    "A,K\n2,T\nT,2\nK,A\n",
]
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


def _seeds(first_byte, texts, encoding="utf-8"):
    return [bytes([first_byte]) + text.encode(encoding) for text in texts]


TARGETS = {
    "deals": (
        deal_file,
        _seeds(0, STOCK_LAYOUTS.values())
        + _seeds(0, POSITIONS.values())
        + [seed for n, game in enumerate(GAMES) for seed in _seeds(n, [game.deal(1).table()])]
        + _seeds(1, FAN_LAYOUTS.values())
        + _seeds(3, _SMALL_FILES)
        + _seeds(4, _SMALL_FILES, "utf-16"),
    ),
    "games": (game_file, _seeds(0, _TOML_FILES) + _seeds(1, _JSON_FILES)),
}
