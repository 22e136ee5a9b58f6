"""Time the npm package in Node beside the native build, by turns, on one core.

.venv/bin/python scripts/measure/webassembly.py DIR     where scripts/web.py has built in DIR

Both answer the same requests, from JSON to JSON, and the time is the processor's.
"""

import json
import statistics
import subprocess
import sys
import tarfile
import tempfile
import time
from pathlib import Path

from sumitaire import _core

ROUNDS = 5
FIRST = 2_000_000_000
CASES = {
    "solve calculation": ("solve", "calculation", 20_000),
    "solve calculation:piles=3": ("solve", "calculation:piles=3", 2_000),
    "solve short-chain": ("solve", "short-chain", 10_000),
    "hint calculation": ("hint", "calculation", 300),
}
NODE = """
const { start } = await import(process.argv[1]);
const [method, game, first, count] = JSON.parse(process.argv[2]);
const engine = await start({});  // with no end to its patience, it needs no worker
const ask = async (from) => {
  for (let deal = from; deal < from + count; deal++) await engine[method]({ game, deal });
};
await ask(first - count);  // the compiler's turn
const began = process.cpuUsage();
await ask(first);
const { user, system } = process.cpuUsage(began);
console.log((user + system) / 1e6);
"""


def native(method: str, game: str, count: int) -> float:
    requests = [json.dumps({"game": game, "deal": FIRST + i}) for i in range(count)]
    began = time.process_time()
    for request in requests:
        _core.call(method, request)
    return time.process_time() - began


def in_node(script: Path, method: str, game: str, count: int) -> float:
    case = json.dumps([method, game, FIRST, count])
    return float(subprocess.check_output(["node", "--input-type=module", "-e", NODE, script, case]))


def main() -> None:
    (package,) = Path(sys.argv[1]).glob("sumitaire-*.tgz")
    print(f"download: {package.stat().st_size:,} bytes")
    with tempfile.TemporaryDirectory() as folder, tarfile.open(package) as archive:
        archive.extractall(folder, filter="data")
        script = Path(folder, "package", "engine.js")
        for name, case in CASES.items():
            pairs = [(native(*case), in_node(script, *case)) for _ in range(ROUNDS)]
            ours, theirs = (
                1e6 * statistics.median(times) / case[2] for times in zip(*pairs, strict=True)
            )
            print(
                f"{name:26} {ours:8.1f} us native {theirs:8.1f} us Node {theirs / ours:5.2f} times"
            )


if __name__ == "__main__":
    main()
