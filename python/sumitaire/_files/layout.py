"""Telling from a file's first lines how its deals are laid out."""

import itertools
import re
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from sumitaire import NotationError
from sumitaire._files import cells
from sumitaire._files.columns import Columns
from sumitaire._files.decoding import MAX_TEXT, Line
from sumitaire._files.entries import (
    Dealer,
    Entry,
    Piece,
    is_deal_number,
    is_pysol,
    refusal,
    refused,
)
from sumitaire._files.grouping import gather
from sumitaire._files.json_deals import JsonDeals, is_object
from sumitaire._files.plain import PlainLines
from sumitaire._files.rows import deals_in_columns

_HEAD_LINES = 100  # read before the first deal is given
_MOST_TITLE_LINES = 20
_LONGEST_ROW = 100_000
_MOST_COLUMNS = 1_000
_MOST_DOCUMENT_LINES = 500_000
# Comments, code fences, Excel's sep= line, and rows that are empty or only rule a table off.
_NO_DEAL = re.compile(
    r"""["\s]*+(?:#|//|```|(?i:notes?|source|date):|(?i:sep)=.["\s,;]*+$)|[-=\s,;:|"]*+$"""
)
_NO_COMMENT = re.compile(r"""["\s]*+#(?:N/A|[A-Z/0]+[!?])""")  # a spreadsheet's #REF!


class _Header(NamedTuple):
    place: int
    separator: str | None
    columns: Columns


def read_entries(dealer: Dealer, every_line: Iterable[Line]) -> Iterator[Entry]:
    """Give the deals in a file's lines."""
    lines = (
        line
        for line in every_line
        if not _NO_DEAL.match(line.text)
        or _NO_COMMENT.match(line.text)
        or is_pysol(line.text.strip())
    )
    head, is_all = _take(lines, _HEAD_LINES, _LONGEST_ROW)
    if not head:
        return iter(())
    header = _find_header(dealer, head)
    # `Game.parse` would skip such a header as a title, and take the other columns for cards.
    is_table = header and header.separator and not dealer.shape.weight(head[header.place].text)
    if _opens_a_document(head[0].text.strip()):
        room = MAX_TEXT - sum(len(line.text) for line in head)
        rest, is_all = _take(lines, _MOST_DOCUMENT_LINES - len(head), room)
        head += rest
        if deals := _document(dealer, head, is_all=is_all):
            return deals
    elif is_all and not is_table and (entries := _whole_file(dealer, head)):
        return iter(entries)

    if header:
        rows = cells.join_quoted(itertools.chain(head[header.place + 1 :], lines))
        return gather(dealer, _table(header, head[header.place].text, rows))
    while _is_a_title(dealer, head[:2]):
        head = head[1:]
    plain = PlainLines(dealer, [line for line in head if len(line.text) <= _LONGEST_ROW])
    return gather(dealer, _within_limits(plain, cells.join_quoted(itertools.chain(head, lines))))


def _take(lines: Iterator[Line], most_lines: int, most_size: int) -> tuple[list[Line], bool]:
    """Take lines up to a limit, and tell whether they are all there were."""
    taken, size = [], 0
    for line in lines:
        taken.append(line)
        size += len(line.text) + 1
        if len(taken) >= most_lines or size > most_size:
            return taken, False
    return taken, True


def _opens_a_document(first: str) -> bool:
    unclosed = first.count("[") + first.count("{") > first.count("]") + first.count("}")
    return unclosed and first.startswith(("[", "{")) and first.endswith(("[", "{", ",", "}", '"'))


def _document(dealer: Dealer, lines: Sequence[Line], *, is_all: bool) -> Iterator[Entry] | None:
    """Read JSON that spans lines, or give None if the lines are better read one by one."""
    too_long = (
        f"a JSON document has at most {MAX_TEXT:,} characters and {_MOST_DOCUMENT_LINES:,} lines; "
        "write an object a line"
    )
    deals = JsonDeals(dealer).read(lines) if is_all else refused(lines[0].number, too_long)
    if isinstance(deals, Iterator):
        return deals
    if deals is None:
        return iter([dealer.from_lines(lines)])
    starts = [line.text.strip() for line in lines[:3]]
    if any(map(is_object, starts)) or not any("{" in start for start in starts):
        return None
    raise NotationError(f"line {deals.line}: {deals.error}")


def _whole_file(dealer: Dealer, lines: Sequence[Line]) -> list[Entry]:
    """Read a short file as one deal or position over several lines, or as deals in columns."""
    if len(lines) == 1:
        return []
    entry = dealer.from_lines(lines)
    if entry.position is None:
        return deals_in_columns(dealer, lines)
    titled = dealer.from_lines(lines[1:], lines[0].text.rstrip(": "))
    return [titled if titled.position == entry.position else entry]


def _find_header(dealer: Dealer, head: Sequence[Line]) -> _Header | None:
    """Find the line that names most columns, above the first deal. Lines above it are titles."""
    shape, found = dealer.shape, []
    for place, line in enumerate(head[:_MOST_TITLE_LINES]):
        text = line.text.strip()
        if len(text) > _LONGEST_ROW or text.startswith(("{", "[")) or is_deal_number(text):
            break
        if dealer.from_lines([line]).error is None:
            break
        separator = cells.separator_of(line.text) or ("|" if "|" in text else None)
        names = cells.split(line.text, separator)[:_MOST_COLUMNS]
        columns = Columns(dealer, names)
        if (
            columns.holds_deals
            and not text.endswith(":")
            and not any(map(shape.is_most_of_a_deal, names))
        ):
            found.append(_Header(place, separator, columns))
        elif shape.is_most_of_a_deal(text) or dealer.objection_to(line):
            break
    return max(reversed(found), key=lambda header: header.columns.named, default=None)


def _is_a_title(dealer: Dealer, lines: Sequence[Line]) -> bool:
    """Tell a title, or a header of unknown names, from a bad deal by the line that follows it."""
    if len(lines) < 2 or any(len(line.text) > _LONGEST_ROW for line in lines):
        return False
    first, second = lines
    is_prose = not dealer.shape.weight(first.text) and not re.search(r"[\d{\[:]", first.text)
    set_apart = second.number > first.number + 1
    heads_columns = len(cells.filled(first.text)) == len(cells.filled(second.text)) > 1
    heads_a_deal = heads_columns and dealer.shape.is_most_of_a_deal(second.text)
    return is_prose and (set_apart or heads_a_deal) and not dealer.objection_to(first)


def _too_long(line: Line, limit: int) -> Entry:
    return refused(
        line.number,
        refusal("too_long", f"the line is longer than the limit of {limit:,} characters"),
    )


def _table(header: _Header, header_text: str, rows: Iterable[Line]) -> Iterator[Entry | Piece]:
    for row in rows:
        if len(row.text) > _LONGEST_ROW:
            yield _too_long(row, _LONGEST_ROW)
        elif row.text != header_text:  # which comes again where two files were joined
            yield header.columns.read(row.number, cells.split(row.text, header.separator))


def _within_limits(plain: PlainLines, rows: Iterable[Line]) -> Iterator[Entry | Piece]:
    def limit(row: Line) -> int:
        return MAX_TEXT if row.text.startswith(("[", "{")) else _LONGEST_ROW

    for fits, group in itertools.groupby(rows, lambda row: len(row.text) <= limit(row)):
        if fits:
            yield from plain.read(group)
        else:
            yield from (_too_long(row, limit(row)) for row in group)
