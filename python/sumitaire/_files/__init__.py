"""Files of deals. This package finds where each deal starts and ends; `Game.parse` reads it.

`decoding` makes lines of the bytes, and `remarks` drops those that hold no deal. `layout` looks at
the first lines and hands the file to `headed` (a table with a header, whose rows `columns` reads),
`json_deals`, `tables` (what we print) or `plain`. What these cannot read as a deal by itself goes
to `grouping`, which looks at the lines around it.
"""

from collections.abc import Iterator

from sumitaire import Game, NotationError
from sumitaire._files.decoding import Source, read_lines
from sumitaire._files.entries import Dealer, Entry, at_line
from sumitaire._files.layout import read_entries

__all__ = ["Entry", "at_line", "read_deals"]


def read_deals(game: Game | str, source: Source) -> Iterator[Entry]:
    """Read a file of one deal or many, from a path or a binary stream, in bounded memory.

    A bad deal is an entry with an `error`, in its place, and reading goes on. Raises
    NotationError if the file is not text, is a broken JSON document or holds no deal at all,
    and OSError if it cannot be read.
    """
    entries = read_entries(
        Dealer(Game(game) if isinstance(game, str) else game), read_lines(source)
    )
    first = next(entries, None)
    if first is None:
        raise NotationError("the file holds no deals")
    yield first
    yield from entries
