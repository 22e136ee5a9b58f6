"""Files without a header: a deal, a part of one or a row of cells on each line."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import zip_longest

from sumitaire._files import cells
from sumitaire._files.decoding import Line
from sumitaire._files.entries import Dealer, Entry, Piece, is_deal_number, pysol_number, refused
from sumitaire._files.json_deals import JsonDeals
from sumitaire._files.shape import counts_up

_HEADING = re.compile(r"((?:deal|game) *#?\d{1,20}):?|([^:]{1,80}):", re.IGNORECASE)
_LABEL = re.compile(r"(?!(?:stock|cards|deck|fans?|piles?)\b)([^:=]{1,80}):\s+", re.IGNORECASE)
_COMMENT_AFTER = re.compile(r"\s#\s")


def _filled_cells(text: str) -> list[str]:
    return [cell for cell in cells.split(text, cells.separator_of(text)) if cell]


def deals_in_columns(dealer: Dealer, lines: Sequence[Line]) -> list[Entry]:
    """Read a whole file with a card a cell and a deal a column; give nothing if it is not one."""
    if not 0 <= len(lines) - dealer.shape.cards <= 5:
        return []
    separator = cells.separator_of(lines[0].text)
    if separator is None or dealer.from_cards(0, lines[-1].text).position is not None:
        return []
    entries = []
    rows = (cells.split(line.text, separator) for line in lines)
    for number, column in enumerate(zip_longest(*rows, fillvalue=""), start=1):
        if any(column) and not counts_up(column[1:]):
            titled = bool(column[0]) and dealer.shape.is_label(column[0])
            label = column[0] if titled else f"column {number}"
            cards = [Line(line.number, cell) for line, cell in zip(lines, column, strict=True)]
            entries.append(dealer.from_lines(cards[titled:], label))
    return entries if any(entry.position is not None for entry in entries) else []


class PlainLines:
    """Reads lines one by one, leaving what is no deal alone as pieces."""

    def __init__(self, dealer: Dealer, first_lines: Sequence[Line]) -> None:
        self._dealer = dealer
        self._json = JsonDeals(dealer)
        self._counted = self._rows_are_counted(first_lines)

    def _rows_are_counted(self, lines: Sequence[Line]) -> bool:
        """Tell whether rows of a card a cell start with a number that is not a card.

        In one row, a 7 in front could as well be a card too many. In most rows, it cannot.
        """
        rows = [row for line in lines[:20] if len(row := _filled_cells(line.text)) > 2]
        with_first, without = (
            sum(self._dealer.from_cards(0, text).error is None for text in texts)
            for texts in (map(",".join, rows), (self._trimmed(row[1:]) for row in rows))
        )
        return without >= 2 and without > with_first

    def read(self, lines: Iterable[Line]) -> Iterator[Entry | Piece]:
        """Yield what each line holds. A heading, such as `Deal 2`, labels what follows it."""
        heading: Line | None = None
        goes_on_at = 0
        for number, untrimmed in lines:
            text = untrimmed.strip()
            # Within a deal, a line such as "Pile 2:" is part of it.
            if (found := _HEADING.fullmatch(text)) and (found[1] or number != goes_on_at):
                if heading:
                    yield _lone_heading(heading)
                heading = Line(number, found[1] or found[2])
                continue
            if heading and (objection := self._dealer.objection_to(heading)):
                items: Iterable[Entry | Piece] = [refused(heading.number, objection)]
            else:
                items = self._line(number, text, heading.text if heading else None)
            for item in items:
                goes_on_at = number + 1 if isinstance(item, Piece) else 0
                yield item
            heading = None
        if heading:
            yield _lone_heading(heading)

    def _line(self, number: int, text: str, label: str | None) -> Iterable[Entry | Piece]:
        if text.startswith(("{", "[")):
            deals = self._json.read([Line(number, text)])
            if isinstance(deals, Iterator):
                return deals
            if deals and text.startswith("{"):
                return [deals]
            return [self._cards(number, text, label)]
        if not text.isalnum():
            named = _LABEL.match(text) if not pysol_number(text) else None
            label = named[1] if named and not _in_several_cells(named[1]) else label
            bare = _COMMENT_AFTER.split(text, maxsplit=1)[0].rstrip()
            if named and pysol_number(bare[named.end() :]):
                return [self._dealer.from_number(number, bare[named.end() :], label)]
            row = _filled_cells(bare)
            if len(row) > 1:
                return self._row(number, text, row, label)
            if row:
                text = row[0]
        if pysol_number(text):
            return [self._dealer.from_number(number, text, label)]
        if is_deal_number(text) and len(text) < self._dealer.shape.cards:
            return [Piece(number, text, label, may_be_number=True)]
        return [self._cards(number, text, label)]

    def _cards(self, number: int, text: str, label: str | None) -> Entry | Piece:
        entry = self._dealer.from_cards(number, text, label)
        return entry if entry.error is None else Piece(number, text, label, may_be_number=True)

    def _row(
        self, number: int, text: str, row: list[str], label: str | None
    ) -> list[Entry | Piece]:
        dealer, shape = self._dealer, self._dealer.shape
        whole = self._cards(number, text, label)
        if isinstance(whole, Entry) and "=" in text:
            return [whole]  # a position, whose commas part its game's options

        deals = [cell for cell in row if shape.is_most_of_a_deal(cell)]
        deals = deals or [cell for cell in row if pysol_number(cell)]
        if len(deals) > 1:
            label, row = (label, row) if row[0] in deals else (row[0], row[1:])
            return [dealer.from_either(number, cell, label) for cell in row]
        if deals:
            others = [cell for cell in row if cell not in deals]
            if isinstance(whole, Entry) and not all(map(is_deal_number, others)):
                return [whole]
            return [dealer.from_either(number, deals[0], others[0])]

        if self._counted:
            label, row = row[0], row[1:]
        elif isinstance(whole, Entry):
            return [whole]
        cards = self._trimmed(row)
        if not shape.is_most_of_a_deal(cards):
            return (
                [whole] if isinstance(whole, Piece) else [dealer.from_cards(number, cards, label)]
            )
        return [self._cards(number, cards, row[0] if shape.is_label(row[0]) else label)]

    def _trimmed(self, row: Sequence[str]) -> str:
        """Join a row's cells, less the labels and notes at either end."""
        kept = [index for index, cell in enumerate(row) if not self._dealer.shape.is_label(cell)]
        return ",".join(row[kept[0] : kept[-1] + 1]) if kept else ""


def _in_several_cells(text: str) -> bool:
    return cells.separator_of(text) is not None


def _lone_heading(heading: Line) -> Entry:
    cause = "no cards follow this heading; write a deal number bare, and a comment after #"
    return refused(heading.number, cause, heading.text)
