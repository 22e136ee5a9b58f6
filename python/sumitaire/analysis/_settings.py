"""Everything that decides what a row holds. A folder stores it and refuses to mix two."""

from dataclasses import dataclass
from typing import Any, Literal, Self

import sumitaire as sm
from sumitaire import _core

LAST_DEAL = 2**64 - 1


@dataclass(frozen=True)
class Limits:
    """What the solver may spend on one deal, as a folder records it."""

    timeout: float | None = None
    max_nodes: int | None = None

    def is_below(self, other: Self) -> bool:
        """Whether these limits can decide no deal that ``other`` left unknown."""
        if self == other or Limits() in (self, other):
            return False
        pairs = (self.timeout, other.timeout), (self.max_nodes, other.max_nodes)
        return all(
            theirs is None or (mine is not None and mine <= theirs) for mine, theirs in pairs
        )

    def __str__(self) -> str:
        given = [f"{name}={value}" for name, value in vars(self).items() if value is not None]
        return ",".join(given) or "default"


def release() -> str:
    """The version, and a digest of the core that changes whenever a player or the grading does."""
    return f"{sm.__version__}+{_core.CORE_DIGEST}"


def player_name(name: str) -> str:
    """A built-in player's name in its one spelling. Any other name is left as it is."""
    return plain if (plain := name.strip().lower()) in sm.PLAYERS else name


@dataclass(frozen=True)
class Origin:
    """Where the deals come from, and so which deal a key stands for.

    ``numbers``: key k is deal ``first + k * step``, with ``first < step``, so all ranges of one
    step share their keys and a folder can grow. ``pysol``: key k is PySolFC's game
    ``first + k - 1``. ``list``, ``file`` and ``array``: key k is the kth deal, and ``digest`` pins
    them all.
    """

    kind: Literal["numbers", "pysol", "list", "file", "array"]
    first: int = 0
    step: int = 1
    prefix: str = ""
    digest: str = ""
    numbered: bool = True
    """Whether every deal is one of our deal numbers."""
    rejected: int = 0
    """How many entries of the file could not be read."""

    @property
    def column(self) -> str:
        """The column that orders the rows."""
        return "deal" if self.kind == "numbers" else "place"

    def value(self, key: int) -> int:
        """What that column holds for a key."""
        return self.first + key * self.step if self.kind == "numbers" else key

    def values(self, keys: range) -> range:
        step = self.step if self.kind == "numbers" else 1
        return range(self.value(keys[0]), self.value(keys[-1]) + 1, step)

    def pysol_name(self, key: int) -> str:
        return f"{self.prefix}{self.first + key - 1}"

    def key(self, value: int) -> int:
        return value // self.step if self.kind == "numbers" else value

    def spell(self, keys: range) -> str:
        """Name a span of deals for a person."""
        if self.kind == "pysol":
            return f"{self.pysol_name(keys[0])}..{self.first + keys[-1] - 1}"
        ends = f"{self.value(keys[0])}..{self.value(keys[-1])}"
        if self.kind == "numbers":
            return ends if self.step == 1 else f"{ends} in steps of {self.step}"
        return f"{ends} of {self._source}"

    @property
    def _source(self) -> str:
        return "an array" if self.kind == "array" else f"a {self.kind}"

    def __str__(self) -> str:
        if self.kind == "pysol":
            return f"PySolFC's games from {self.prefix}{self.first}"
        if self.kind != "numbers":
            return f"{self._source} of deals with digest {self.digest[:12]}"
        if self.step == 1:
            return "a range of deal numbers"
        return f"deal numbers {self.first}, {self.first + self.step} and so on"


@dataclass(frozen=True)
class Settings:
    game: str
    deals: Origin
    player: str | None
    moves: bool
    difficulty: bool
    limits: Limits
    release: str
    player_digest: str = ""
    """In a folder, what tells a user's own player from another of the same name. A digest of
    code starts with the Python that compiled it, as in ``Python 3.12: 5e0c…``."""

    @classmethod
    def from_dict(cls, stored: dict[str, Any]) -> Self:
        values = stored.copy()
        values.update(deals=Origin(**stored["deals"]), limits=Limits(**stored["limits"]))
        values["player"] = values["player"] and player_name(values["player"])
        return cls(**values)

    @property
    def block(self) -> int:
        """How many rows make a modest piece, which is fewer if they hold text."""
        if self.moves or self.deals.kind not in ("numbers", "array"):
            return 5_000
        return 250_000 if self.deals.kind == "numbers" else 50_000

    def conflict(self, other: Self) -> str | None:
        """Say why rows made under ``other`` cannot join ours, limits aside."""
        for name in "game", "deals", "player", "moves", "difficulty":
            mine, theirs = getattr(self, name), getattr(other, name)
            if mine != theirs:
                return f"{name} is {_word(mine)} there and {_word(theirs)} here"
        # A verdict is a fact, but players and grades may improve from build to build.
        if (self.player or self.difficulty) and self.release != other.release:
            return (
                f"the release is {self.release} there and {other.release} here, "
                "and their players and grades may differ"
            )
        if self.player_digest == other.player_digest:
            return None
        mine, theirs = (settings.player_digest.rpartition(": ")[0] for settings in (self, other))
        if mine and theirs and mine != theirs:
            return (
                f"the player {self.player} ran under {mine} there and {theirs} here, and code "
                "cannot be compared across versions of Python unless the player has a `version`"
            )
        return f"the player {self.player} has other code or other values there than here"


def _word(setting: object) -> str:
    if isinstance(setting, bool):
        return "on" if setting else "off"
    return "none" if setting is None else str(setting)
