"""Measures certificates, best scores, and how well `rare` agrees with counting.

losses.py certificates FILE...    files of lost positions, one line each
losses.py scores GAME DEALS       how soon the best score is proved
losses.py coverage GAME RATE REPEATS EFFORT RUNS
"""

import statistics
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

import sumitaire as sm
from sumitaire import _core


def spread(values: list[float], unit: str) -> str:
    ordered = sorted(values)
    marks = {"median": 0.5, "95%": 0.95, "99%": 0.99, "worst": 1.0}
    return ", ".join(
        f"{name} {ordered[round(share * (len(ordered) - 1))]:.3g} {unit}"
        for name, share in marks.items()
    )


def certificates(*files: str) -> None:
    proving, checking, sizes = [], [], []
    for file in files:
        for line in Path(file).read_text().splitlines():
            began = time.process_time()
            certificate = sm.prove(sm.Position(line), timeout=None)
            proving.append(time.process_time() - began)
            sizes.append(certificate.size / 1e6)
            with tempfile.TemporaryDirectory() as folder:
                certificate.save(folder)
                began = time.process_time()
                assert sm.check(folder), line
                checking.append(time.process_time() - began)
    print(f"{len(sizes)} positions proved and checked")
    print("prove:", spread(proving, "s"))
    print("check:", spread(checking, "s"))
    print("size: ", spread(sizes, "MB"))


def scores(spelling: str, deals: str) -> None:
    game, seconds, proved = sm.Game(spelling), [], 0
    for number in range(1, int(deals) + 1):
        began = time.process_time()
        proved += sm.optimize(game.deal(number), "score", timeout=1).optimal
        seconds.append(time.process_time() - began)
    print(f"{proved} of {deals} proved within a second:", spread(seconds, "s"))


def coverage(spelling: str, rate: str, repeats: str, effort: str, runs: str) -> None:
    """Repeat an estimate of `runs` runs, each of `effort` nodes a level, with fresh seeds."""
    game, counted, size = sm.Game(spelling), float(rate), int(runs)
    every_run, covered, widths, errors = [], 0, [], []
    for repeat in range(int(repeats)):
        seeds = range(repeat * size, (repeat + 1) * size)
        made = [_core.rare_run(game, seed, int(float(effort)), 1e9, None) for seed in seeds]
        finished = [run for run in made if run is not None]
        estimate, (low, high), _ = _core.loss_rate(finished)
        print(f"{estimate:.2e}  {low:.2e} to {high:.2e}", flush=True)
        every_run += finished
        covered += low <= counted <= high
        errors.append((estimate / counted - 1) ** 2)
        widths.append(high / low if low else float("inf"))
    estimate, (low, high), (levels, _) = _core.loss_rate(every_run)
    print(f"covered {counted:g} in {covered} of {repeats} repeats")
    print(f"upper end over lower end: median {statistics.median(widths):.1f}")
    print(f"{time.process_time() / int(repeats):.1f} s of one core a repeat")
    error = statistics.mean(errors)
    print(f"error {error**0.5:.0%}, root mean square, as in a count of {1 / error:.1f} losses")
    print(f"all runs together: {estimate:.2e}  {low:.2e} to {high:.2e}")
    for share, solved, lost, unknown in levels:
        print(f"{share:8.1e} {solved:10} {lost:6} {unknown:4} {share * lost / solved:9.1e}")


MEASURES: dict[str, Callable[..., None]] = {
    "certificates": certificates,
    "scores": scores,
    "coverage": coverage,
}

if __name__ == "__main__":
    MEASURES[sys.argv[1]](*sys.argv[2:])
