"""What the tests of released behaviour share.

Commit 4bb1b8d wrote the files in `data/`. They and these tests stay as they are, so they hold only
what users may rely on. They hold no node counts, winning lines, chances, players' moves or wording,
and they allow new keys, names, games and options.
"""

import importlib
import inspect
import json
from pathlib import Path

import sumitaire as sm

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


def resolve(name):
    """The object with a name such as `sumitaire.plots:rates` or `sumitaire:Game.deal`."""
    module, path = name.split(":")
    found = importlib.import_module(module)
    for part in path.split("."):
        fields = getattr(found, "__dataclass_fields__", {})
        found = fields[part] if part in fields else getattr(found, part)
    return found


def parameters(function):
    """Each parameter's name, kind and whether it is required. None for what is not called."""
    try:
        found = inspect.signature(function).parameters.values()
    except (TypeError, ValueError):
        return None
    return [[p.name, p.kind.name, p.default is p.empty and "VAR" not in p.kind.name] for p in found]


def _step():
    return sm.ReviewedMove(1, sm.Move("s-p1"), 0.5, 0.25, sm.Move("s-p2"), sm.Verdict.WINNABLE)


def _start():
    return sm.Game("short-chain").deal(7)


PICKLED = {
    "game": lambda: sm.Game("calculation", piles=3),
    "custom game": lambda: sm.Game.chain("add", [(2, 6), (4, 2)], 6, fan=3),
    "move": lambda: sm.Move("p3-f4"),
    "real reshuffle": lambda: sm.Move("redeal:298/147"),
    "position": _start,
    "view": lambda: sm.Game("calculation").deal(7).view().play("s-p1"),
    "verdict": lambda: sm.Verdict.UNKNOWN,
    "chance": lambda: sm.Chance(0.5, 0.01),
    "hint": lambda: sm.Hint(
        sm.Move("s-p1"), 0.5, None, "Because.", (sm.Alternative(sm.Move("s-p2"), 0.25),)
    ),
    "playout": lambda: sm.Playout(False, (sm.Move("s-p1"),)),
    "review": lambda: sm.Review(False, 0.75, (_step(),), (_step(),), None, "timeout"),
    "difficulty": lambda: sm.Difficulty("hard", 0.875),
    "entry": lambda: list(sm.read_deals("short-chain", DATA / "deals.csv"))[2],
    "report": lambda: sm.Report.from_dict(rows("reports/played.json")[0]),
    "reference position": lambda: sm.reference.deal("calculation", 7),
}
