"""Figures for analysts. Name one: decks, steps, sharing, memory or flips.

Times are processor time on one thread, taken by turns; each ratio is the median of five.
"""

import random
import statistics
import subprocess
import sys
import tempfile
import time
from collections import Counter
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

import sumitaire as sm

QUICK = "custom:foundations=A234/2413,play=fans,fan=2,redeals=0"
PEAK = """
import resource, sys
import sumitaire as sm
sm.analyze(sys.argv[1], range(int(sys.argv[2])), out=sys.argv[3] or None, threads=2)
print(resource.getrusage(resource.RUSAGE_SELF).ru_maxrss)
"""


def seconds(work: Callable[[], object]) -> float:
    began = time.process_time()
    work()
    return time.process_time() - began


def ratio(work: Callable[[], object], base: Callable[[], object]) -> str:
    return f"{statistics.median(seconds(work) / seconds(base) for _ in range(5)):.2f}"


def decks() -> None:
    """The time for an array of decks, over that for their deal numbers."""
    numbers = range(1, 30_001)
    for game in sm.Game("calculation"), sm.Game("short-chain"):
        calls: dict[str, Callable[[Any], object]] = {
            "analyze": partial(sm.analyze, game, threads=1),
            "solve_many": partial(sm.solve_many, game=game, threads=1),
        }
        for kind in "int8", "int64":
            array = game.decks(numbers).astype(kind)
            for name, call in calls.items():
                print(game, kind, name, ratio(partial(call, array), partial(call, numbers)))


def steps() -> None:
    """Steps a second of 1,024 games under legal random moves, whose choice is not timed."""
    import gymnasium
    import numpy as np

    dice = np.random.default_rng(1)
    for game in sm.games():
        envs = gymnasium.make_vec("sumitaire.env:Sumitaire-v0", num_envs=1024, game=game)
        info, spent = envs.reset(seed=1)[1], 0.0
        for _ in range(300):
            masks = info["action_mask"]
            actions = (masks * (1 + dice.random(masks.shape, np.float32))).argmax(axis=1)
            began = time.process_time()
            info = envs.step(actions)[-1]
            spent += time.process_time() - began
        print(game, f"{300 * 1024 / spent / 1e6:.1f} million")


def sharing() -> None:
    """The nodes of solve_moves, over those of a solve after each move, along games of `greedy`."""
    for game in map(sm.Game, ("calculation", "calculation:piles=3", "short-chain")):
        nodes: Counter[str] = Counter()
        for position in map(game.deal, range(1, 31)):
            for played in sm.autoplay(position, "greedy").moves:
                for move, solution in sm.solve_moves(position).items():
                    nodes.update(shared=solution.nodes, apart=sm.solve(position.play(move)).nodes)
                position = position.play(played)
        print(game, f"{nodes['shared'] / nodes['apart']:.2f}")


def memory(game: str = QUICK) -> None:
    """The peak resident memory of an analysis, with its rows in a temporary file or a folder."""
    for saving in False, True:
        for count in 10**6, 10**7:
            with tempfile.TemporaryDirectory() as folder:
                command = [sys.executable, "-c", PEAK, game, str(count), folder * saving]
                peak = int(subprocess.check_output(command)) / 1024
            print(f"{count:,} deals{', saved' * saving}: {peak:.1f} MB")


def flips(*parts: str) -> None:
    """Flip a bit in each byte of some parts, or of a new one, and see what summarize says."""
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        sm.analyze("short-chain", range(1, 1001), out=folder / "new", player="greedy")
        for index, source in enumerate([*map(Path, parts)] or folder.glob("new/*.parquet")):
            part = folder / str(index) / source.name
            part.parent.mkdir()
            part.write_bytes(whole := source.read_bytes())
            expected, dice = sm.summarize(part.parent), random.Random(1)
            rows, outcomes = expected.table, Counter[str]()
            for at, byte in enumerate(whole):
                part.write_bytes(
                    whole[:at] + bytes([byte ^ 1 << dice.randrange(8)]) + whole[at + 1 :]
                )
                try:
                    report = sm.summarize(part.parent)
                    same = report == expected and report.table.equals(rows)
                    outcomes["harmless" if same else f"changed at {whole[at - 14 : at + 1]!r}"] += 1
                except ValueError as error:
                    outcomes["named" if part.name in str(error) else "not named"] += 1
            print(source.parent.name, dict(outcomes))


if __name__ == "__main__":
    measures: list[Callable[..., None]] = [decks, steps, sharing, memory, flips]
    {measure.__name__: measure for measure in measures}[sys.argv[1]](*sys.argv[2:])
