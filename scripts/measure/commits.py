"""Compare the solvers of two commits, from a500d77 on: speed, memory and every verdict."""

import argparse
import io
import os
import subprocess
import tarfile
from dataclasses import dataclass, field
from pathlib import Path

ROOT = Path(__file__).parents[2]
# Nothing was tuned on these deals.
FIRST_DEAL = 5_000_000_000
DEALS = {
    "calculation": 1_000_000,
    "short-chain": 1_000_000,
    "calculation:piles=3": 40_000,
    "long-chain": 50_000,
    "calculation:piles=2": 2_000,
    "sir-tommy": 10_000,
    "one234:transfers=on": 100_000,
    "betsy-ross": 20_000,
    "auld-lang-syne": 100_000,
    "old-fashioned": 20_000,
    "acquaintance": 30_000,
}
TURNS = 2
# To hold a commit to some vectors, its tests for these features are made to fail.
FEATURES = {"avx512": [], "avx2": ["avx512bw"], "narrow": ["avx2"]}


@dataclass
class Result:
    seconds: float = 0
    slowest: float = 0
    peak_mb: float = 0
    verdicts: list[str] = field(default_factory=list)


def git(*args: str) -> bytes:
    return subprocess.run(["git", *args], cwd=ROOT, check=True, capture_output=True).stdout


def build(commit: str, vectors: str) -> Path:
    """The example `timing`, from a copy of the commit that sees no wider vectors than those."""
    name = git("rev-parse", "--short", commit).decode().strip()
    tree = ROOT / "target" / "commits" / f"{name}-{vectors}"
    program = tree / "target" / "release" / "examples" / "timing"
    if not program.exists():
        archive = git("archive", name, "Cargo.toml", "Cargo.lock", "rust")
        with tarfile.open(fileobj=io.BytesIO(archive)) as files:
            for member in files:
                if file := files.extractfile(member):
                    (tree / member.name).parent.mkdir(parents=True, exist_ok=True)
                    (tree / member.name).write_bytes(file.read())
        for feature in FEATURES[vectors]:
            test = f'is_x86_feature_detected!("{feature}")'
            (source,) = (s for s in tree.glob("rust/core/src/**/*.rs") if test in s.read_text())
            source.write_text(source.read_text().replace(test, "false"))
        command = "cargo build -q --release -p sumitaire --example timing --target-dir target"
        subprocess.run(command.split(), cwd=tree, check=True)
    return program


def run(program: Path, game: str, deals: range, result: Result) -> None:
    command = [str(program), game, str(deals.start), str(len(deals))]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        assert process.stdout
        slowest, verdicts = process.stdout.read().split()
        usage = os.wait4(process.pid, 0)[2]
    result.seconds += usage.ru_utime + usage.ru_stime
    result.slowest = max(result.slowest, float(slowest))
    result.peak_mb = max(result.peak_mb, usage.ru_maxrss / 1000)
    result.verdicts.append(verdicts)


def compare(programs: list[Path], game: str, first: int, count: int) -> bool:
    """Print one row, and say whether every deal was decided, and alike."""
    old, new = Result(), Result()
    for turn in range(TURNS):
        deals = range(first + count * turn // TURNS, first + count * (turn + 1) // TURNS)
        for program, result in zip(programs, (old, new), strict=True):
            run(program, game, deals, result)
    before, after = "".join(old.verdicts), "".join(new.verdicts)
    differ = sum({a, b} == {"w", "l"} for a, b in zip(before, after, strict=True))
    print(
        f"{game:20} {count:>9,} deals  {old.seconds / new.seconds:5.2f} times as fast",
        f" mean {old.seconds / count * 1e6:.4g} -> {new.seconds / count * 1e6:.4g} us",
        f" slowest {old.slowest:.3f} -> {new.slowest:.3f} s",
        f" peak {old.peak_mb:.0f} -> {new.peak_mb:.0f} MB",
        f" lost {after.count('l')}  unknown {before.count('?')} -> {after.count('?')}",
        f" differ {differ}",
        flush=True,
    )
    return not differ and "?" not in after


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("old")
    parser.add_argument("new")
    parser.add_argument("games", nargs="*", default=list(DEALS))
    parser.add_argument("--vectors", choices=FEATURES, default="avx2", help="the widest to use")
    parser.add_argument("--first", type=int, default=FIRST_DEAL, help="the first deal")
    parser.add_argument("--scale", type=float, default=1, help="solve this many times the deals")
    options = parser.parse_args()
    programs = [build(commit, options.vectors) for commit in (options.old, options.new)]
    counts = {
        game: max(TURNS, int(DEALS.get(game, 1000) * options.scale)) for game in options.games
    }
    agreed = [compare(programs, game, options.first, count) for game, count in counts.items()]
    if not all(agreed):
        raise SystemExit("some verdicts differ, or are unknown")


if __name__ == "__main__":
    main()
