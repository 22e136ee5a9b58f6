"""Files without a header: a deal, a part of one or a row of cells on each line."""

import re
from collections.abc import Iterable, Iterator, Sequence

from sumitaire._core import number_form
from sumitaire._files import cells
from sumitaire._files.decoding import Line
from sumitaire._files.entries import Dealer, Entry, Piece, is_deal_number, is_pysol, refused
from sumitaire._files.json_deals import JsonDeals
from sumitaire._files.rows import Rows
from sumitaire._files.tables import HEADING, LabelledTable, names_a_part, unruled

_HEADING = re.compile(rf"{HEADING.pattern}|([^:]{{1,80}}):", re.IGNORECASE)
# A line that the command line prints for one deal of many.
_LISTED = re.compile(
    r"(?:line \d+, (?:(.{1,200}), )?(?:deal (\d{1,20}))|(?:line \d+, )?(pysol:\S+)): (.*)"
)
_LABEL = re.compile(r"(?!(?:stock|cards|deck|fans?|piles?)\b)([^:=,;\t]{1,80}):\s+", re.IGNORECASE)
_LIST_NUMBER = re.compile(r"(\d{1,9})(?:\.\s([^.]*\.?)|\)\s([^)]*))")
_COMMENT_AFTER = re.compile(r"\s#\s")


class PlainLines:
    """Reads lines one by one, leaving what is no deal alone as pieces."""

    def __init__(self, dealer: Dealer, first_lines: Sequence[Line]) -> None:
        self._dealer = dealer
        self._json = JsonDeals(dealer)
        self._rows = Rows(dealer, first_lines)

    def read(self, lines: Iterable[Line]) -> Iterator[Entry | Piece]:
        """Yield what each line holds. A heading, such as `Deal 2`, labels what follows it."""
        heading: Line | None = None
        table: LabelledTable | None = None
        goes_on_at = 0
        for number, untrimmed in lines:
            line = Line(number, text := untrimmed.strip())
            if table and table.takes(line):
                continue
            if table:
                yield from self._table(table)
                table = None
            is_part = not text.startswith(("{", "[")) and names_a_part(text)
            # Within a deal, a line such as "Row 2:" is part of it.
            found = None if is_part else _HEADING.fullmatch(unruled(text))
            if found and (found[1] or number != goes_on_at):
                if heading:
                    yield self._lone_heading(heading)
                heading = Line(number, found[1] or found[2])
                continue
            label, items = heading.text if heading else None, list[Entry | Piece]()
            if heading and (objection := self._dealer.objection_to(heading)):
                items = [refused(heading.number, objection)]
            elif is_part:
                table = LabelledTable(self._dealer, line, label)
            else:
                items = list(self._line(number, text, label))
            for item in items:
                goes_on_at = number + 1 if isinstance(item, Piece) else 0
                yield item._replace(prefix=label) if isinstance(item, Piece) and label else item
            heading = None
        if table:
            yield from self._table(table)
        if heading:
            yield self._lone_heading(heading)

    def _table(self, table: LabelledTable) -> Iterable[Entry | Piece]:
        """A single line may be a row of cells, whose first only happens to name a part."""
        return [table.entry()] if table.lines[1:] else self._line(*table.lines[0], table.label)

    def _lone_heading(self, heading: Line) -> Entry:
        if is_pysol(heading.text):
            return self._dealer.from_number(*heading)
        cause = (
            "no cards follow this heading; "
            "write a deal number as 617 or pysol:617, and a comment after #"
        )
        return refused(heading.number, cause, heading.text)

    def _line(self, number: int, text: str, label: str | None) -> Iterable[Entry | Piece]:
        if text.isalnum():
            return [self._one_cell(number, text, label)]
        if text.startswith(("{", "[")):
            deals = self._json.read([Line(number, text)])
            if isinstance(deals, Iterator):
                return deals
            broken = deals if text.startswith("{") else None
            return [broken or self._dealer.entry_or_piece(number, text, label)]

        if listed := _LISTED.fullmatch(text):
            if self._dealer.shape.is_most_of_a_deal(listed[4]) and self._dealer.is_deal(listed[4]):
                return [self._dealer.from_cards(number, listed[4], listed[1] or listed[3])]
            if text.startswith("line "):
                return [self._dealer.from_number(number, listed[2] or listed[3], listed[1])]

        text = _COMMENT_AFTER.split(text, maxsplit=1)[0].rstrip()
        listed = _LIST_NUMBER.fullmatch(text)
        if listed and self._dealer.shape.is_most_of_a_deal(rest := listed[2] or listed[3] or ""):
            label, text = listed[1], rest
        elif not is_pysol(text) and (named := _LABEL.match(text)):
            # `Game.parse` is given the label too, since it may say something about the cards.
            label, rest = named[1], text[named.end() :]
            text = rest if is_pysol(rest) else text

        row = cells.filled(text)
        if len(row) == 1 and ":" not in text:
            words = row[0].split(maxsplit=2)
            if len(words) == 2 and self._dealer.shape.is_most_of_a_deal(words[1]):
                row = words  # a name or a number, and packed cards
        if len(row) <= 1:
            return [self._one_cell(number, row[0] if row else text, label)]
        whole = self._dealer.entry_or_piece(number, text, label)
        is_position = isinstance(whole, Entry) and "=" in text  # its commas part options
        return [whole] if is_position else self._rows.read(whole, row)

    def _one_cell(self, number: int, text: str, label: str | None) -> Entry | Piece:
        if is_pysol(text):
            return self._dealer.from_number(number, text, label)
        if not is_deal_number(text):
            item = self._dealer.entry_or_piece(number, text, label)
            is_marked = isinstance(item, Piece) and number_form(text)
            return Piece(number, text, label, may_be_number=True) if is_marked else item
        # A small game's whole deal can be a few digits.
        could_be_deal = len(text) >= self._dealer.shape.cards
        if could_be_deal and (entry := self._dealer.from_cards(number, text, label)).error is None:
            return entry
        return Piece(number, text, label, may_be_number=True)
