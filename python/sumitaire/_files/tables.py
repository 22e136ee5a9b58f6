"""Positions over several lines: tables that we printed, and parts of the table under labels."""

import re
from collections.abc import Iterable, Iterator, Sequence

from sumitaire._core import part_label, starts_table
from sumitaire._files.decoding import Line
from sumitaire._files.entries import Dealer, Entry, is_deal_number

_MOST_LINES = 1_000  # of a table, with the steps of its solution
_LONGEST_LABEL = 60
_ORIGIN = re.compile(r".*, (?:deal (\d{1,20})|(pysol:\S+))\s*")
_WORD = re.compile(r"[^\W\dAJKQT_]")  # no label is made of cards alone
HEADING = re.compile(r"((?:deal|game) *#?\d{1,20}):?", re.IGNORECASE)


def unruled(text: str) -> str:
    """Strip a heading such as `--- Deal 2 ---` of its rules."""
    return text.strip("-=*_~ ") if text[:2] in ("--", "==", "**", "__", "~~") else text


def names_a_part(text: str) -> bool:
    """Tell whether a line opens with the label of a part of the table."""
    return bool(_WORD.search(text, 0, 40) and part_label(text[:_LONGEST_LABEL]))


def printed_tables(dealer: Dealer, lines: Iterable[Line]) -> Iterator[Entry]:
    """Read a file of what the command line prints: tables, each under its game's name."""
    table: list[Line] = []
    has_rows = False
    for line in lines:
        text = line.text.strip()
        if starts_table(text):
            if has_rows:
                heading = table[-1:] if table[-1].text.startswith(dealer.game.name) else []
                yield _printed(dealer, table[: len(table) - len(heading)])
                table = heading
            has_rows = True
        elif _stands_alone(dealer, text):
            if table:
                yield _printed(dealer, table)
            table, has_rows = [], False
            yield dealer.from_either(line.number, text)
            continue
        table[_MOST_LINES:] = [line]
    if table:
        yield _printed(dealer, table)


def _stands_alone(dealer: Dealer, text: str) -> bool:
    """Tell whether a line among tables is a deal of its own."""
    is_ours = part_label(text) or text.startswith(("Cards:", "The new fans"))
    return is_deal_number(text) or (not is_ours and dealer.is_deal(text))


def _printed(dealer: Dealer, table: Sequence[Line]) -> Entry:
    entry = dealer.from_lines(table)
    if found := _ORIGIN.fullmatch(table[0].text):
        numbered = dealer.from_number(entry.line, found[1] or found[2])
        if entry.position is not None and numbered.position == entry.position:
            return numbered
    return entry


class LabelledTable:
    """Collects the lines of one position, so that a fault in it gives one error and no deal."""

    def __init__(self, dealer: Dealer, first: Line, label: str | None) -> None:
        self._dealer, self.label = dealer, label
        self._opening = part_label(first.text)
        self.lines = [first]

    def takes(self, line: Line) -> bool:
        """Add a line, unless it starts something else."""
        shape, part = self._dealer.shape, part_label(line.text)
        has_deal = any(shape.is_most_of_a_deal(own.text) for own in self.lines)
        if part == self._opening or HEADING.fullmatch(unruled(line.text)) or self.lines[200:]:
            return False
        if has_deal and shape.is_most_of_a_deal(line.text):
            return False
        if not part and shape.weight(self.lines[-1].text) and self._ends_before(line):
            return False
        self.lines.append(line)
        return True

    def _ends_before(self, line: Line) -> bool:
        """A line without a known label goes on with the cards above it, if they need more."""
        if self._dealer.is_deal(line.text):
            return True
        if ":" in line.text.rstrip(":") and self._dealer.shape.weight(line.text):
            return False  # under a label that we do not know, which must not be lost
        position = self.entry().position
        set_apart = line.number > self.lines[-1].number + 1
        is_cards = self._dealer.shape.weight(line.text) > 0 or line.text == "-"
        return bool(position and position.order_known) or (set_apart and not is_cards)

    def entry(self) -> Entry:
        """Read the lines so far."""
        return self._dealer.from_lines(self.lines, self.label)
