"""Named columns, from a CSV header or the keys of a JSON object."""

import itertools
import re
import unicodedata
from collections import defaultdict
from collections.abc import Sequence

from sumitaire._core import number_form
from sumitaire._files.decoding import Line
from sumitaire._files.entries import (
    Dealer,
    Entry,
    Piece,
    is_deal_number,
    is_pysol,
    refusal,
    refused,
)
from sumitaire._files.settings import Settings
from sumitaire._files.shape import Shape

_NAMES = {
    "position": "position, positions, notation",
    "cards": "cards, card, stock, talon, fans, deck, layout, rank, ranks",
    "starts": "starts, starting cards, foundations, bases",
    "deal": "deal, deals",
    "deal_text": "deal text",
    "number": "number, numbers, deal number, deal numbers, deal no, game number, seed",
    "pysol": "pysol, pysolfc, pysol number, pysolfc number",
    "played": "played, moves played",
    "game": "game",
    "options": "options, rules, variant",
    "label": "label, name, title, id, deal id, deal name",
}
_ROLES = {name: role for role, names in _NAMES.items() for name in names.split(", ")}
_SOURCES = ("cards", "position", "deal", "deal_text", "pysol", "number")
# Keys of our own answers that hold cards, but follow from the others.
_DERIVED = ("needs", "unseen", "sequences", "sums", "moves")
_NUMBER = re.compile(r"\d{1,4}")
_WORD = re.compile(r"[^\W_]+")
_CAMEL_HUMP = re.compile(r"(?<=[a-z])(?=N[a-z]|Id|ID|Up|Text|Left|Card|Pile)")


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
            steps = [[keys[0][0] + step] for step in range(size)]
            gapless = [numbers for numbers, _ in family] in (steps, steps[::-1])
            counted = gapless and keys[0][0] <= 1 and size != shape.fan
        if counted and size > 1 and (size >= shape.cards / 2 or size in (shape.fans, shape.fan)):
            return [index for _, index in sorted(family)]
    return []


class Columns:
    """What each column of a table holds."""

    def __init__(self, dealer: Dealer, header: Sequence[str], *, is_csv: bool = True) -> None:
        """In a CSV file, a first column of unknown name holds labels if no other does."""
        self._dealer = dealer
        self._width, self._is_csv = len(header), is_csv
        shape, names = dealer.shape, [_plain(name) for name in header]
        self._cells = _numbered_columns(names, shape)
        self._roles: defaultdict[str, list[int]] = defaultdict(list)
        for index, name in enumerate(names):
            if name in _ROLES:
                self._roles[_ROLES[name]].append(index)
        self._settings = settings = Settings(dealer, names, self._cells)
        # A position may have no column for a stock or fans. In a CSV file, one name is too few.
        is_position = len(settings.parts) + len(self._roles["starts"]) > is_csv
        self._other_sources = list(settings.parts) if is_position else []
        if not self._sources() and sum(map(bool, names)) > 1:
            # Such as "my_deal" or "Stock cards".
            for index, name in enumerate(names):
                found = {_ROLES.get(word) for word in name.split()} & {"cards", "deal"}
                if found and name.count(" ") == 1 and name not in _ROLES and not shape.weight(name):
                    self._roles[min(filter(None, found))].append(index)
        self._names = names
        self._header = header
        self._last_named = max((at for at, name in enumerate(names) if name), default=0)
        # A column named "fan" more often counts the rows of a deal than it gives their size.
        options = [index for index, option in settings.options.items() if option != "fan"]
        known = {*self._cells, *settings.parts, *options, *itertools.chain(*self._roles.values())}
        self.named = len(known)
        """How many of the columns have a known name."""
        loose = [names[index] for index in self._sources()[:1] if names[index] not in _ROLES]
        self._objection = dealer.objection_to(Line(0, loose[0])) if loose else None
        # A Markdown table's rows start with a separator, and end with one.
        first = int(len(header) > 3 and not header[0] and not header[-1])
        self._labels = self._roles["label"] or [first] * (is_csv and first not in known)
        self._unknown = [
            at for at, name in enumerate(names) if at not in known and name not in _DERIVED
        ]

    def _sources(self) -> list[int]:
        sources = self._cells + [index for role in _SOURCES for index in self._roles[role]]
        return sources or self._other_sources

    @property
    def holds_deals(self) -> bool:
        """Whether any column is named as one that holds deals."""
        return bool(self._sources())

    @property
    def holds_numbers_only(self) -> bool:
        """Whether every column of deals is named as one of deal numbers."""
        return {*self._sources()} <= {*self._roles["number"], *self._roles["pysol"]}

    def read(self, line: int, row: Sequence[str]) -> Entry | Piece:
        """Read the deal in one row."""
        row = self._fitted(row)
        label = next((row[index] for index in self._labels if row[index]), None)
        try:
            if self._objection:
                raise self._objection
            for role in "game", "options":
                self._dealer.check_game(self._value(role, row))
            item = self._deal(line, row, label)
            self._settings.check_options(row, whole=isinstance(item, Entry))
            if isinstance(item, Piece):
                return item._replace(prefix=self._prefix(item.label))
            if item.position and not item.position.order_known and not self._value("position", row):
                self._check_nothing_dropped(row)
            played = self._value("played", row)
            if item.position is None or not _WORD.search(played):
                return item
            position = item.position._replay(played)[-1]
        except ValueError as error:
            return refused(line, error, label)
        return Entry(line, item.label or _text_of(item.number), position=position)

    def _check_nothing_dropped(self, row: Sequence[str]) -> None:
        """Refuse cards under an unknown name. Where the stock is left out, none would be missed."""
        shape = self._dealer.shape
        for index in self._unknown:
            if (
                not row[index].isdecimal()
                and not shape.is_label(row[index])
                and index not in self._labels
            ):
                name = self._header[index][:40]
                raise refusal(
                    "unknown_label", f'{name!r} is no part of the table that we know; use "piles"'
                )

    def _prefix(self, label: str | None) -> str | None:
        """Give a row's label as it would stand before cards: the 2 under "fan" is `fan 2`."""
        name = self._names[self._labels[0]] if self._labels else ""
        return label and (
            f"{name or 'deal'} {label}" if label.isdecimal() else _plain(label) or "deal"
        )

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

    def _deal(self, line: int, row: Sequence[str], label: str | None) -> Entry | Piece:
        dealer = self._dealer
        # A number as text has all its digits, where JavaScript may have rounded the other.
        deal = self._value("deal_text", row) or self._value("deal", row)
        pysol = self._value("pysol", row)
        if pysol:
            pysol = pysol if is_pysol(pysol) else f"pysol:{pysol}"
        numbers = [text for text in (pysol, self._value("number", row)) if text]
        cards, parts = self._cards(row), self._settings.labelled(row)
        if parts and not numbers and not deal:
            cards = cards or ""
        # A word such as N/A stands for a number, unless there is another source.
        is_word = 0 < len(deal) < 9 and ":" not in deal and dealer.shape.is_label(deal)
        if number_form(deal) or (is_word and cards is None and not numbers):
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
            could_be_cards = self._is_csv and deal.isdecimal() and len(deal) >= dealer.shape.cards
            if could_be_cards and dealer.is_deal(deal):
                cause = f'{deal} could be a number or cards; name its column "number" or "cards"'
                raise refusal("ambiguous", cause)
            return dealer.from_number(line, numbers[0], label)
        label_or_number = label or next(iter(numbers), None)
        if not cards.strip(" /") and not parts:
            name = self._header[self._sources()[0]][:40]
            return refused(line, f"there is nothing under {name!r}", label_or_number)
        starts = self._value("starts", row)
        if "=" in cards:  # a position's line, which leaves nothing out
            starts, parts = "", {}
        entry = self._settings.read(Piece(line, cards, label_or_number), starts, parts)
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
