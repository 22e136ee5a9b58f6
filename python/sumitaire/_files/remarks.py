"""Lines that hold no deal: comments, notes and rules."""

import re
from collections.abc import Iterable, Iterator

from sumitaire._files.decoding import Line
from sumitaire._files.entries import Dealer, is_pysol
from sumitaire._files.tables import names_a_part

# Empty rows, rows that only rule a table off, code fences, and Excel's sep= line.
_NOTHING = re.compile(r"""[-=\s,;:|"]*+$|["\s]*+(?://|```|(?i:sep)=.["\s,;]*+$)""")
# A spreadsheet's #N/A or #REF! is no comment.
_REMARK = re.compile(r"""["\s]*+(?:#(?!N/A|[A-Z/0]+[!?])|(?i:notes?|source|date):)""")
_NUMBERED = re.compile(r"""["\s]*+#(\d{1,20})"?[\s,;:.)]+(.*)""")


def filled(lines: Iterable[Line]) -> Iterator[Line]:
    """Leave out the lines that are nothing in any layout. A lone dash may be an empty pile."""
    return (line for line in lines if not _NOTHING.match(line.text) or line.text.strip() == "-")


def is_remark(text: str) -> bool:
    """Tell whether a line looks like a comment or a note. Under a header it may yet be a row."""
    return bool(_REMARK.match(text) or _NOTHING.match(text)) and not is_pysol(text)


def without_remarks(dealer: Dealer, lines: Iterable[Line]) -> Iterator[Line]:
    """Leave out remarks, but not the `#1` before a deal or a heading such as `## Piles`."""
    in_a_table = False
    for line in lines:
        if not is_remark(line.text):
            in_a_table = in_a_table or names_a_part(line.text)
            yield line
        elif (found := _NUMBERED.match(line.text)) and dealer.is_deal(found[2]):
            yield Line(line.number, f"{found[1]}: {found[2]}")
        elif "#" in line.text and names_a_part(line.text):
            in_a_table = True
            yield line
        elif in_a_table and line.text.strip() == "-":
            yield line
