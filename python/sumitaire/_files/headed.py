"""Tables with a header: finding it, and telling the rows of deals from the others."""

import re
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from sumitaire._files import cells
from sumitaire._files.columns import Columns
from sumitaire._files.decoding import Line
from sumitaire._files.entries import (
    LONGEST_ROW,
    Dealer,
    Entry,
    Piece,
    is_deal_number,
    refused,
    too_long,
)
from sumitaire._files.remarks import is_remark
from sumitaire._files.shape import Shape

_MOST_TITLE_LINES = 20
_MOST_COLUMNS = 1_000
_SHORTEST_DEAL = 25  # characters; a shorter cell in a row of totals holds no mistyped deal
_NUMBERED = re.compile(r"""["\s]*+#\d{1,20}"?\s*[,;\t|]""")
_COMMENTED_OUT = re.compile(r"""["\s]*+#+\s""")
_SUMMARY = re.compile(
    r"((grand |sub-? ?)?totals?|sum|count|average|avg|mean|median|minimum|maximum|summe|gesamt"
    r"|somme|suma|totaal|totale|итого|合計|合计|σ)( of deals| deals)?\W*",
    re.IGNORECASE,
)


class Header(NamedTuple):
    """The line that names a table's columns."""

    line: Line
    separator: str | None
    columns: Columns


def find_header(dealer: Dealer, head: Sequence[Line]) -> Header | None:
    """Find the line that names most columns, above the first deal. Lines above it are titles."""
    shape, found, titles = dealer.shape, [], 0
    for line, below in zip(head, [*head[1:], None], strict=True):
        text = line.text.strip()
        if len(text) > LONGEST_ROW or text.startswith(("{", "[")) or is_deal_number(text):
            break
        separator = cells.separator_of(line.text) or ("|" if "|" in text else None)
        names = cells.split(line.text, separator)[:_MOST_COLUMNS]
        columns = Columns(dealer, names)
        if is_remark(text):
            # A column may be named "#", and NumPy writes its header as a comment.
            fits = below and len(cells.split(below.text, separator)) == len(names)
            is_header = names[0] == "#" or (fits and columns.named > 1)
            if separator and columns.holds_deals and is_header:
                found.append(Header(line, separator, columns))
            continue
        if (titles := titles + 1) > _MOST_TITLE_LINES or dealer.is_deal(text):
            break
        if (
            columns.holds_deals
            and not text.endswith(":")
            and not any(map(shape.is_most_of_a_deal, names))
        ):
            found.append(Header(line, separator, columns))
        elif shape.is_most_of_a_deal(text) or dealer.objection_to(line):
            break
    return max(reversed(found), key=lambda header: header.columns.named, default=None)


def read_rows(dealer: Dealer, header: Header, lines: Iterable[Line]) -> Iterator[Entry | Piece]:
    """Read the lines below a header."""
    totals = _Totals()
    for line in cells.join_quoted(lines):
        if len(line.text) > LONGEST_ROW:
            yield too_long(line, LONGEST_ROW)
        elif line.text != header.line.text:  # which comes again where two files were joined
            row = cells.split(line.text, header.separator)
            item = header.columns.read(line.number, row)
            if is_remark(line.text) and not _is_a_row(dealer.shape, line, row, item):
                continue
            if kept := totals.check(row, item):
                yield kept


def _is_a_row(shape: Shape, line: Line, row: Sequence[str], item: Entry | Piece) -> bool:
    """Tell `#1,7` from a comment, and from a row that was switched off as `# Monday,7`."""
    if row[0].startswith("#") and shape.is_most_of_a_deal(row[0]):
        return False  # a deal that was switched off
    is_deal = isinstance(item, Entry) and item.position is not None
    # A bad row must be reported, but a comment is no deal either. Only a row has cards or a number.
    kind = getattr(item.error, "kind", "") if isinstance(item, Entry) else ""
    is_bad = kind == "wrong_game" or any(map(shape.is_most_of_a_deal, row))
    return not _COMMENTED_OUT.match(line.text) and (
        is_deal or is_bad or bool(_NUMBERED.match(line.text))
    )


class _Totals:
    """Knows a row that sums up those above it, whose number is no deal's."""

    def __init__(self) -> None:
        self._sum = self._count = self._labelled = 0

    def check(self, row: Sequence[str], item: Entry | Piece) -> Entry | Piece | None:
        """Give the item of a row, an error if it may be a total, or nothing if it surely is."""
        number = item.number if isinstance(item, Entry) else None
        first = next((cell for cell in row if cell), "")
        named = any(map(_SUMMARY.fullmatch, (first, item.label or "")))
        # Among rows that all have names, a total may be the one without.
        nameless = not item.label and self._labelled == self._count > 1 and number == self._sum
        if named and self._count and number in (self._sum, self._count):
            return None
        if named and number is None and max(map(len, row)) < _SHORTEST_DEAL:
            return item if isinstance(item, Entry) and item.position else None
        if number is not None and (named or nameless):
            cause = f"{number} could be a total or a deal's number; remove the row, or rename it"
            return refused(item.line, cause, item.label, "ambiguous")
        self._sum += number or 0
        self._count += 1
        self._labelled += bool(item.label)
        return item
