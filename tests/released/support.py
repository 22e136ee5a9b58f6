"""What the tests of released behaviour share.

Commit a500d77 wrote the certificates, the comparison and the folders and reports named `v2-…` in
`data/`, and commit 4bb1b8d the rest. The files stay as they are. The tests hold only what users may
rely on: no wording and no present player's moves, and they allow new keys, games and options.
"""

import json
from pathlib import Path

DATA = Path(__file__).parent / "data"
_TYPES = {"boolean": (bool,), "number": (int, float), "string": (str,)}


def rows(name):
    return [json.loads(line) for line in (DATA / name).read_text("utf-8").splitlines()]


def assert_shape(value, shape, where="$"):
    """The value has each key of the shape, with its type. Either side may be null."""
    if value is None or shape is None:
        return
    if isinstance(shape, dict):
        for key, inner in shape.items():
            assert key in value, f"{where}.{key} is missing"
            assert_shape(value[key], inner, f"{where}.{key}")
    elif isinstance(shape, list):
        assert isinstance(value, list), where
        if value and shape:
            assert_shape(value[0], shape[0], f"{where}[0]")
    else:
        assert type(value) in _TYPES[shape], f"{where} is not a {shape}"


def holds(value, stored):
    """Whether the value equals the stored one, but for keys that it has gained."""
    if isinstance(stored, dict):
        return all(key in value and holds(value[key], inner) for key, inner in stored.items())
    if isinstance(stored, list):
        return len(value) == len(stored) and all(map(holds, value, stored))
    return value == stored


def facts(position):
    """What a position tells of itself, as JSON values."""
    names = "sequences foundations needs sums piles stock face_up stock_size unseen order_known"
    found = {name: getattr(position, name) for name in [*names.split(), "redeals_left", "is_won"]}
    return json.loads(json.dumps(found | {"moves": [str(move) for move in position.moves()]}))
