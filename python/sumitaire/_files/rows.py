"""Rows of cells that have no header to say which of them hold the cards."""

import re
from collections.abc import Sequence
from itertools import zip_longest

from sumitaire._files import cells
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
from sumitaire._files.shape import counts_up

_MOVE = re.compile(r"(?:s|[pf]\d+)-[pf]\d", re.IGNORECASE)
_SAMPLE_ROWS = 20


def deals_in_columns(dealer: Dealer, lines: Sequence[Line]) -> list[Entry]:
    """Read a whole file with a card a cell and a deal a column; give nothing if it is not one."""
    if not 0 <= len(lines) - dealer.shape.cards <= 5:
        return []
    separator = cells.separator_of(lines[0].text)
    if separator is None or dealer.from_lines(lines[-1:]).position is not None:
        return []
    entries = []
    rows = (cells.split(line.text, separator) for line in lines)
    for number, column in enumerate(zip_longest(*rows, fillvalue=""), start=1):
        if any(column) and not counts_up(column[1:]):
            titled = bool(column[0]) and dealer.shape.is_label(column[0])
            cards = [Line(line.number, cell) for line, cell in zip(lines, column, strict=True)]
            label = column[0] if titled else f"column {number}"
            entries.append(dealer.from_lines(cards[titled:], label))
    return entries if any(entry.position is not None for entry in entries) else []


class Rows:
    """Reads rows with a deal in a cell, or a card or a fan in each, and perhaps labels."""

    def __init__(self, dealer: Dealer, first_lines: Sequence[Line]) -> None:
        self._dealer = dealer
        # In one row, a 7 in front could as well be a card too many. In most rows, it counts them.
        rows = [cells.filled(line.text) for line in first_lines[:_SAMPLE_ROWS]]
        with_first, without = (
            sum(dealer.from_cards(0, text).error is None for text in texts)
            for texts in (map(",".join, rows), (self._trimmed(row[1:]) for row in rows))
        )
        self._counted = without >= 2 and without > with_first

    def read(self, whole: Entry | Piece, row: list[str]) -> Sequence[Entry | Piece]:
        """Read a row of two or more cells. `whole` is what its line gave when read as one text."""
        try:
            return self._cells_with_deals(whole, row) or [self._cells_with_cards(whole, row)]
        except ValueError as error:
            return [refused(whole.line, error, whole.label)]

    def _cells_with_deals(self, whole: Entry | Piece, row: list[str]) -> Sequence[Entry | Piece]:
        dealer = self._dealer
        deals = set(filter(dealer.shape.is_most_of_a_deal, row)) or set(filter(is_pysol, row))
        others = [cell for cell in row if cell not in deals]
        if not deals:
            return []
        if len(row) - len(others) > 1:
            label, row = (whole.label, row) if row[0] in deals else (row[0], row[1:])
            return [dealer.from_either(whole.line, cell, label) for cell in row]
        self._check_ignorable(others)
        if isinstance(whole, Entry) and not all(map(is_deal_number, others)):
            return [whole]
        if is_pysol(row[0]) and row[1].isdecimal():
            raise refusal(
                "ambiguous", "the next cell may be more of this number; write it without commas"
            )
        return [dealer.from_either(whole.line, deals.pop(), others[0])]

    def _cells_with_cards(self, whole: Entry | Piece, row: list[str]) -> Entry | Piece:
        if isinstance(whole, Entry) and not self._counted:
            return whole
        shape = self._dealer.shape
        cards = self._trimmed(row[self._counted :])
        if isinstance(whole, Piece) and not shape.is_most_of_a_deal(cards):
            # Where the cards are digits, a lone letter is a label, even if it is an A.
            named = shape.is_label(row[0]) or (
                row[0].isalpha() and row[1].isdecimal() and shape.digits_only
            )
            if (
                named
                and shape.weight(row[0]) <= 1
                and ":" not in row[0]
                and shape.could_be_cards(row[1])
            ):
                return Piece(whole.line, ",".join(row[1:]), row[0], prefix=row[0])
            return whole
        self._check_ignorable([cell for cell in row if len(cell) > 3])
        label = row[0] if self._counted or shape.is_label(row[0]) else whole.label
        return self._dealer.entry_or_piece(whole.line, cards, label)

    def _check_ignorable(self, others: Sequence[str]) -> None:
        """Refuse to take for a note a cell that would change the verdict."""
        for cell in others:
            self._dealer.check_game(cell)
            if _MOVE.match(cell):
                raise refusal(
                    "ambiguous",
                    'the row holds moves; add a header that names them "played" to have them '
                    'played first, or "moves" to have them ignored',
                )

    def _trimmed(self, row: Sequence[str]) -> str:
        """Join a row's cells, less the labels and notes at either end."""
        is_label = self._dealer.shape.is_label
        start = next((at for at in range(len(row)) if not is_label(row[at])), len(row))
        end = next((at for at in range(len(row), start, -1) if not is_label(row[at - 1])), start)
        return ",".join(row[start:end])
