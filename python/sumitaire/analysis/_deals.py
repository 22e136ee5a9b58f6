"""Turn whatever names a set of deals into keys, and keys into deals, in bounded memory."""

import hashlib
import io
import operator
import os
import re
from array import array
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from itertools import islice
from typing import Any, BinaryIO, Literal, NamedTuple, cast

import sumitaire as sm
from sumitaire.analysis._settings import LAST_DEAL, Origin
from sumitaire.analysis._shelf import Shelf
from sumitaire.analysis._table.spans import Keys

MOST_LISTED = 100_000_000
_CHUNK = 4096
_NUMBER = r"(\d[\d_,]{0,39})"
_PYSOL = r"(pysol:(?:ms)?)"
_RANGE = re.compile(
    rf"{_PYSOL}?{_NUMBER}(?:\s*(\.\.)\s*(?:(pysol:)?(ms)?{_NUMBER})?)?", re.ASCII | re.IGNORECASE
)

Rejection = Callable[[str], None]


class Deal(NamedTuple):
    """A listed deal: its number, or text that the game reads back."""

    name: int | str
    line: int | None = None
    label: str | None = None


@dataclass(frozen=True)
class Source:
    """The deals to analyse, each under a key. Listed ones wait on a shelf, a chunk an item."""

    origin: Origin
    keys: range
    shelf: Shelf | None = None

    def take(self, keys: Keys) -> "range | list[int] | list[Deal]":
        """The deals behind ``keys``: plain numbers exactly when the origin is ``numbers``."""
        origin = self.origin
        if origin.kind == "pysol":
            return [Deal(f"{origin.prefix}{origin.first + key - 1}") for key in keys]
        if self.shelf is not None:
            places = [divmod(key - 1, _CHUNK) for key in keys]
            chunks = {index: self.shelf.get(index) for index in {index for index, _ in places}}
            return [Deal(*chunks[index][offset]) for index, offset in places]
        if isinstance(keys, range):
            return range(origin.value(keys[0]), origin.value(keys[-1]) + 1, origin.step)
        return [origin.value(key) for key in keys]


def open_source(game: sm.Game, deals: object, reject: Rejection) -> Source:
    """Accept what ``analyze`` documents. ``reject`` hears of each bad entry of a file."""
    if isinstance(deals, range):
        return _numbers(deals)
    if isinstance(deals, str) and _RANGE.fullmatch(deals.strip()):
        return parse_range(game, deals)
    if isinstance(deals, str | os.PathLike | io.RawIOBase | io.BufferedIOBase):
        return read_file(game, cast(BinaryIO, deals), reject)
    if isinstance(deals, Iterable) and not isinstance(deals, bytes | io.TextIOBase):
        return _listed("list", _list_chunks(game, iter(deals)), rejected=lambda: 0)
    raise TypeError(
        "deals must be a range such as range(1, 1001), a list of deals, a path or a binary file, "
        f"not {type(deals).__name__}"
    )


def parse_range(game: sm.Game, text: str) -> Source:
    """Read ``1..1000``, ``7``, ``1..`` or ``pysol:1..1000``; both ends are included."""
    match = _RANGE.fullmatch(text.strip().lower())
    if not match:
        raise sm.NotationError(
            f"cannot read the deals {text[:60]!r}: write FIRST..LAST, as in 1..1000000 or "
            "pysol:1..1000"
        )
    prefix, low, dots, last_pysol, last_ms, high = match.groups()
    if (last_pysol and not prefix) or (last_ms and prefix != "pysol:ms"):
        raise sm.NotationError(f"the two ends of {text!r} are different kinds of deal number")
    first = _whole(low)
    if prefix and dots and not high:
        raise sm.NotationError(f"a range of PySolFC's games needs a last number: {text!r}")
    last = _whole(high) if high else max(first, LAST_DEAL) if dots else first
    if last < first:
        raise ValueError(f"the deals {text!r} run backwards: {last} is less than {first}")
    if not prefix:
        return _numbers(range(first, last + 1))
    for end in first, last:
        game.deal(f"{prefix}{end}")
    if last - first >= LAST_DEAL:
        raise ValueError(f"{text!r} holds more than 2**64 - 1 games")
    origin = Origin("pysol", first=first, prefix=prefix, numbered=False)
    return Source(origin, range(1, last - first + 2))


def _whole(digits: str) -> int:
    if not re.fullmatch(r"\d+|\d{1,3}([_,]\d{3})+", digits):
        raise sm.NotationError(f"{digits!r} is not a deal number; a range is written FIRST..LAST")
    return int(re.sub("[_,]", "", digits))


def _numbers(numbers: range) -> Source:
    if not numbers:
        return Source(Origin("numbers"), range(0))
    low, high = sorted((_checked(numbers[0]), _checked(numbers[-1])))
    step = min(abs(numbers.step), LAST_DEAL)
    origin = Origin("numbers", first=low % step, step=step)
    return Source(origin, range(origin.key(low), origin.key(high) + 1))


def _checked(number: int) -> int:
    if not 0 <= number <= LAST_DEAL:
        shown = number if number.bit_length() < 200 else "that large"
        raise ValueError(f"deal number {shown} is out of range: they run from 0 to {LAST_DEAL}")
    return number


def read_file(game: sm.Game, file: str | os.PathLike[str] | BinaryIO, reject: Rejection) -> Source:
    """Read a file of deals once, up front, so that its length and digest are known."""
    rejected = 0

    def good_deals() -> Iterator[tuple[Any, ...]]:
        nonlocal rejected
        for entry in sm.read_deals(game, file):
            try:
                if entry.error is not None:
                    raise entry.error
                deal = entry.position if entry.number is None else entry.number
                yield _name(game, deal), entry.line, entry.label
            except ValueError as error:
                rejected += 1
                placed = getattr(error, "place", sm.Place()).line
                reject(str(error) if placed else f"line {entry.line}: {error}")

    deals = good_deals()
    return _listed("file", iter(lambda: list(islice(deals, _CHUNK)), []), lambda: rejected)


def _list_chunks(game: sm.Game, deals: Iterator[Any]) -> Iterator[list[tuple[Any, ...]]]:
    while chunk := list(islice(deals, _CHUNK)):
        try:
            yield list(zip(array("Q", chunk)))
        except (TypeError, OverflowError):
            yield [(_name(game, deal),) for deal in chunk]


def _listed(
    kind: Literal["list", "file"],
    chunks: Iterable[list[tuple[Any, ...]]],
    rejected: Callable[[], int],
) -> Source:
    shelf, digest, count, numbered = Shelf(), hashlib.sha256(), 0, True
    for index, chunk in enumerate(chunks):
        count += len(chunk)
        if count > MOST_LISTED:
            raise ValueError(f"a {kind} may hold at most {MOST_LISTED:,} deals; use a range")
        numbered = numbered and all(isinstance(deal[0], int) for deal in chunk)
        digest.update(ascii(chunk).encode())
        shelf.put(index, chunk)
    origin = Origin(kind, digest=digest.hexdigest(), numbered=numbered, rejected=rejected())
    return Source(origin, range(1, count + 1), shelf)


def _name(game: sm.Game, deal: Any) -> int | str:
    """The shortest thing that ``position_of`` turns back into this deal."""
    if isinstance(deal, str):
        text = deal.strip().lower()
        if re.fullmatch(r"\d{1,20}", text, re.ASCII):
            return _checked(int(text))
        if text.startswith("pysol:"):
            game.deal(text)
            return text
        deal = game.parse(deal)
    if not isinstance(deal, sm.Position):
        return _checked(operator.index(deal))
    if deal.game != game:
        raise sm.PositionError(f"a position of {deal.game} is among the deals of {game}")
    if not deal.order_known:
        raise sm.PositionError("a position leaves out the stock's order, which the solver needs")
    try:
        if game.parse(deal.cards) == deal:
            return deal.cards
    except ValueError:
        pass  # a game in progress: its cards alone are no deal
    return str(deal)


def position_of(game: sm.Game, name: int | str) -> int | sm.Position:
    """A listed deal as the batch loop takes it."""
    if isinstance(name, int):
        return name
    return game.deal(name) if name.startswith("pysol:") else game.parse(name)
