"""Lines of a CSV file to cells."""

import copy
import csv
import itertools
import re
from collections.abc import Iterable, Iterator

from sumitaire._files.decoding import Line

_SEPARATORS = ("\t", ";", ",")
_MOST_LINES_IN_A_ROW = 100  # a card a line, with some to spare
_QUOTED = re.compile(r'"[^"]*"')
_AS_COMMAS = str.maketrans("\t;", ",,", " ")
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


def join_quoted(lines: Iterable[Line]) -> Iterator[Line]:
    """Join the lines of a quoted cell into one row.

    A quote that is never properly closed joins nothing, so it cannot swallow the deals after it.
    """
    (source,) = itertools.tee(lines, 1)  # which can be copied, to look ahead
    for line in source:
        if line.text.count('"') % 2:
            rest = itertools.islice(source, _more_lines(line, copy.copy(source)))
            line = Line(line.number, "\n".join(part.text for part in (line, *rest)))
        yield line


def _more_lines(first: Line, ahead: Iterator[Line]) -> int:
    lines = itertools.chain([first], itertools.islice(ahead, _MOST_LINES_IN_A_ROW))
    reader = csv.reader((line.text.translate(_AS_COMMAS) for line in lines), strict=True)
    try:
        next(reader)
    except csv.Error:
        return 0
    return reader.line_num - 1
