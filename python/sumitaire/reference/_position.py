"""A table of cards, and the moves that the rules allow on it."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

from sumitaire.reference import _shuffle
from sumitaire.reference._game import Cards, Game, going_up, ranks

if TYPE_CHECKING:
    import sumitaire


class IllegalMoveError(ValueError):
    """The rules do not allow this move here."""


@dataclass(frozen=True)
class Position:
    """Every card on the table. Piles and foundations list their bottom card first."""

    game: Game
    sequences: tuple[Cards, ...]
    foundations: tuple[Cards, ...]
    piles: tuple[Cards, ...]
    stock: Cards
    """The next card first."""
    redeals_left: int
    seed: int | None
    """Decides the next reshuffle. If None, the cards then in the fans decide."""
    reserve: Cards = ()

    @staticmethod
    def of(position: sumitaire.Position) -> Position:
        """Copy the cards of one of the core's positions. The rules are not copied."""
        game = Game.named(str(position.game))
        _, _, seed = str(position).partition(" shuffle=")
        return Position(
            game,
            _sequences(game, [sequence[0] for sequence in position.sequences]),
            tuple(tuple(cards) for cards in position.foundations),
            tuple(tuple(cards) for cards in position.piles),
            tuple(position.stock),
            position.redeals_left,
            int(seed, 16) if seed else None,
            tuple(position.reserve),
        )

    @property
    def is_won(self) -> bool:
        """Whether every foundation is complete."""
        return self.foundations == self.sequences

    def moves(self) -> list[str]:
        """List the legal moves."""
        moves = []
        if self.stock and self.game.rows:
            moves.append("deal")
        elif self.stock:
            # The face-up card goes to a foundation that needs it, or on any pile.
            moves += [f"s-{foundation}" for foundation in self._needing(self.stock[0])]
            moves += [f"s-{pile}" for pile in _named("p", self.piles)]

        # The top card of a pile or fan goes to a foundation that needs it, and nowhere else.
        from_piles = [
            f"{pile}-{foundation}"
            for pile, cards in _named("p", self.piles).items()
            if cards
            for foundation in self._needing(cards[-1])
        ]
        moves += from_piles

        if self.reserve:
            moves += [f"r-{foundation}" for foundation in self._needing(self.reserve[-1])]

        if self.game.transfers:
            # The last card of any column may move to another column that needs it, unless
            # the game keeps its starting cards in place.
            moves += [
                f"{column}-{other}"
                for column, cards in _named("f", self.foundations).items()
                if len(cards) > (1 if self.game.keep_starts else 0)
                for other in self._needing(cards[-1])
                if other != column
            ]

        # The piles may be turned over when the stock is spent. The cards left in the fans may be
        # dealt again when no fan's top card fits.
        barred = self.stock if self.game.has_stock else from_piles
        if self.redeals_left and not self.is_won and not barred:
            moves.append("redeal")
        return moves

    def play(self, move: object) -> Position:
        """Play a move, or `redeal:298/147` to lay out the new fans yourself."""
        text, _, fans = str(move).partition(":")
        reshuffle = text == "redeal" and not self.game.has_stock
        if text not in self.moves() or (fans and not reshuffle):
            raise IllegalMoveError(f"{move} is not among the legal moves, {self.moves()}")
        if text == "deal":
            return self._deal_row()
        if text == "redeal":
            return self.reshuffle(ranks(fans)) if reshuffle else self._turn_over()
        return self._move_card(text)

    def _needing(self, card: int) -> Iterator[str]:
        for index, sequence in enumerate(self.sequences):
            built = len(self.foundations[index])
            if built < len(sequence) and sequence[built] == card:
                yield f"f{index + 1}"

    def _move_card(self, move: str) -> Position:
        source, target = move.split("-")
        stock, piles, foundations = self.stock, list(self.piles), list(self.foundations)
        rows, reserve = {"p": piles, "f": foundations}, self.reserve
        if source == "s":
            card, stock = stock[0], stock[1:]
        elif source == "r":
            card, reserve = reserve[-1], reserve[:-1]
        else:
            row, index = rows[source[0]], int(source[1:]) - 1
            card, row[index] = row[index][-1], row[index][:-1]
        rows[target[0]][int(target[1:]) - 1] += (card,)
        return replace(
            self, stock=stock, piles=tuple(piles), foundations=tuple(foundations), reserve=reserve
        )

    def fill_reserve(self) -> Position:
        """Deal from the stock to the reserve. A card that can start a foundation does so."""
        table = self
        while len(table.reserve) < self.game.reserve:
            card = table.stock[0]
            empty = [f for f in table._needing(card) if not table.foundations[int(f[1:]) - 1]]
            if empty:
                table = table._move_card(f"s-{empty[0]}")
            else:
                table = replace(table, stock=table.stock[1:], reserve=(*table.reserve, card))
        return table

    def _deal_row(self) -> Position:
        # One card goes on each pile from the left, for as long as the stock lasts.
        piles = tuple(pile + self.stock[index : index + 1] for index, pile in enumerate(self.piles))
        return replace(self, piles=piles, stock=self.stock[len(piles) :])

    def _turn_over(self) -> Position:
        # The last pile comes first in the new stock, and each pile's bottom card before its others.
        stock = tuple(card for pile in reversed(self.piles) for card in pile)
        empty = ((),) * len(self.piles)
        turned = replace(self, stock=stock, piles=empty, redeals_left=self.redeals_left - 1)
        return turned._deal_row() if self.game.rows else turned

    def reshuffle(self, given: Cards) -> Position:
        """Deal the cards left in the fans again: in the order given, or else shuffled."""
        left = [card for fan in self.piles for card in fan]
        if given and sorted(given) != sorted(left):
            raise IllegalMoveError("the new fans must hold the cards left in the old ones")
        stream = _shuffle.words(_shuffle.seed_of(left) if self.seed is None else self.seed)
        next_seed = next(stream)
        return replace(
            self,
            piles=_fans(given or _shuffle.shuffled(left, stream), self.game.redeal_fan),
            redeals_left=self.redeals_left - 1,
            seed=next_seed if self.seed is not None and self.redeals_left > 1 else None,
        )


def _named(letter: str, rows: Sequence[Cards]) -> dict[str, Cards]:
    return {f"{letter}{number}": cards for number, cards in enumerate(rows, start=1)}


def _fans(cards: Sequence[int], size: int) -> tuple[Cards, ...]:
    return tuple(tuple(cards[start : start + size]) for start in range(0, len(cards), size))


def _sequences(game: Game, first_cards: Sequence[int]) -> tuple[Cards, ...]:
    if not game.steps:
        return game.sequences
    return tuple(map(going_up, first_cards, game.steps))


def _pysol_cards(game: Game, number: str) -> list[int]:
    deck = _shuffle.pysol_deck(number, (len(game.deck()) + 51) // 52)
    if game.name == "one234":
        # Eight piles are dealt row by row, and the last four cards start the foundations.
        dealt = [rank for rank, _ in deck]
        return dealt[48:] + [rank for pile in range(8) for rank in dealt[pile:48:8]]
    match game.name, game.laid:
        case "calculation", 1:
            laid = [[card for card in deck if card[0] == rank][-1] for rank in (1, 2, 3, 4)]
        case "hopscotch", 1:
            laid = [(rank, "C") for rank in (1, 2, 3, 4)]
        case "betsy-ross", 2:
            copies = {1: 1, 2: 2, 3: 1, 4: 2, 6: 1, 8: 1}
            alike = {rank: [card for card in deck if card[0] == rank] for rank in copies}
            laid = [card for rank, count in copies.items() for card in alike[rank][-count:]]
        case "imaginary-thirteen" | "s-patience", 1:
            laid = [[card for card in deck if card[0] == row[0]][-1] for row in game.sequences]
        case "auld-lang-syne" | "old-fashioned" | "acquaintance" | "double-acquaintance" | "fly", 1:
            laid = [card for card in deck if card[0] == 1]
        case "sir-tommy" | "tam-o-shanter" | "numerica-two-decks" | "frog", 0:
            laid = []
        case _:
            raise ValueError(f"PySolFC does not deal this kind of {game.name}")
    return [rank for rank, suit in deck if (rank, suit) not in laid]


def deal(game: Game | str, number: int | str) -> Position:
    """Lay out a numbered deal, or a PySolFC game such as `pysol:617`."""
    if isinstance(game, str):
        game = Game.named(game)
    if isinstance(number, str):
        cards = _pysol_cards(game, number.removeprefix("pysol:"))
    else:
        cards = _shuffle.shuffled(game.deck(), _shuffle.words(number))

    first_cards, cards = cards[: len(game.steps)], cards[len(game.steps) :]
    sequences = _sequences(game, first_cards)
    foundations = tuple(sequence[: 1 if game.steps else game.laid] for sequence in sequences)
    if game.has_stock:
        piles = ((),) * game.piles
        start = Position(game, sequences, foundations, piles, tuple(cards), game.turnovers, None)
        start = start.fill_reserve()
        return start._deal_row() if game.rows else start
    seed = _shuffle.seed_of(cards) if game.redeals else None
    return Position(game, sequences, foundations, _fans(cards, game.fan), (), game.redeals, seed)


def replay(start: Position | sumitaire.Position, moves: Iterable[object]) -> Position:
    """Play moves, or their texts, from a position of either engine, and return where they lead."""
    position = start if isinstance(start, Position) else Position.of(start)
    for move in moves:
        position = position.play(move)
    return position
