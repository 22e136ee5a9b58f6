"""`sumitaire solve`: decide deals with every card known."""

from __future__ import annotations

import itertools
import json
import sys
import time
from collections.abc import Iterator

import sumitaire as sm
from sumitaire import _api, _core
from sumitaire.cli import _deals, _words
from sumitaire.cli._arguments import (
    game_argument,
    json_option,
    max_nodes_option,
    threads_option,
    timeout_option,
)
from sumitaire.cli._deals import cards_option, deal_option, file_option, moves_option
from sumitaire.cli._exit import command
from sumitaire.cli._output import say

# Deals take from microseconds to seconds, so a batch grows or shrinks to last about this long.
_BATCH_SECONDS = 0.5
_BATCH_SIZES = (32, 8192)

_LIMITS = {
    "timeout": "the time ran out; allow more with --timeout",
    "max_nodes": "the node limit was reached; raise it with --max-nodes",
    "memory": "the search reached its memory limit",
    "fault": "the solver found moves that do not win, which is a bug; please report this deal",
}


@command
@game_argument
@deal_option
@cards_option
@file_option
@moves_option
@timeout_option
@max_nodes_option
@threads_option
@json_option
def solve(
    *,
    game: str,
    deal: str | None,
    cards: str | None,
    file: str | None,
    moves: str | None,
    timeout: float | None,
    max_nodes: int | None,
    threads: int | None,
    as_json: bool,
) -> None:
    """Find the moves that win a deal, or prove that none do."""
    entries = _deals.read_entries(game, deal, cards, file, moves)
    report = _deals.Report(
        _in_full, _in_a_line, lambda _, text: text, {"verdict": None, "moves": []}
    )
    report.write(_solved(entries, threads, timeout, max_nodes), as_json=as_json)


def _solvable(entry: sm.Entry) -> sm.Entry:
    """Refuse a position without its stock's order here, where it cannot fail its whole batch."""
    if entry.position is None or entry.position.order_known:
        return entry
    cause = "solving needs the order of the stock; without it, ask `sumitaire hint`"
    return _deals.failed(entry, sm.PositionError(cause))


def _solved(
    entries: Iterator[sm.Entry], threads: int | None, timeout: float | None, max_nodes: int | None
) -> Iterator[tuple[sm.Entry, str | None]]:
    """Pair each entry with its answer as JSON, which `--json` prints without reading it."""
    smallest, largest = _BATCH_SIZES
    size = smallest
    started = time.monotonic()
    while batch := [_solvable(entry) for entry in itertools.islice(entries, size)]:
        positions = [(one.position, _deals.from_pysolfc(one)) for one in batch if one.position]
        solved = iter(_core.solve_json(positions, threads, timeout, max_nodes))
        for entry in batch:
            yield entry, None if entry.position is None else next(solved)
        sys.stdout.flush()
        before, started = started, time.monotonic()
        quick = started - before < _BATCH_SECONDS
        size = min(size * 2, largest) if quick else max(size // 2, smallest)


def _without_a_win(solved: _api.Answer) -> str:
    if solved["verdict"] == sm.Verdict.UNWINNABLE:
        return _words.unwinnable(solved)
    return f"unknown after {_words.count(solved['nodes'], 'node')}: {_LIMITS[solved['limit']]}"


def _in_a_line(_: sm.Position, answer: str) -> str:
    solved = json.loads(answer)
    if solved["verdict"] == sm.Verdict.WINNABLE:
        return f"winnable: {_words.notation(solved['moves']) or 'already won'}"
    return _without_a_win(solved)


def _in_full(position: sm.Position, answer: str) -> None:
    solved = json.loads(answer)
    if solved["verdict"] != sm.Verdict.WINNABLE:
        if solved["reason"]:
            say(solved["reason"]["text"])
        say(f"Verdict: {_without_a_win(solved)}.")
    elif not solved["moves"]:
        say("Verdict: winnable, and already won.")
    else:
        say(f"Verdict: winnable, in {_words.count(len(solved['moves']), 'move')}.")
        say()
        _words.say_steps(position, solved["moves"])
