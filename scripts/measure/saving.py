"""What saving an analysis costs.

Compares the rate of the benchmark with that of ``analyze``, with and without a folder, and
measures the peak memory of the command for a tenth of the deals and for all. Needs a Unix system.
"""

import argparse
import os
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import sumitaire as sm
from sumitaire import _bench
from sumitaire.analysis import analyze


def _rates(game: sm.Game, deals: range, threads: int, rounds: int, place: Path) -> None:
    def analysis(out: Path | None) -> float:
        began = time.perf_counter()
        analyze(game, deals, threads=threads, out=out, table=out is not None)
        return len(deals) / (time.perf_counter() - began)

    rates: dict[str, list[float]] = {"benchmark": [], "analyze": [], "analyze --out": []}
    for lap in range(rounds):  # in turn, so that a change in the machine's load meets all alike
        rates["benchmark"].append(_bench.measure(game, deals, threads)["deals_per_second"])
        rates["analyze"].append(analysis(None))
        rates["analyze --out"].append(analysis(place / str(lap)))
    for name, measured in rates.items():
        rate = statistics.median(measured)
        print(f"{name:14}{rate:12,.0f} deals/s{rate / statistics.median(rates['benchmark']):8.1%}")
    size = sum(file.stat().st_size for file in (place / "0").iterdir())
    print(f"folder        {size / len(deals):12.2f} bytes a deal")


def _peak_megabytes(arguments: list[str]) -> float:
    # A child's peak starts from its parent's size, so a small process stands between.
    probe = (
        "import resource, subprocess, sys;"
        "subprocess.run(sys.argv[1:], check=True, stdout=subprocess.DEVNULL);"
        "print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)"
    )
    command = [sys.executable, "-c", probe, sys.executable, "-m", "sumitaire", *arguments]
    peak = int(subprocess.run(command, check=True, stdout=subprocess.PIPE).stdout)
    return peak * (1 if sys.platform == "darwin" else 1024) / 1e6


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("game", nargs="?", default="short-chain", type=sm.Game)
    parser.add_argument("--deals", type=int, default=10_000_000)
    parser.add_argument("--threads", type=int, default=os.cpu_count() or 1)
    parser.add_argument("--rounds", type=int, default=3)
    given = parser.parse_args()
    print(f"{given.game}, {given.deals:,} deals, threads: {given.threads}")
    with tempfile.TemporaryDirectory() as place:
        _rates(given.game, range(1, given.deals + 1), given.threads, given.rounds, Path(place))
        for count in given.deals // 10, given.deals:
            arguments = ["analyze", str(given.game), f"--deals=1..{count}", "--quiet"]
            arguments.append(f"--threads={given.threads}")
            plain = _peak_megabytes(arguments)
            saved = _peak_megabytes([*arguments, f"--out={place}/memory-{count}"])
            print(f"peak memory for {count:,} deals: {plain:.0f} MB, with --out {saved:.0f} MB")


if __name__ == "__main__":
    main()
