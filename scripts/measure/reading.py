"""Measure how fast files of deals are read, and in how much memory.

    python scripts/measure/reading.py ratios [DEALS]
    python scripts/measure/reading.py growth [LINES...]

`ratios` runs each command on one thread, on the same Calculation deals in each kind of file, and
divides its processor time by that of `analyze --deals`. Each time is the least of three runs.
`growth` gives the time and the peak memory of `analyze` for packed lines, by default for one
million and for ten million. This needs a system with `os.wait4`, such as Linux.
"""

import json
import os
import subprocess
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path

import sumitaire as sm

GAME = sm.Game("calculation")
ANALYZE = ("analyze", str(GAME), "--threads", "1", "--quiet")
SOLVE = ("solve", str(GAME), "--threads", "1", "--json")


def names(deal: sm.Position) -> list[str]:
    return [card.replace("T", "10") for card in deal.cards]


# The header of each kind of file, and its line for a deal and its number.
FILES: dict[str, tuple[str, Callable[[sm.Position, int], str]]] = {
    "packed lines": ("", lambda deal, _: deal.cards),
    "CSV, the cards in one cell": ("name,cards\n", lambda deal, n: f"G{n},{' '.join(names(deal))}"),
    "CSV, the cards in 48 cells": (
        ",".join(f"card {n}" for n in range(1, 49)) + "\n",
        lambda deal, _: ",".join(names(deal)),
    ),
    "CSV, 48 cells and no header": ("", lambda deal, _: ",".join(names(deal))),
    "JSON Lines, the cards as text": (
        "",
        lambda deal, n: json.dumps({"id": n, "cards": deal.cards}),
    ),
    "JSON Lines, a list of ranks": ("", lambda deal, _: json.dumps({"stock": deal.stock})),
}


def write(path: Path, kind: str, deals: int) -> None:
    header, line = FILES[kind]
    with path.open("w", encoding="utf-8") as file:
        file.write(header)
        file.writelines(line(GAME.deal(n), n) + "\n" for n in range(1, deals + 1))


def run(*arguments: str | Path) -> tuple[float, float]:
    """The processor seconds and the peak megabytes of a command."""
    command = [sys.executable, "-m", "sumitaire", *map(str, arguments)]
    process = subprocess.Popen(command, stdout=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    process.returncode = os.waitstatus_to_exitcode(status)
    if process.returncode:
        raise SystemExit(f"{command} failed")
    return usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024


def least(*arguments: str | Path) -> float:
    return min(run(*arguments)[0] for _ in range(3))


def ratios(path: Path, deals: int = 500_000) -> None:
    by_number = least(*ANALYZE, "--deals", f"1..{deals}")
    print(f"analyze, {deals:,} deals by number: {by_number:.2f} s")
    for kind in FILES:
        write(path, kind, deals)
        commands = [ANALYZE, SOLVE] if kind == "packed lines" else [ANALYZE]
        for command in commands:
            seconds = least(*command, "--file", path)
            print(
                f"{command[0]}, {kind}: {seconds:.2f} s, ratio {seconds / by_number:.2f}",
                flush=True,
            )


def growth(path: Path, *sizes: int) -> None:
    for lines in sizes or (1_000_000, 10_000_000):
        write(path, "packed lines", lines)
        seconds, megabytes = run(*ANALYZE, "--file", path)
        print(f"{lines:,} lines: {seconds:.1f} s, peak {megabytes:.0f} MB", flush=True)


if __name__ == "__main__":
    measures: dict[str, Callable[..., None]] = {"ratios": ratios, "growth": growth}
    if len(sys.argv) < 2 or sys.argv[1] not in measures:
        raise SystemExit(__doc__)
    with tempfile.TemporaryDirectory() as folder:
        measures[sys.argv[1]](Path(folder, "deals"), *map(int, sys.argv[2:]))
