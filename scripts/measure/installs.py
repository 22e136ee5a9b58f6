"""Compare this install with another, such as one of a500d77, through the doors that users take.

The two take turns on one core with AVX2, and the times are the processor's.
"""

import argparse
import hashlib
import json
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

# Nothing was tuned on these deals.
FIRST_DEAL = 5_000_000_000
TURNS = 10
DEALS = {
    "calculation": 1_000_000,
    "short-chain": 2_000_000,
    "calculation:piles=3": 150_000,
    "calculation:piles=2": 2_000,
    "sir-tommy": 50_000,
    "long-chain": 150_000,
    "one234:transfers=on": 100_000,
    "betsy-ross": 30_000,
    "auld-lang-syne": 100_000,
    "old-fashioned": 20_000,
    "acquaintance": 30_000,
    "moves": 1_000_000,
    "difficulty": 1_000,
    "engine": 200_000,
}


def work(task: str, deals: range) -> tuple[float, str]:
    """Do a task with the install that runs this. Give its seconds, and a digest of its findings."""
    import sumitaire as sm
    from sumitaire import _core

    _core.vectors("avx2")
    if task == "engine":
        return engine(deals)
    game = sm.Game("calculation" if task in ("moves", "difficulty") else task)
    if task == "difficulty":
        seconds, scores = timed(lambda: [sm.difficulty(game.deal(n)).score for n in deals])
        return seconds, digest(scores)
    seconds, report = timed(lambda: sm.analyze(game, deals, threads=1, moves=task == "moves"))
    verdicts = report.table["verdict"].to_pylist()
    if "unknown" in verdicts:
        raise SystemExit(f"a deal of {game} is unknown")
    return seconds, digest(verdicts)


def engine(deals: range) -> tuple[float, str]:
    """Time `sumitaire engine` on a file of `solve` requests, less its time on an empty file."""
    start = "from sumitaire import _core, cli; _core.vectors('avx2'); cli.main()"

    def run(deals: range) -> tuple[float, list[str]]:
        with tempfile.TemporaryFile("w+") as requests:
            for deal in deals:
                params = {"game": "calculation", "deal": deal}
                message = {"jsonrpc": "2.0", "id": deal, "method": "solve", "params": params}
                print(json.dumps(message), file=requests)
            requests.seek(0)
            command = [sys.executable, "-c", start, "engine"]
            with subprocess.Popen(command, stdin=requests, stdout=subprocess.PIPE) as process:
                assert process.stdout
                answers = process.stdout.readlines()
                usage = os.wait4(process.pid, 0)[2]
        verdicts = [json.loads(answer)["result"]["verdict"] for answer in answers]
        return usage.ru_utime + usage.ru_stime, verdicts

    seconds, verdicts = run(deals)
    return seconds - run(range(0))[0], digest(verdicts)


def timed(task: Callable[[], Any]) -> tuple[float, Any]:
    began = time.process_time()
    result = task()
    return time.process_time() - began, result


def digest(findings: object) -> str:
    return hashlib.sha256(repr(findings).encode()).hexdigest()


def serve() -> None:
    work("calculation", range(100))
    for line in sys.stdin:
        task, start, stop = json.loads(line)
        print(json.dumps(work(task, range(start, stop))), flush=True)


class Worker:
    """This script, serving under the Python of an install."""

    def __init__(self, python: Path) -> None:
        command = [str(python), __file__, "--serve"]
        self._process = subprocess.Popen(
            command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True
        )

    def do(self, task: str, deals: range) -> tuple[float, str]:
        assert self._process.stdout
        print(json.dumps([task, deals.start, deals.stop]), file=self._process.stdin, flush=True)
        seconds, findings = json.loads(self._process.stdout.readline())
        return seconds, findings


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("other", type=Path, help="the Python of the other install")
    parser.add_argument("tasks", nargs="*", default=list(DEALS))
    parser.add_argument("--first", type=int, default=FIRST_DEAL, help="the first deal")
    parser.add_argument("--scale", type=float, default=1, help="take this many times the deals")
    options = parser.parse_intermixed_args()
    other, own = Worker(options.other), Worker(Path(sys.executable))
    for task in options.tasks:
        size = max(1, int(DEALS.get(task, 1000) * options.scale) // TURNS)
        # Keeping the moves is compared with this install's own time without them.
        old, old_task = (own, "calculation") if task == "moves" else (other, task)
        before, after, differ = 0.0, 0.0, False
        for start in range(options.first, options.first + size * TURNS, size):
            deals = range(start, start + size)
            (first, found), (second, again) = old.do(old_task, deals), own.do(task, deals)
            before += first / size / TURNS * 1e6
            after += second / size / TURNS * 1e6
            differ |= found != again
        print(
            f"{task:20} {size * TURNS:>9,} deals  {before:.4g} -> {after:.4g} us",
            f" {before / after:.2f} times as fast  {'DIFFER' if differ else 'alike'}",
            flush=True,
        )


if __name__ == "__main__":
    serve() if sys.argv[1:] == ["--serve"] else main()
