"""Turn whatever names a set of deals into keys, and keys into deals, in bounded memory."""

import hashlib
import io
import operator
import os
from array import array
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from itertools import islice
from typing import Any, BinaryIO, Literal, NamedTuple, cast

import sumitaire as sm
from sumitaire import _core
from sumitaire._files import at_line
from sumitaire.analysis._settings import LAST_DEAL, Origin
from sumitaire.analysis._shelf import Shelf
from sumitaire.analysis._table.spans import Keys

MOST_LISTED = 100_000_000
_CHUNK = 4096

Rejection = Callable[[str], None]


class Deal(NamedTuple):
    """A listed deal: its number, or text that the game reads back."""

    name: int | str
    line: int | None = None
    label: str | None = None


Deals = range | list[int] | list[Deal] | _core.Decks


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
            spans = [keys] if isinstance(keys, range) else [range(key, key + 1) for key in keys]
            return self.decks.take([(span.start - 1, span.stop - 1) for span in spans])
        if origin.kind == "pysol":
            return [Deal(origin.pysol_name(key)) for key in keys]
        if self.shelf is not None:
            places = [divmod(key - 1, _CHUNK) for key in keys]
            chunks = {index: self.shelf.get(index) for index in {index for index, _ in places}}
            return [Deal(*chunks[index][offset]) for index, offset in places]
        if isinstance(keys, range):
            return origin.values(keys)
        return [origin.value(key) for key in keys]


def open_source(game: sm.Game, deals: object, reject: Rejection) -> Source:
    """Accept what ``analyze`` documents. ``reject`` hears of each bad entry of a file."""
    if isinstance(deals, range):
        return _numbers(deals)
    if isinstance(deals, str) and _is_range(deals):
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


def _is_range(text: str) -> bool:
    low, _, high = map(str.strip, text.partition(".."))
    return all(map(_core.number_form, (low, high or low)))


def parse_range(game: sm.Game, text: str) -> Source:
    """Read ``1..1000``, ``7``, ``1..`` or ``pysol:1..1000``; both ends are included."""
    if not _is_range(text):
        raise sm.NotationError(
            f"cannot read the deals {text[:60]!r}: write FIRST..LAST, as in 1..1000000 or "
            "pysol:1..1000"
        )
    low, dots, high = map(str.strip, text.partition(".."))
    prefix, first = _end(low)
    if prefix and dots and not high:
        raise sm.NotationError(f"a range of PySolFC's games needs a last number: {text!r}")
    if prefix and _core.number_form(high) in ("digits", "marked"):
        high = prefix + high
    last_prefix, last = _end(high) if high else (prefix, LAST_DEAL if dots else first)
    if last_prefix not in (prefix, prefix.removesuffix("ms")):
        raise sm.NotationError(f"the two ends of {text!r} are different kinds of deal number")
    if last < first:
        raise ValueError(f"the deals {text!r} run backwards: {last} is less than {first}")
    if not prefix:
        return _numbers(range(first, last + 1))
    game.deal(f"{prefix}{last}")
    if last - first >= LAST_DEAL:
        raise ValueError(f"{text!r} holds more than 2**64 - 1 games")
    origin = Origin("pysol", first=first, prefix=prefix, numbered=False)
    return Source(origin, range(1, last - first + 2))


def _end(text: str) -> tuple[str, int]:
    """One end of a range: the prefix of its kind of number, if any, and the number."""
    try:
        name = str(_checked(int(text)) if text.isdecimal() else _core.deal_number(text))
    except sm.NotationError as error:
        error.args = (f"{error}. For several deals, write FIRST..LAST",)
        raise
    prefix = name.rstrip("0123456789")
    return prefix, int(name.removeprefix(prefix))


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
                reject(at_line(entry.line, error))

    deals = good_deals()
    return _listed("file", iter(lambda: list(islice(deals, _CHUNK)), []), lambda: rejected)


def _list_chunks(game: sm.Game, deals: Iterator[Any]) -> Iterator[list[tuple[Any, ...]]]:
    while chunk := list(islice(deals, _CHUNK)):
        _core.refuse_a_deck(game, chunk)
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
        form = _core.number_form(deal)
        # Digits with marks between them may be the cards of a small game.
        if form and (form != "marked" or "#" in deal):
            prefix, number = _end(deal.strip())
            name = f"{prefix}{number}" if prefix else number
            position_of(game, name)  # PySolFC has no numbers for most games
            return name
        deal = game.parse(deal)
    elif isinstance(deal, list | tuple) or getattr(deal, "ndim", None):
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
