"""Lines that hold no deal: comments, notes and rules."""

import re
from collections import deque
from collections.abc import Iterable, Iterator

from sumitaire._files.decoding import Line
from sumitaire._files.entries import Dealer, is_pysol
from sumitaire._files.tables import names_a_part

_MOST_PILES = 32
# Empty rows, rows that only rule a table off, code fences, and Excel's sep= line.
_NOTHING = re.compile(r"""[-=\s,;:|"]*+$|["\s]*+(?://|```|(?i:sep)=.["\s,;]*+$)""")
# A spreadsheet's #N/A or #REF! is no comment.
_REMARK = re.compile(r"""["\s]*+(?:#(?!N/A|[A-Z/0]+[!?])|(?i:notes?|source|date):|-\s*$)""")
_NUMBERED = re.compile(r"""["\s]*+#(\d{1,20})"?[\s,;:.)]+(.*)""")


def filled(lines: Iterable[Line]) -> Iterator[Line]:
    """Leave out the lines that are nothing in any layout. A lone dash may be an empty pile."""
    return (line for line in lines if not _NOTHING.match(line.text) or line.text.strip() == "-")


def is_remark(text: str) -> bool:
    """Tell whether a line looks like a comment or a note. Under a header it may yet be a row."""
    return bool(_REMARK.match(text)) and not is_pysol(text)


def without_remarks(dealer: Dealer, lines: Iterable[Line]) -> Iterator[Line]:
    """Leave out remarks, but not the `#1` before a deal or a heading such as `## Piles`."""
    above: deque[str] = deque(maxlen=_MOST_PILES)
    under_headings = False
    for line in lines:
        text = line.text
        if not is_remark(text) or (under_headings and text.startswith("## ")):
            yield line
        elif (found := _NUMBERED.match(text)) and dealer.is_deal(found[2]):
            yield Line(line.number, f"{found[1]}: {found[2]}")
        elif "#" in text and names_a_part(text):
            under_headings = text.startswith("## ")
            yield line
        elif text.strip() == "-" and any(map(names_a_part, above)):
            yield line
        above.append(text[:40])
