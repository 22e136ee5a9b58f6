"""Searches that try every move and prune nothing. They suit small decks and endgames."""

from __future__ import annotations

from typing import TYPE_CHECKING

from sumitaire.reference._position import Position, replay

if TYPE_CHECKING:
    import sumitaire


def solve(start: Position | sumitaire.Position) -> list[str] | None:
    """Find moves that win without a reshuffle, or None if there are none."""
    first = replay(start, [])
    seen = {first}
    to_try: list[tuple[Position, list[str]]] = [(first, [])]
    while to_try:
        position, line = to_try.pop()
        if position.is_won:
            return line
        for move in position.moves():
            reshuffle = move == "redeal" and not position.game.has_stock
            if not reshuffle and (after := position.play(move)) not in seen:
                seen.add(after)
                to_try.append((after, [*line, move]))
    return None


def count_lines(start: Position | sumitaire.Position, depth: int) -> int:
    """Count the ways to play exactly `depth` moves, redeals included (perft)."""
    position = replay(start, [])
    if depth == 0:
        return 1
    return sum(count_lines(position.play(move), depth - 1) for move in position.moves())
