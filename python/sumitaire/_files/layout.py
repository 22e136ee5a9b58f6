"""Telling from a file's first lines how its deals are laid out."""

import itertools
import re
from collections.abc import Iterable, Iterator, Sequence

from sumitaire import NotationError
from sumitaire._core import part_label, starts_table
from sumitaire._files import cells, remarks
from sumitaire._files.counts import Counts
from sumitaire._files.decoding import MAX_TEXT, Line
from sumitaire._files.entries import (
    LONGEST_ROW,
    Dealer,
    Entry,
    Piece,
    is_deal_number,
    refusal,
    refused,
    too_long,
)
from sumitaire._files.grouping import gather
from sumitaire._files.headed import Header, find_header, read_rows
from sumitaire._files.json_deals import JsonDeals, is_object
from sumitaire._files.plain import PlainLines
from sumitaire._files.rows import deals_in_columns
from sumitaire._files.tables import printed_tables

_HEAD_LINES = 100  # read before the first deal is given
_MOST_DOCUMENT_LINES = 500_000


def read_entries(dealer: Dealer, every_line: Iterable[Line]) -> Iterator[Entry]:
    """Give the deals in a file's lines."""
    rest = remarks.filled(every_line)
    head: list[Line] = []
    while not head:
        first, is_all = _take(rest, _HEAD_LINES, LONGEST_ROW)
        head = list(remarks.without_remarks(dealer, first))
        header = find_header(dealer, first) if first else None
        if header or is_all:
            break
    if any(starts_table(line.text) for line in head[:5]):
        return printed_tables(dealer, remarks.without_remarks(dealer, itertools.chain(first, rest)))
    lines = remarks.without_remarks(dealer, rest)
    # `Game.parse` would skip such a header as a title, and take the other columns for cards.
    is_table = header and header.separator and not dealer.shape.weight(header.line.text)
    if header and header.columns.holds_numbers_only and head and is_deal_number(head[-1].text):
        is_table = True
    if head and _opens_a_document(head[0].text.strip()):
        room = MAX_TEXT - sum(len(line.text) for line in head)
        more, is_all = _take(lines, _MOST_DOCUMENT_LINES - len(head), room)
        head += more
        if deals := _document(dealer, head, is_all=is_all):
            return deals
    elif is_all and not is_table and (entries := _whole_file(dealer, head, header)):
        return iter(entries)

    if header:
        _check_titles(dealer, [line for line in head if line.number < header.line.number])
        below = [line for line in first if line.number > header.line.number]
        return gather(dealer, read_rows(dealer, header, itertools.chain(below, rest)))
    while _is_a_title(dealer, head[:2]):
        _check_titles(dealer, [head.pop(0)])
    plain = PlainLines(dealer, [line for line in head if len(line.text) <= LONGEST_ROW])
    items = _within_limits(plain, cells.join_quoted(itertools.chain(head, lines)))
    counts = Counts(dealer.shape, [line.text for line in head], is_all=is_all)
    return gather(dealer, counts.check(items))


def _take(lines: Iterator[Line], most_lines: int, most_size: int) -> tuple[list[Line], bool]:
    """Take lines up to a limit, and tell whether they are all there were."""
    taken, size = [], 0
    for line in lines:
        taken.append(line)
        size += len(line.text) + 1
        most_lines += remarks.is_remark(line.text)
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
        return gather(dealer, deals)
    if deals is None:
        return iter([dealer.from_lines(lines)])
    starts = [line.text.strip() for line in lines[:3]]
    if any(map(is_object, starts)) or not any("{" in start for start in starts):
        return None
    raise NotationError(f"line {deals.line}: {deals.error}")


def _whole_file(dealer: Dealer, lines: Sequence[Line], header: Header | None) -> list[Entry]:
    """Read a short file as one deal or position over several lines, or as deals in columns."""
    if len(lines) < 2:
        return []
    entry = dealer.from_lines(lines)
    if entry.position is None:
        is_table = _is_one_table(dealer, lines) and not (header and header.columns.named > 1)
        return [entry] if is_table else deals_in_columns(dealer, lines)
    titled = dealer.from_lines(lines[1:], lines[0].text.rstrip(": "))
    return [titled if titled.position == entry.position else entry]


def _is_one_table(dealer: Dealer, lines: Sequence[Line]) -> bool:
    """Tell whether lines name parts of the table, and have too few cards for two tables."""
    texts = [line.text for line in lines]
    is_one = sum(map(dealer.shape.weight, texts)) <= 1.6 * dealer.shape.all_cards
    return is_one and any(map(part_label, texts)) and not any(map(is_deal_number, texts))


def _check_titles(dealer: Dealer, titles: Iterable[Line]) -> None:
    """Refuse a file whose title names other rules."""
    for title in titles:
        try:
            dealer.check_game(title.text.strip(' ,;\t"'))
        except ValueError as error:
            raise refusal("wrong_game", f"line {title.number}: {error}") from None


def _is_a_title(dealer: Dealer, lines: Sequence[Line]) -> bool:
    """Tell a title, or a header of unknown names, from a bad deal by the line that follows it."""
    if len(lines) < 2 or any(len(line.text) > LONGEST_ROW for line in lines):
        return False
    first, second = lines
    is_prose = not dealer.shape.weight(first.text) and not re.search(r"[\d{\[:]", first.text)
    set_apart = second.number > first.number + 1
    heads_columns = len(cells.filled(first.text)) == len(cells.filled(second.text)) > 1
    heads_a_deal = heads_columns and dealer.shape.is_most_of_a_deal(second.text)
    return is_prose and (set_apart or heads_a_deal) and not dealer.objection_to(first)


def _within_limits(plain: PlainLines, rows: Iterable[Line]) -> Iterator[Entry | Piece]:
    def limit(row: Line) -> int:
        return MAX_TEXT if row.text.startswith(("[", "{")) else LONGEST_ROW

    for fits, group in itertools.groupby(rows, lambda row: len(row.text) <= limit(row)):
        if fits:
            yield from plain.read(group)
        else:
            yield from (too_long(row, limit(row)) for row in group)
