"""Columns that say how the rest of the table lies, or by which rules a deal is played."""

import re
from collections.abc import Collection, Sequence

from sumitaire._files.entries import Dealer, Entry, Piece

# The parts of a position, but for its stock or fans. `Game.parse` knows what each of them means.
_PART = re.compile(
    r"(waste |discard )?(pile|heap)(s| ?\d\d?)|(waste|discard|tableau)( pile|s| ?\d\d?)?"
    r"|columns|foundation ?\d|face up( card)?|(turned|next|current) card|(redeals|reshuffles) left"
)
_COUNT = re.compile(r"\d{1,2}")


class Settings:
    """The columns of a game's options and of a position's parts, by their places."""

    def __init__(self, dealer: Dealer, names: Sequence[str], taken: Collection[int]) -> None:
        self._dealer = dealer
        self.parts = {
            at: name for at, name in enumerate(names) if _PART.fullmatch(name) and at not in taken
        }
        rules = {rule.replace("_", " "): rule for rule in dealer.game.rules}
        self.options = {at: rules[name] for at, name in enumerate(names) if name in rules}

    def check_options(self, row: Sequence[str], *, whole: bool) -> None:
        """Refuse a row for other rules. `whole` says that it holds a deal, and not a piece."""
        for at, option in self.options.items():
            # These names have other uses too: a fan's number, the piles' cards, a time of day.
            is_option = {
                "fan": whole,
                "piles": not self._lists_cards(row[at]),
                "start": row[at].isalpha() and row[at].lower() in ("laid", "empty", "two"),
            }
            if row[at] and is_option.get(option, True):
                self._dealer.check_option(option, row[at])

    def _lists_cards(self, cell: str) -> bool:
        is_word = cell.isalpha() and len(cell) > 2 and self._dealer.shape.weight(cell) < len(cell)
        return not _COUNT.fullmatch(cell) and not is_word

    def labelled(self, row: Sequence[str]) -> dict[str, str]:
        """Give the cells that hold parts of a position, by the names of their columns."""
        return {
            name: row[at]
            for at, name in self.parts.items()
            if self._dealer.shape.weight(row[at])
            and (name not in ("piles", "columns") or self._lists_cards(row[at]))
        }

    def read(self, cards: Piece, foundations: str, parts: dict[str, str]) -> Entry | Piece:
        """Read a row's stock or fans together with the rest of its table."""
        dealer = self._dealer
        text = f"{foundations} | {cards.text}" if foundations else cards.text
        deal = dealer.entry_or_piece(cards.line, text, cards.label)
        # Beside a whole deal, a single number or card can only count or repeat something.
        is_whole = isinstance(deal, Entry) and all(len(cell) <= 2 for cell in parts.values())
        if is_whole or not (parts or foundations):
            return deal

        def position(cells: dict[str, str]) -> Entry:
            lines = [f"{name}: {cell}" for name, cell in cells.items() if cell]
            return dealer.from_cards(cards.line, " ".join(lines).replace("\n", " / "), cards.label)

        table = {"foundations": foundations, **parts}
        if not dealer.game.has_stock:
            return position({**table, "fans": cards.text})
        entry = position({**table, "stock": cards.text})
        if entry.error and "face up" in table:
            # Our own answers list the face-up card in the stock too.
            whole = position({**table, "face up": "", "stock": cards.text})
            if whole.position and whole.position.view() == position(table).position:
                return whole
        return entry
