"""Named columns, from a CSV header or the keys of a JSON object."""

import itertools
import re
import unicodedata
from collections import defaultdict
from collections.abc import Sequence

from sumitaire._core import number_form
from sumitaire._files.entries import (
    Dealer,
    Entry,
    Piece,
    is_deal_number,
    is_pysol,
    refusal,
    refused,
)
from sumitaire._files.shape import Shape

_NAMES = {
    "position": "position, positions",
    "cards": "cards, card, stock, fans, deck, layout, rank, ranks",
    "starts": "starts, starting cards, foundations, bases",
    "deal": "deal, deals",
    "number": "number, numbers, deal number, deal numbers, deal no, game number, seed",
    "pysol": "pysol, pysolfc, pysol number, pysolfc number",
    "played": "played, moves played",
    "game": "game",
    "label": "label, name, title, id, deal id, deal name",
}
_ROLES = {name: role for role, names in _NAMES.items() for name in names.split(", ")}
_SOURCES = ("cards", "position", "deal", "pysol", "number")
_SWITCH = {"true": "on", "yes": "on", "false": "off", "no": "off"}
_OPTION_VALUE = re.compile(r"\d{1,2}|on|off|laid|empty")
_NUMBER = re.compile(r"\d{1,4}")
_WORD = re.compile(r"[^\W_]+")
_CAMEL_HUMP = re.compile(r"(?<=[a-z])(?=N[a-z]|Id|ID)")


def _plain(name: str) -> str:
    name = unicodedata.normalize("NFKC", _CAMEL_HUMP.sub(" ", name[:200]))
    return " ".join(_WORD.findall(name.lower()))


def _numbered_columns(names: Sequence[str], shape: Shape) -> list[int]:
    """Find, in order, the columns such as `card 1` to `card 48` or `fan 1` to `fan 9`."""
    families: defaultdict[str, list[tuple[list[int], int]]] = defaultdict(list)
    for index, name in enumerate(names):
        if numbers := [int(number) for number in _NUMBER.findall(name)]:
            families[_NUMBER.sub("", name).strip()].append((numbers, index))
    for stem, family in families.items():
        size, keys = len(family), sorted({tuple(numbers) for numbers, _ in family})
        if stem:
            counted = len(keys) == size and keys[0][0] <= 1 and stem not in ("deal", "game")
        else:
            # Bare numbers could be cards, unless they count without a gap and are no fan.
            gapless = keys == [(keys[0][0] + step,) for step in range(size)]
            counted = gapless and keys[0][0] <= 1 and size != shape.fan
        if counted and size > 1 and (size >= shape.cards / 2 or size in (shape.fans, shape.fan)):
            return [index for _, index in sorted(family)]
    return []


class Columns:
    """What each column of a table holds."""

    def __init__(self, dealer: Dealer, header: Sequence[str], *, first_labels: bool = True) -> None:
        """With `first_labels`, a first column of unknown name holds labels if no other does."""
        self._dealer = dealer
        self._width = len(header)
        shape, names = dealer.shape, [_plain(name) for name in header]
        self._cells = _numbered_columns(names, shape)
        self._roles: defaultdict[str, list[int]] = defaultdict(list)
        for index, name in enumerate(names):
            if name in _ROLES:
                self._roles[_ROLES[name]].append(index)
        if not self._sources() and sum(map(bool, names)) > 1:
            # Such as "deal_text" or "Stock cards".
            for index, name in enumerate(names):
                found = {_ROLES.get(word) for word in name.split()} & {"cards", "deal"}
                if found and name.count(" ") == 1 and name not in _ROLES and not shape.weight(name):
                    self._roles[min(filter(None, found))].append(index)
        # "fan" is left out: a column of that name more often counts the rows of a deal.
        self._options = {
            option: names.index(option.replace("_", " "))
            for option in dealer.game.options
            if option.replace("_", " ") in names and option != "fan"
        }
        self._header = header
        self._last_named = max((at for at, name in enumerate(names) if name), default=0)
        known = {*self._cells, *self._options.values(), *itertools.chain(*self._roles.values())}
        self._labels = self._roles["label"] or ([0] if first_labels and 0 not in known else [])

    def _sources(self) -> list[int]:
        return self._cells + [index for role in _SOURCES for index in self._roles[role]]

    @property
    def holds_deals(self) -> bool:
        """Whether any column is named as one that holds deals."""
        return bool(self._sources())

    @property
    def named(self) -> int:
        """How many of the columns have a known name."""
        return len(self._cells) + sum(map(len, self._roles.values()))

    def read(self, line: int, row: Sequence[str]) -> Entry | Piece:
        """Read the deal in one row."""
        row = self._fitted(row)
        label = next((row[index] for index in self._labels if row[index]), None)
        try:
            self._check_game(row)
            item = self._deal(line, row, label)
            played = self._value("played", row)
            if isinstance(item, Piece) or item.position is None or not _WORD.search(played):
                return item
            position = item.position._replay(played)[-1]
        except ValueError as error:
            return refused(line, error, label)
        return Entry(line, item.label or _text_of(item.number), position=position)

    def _fitted(self, row: Sequence[str]) -> list[str]:
        """Pad a short row. In a long one, the cards are taken to have been left unquoted."""
        row = [*row, *[""] * (self._width - len(row))]
        shape, at = self._dealer.shape, max(self._cells) if self._cells else self._sources()[0]
        # A spreadsheet pads the header to the width of the rows.
        spills = at == self._last_named < self._width - 1 and not self._cells
        if spills and not shape.is_most_of_a_deal(row[at]):
            rest = ";".join(row[at:])
            if shape.is_most_of_a_deal(rest):
                return [*row[:at], rest, *[""] * self._width]
        if not any(row[self._width :]) or (
            shape.is_most_of_a_deal(row[at]) and at < self._width - 1
        ):
            return row
        end = at + len(row) - self._width + 1
        return [*row[:at], ";".join(row[at:end]), *row[end:]]

    def _value(self, role: str, row: Sequence[str]) -> str:
        filled = [index for index in self._roles[role] if row[index]]
        if len({row[index] for index in filled}) > 1:
            names = " and ".join(repr(self._header[index][:40]) for index in filled[:2])
            raise refusal("ambiguous", f"{names} disagree; remove or rename one of them")
        return row[filled[0]] if filled else ""

    def _check_game(self, row: Sequence[str]) -> None:
        game = self._dealer.game
        self._dealer.check_game(self._value("game", row))
        for option, index in self._options.items():
            given, own = (str(value).lower() for value in (row[index], game.options[option]))
            given, own = _SWITCH.get(given, given), _SWITCH.get(own, own)
            if _OPTION_VALUE.fullmatch(given) and given != own:
                raise refusal(
                    "wrong_game", f"this deal is for {option}={given}, not {option}={own}"
                )

    def _deal(self, line: int, row: Sequence[str], label: str | None) -> Entry | Piece:
        dealer = self._dealer
        deal, pysol = self._value("deal", row), self._value("pysol", row)
        if pysol:
            pysol = pysol if is_pysol(pysol) else f"pysol:{pysol}"
        numbers = [text for text in (pysol, self._value("number", row)) if text]
        cards = self._cards(row)
        if number_form(deal):
            numbers.append(deal)
        elif cards is None and (not numbers or dealer.shape.is_most_of_a_deal(deal)):
            cards = deal
        else:
            label = label or deal

        if cards is None:
            if len(set(numbers)) > 1:
                raise refusal(
                    "ambiguous", "the row has two deal numbers; rename one of their columns"
                )
            return dealer.from_number(line, numbers[0], label)
        label_or_number = label or next(iter(numbers), None)
        if not cards.strip(" /"):
            name = self._header[self._sources()[0]][:40]
            return refused(line, f"there is nothing under {name!r}", label_or_number)
        if (starts := self._value("starts", row)) and "=" not in cards:
            cards = f"{starts} | {cards}"
        entry = dealer.entry_or_piece(line, cards, label_or_number)
        if isinstance(entry, Piece):
            return entry
        # Beside cards, a number may only count the rows. It is kept if it deals these cards.
        for number in numbers:
            numbered = dealer.from_number(line, number, label)
            if numbered.position == entry.position:
                return numbered
        return entry

    def _cards(self, row: Sequence[str]) -> str | None:
        """Give the row's cards or position, or None if no column is meant for them."""
        position = self._value("position", row)
        if position and not is_deal_number(position):
            return position
        if self._cells:
            # A "#" in a cell starts no comment: it is a spreadsheet's error.
            cells = [row[index].lstrip("#") for index in self._cells]
            shape = self._dealer.shape
            as_fans = len(cells) == shape.fans and shape.weight(cells[0]) > 1
            return (" / " if as_fans else " ").join(cells)
        return self._value("cards", row) if self._roles["cards"] else None


def _text_of(number: int | None) -> str | None:
    return None if number is None else str(number)
