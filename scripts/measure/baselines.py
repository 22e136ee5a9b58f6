"""The solver beside plain depth-first search, in Rust and in Python, on the same deals.

Needs cargo and a Unix system.
"""

import argparse
import signal
import statistics
import subprocess
import time
from collections.abc import Callable, Iterator
from pathlib import Path

import sumitaire as sm

Outcome = tuple[str, float]


def _timed(game: sm.Game, deals: int, solve: Callable[[sm.Position], str]) -> Iterator[Outcome]:
    for number in range(1, deals + 1):
        began = time.perf_counter()
        verdict = solve(game.deal(number))
        yield verdict, time.perf_counter() - began


def solver(game: sm.Game, deals: int, seconds: float) -> Iterator[Outcome]:
    return _timed(game, deals, lambda start: sm.solve(start, timeout=seconds).verdict)


def depth_first(game: sm.Game, deals: int, seconds: float) -> Iterator[Outcome]:
    command = ["cargo", "run", "-q", "--release", "--example", "depth_first", "--"]
    command += [str(game), str(deals), str(seconds)]
    for line in subprocess.check_output(command, cwd=Path(__file__).parent, text=True).splitlines():
        verdict, taken = line.split()
        yield verdict, float(taken)


def reference(game: sm.Game, deals: int, seconds: float) -> Iterator[Outcome]:
    def give_up(*_: object) -> None:
        raise TimeoutError

    def solve(start: sm.Position) -> str:
        try:
            signal.setitimer(signal.ITIMER_REAL, seconds)
            line = sm.reference.solve(start)
            signal.setitimer(signal.ITIMER_REAL, 0)
        except TimeoutError:
            return "unknown"
        return "unwinnable" if line is None else "winnable"

    signal.signal(signal.SIGALRM, give_up)
    return _timed(game, deals, solve)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("games", nargs="*", default=["calculation", "short-chain"])
    parser.add_argument("--deals", type=int, default=200)
    parser.add_argument("--seconds", type=float, default=0.25, help="the limit for each deal")
    given = parser.parse_args()
    for game in map(sm.Game, given.games):
        verdicts: list[set[str]] = [set() for _ in range(given.deals)]
        for program in solver, depth_first, reference:
            outcomes = list(program(game, given.deals, given.seconds))
            for known, (verdict, _) in zip(verdicts, outcomes, strict=True):
                known |= {verdict} - {"unknown"}
            decided = sum(verdict != "unknown" for verdict, _ in outcomes)
            times = [taken for _, taken in outcomes]
            print(
                f"{game} by {program.__name__}: {decided} of {given.deals} decided,",
                f"median {statistics.median(times) * 1e6:,.1f} us, {sum(times):.4f} s in all",
            )
        print(f"{game}: {sum(len(known) > 1 for known in verdicts)} disagreements")


if __name__ == "__main__":
    main()
