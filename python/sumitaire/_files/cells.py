"""Lines of a CSV file to cells."""

import csv
import re
from collections import deque
from collections.abc import Iterable, Iterator

from sumitaire._files.decoding import Line

_SEPARATORS = ("\t", ";", ",")
_MOST_LINES_IN_A_CELL = 70  # a card a line, with some to spare
_WIDEST_CELL = 10_000
_QUOTED = re.compile(r'"[^"]*"')
_OPEN_QUOTE = re.compile(r'(?:^|[\t;,]) *"[^"]*$')
_CLOSING_QUOTE = re.compile(r'[^"]*" *(?:[\t;,]|$)')
# How spreadsheets and data frames write a whole number: 7.0, or ="7" to keep it as text.
# Three zeros are left alone, since 7.000 may be seven thousand.
_DRESSED_NUMBER = re.compile(r"""(\d+)[.,]00?|="(\d+)"|'(\d+)""")
_EXPONENT = re.compile(r"([1-9])(?:[.,](\d+))?[Ee]\+(0\d|1[0-4])")


def separator_of(text: str) -> str | None:
    """Find what parts a row's cells: of tab, semicolon and comma, the first that it uses."""
    bare = _QUOTED.sub("", text)
    return next((separator for separator in _SEPARATORS if separator in bare), None)


def undress(cell: str) -> str:
    """Strip a cell of its spaces and of what a spreadsheet adds to a whole number."""
    cell = cell.strip()
    number = _DRESSED_NUMBER.fullmatch(cell)
    if number:
        return number[number.lastindex or 0]
    if number := _EXPONENT.fullmatch(cell):
        digits, length = number[1] + (number[2] or ""), int(number[3]) + 1
        # 1.23457E+11 has lost its last digits; 1.3E+01 has not, and 1E+01 can only be 10.
        if (len(digits) >= length or length == 2) and not digits[length:].strip("0"):
            return digits[:length].ljust(length, "0")
    return cell


def split(text: str, separator: str | None) -> list[str]:
    """Split a row into cells."""
    try:
        cells = next(csv.reader([text], delimiter=separator or "\0", skipinitialspace=True))
    except csv.Error:
        cells = [text]
    return [undress(cell) for cell in cells]


def filled(text: str) -> list[str]:
    """Split a row that has no header to give its separator, and keep the cells that hold text."""
    return [cell for cell in split(text, separator_of(text)) if cell]


def _leaves_a_quote_open(text: str) -> bool:
    return len(text) < _WIDEST_CELL and text.count('"') % 2 == 1 and bool(_OPEN_QUOTE.search(text))


def join_quoted(lines: Iterable[Line]) -> Iterator[Line]:
    """Join the lines of a quoted cell into one row.

    A quote that is never properly closed joins nothing, so it cannot swallow the deals after it.
    """
    source = iter(lines)
    ahead: deque[Line] = deque()
    while line := ahead.popleft() if ahead else next(source, None):
        while '"' in line.text and _leaves_a_quote_open(line.text):
            count = _lines_to_closing_quote(ahead, source)
            if not count:
                break
            texts = [line.text, *(ahead.popleft().text for _ in range(count))]
            line = Line(line.number, "\n".join(texts))
        yield line


def _lines_to_closing_quote(ahead: deque[Line], source: Iterator[Line]) -> int:
    for index in range(_MOST_LINES_IN_A_CELL):
        if index == len(ahead):
            if not (line := next(source, None)):
                break
            ahead.append(line)
        text = ahead[index].text.replace('""', "")
        if len(text) > _WIDEST_CELL:
            break
        if '"' in text:
            return index + 1 if _CLOSING_QUOTE.match(text) else 0
    return 0
