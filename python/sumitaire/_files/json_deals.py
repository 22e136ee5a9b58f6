"""Deals in JSON: a value a line, or a document that spans lines."""

import bisect
import itertools
import json
import re
from collections.abc import Iterable, Iterator, Sequence

from sumitaire._files.columns import Columns
from sumitaire._files.decoding import Line
from sumitaire._files.entries import Dealer, Entry, Piece, is_pysol, refused
from sumitaire._files.shape import counts_up

_BETWEEN_VALUES = re.compile(r"[\s,]*")
_WHOLE = re.compile(r"\d{1,15}\.0+")  # with more digits, a float has lost some
_RANK_KEYS = ("rank", "value", "face", "card", "code")
# Keys that say nothing of where a card lies. With any other, the order of a list is in doubt.
_OTHER_CARD_KEYS = ("suit", "color", "colour", "name", "id", "image", "images", "faceup", "face_up")
_ORDER_KEYS = ("index", "order")
_LONGEST_CARD = len("queen of diamonds")
_INNER = ("result", "position", "deal", "table", "state", "options", "rules")


class _Object(tuple[tuple[str, object], ...]):
    """An object as its pairs, since a dict would silently keep the last of two equal keys."""

    __slots__ = ()


def _float(text: str) -> int | str:
    return int(float(text)) if _WHOLE.fullmatch(text) else text


_DECODER = json.JSONDecoder(object_pairs_hook=_Object, parse_float=_float)


def _values(text: str, start: int, end: int) -> Iterator[tuple[int, object]]:
    """Yield each value between two offsets, with its own offset."""
    while (gap := _BETWEEN_VALUES.match(text, start)) and gap.end() < end:
        try:
            value, start = _DECODER.raw_decode(text, gap.end())
        except json.JSONDecodeError:
            raise
        except (RecursionError, ValueError):
            raise json.JSONDecodeError("Too deep or too long a value", text, gap.end()) from None
        yield gap.end(), value


def _rank(value: object) -> object:
    """Give the rank of an object such as {"rank": "K", "suit": "clubs"}, or else None."""
    keys = {key.lower(): item for key, item in value} if isinstance(value, _Object) else {}
    if keys.keys() <= {*_RANK_KEYS, *_OTHER_CARD_KEYS, *_ORDER_KEYS}:
        rank = next((keys[key] for key in _RANK_KEYS if key in keys), None)
        if isinstance(rank, int | str) and len(str(rank)) <= _LONGEST_CARD:
            return rank
    return None


def _order(value: object) -> int:
    """Give the place in its list that an object states, or else 0."""
    pairs = value if isinstance(value, _Object) else ()
    return next((at for key, at in pairs if key.lower() in _ORDER_KEYS and isinstance(at, int)), 0)


def _bare(value: object) -> object:
    """Replace the objects that stand for a card, or for the cards of a pile, by those."""
    if isinstance(value, list):
        is_plain = {*map(type, value)} <= {int, str}
        return value if is_plain else [_bare(item) for item in sorted(value, key=_order)]
    if isinstance(value, _Object) and [key for key, _ in value] == [
        str(n + 1) for n in range(len(value))
    ]:
        return [_bare(item) for _, item in value]
    if isinstance(value, _Object) and (rank := _rank(value)) is not None:
        return rank
    if isinstance(value, _Object) and "cards" in dict(value):
        return _bare(dict(value)["cards"])
    return value


def _flat(pairs: Iterable[tuple[str, object]], depth: int = 2) -> Iterator[tuple[str, object]]:
    """Put the keys of an inner position, or of options, beside the others."""
    for key, value in pairs:
        if depth and key in _INNER and isinstance(value, _Object):
            yield from _flat(value, depth - 1)
        else:
            yield key, value


def _text(value: object) -> str:
    try:
        if isinstance(value := _bare(value), str):
            return value.strip()
        return "" if value is None else json.dumps(value, ensure_ascii=False)
    except RecursionError:
        return "[...]"


def is_object(text: str) -> bool:
    """Tell whether a line is a whole JSON object."""
    try:
        return [type(value) for _, value in _values(text, 0, len(text))] == [_Object]
    except json.JSONDecodeError:
        return False


class JsonDeals:
    """Reads the deals in JSON text."""

    def __init__(self, dealer: Dealer) -> None:
        self._dealer = dealer
        self._keys: list[str] = []
        self._columns = Columns(dealer, self._keys)

    def read(self, lines: Sequence[Line]) -> Iterator[Entry | Piece] | Entry | None:
        """Give the deals in these lines.

        If they are not valid JSON, give the entry that says so. If they are a list of cards,
        which `Game.parse` reads, give None.
        """
        text = "\n".join(line.text for line in lines)
        ends = list(itertools.accumulate(len(line.text) + 1 for line in lines))

        def line_at(offset: int) -> int:
            return lines[min(bisect.bisect(ends, offset), len(lines) - 1)].number

        try:
            values = list(_values(text, 0, len(text)))
            if len(values) == 1 and self._lists_deals(values[0][1]):
                values = list(_values(text, values[0][0] + 1, text.rindex("]")))
            elif not any(
                isinstance(v, _Object) or self._lists_deals(v) or "{" in text for _, v in values
            ):
                return None
        except json.JSONDecodeError as error:
            cause = f"not valid JSON: {error.msg.removesuffix(' at')} at column {error.colno}"
            return refused(line_at(error.pos), cause)
        return (entry for at, value in values for entry in self._entries(line_at(at), value))

    def _lists_deals(self, value: object) -> bool:
        if not isinstance(value, list):
            return False
        if any(isinstance(item, _Object) and _rank(item) is None for item in value):
            return True
        shape, texts = self._dealer.shape, [_text(item) for item in value]
        if any(shape.is_most_of_a_deal(text) or is_pysol(text) for text in texts):
            return True
        return counts_up(texts) and not all(map(shape.could_be_cards, texts))

    def _entries(self, line: int, value: object) -> Iterator[Entry | Piece]:
        if (rank := _rank(value)) is not None and not _order(value):
            yield Piece(line, str(rank))
            return
        items, shared = [value], []
        keys = dict(value) if isinstance(value, _Object) else {}
        deals = keys.get("deals") if isinstance(keys.get("deals"), list) else keys.get("examples")
        if isinstance(value, _Object) and isinstance(deals, list):
            rules = ("game", "variant", *self._dealer.game.rules)
            items, shared = deals, [pair for pair in _flat(value) if pair[0] in rules][:20]
        elif isinstance(value, list) and self._lists_deals(value):
            items = value
        for item in items:
            pairs = _flat(item) if isinstance(item, _Object) else [("deal", item)]
            yield self._entry(line, [*shared, *pairs])

    def _entry(self, line: int, pairs: Sequence[tuple[str, object]]) -> Entry:
        keys = [key for key, _ in pairs]
        if keys != self._keys:
            self._keys, self._columns = keys, Columns(self._dealer, keys, is_csv=False)
        if not self._columns.holds_deals:
            return refused(line, 'the object has no key "cards", "deal" or "position"')
        item = self._columns.read(line, [_text(value) for _, value in pairs])
        return self._dealer.from_cards(*item[:3]) if isinstance(item, Piece) else item
