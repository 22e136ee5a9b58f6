"""Turn whatever names a set of deals into keys, and keys into deals, in bounded memory."""

import hashlib
import io
import os
from array import array
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import lru_cache
from itertools import islice
from typing import Any, BinaryIO, Literal, NamedTuple, cast

import sumitaire as sm
from sumitaire import _core
from sumitaire._read import open_deals
from sumitaire.analysis._settings import LAST_DEAL, Origin
from sumitaire.analysis._shelf import Shelf
from sumitaire.analysis._table.spans import Keys

MOST_LISTED = 100_000_000
_CHUNK = 4096

Rejection = Callable[[str], None]


class Listed(NamedTuple):
    """Listed deals, a column at a time. Only those of a file have lines and labels."""

    names: list[int | str]
    """Each deal's number, or text that the game reads back."""
    lines: list[int]
    labels: list[str | None]


Chunk = tuple[Listed, bytes]
"""Some deals, and what their digest covers: ``ascii`` of a list with a tuple for each."""

Deals = range | list[int] | Listed | _core.Decks


@dataclass(frozen=True)
class Source:
    """The deals to analyse, each under a key. Listed ones wait on a shelf, a chunk an item."""

    origin: Origin
    keys: range
    shelf: Shelf | None = None
    decks: _core.DeckArray | None = None

    def take(self, keys: Keys) -> Deals:
        """The deals behind ``keys``: plain numbers exactly when the origin is ``numbers``."""
        origin = self.origin
        if self.decks is not None:
            return self.decks.take([(span.start - 1, span.stop - 1) for span in _spans(keys)])
        if origin.kind == "pysol":
            return Listed([origin.pysol_name(key) for key in keys], [], [])
        if self.shelf is not None:
            chunk = lru_cache(1)(self.shelf.get)
            deals = Listed([], [], [])
            for span in _spans(keys):
                start, stop = span.start - 1, span.stop - 1
                for first in range(start - start % _CHUNK, stop, _CHUNK):
                    for column, stored in zip(deals, chunk(first // _CHUNK), strict=True):
                        cast(list[Any], column).extend(stored[max(start - first, 0) : stop - first])
            return deals
        if isinstance(keys, range):
            return origin.values(keys)
        return [origin.value(key) for key in keys]


def _spans(keys: Keys) -> list[range]:
    return [keys] if isinstance(keys, range) else [range(key, key + 1) for key in keys]


def open_source(game: sm.Game, deals: object, reject: Rejection) -> Source:
    """Accept what ``analyze`` documents. ``reject`` hears of each bad entry of a file."""
    if isinstance(deals, range):
        return _numbers(deals)
    if isinstance(deals, str) and _core.deal_range(deals):
        return parse_range(game, deals)
    if isinstance(deals, str | os.PathLike | io.RawIOBase | io.BufferedIOBase):
        return read_file(game, cast(BinaryIO, deals), reject)
    if (decks := _core.DeckArray.of(game, deals)) is not None:
        return _array(decks)
    if isinstance(deals, Iterable) and not isinstance(deals, bytes | io.TextIOBase):
        return _listed("list", _list_chunks(game, iter(deals)), rejected=lambda: 0)
    raise TypeError(
        "deals must be a range such as range(1, 1001), a list of deals, an array of decks, "
        f"a path or a binary file, not {type(deals).__name__}"
    )


def parse_range(game: sm.Game, text: str) -> Source:
    """Read ``1..1000``, ``7``, ``1..`` or ``pysol:1..1000``; both ends are included."""
    ends = _core.deal_range(text)
    if ends is None:
        raise sm.NotationError(
            f"cannot read the deals {text[:60]!r}: write FIRST..LAST, as in 1..1000000 or "
            "pysol:1..1000"
        )
    prefix = ends[0].rstrip("0123456789")
    first, last = (int(end.removeprefix(prefix)) for end in ends)
    if not prefix:
        return _numbers(range(first, last + 1))
    game.deal(ends[1])
    if last - first >= LAST_DEAL:
        raise ValueError(f"{text!r} holds more than 2**64 - 1 games")
    origin = Origin("pysol", first=first, prefix=prefix, numbered=False)
    return Source(origin, range(1, last - first + 2))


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


def _array(decks: _core.DeckArray) -> Source:
    """Check every row before any work. The array is read again as its batches are made."""
    if len(decks) > MOST_LISTED:
        raise ValueError(f"an array may hold at most {MOST_LISTED:,} decks")
    digest = hashlib.sha256()
    for start in range(0, len(decks), _CHUNK):
        digest.update(decks.take([(start, start + _CHUNK)]).ranks())
    origin = Origin("array", digest=digest.hexdigest(), numbered=False)
    return Source(origin, range(1, len(decks) + 1), decks=decks)


def read_file(game: sm.Game, file: str | os.PathLike[str] | BinaryIO, reject: Rejection) -> Source:
    """Read a file of deals once, up front, so that its length and digest are known."""
    rejected = 0

    def counted(problem: str) -> None:
        nonlocal rejected
        rejected += 1
        reject(problem)

    def chunks(deals: _core.DealFile) -> Iterator[Chunk]:
        while (found := deals.names(_CHUNK, counted))[0]:
            yield Listed(*found[:3]), found[3]

    with open_deals(game, file) as deals:
        return _listed("file", chunks(deals), lambda: rejected)


def _list_chunks(game: sm.Game, deals: Iterator[Any]) -> Iterator[Chunk]:
    while chunk := list(islice(deals, _CHUNK)):
        _core.refuse_a_deck(game, chunk)
        try:
            names: list[int | str] = [*array("Q", chunk)]
        except (TypeError, OverflowError):
            names = [_core.deal_name(game, deal) for deal in chunk]
        yield Listed(names, [], []), ascii(list(zip(names))).encode()


def _listed(
    kind: Literal["list", "file"],
    chunks: Iterable[Chunk],
    rejected: Callable[[], int],
) -> Source:
    shelf, digest, count, numbered = Shelf(), hashlib.sha256(), 0, True
    for index, (chunk, text) in enumerate(chunks):
        count += len(chunk.names)
        if count > MOST_LISTED:
            raise ValueError(f"a {kind} may hold at most {MOST_LISTED:,} deals; use a range")
        numbered = numbered and all(isinstance(name, int) for name in chunk.names)
        digest.update(text)
        shelf.put(index, chunk)
    origin = Origin(kind, digest=digest.hexdigest(), numbered=numbered, rejected=rejected())
    return Source(origin, range(1, count + 1), shelf)
