"""Numbers that stand directly above a deal, and may count something instead of naming a deal."""

from collections.abc import Iterable, Iterator, Sequence

from sumitaire._files.entries import Entry, Piece, refused
from sumitaire._files.shape import Shape, whole_number


class Counts:
    """Doubts a number that is a count of the cards, of all the deals, or of those so far."""

    def __init__(self, shape: Shape, head: Sequence[str], *, is_all: bool) -> None:
        """`head` holds the file's first lines, and `is_all` says that it has no others."""
        self._shape = shape
        self._counts = {shape.cards, shape.all_cards}
        numbers = [whole_number(text) for text in head]
        deals = [shape.is_most_of_a_deal(text) for text in head]
        below = len(head) - 1
        if (
            below > 1
            and numbers[0]
            and all(deals[1:])
            and (numbers[0] == below or (not is_all and numbers[0] > below))
        ):
            self._counts.add(numbers[0])
        pairs = len(head) // 2
        self._numbered = pairs > 1 and numbers[::2] == [*range(1, pairs + 1)] and all(deals[1::2])

    def check(self, items: Iterable[Entry | Piece]) -> Iterator[Entry | Piece]:
        """Pass the items on, with an error in place of each number that is in doubt."""
        held: Piece | None = None
        after_piece = False
        for item in items:
            if held:
                yield (
                    _doubted(held) if item.line == held.line + 1 and self._is_cards(item) else held
                )
            held = (
                item
                if isinstance(item, Piece) and not after_piece and self._is_count(item)
                else None
            )
            if not held:
                yield item
            after_piece = isinstance(item, Piece)
        if held:
            yield held

    def _is_count(self, piece: Piece) -> bool:
        return piece.may_be_number and (self._numbered or whole_number(piece.text) in self._counts)

    def _is_cards(self, item: Entry | Piece) -> bool:
        if isinstance(item, Entry):
            return item.number is None and not (item.label or "").startswith("pysol:")
        return self._shape.is_most_of_a_deal(item.text)


def _doubted(piece: Piece) -> Entry:
    cause = (
        f"{piece.text} above a deal could be a count, a label or a deal number; "
        'put "#" before it, or an empty line after it if it is a deal number'
    )
    return refused(piece.line, cause, piece.label, "ambiguous")
