"""Columns that follow from a row and its settings. They are made on request, and never stored."""

from collections.abc import Iterable

import pyarrow as pa

import sumitaire as sm
from sumitaire import _core
from sumitaire.analysis._settings import Settings
from sumitaire.analysis._table.rows import cards_column

COLUMNS = ("game", "player", "cards")


def checked(columns: Iterable[str]) -> list[str]:
    names = list(dict.fromkeys([columns] if isinstance(columns, str) else columns))
    for name in names:
        if name not in COLUMNS:
            raise ValueError(f"there is no column {name!r} to add; there are {', '.join(COLUMNS)}")
    return names


def add(table: pa.Table, settings: Settings, columns: list[str]) -> pa.Table:
    for name in columns:
        if name == "cards":
            column = _cards(sm.Game(settings.game), table["deal"].to_pylist())
        else:
            column = pa.repeat(pa.scalar(getattr(settings, name), pa.string()), table.num_rows)
        table = table.append_column(name, column)
    return table


def _cards(game: sm.Game, deals: list[int] | list[str]) -> pa.Array:
    numbers = [deal for deal in deals if isinstance(deal, int)]
    if numbers:
        return cards_column(_core.Decks.numbered(game, numbers), len(numbers))
    # Any other text is the cards already, or the line of a game in progress.
    texts = [game.deal(text).cards if _is_number(game, text) else text for text in map(str, deals)]
    return pa.array(texts, pa.string())


def _is_number(game: sm.Game, text: str) -> bool:
    if not text.isdecimal():
        return text.startswith("pysol:")
    try:
        return game.parse(text).cards != text  # the cards of a small game may be digits alone
    except ValueError:
        return True
