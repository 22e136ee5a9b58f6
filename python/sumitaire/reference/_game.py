"""The games: what their foundations are, and the options of play."""

import functools
from dataclasses import dataclass, replace
from typing import Any, Self

Cards = tuple[int, ...]

_LETTERS = {"A": 1, "T": 10, "J": 11, "Q": 12, "K": 13}


def ranks(text: str) -> Cards:
    """Read cards of one character each, with T for ten, passing over what parts them."""
    return tuple(_LETTERS.get(card) or int(card) for card in text if card not in " ./")


def _rows(*texts: str) -> tuple[Cards, ...]:
    return tuple(ranks(text) for text in texts)


def going_up(first: int, step: int) -> Cards:
    """Count thirteen cards from `first` by `step`, going round from the king to the ace."""
    cards = [first]
    while len(cards) < 13:
        following = cards[-1] + step
        cards.append(following - 13 if following > 13 else following)
    return tuple(cards)


def _multiples(step: int, modulus: int) -> Cards:
    if modulus == 13:
        return going_up(step, step)
    return tuple(step * times % modulus for times in range(1, modulus + 1))


def _chain(operation: str, start: Cards, length: int) -> Cards:
    cards = list(start)
    while len(cards) < length:
        earlier, later = cards[-2:]
        if operation == "add":
            cards.append(earlier + later - 10 if earlier + later >= 10 else earlier + later)
        else:
            cards.append(earlier + 10 - later if earlier < later else earlier - later)
    return tuple(cards)


@dataclass(frozen=True)
class Game:
    """A game's rules. `Game.named` reads them from a spelling."""

    name: str
    sequences: tuple[Cards, ...] = ()
    """What each foundation takes, in order. Empty if `steps` is not."""
    steps: Cards = ()
    """What each foundation goes up by, where the deal decides its first card."""
    has_stock: bool = True
    laid: int = False
    """How many cards of each sequence are laid out before the deal: none, one (True) or 2."""
    piles: int = 4
    fan: int = 4
    redeals: int = 1
    """How many reshuffles a game with fans allows."""
    redeal_fan: int = 3
    transfers: bool = False
    keep_starts: bool = False
    """Whether a foundation's only card may not be transferred."""
    rows: bool = False
    """Whether the stock is dealt in rows, and not turned a card at a time."""
    reserve: int = 0
    """How many cards are dealt to the reserve."""
    turnovers: int = 0
    """How often the piles may be turned over, in a game with a stock."""

    @classmethod
    @functools.lru_cache
    def named(cls, spelling: str) -> Self:
        """Read a spelling as `str(sumitaire.Game(...))` gives it; nothing looser is understood."""
        name, _, rest = spelling.partition(":")
        options = dict(option.split("=") for option in rest.split(",") if option)
        rules: dict[str, Any] = {}
        if name == "chain":
            operation, length = options.pop("operation"), int(options.pop("length"))
            starts = _rows(*options.pop("starts").split("/"))
            rules["sequences"] = tuple(_chain(operation, start, length) for start in starts)
            rules.update(has_stock=False, transfers=options.get("play", "fans") == "fans")
        elif "steps" in options and ("start" in options or "modulus" in options):
            steps, modulus = options.pop("steps").split("/"), int(options.pop("modulus", 13))
            rules["sequences"] = tuple(_multiples(int(step), modulus) for step in steps)
        elif name in _BUILT_IN:
            rules.update(vars(_BUILT_IN[name]))
        elif name != "custom":
            raise ValueError(f"unknown game {name!r}")
        if options.get("play") == "fans":
            rules["transfers"] = True
        rules["name"] = name
        for option, value in options.items():
            rules.update(_rule(option, value))
        if name == "one234":
            rules["keep_starts"] = rules["transfers"]
        if "redeals" in options and rules.get("has_stock", True):
            rules["turnovers"] = rules.pop("redeals")
        return cls(**rules)

    def deck(self) -> list[int]:
        """List the cards that are shuffled, lowest first."""
        if self.steps:
            return sorted(rank for _ in self.steps for rank in range(1, 14))
        return sorted(rank for row in self.sequences for rank in row[self.laid :])


def _rule(option: str, value: str) -> dict[str, object]:
    match option, value:
        case "name", _:
            return {}
        case "foundations", _:
            return {"sequences": _rows(*value.split("/"))}
        case "steps", _:
            return {"steps": tuple(int(step) for step in value.split("/"))}
        case "play", "stock" | "rows" | "fans":
            return {"has_stock": value != "fans", "rows": value == "rows"}
        case "start", "empty" | "laid" | "two":
            return {"laid": {"empty": False, "laid": True, "two": 2}[value]}
        case "transfers" | "keep_starts", "on" | "off":
            return {option: value == "on"}
        case "piles" | "fan" | "redeals" | "redeal_fan" | "reserve", _:
            return {option: int(value)}
    raise ValueError(f"unknown option {option}={value}")


_CALCULATION = Game(
    "calculation",
    _rows(
        "A 2 3 4 5 6 7 8 9 T J Q K",
        "2 4 6 8 T Q A 3 5 7 9 J K",
        "3 6 9 Q 2 5 8 J A 4 7 T K",
        "4 8 Q 3 7 J 2 6 T A 5 9 K",
    ),
    laid=True,
)
_ACE_TO_KING = _rows("A 2 3 4 5 6 7 8 9 T J Q K") * 4
_GAMES = (
    _CALCULATION,
    replace(_CALCULATION, name="hopscotch"),
    replace(_CALCULATION, name="betsy-ross", laid=2, piles=1, turnovers=2),
    Game("sir-tommy", _ACE_TO_KING),
    Game("auld-lang-syne", _ACE_TO_KING, laid=True, rows=True),
    Game("tam-o-shanter", _ACE_TO_KING, rows=True),
    Game("old-fashioned", _ACE_TO_KING, laid=True, rows=True, piles=6),
    Game("acquaintance", _ACE_TO_KING, laid=True, rows=True, turnovers=2),
    Game("imaginary-thirteen", tuple(going_up(step, step) for step in range(1, 9)), laid=True),
    Game("numerica-two-decks", _ACE_TO_KING * 2, piles=6),
    Game(
        "s-patience", tuple(going_up(first, 1)[:8] for first in going_up(7, 1)), laid=True, piles=2
    ),
    Game("double-acquaintance", _ACE_TO_KING * 2, laid=True, rows=True, piles=8, turnovers=2),
    Game("frog", _ACE_TO_KING * 2, piles=5, reserve=13),
    Game("fly", _ACE_TO_KING * 2, laid=True, piles=5, reserve=13),
    Game("one234", steps=(1, 2, 3, 4), has_stock=False, fan=6, redeals=0),
    Game(
        "short-chain",
        _rows("1 8 9 7 6 3 9 2 1", "3 4 7 1 8 9 7 6 3", "9 2 1 3 4 7 1 8 9", "7 6 3 9 2 1 3 4 7"),
        has_stock=False,
        transfers=True,
    ),
    Game(
        "long-chain",
        tuple(_chain("add", start, 15) for start in _rows("2 3", "4 1", "8 7", "6 9")),
        has_stock=False,
        transfers=True,
    ),
    Game(
        "short-chain-subtraction",
        tuple(_chain("subtract", start, 9) for start in _rows("1 2", "3 6", "9 8", "7 4")),
        has_stock=False,
        transfers=True,
    ),
)
_BUILT_IN = {game.name: game for game in _GAMES}
