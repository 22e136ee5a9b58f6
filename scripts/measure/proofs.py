"""How long the hard cases take: hard deals, stacked decks, and games lost in mid-play."""

import csv
import random
import statistics
import time
from collections import Counter
from collections.abc import Iterable, Iterator
from functools import reduce
from itertools import count, islice
from pathlib import Path

import sumitaire as sm
from sumitaire import _bench

DATA = Path(__file__).parents[2] / "tests" / "data"
LOST_GAMES = 300


def report(name: str, positions: Iterable[sm.Position]) -> list[str]:
    positions = list(positions)
    verdicts, times = [], []
    _bench.reset_peak_memory()
    for position in positions:
        began = time.perf_counter()
        verdicts.append(str(sm.solve(position).verdict))
        times.append((time.perf_counter() - began) * 1e3)
    times.sort()
    print(
        f"{name}: {dict(Counter(verdicts))}; median {statistics.median(times):.3g} ms,",
        f"95% {times[len(times) * 95 // 100]:.4g} ms, worst {times[-1]:.4g} ms;",
        f"peak {_bench.peak_megabytes():.0f} MB",
    )
    return verdicts


def known(file: str, kind: str, *, lost_in_play: bool = False) -> None:
    with (DATA / file).open() as lines:
        rows = list(csv.DictReader(lines, delimiter="\t"))
    if lost_in_play:
        rows = [row for row in rows if row["played"] and row["verdict"] == "unwinnable"]
    positions = (
        reduce(sm.Position.play, row["played"].split(), sm.Game(row["game"]).parse(row["cards"]))
        for row in rows
    )
    if report(kind, positions) != [row["verdict"] for row in rows]:
        raise SystemExit(f"a verdict differs from {file}")


def lost_games(game: sm.Game, player: str) -> Iterator[list[sm.Position]]:
    """For each game that the player throws away, its positions from the fatal move on."""
    for start in map(game.deal, count(1)):
        playout, line = sm.autoplay(start, player=player), [start]
        if playout.won or sm.solve(start).verdict != "winnable":
            continue
        for move in playout.moves:
            if str(move) == "redeal":
                break
            line.append(line[-1].play(move))
        won, lost = 0, len(line) - 1
        while lost - won > 1:
            middle = (won + lost) // 2
            if sm.solve(line[middle]).verdict == "winnable":
                won = middle
            else:
                lost = middle
        yield line[lost:]


def main() -> None:
    known("hard.tsv", "hard cases")
    stacked = (DATA / "stacked.txt").read_text().split()
    report("stacked decks", map(sm.Game("calculation").parse, stacked))
    known("verdicts.tsv", "known cases lost in mid-play", lost_in_play=True)
    chance = random.Random(0)
    for game, player in [
        ("calculation", "greedy"),
        ("calculation", "kings"),
        ("short-chain", "greedy"),
    ]:
        games = list(islice(lost_games(sm.Game(game), player), LOST_GAMES))
        report(f"{game} lost by {player}, at any later move", map(chance.choice, games))
        report(f"{game} lost by {player}, at the fatal move", (line[0] for line in games))


if __name__ == "__main__":
    main()
