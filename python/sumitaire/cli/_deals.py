"""The options that name a deal, and the reporting of one deal or many."""

from __future__ import annotations

import itertools
import json
import sys
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from typing import Any, Generic, TypeVar

import click

import sumitaire as sm
from sumitaire import _api, _core
from sumitaire._read import Source
from sumitaire.cli._arguments import read_game
from sumitaire.cli._exit import BAD_INPUT
from sumitaire.cli._output import emit, say, streams_are_one, warn

Answer = TypeVar("Answer")

deal_option = click.option(
    "--deal", metavar="N", help="A deal number, or a PySolFC one such as pysol:617."
)
cards_option = click.option("--cards", metavar="TEXT", help="The cards of a deal, or a position.")
file_option = click.option("--file", metavar="PATH", help="A file of deals; - is standard input.")
moves_option = click.option(
    "--moves", metavar="TEXT", help='The moves played so far: "s-p1 s-f2 p1-f2".'
)
player_option = click.option(
    "--player", default="best", metavar="NAME", help="best, fast, kings, greedy or random."
)

_NO_LINE = 0  # an entry that comes from --deal or --cards


def source(path: str) -> Source:
    """Give what a PATH option stands for."""
    if path != "-":
        return path
    if sys.stdin is None:
        raise ValueError("standard input is closed")
    return sys.stdin.buffer


def read_entries(
    game: str, deal: str | None, cards: str | None, file: str | None, moves: str | None = None
) -> Iterator[sm.Entry]:
    """Give the deals that the options name, each with `moves` played on it."""
    rules = read_game(game)
    if [deal, cards, file].count(None) != 2:
        raise ValueError("give exactly one of --deal N, --cards TEXT and --file PATH")
    played = sm.parse_moves(moves) if moves else ()
    entries: Iterator[sm.Entry]
    if file is not None:
        entries = sm.read_deals(rules, source(file))
    elif deal is not None:
        entries = iter([numbered(rules, deal)])
    else:
        entries = iter([sm.Entry(_NO_LINE, position=rules.parse(cards or ""))])
    return (_after(entry, played) for entry in entries) if played else entries


def numbered(game: sm.Game, deal: str) -> sm.Entry:
    """Deal the number that a user typed."""
    number, position = _core.deal_number(deal), game.deal(deal)
    if isinstance(number, int):
        return sm.Entry(_NO_LINE, number=number, position=position)
    return sm.Entry(_NO_LINE, label=number, position=position)


def _after(entry: sm.Entry, moves: Iterable[sm.Move]) -> sm.Entry:
    if entry.position is None:
        return entry
    try:
        return replace(entry, position=entry.position._replay(moves)[-1])
    except ValueError as error:
        return failed(entry, error)


def failed(entry: sm.Entry, error: ValueError) -> sm.Entry:
    """Turn an entry into a bad one."""
    return replace(entry, position=None, error=error)


def from_pysolfc(entry: sm.Entry) -> bool:
    """Tell whether the deal is one of PySolFC's numbers."""
    return entry.label is not None and entry.label.startswith("pysol:")


def ask(method: str, entry: sm.Entry, *limits: Any, **params: object) -> _api.Answer:
    """Call a method of the API on an entry's position, within a timeout and a node limit."""
    params = {"position": entry.position, "from_pysolfc": from_pysolfc(entry), **params}
    return _api.call(method, *limits, **params)


def only_deal(entries: Iterator[sm.Entry]) -> tuple[sm.Entry, sm.Position]:
    """Give the entry and its position for a command that takes a single deal."""
    first = next(entries)
    if first.position is None:
        raise ValueError(_complaint(first))
    if second := next(entries, None):
        raise ValueError(f"this command takes one deal, and line {second.line} holds another")
    return first, first.position


def name(entry: sm.Entry) -> str:
    """Say which deal this is: `line 3, deal 7`, or nothing for typed cards."""
    line = f"line {entry.line}" if entry.line != _NO_LINE else None
    number = None if entry.number is None else f"deal {entry.number}"
    return ", ".join(part for part in (line, entry.label, number) if part)


def origin(entry: sm.Entry) -> dict[str, object]:
    """Give the JSON keys that say which deal this is."""
    keys = {"line": entry.line or None, "label": entry.label, "deal": entry.number}
    if entry.number is not None:
        keys["deal_text"] = str(entry.number)  # JavaScript rounds a number from 2**53
    return {key: value for key, value in keys.items() if value is not None}


def _emit_after_origin(entry: sm.Entry, answer: Mapping[str, object] | str) -> None:
    if not isinstance(answer, str) or not answer.isascii():
        emit({**origin(entry), **(json.loads(answer) if isinstance(answer, str) else answer)})
        return
    # Reading the text and writing it again would take longer than solving the deal.
    keys = f'"line":{entry.line},' if entry.line else ""
    if entry.label is not None:
        keys += f'"label":{json.dumps(entry.label)},'
    if entry.number is not None:
        keys += f'"deal":{entry.number},"deal_text":"{entry.number}",'
    sys.stdout.write(f"{{{keys}{answer[1:]}\n")


def _complaint(entry: sm.Entry) -> str:
    if entry.line == _NO_LINE or entry.error is None:
        return str(entry.error)
    names_a_line = getattr(entry.error, "place", sm.Place()).line not in (None, entry.line)
    which = name(replace(entry, line=_NO_LINE) if names_a_line else entry)
    return f"{which}: {entry.error}" if which else str(entry.error)


def one_by_one(
    entries: Iterable[sm.Entry], answer: Callable[[sm.Entry, sm.Position], Answer]
) -> Iterator[tuple[sm.Entry, Answer | None]]:
    """Pair each entry with its answer, or with None if it is bad."""
    for entry in entries:
        try:
            yield entry, None if entry.position is None else answer(entry, entry.position)
        except sm.PositionError as error:
            yield failed(entry, error), None


@dataclass(frozen=True)
class Report(Generic[Answer]):
    """How a command writes its answer for a position."""

    in_full: Callable[[sm.Position, Answer], None]
    """Prints the answer for a single deal, under its table."""
    in_a_line: Callable[[sm.Position, Answer], str]
    """Gives the answer for one deal of many."""
    in_json: Callable[[sm.Position, Answer], Mapping[str, object] | str]
    """Gives the answer as a mapping, or as the text of a JSON object."""
    blank: Mapping[str, object]
    """The JSON keys that a bad deal has too."""

    def write(self, answers: Iterator[tuple[sm.Entry, Answer | None]], *, as_json: bool) -> None:
        """Print the answers, with bad deals in their places, and exit with 2 if there were any."""
        first = list(itertools.islice(answers, 2))
        entry, answer = first[0]
        if len(first) == 1 and entry.error and not (as_json and entry.line != _NO_LINE):
            raise ValueError(_complaint(entry))
        if len(first) == 1 and not as_json and entry.position is not None and answer is not None:
            show_table(entry, entry.position)
            say()
            self.in_full(entry.position, answer)
            return

        any_bad = False
        for entry, answer in itertools.chain(first, answers):
            if entry.position is None or answer is None:
                any_bad = True
                self._write_bad(entry, as_json=as_json)
            elif as_json:
                _emit_after_origin(entry, self.in_json(entry.position, answer))
            else:
                say(f"{name(entry)}: {self.in_a_line(entry.position, answer)}")
        if any_bad:
            raise SystemExit(BAD_INPUT)

    def _write_bad(self, entry: sm.Entry, *, as_json: bool) -> None:
        if as_json:
            emit({**origin(entry), **self.blank, "error": str(entry.error)})
        else:
            say(f"error: {_complaint(entry)}")
        if as_json or not streams_are_one():
            warn(f"error: {_complaint(entry)}")


def show_table(entry: sm.Entry, position: sm.Position) -> None:
    """Print which deal this is, and its cards."""
    game, _, cards = position.table().partition("\n")
    say(", ".join(filter(None, [game, name(entry)])))
    say(cards)
