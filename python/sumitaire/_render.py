"""A position as a picture for a notebook.

It shows what a player sees: of the stock, only the face-up card and the count.
"""

from collections.abc import Iterator
from html import escape

from sumitaire._core import Game, Position

_WIDTH, _HEIGHT = 30, 42  # of a card, in pixels
_GAP = 4
_MARGIN = 16
_LABEL = 96  # the room for a row's name
_OVERLAP = 21  # how much shows of a covered card
_INK, _PAPER, _FELT, _CHALK, _GOLD = "#1d2330", "#fffdf7", "#1f6b47", "#d9eee2", "#ffd866"


def _words(game: Game) -> tuple[str, str]:
    """What players call a foundation and a pile."""
    return (
        "Column" if game.is_chain else "Foundation",
        "Fan" if game.is_chain and not game.has_stock else "Pile",
    )


def _status(position: Position) -> str | None:
    if position.is_won:
        return "Won"
    if position.game.rules.get("redeals"):
        word = "Redeals" if position.game.has_stock else "Reshuffles"
        return f"{word} left: {position.redeals_left}"
    return None


def _text(x: float, y: float, text: str, style: str = f'fill="{_CHALK}" font-size="13"') -> str:
    return f'<text x="{x:g}" y="{y:g}" {style}>{escape(text)}</text>'


def _box(x: int, y: int, style: str) -> str:
    return f'<rect x="{x}" y="{y}" width="{_WIDTH}" height="{_HEIGHT}" rx="4" {style}/>'


def _rank(x: int, y: float, name: str, colour: str) -> str:
    style = f'fill="{colour}" font-size="15" font-weight="600" text-anchor="middle"'
    return _text(x + _WIDTH / 2, y, name, style)


def _card(x: int, y: int, name: str, *, covered: bool = False) -> str:
    face = _box(x, y, f'fill="{_PAPER}" stroke="{_INK}" stroke-opacity=".5"')
    return face + _rank(x, y + (16 if covered else 26), name, _INK)


def _slot(x: int, y: int, name: str = "", *, due: bool = False) -> str:
    colour = _GOLD if due else _CHALK
    outline = _box(x, y, f'fill="none" stroke="{colour}" stroke-dasharray="3 2"')
    label = _rank(x, y + 26, name, colour) if name else ""
    return f'<g opacity="{1 if due else 0.45}">{outline}{label}</g>'


def _foundations(position: Position, top: int) -> Iterator[str]:
    word, _ = _words(position.game)
    for f, sequence in enumerate(position.sequences):
        y = top + f * (_HEIGHT + _GAP)
        height = len(position.foundations[f])
        yield _text(_MARGIN, y + 26, f"{word} {f + 1}")
        for i, name in enumerate(map(position.game.rank_name, sequence)):
            x = _MARGIN + _LABEL + i * (_WIDTH + _GAP)
            yield _card(x, y, name) if i < height else _slot(x, y, name, due=i == height)


def _piles(position: Position, top: int) -> Iterator[str]:
    _, word = _words(position.game)
    if not position.game.has_stock:
        yield _text(_MARGIN, top + 26, f"{word}s")
    for j, cards in enumerate(position.piles):
        x = _MARGIN + _LABEL + j * (_WIDTH + _GAP) * (2 if position.game.has_stock else 1)
        name = f"{word} {j + 1}" if position.game.has_stock else str(j + 1)
        yield _text(
            x + _WIDTH / 2, top - 7, name, f'fill="{_CHALK}" font-size="13" text-anchor="middle"'
        )
        if not cards:
            yield _slot(x, top)
        for i, rank in enumerate(map(position.game.rank_name, cards)):
            yield _card(x, top + i * _OVERLAP, rank, covered=i + 1 < len(cards))


def _stock(position: Position, top: int) -> Iterator[str]:
    yield _text(_MARGIN, top - 7, "Stock")
    if position.unseen:
        yield _box(_MARGIN, top, f'fill="#2f4f9e" stroke="{_PAPER}" stroke-width="2"')
        style = f'fill="{_PAPER}" font-size="11" text-anchor="middle"'
        yield _text(_MARGIN + _WIDTH / 2, top + 25, f"×{len(position.unseen)}", style)
    else:
        yield _slot(_MARGIN, top)
    if position.face_up is not None:
        yield _card(_MARGIN + _WIDTH + _GAP, top, position.game.rank_name(position.face_up))


def svg(position: Position) -> str:
    """The position as a self-contained SVG image."""
    game = position.game
    top = _MARGIN + 24
    piles_top = top + len(position.sequences) * (_HEIGHT + _GAP) + 30
    places = len(position.piles) * 2 - 1 if game.has_stock else len(position.piles)
    columns = max(places, *map(len, position.sequences), 7)
    width = 2 * _MARGIN + _LABEL + columns * (_WIDTH + _GAP)
    height = piles_top + (max(1, *map(len, position.piles)) - 1) * _OVERLAP + _HEIGHT + _MARGIN
    heading = " · ".join(filter(None, [game.name, _status(position)]))
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}"'
        f' viewBox="0 0 {width} {height}" role="img" font-family="system-ui, sans-serif">',
        f"<title>{escape(position.table())}</title>",
        f'<rect width="{width}" height="{height}" rx="10" fill="{_FELT}"/>',
        _text(_MARGIN, _MARGIN + 11, heading, f'fill="{_PAPER}" font-size="14" font-weight="600"'),
        *_foundations(position, top),
        *_piles(position, piles_top),
        *(_stock(position, piles_top) if game.has_stock else ()),
        "</svg>",
    ]
    return "".join(parts)
