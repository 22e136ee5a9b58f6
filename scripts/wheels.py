#!/usr/bin/env python3
"""Build the source distribution, and from it the Linux wheels for x86-64 and Arm, in DIR.

python3 scripts/wheels.py DIR [--only x86_64]

It needs Rust, and installs the rest itself. Zig links the wheels against glibc 2.17.
"""

import argparse
import os
import tarfile
import tempfile
import tomllib
from pathlib import Path

from _environment import ROOT, run, tools
from _toolchain import TOOLS, use_rust_for

PROCESSORS = ("x86_64", "aarch64")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("folder", metavar="DIR", type=Path)
    parser.add_argument("--only", choices=PROCESSORS, help="build one of the wheels")
    asked = parser.parse_args()
    out = asked.folder.resolve()
    targets = [f"{name}-unknown-linux-gnu" for name in PROCESSORS if asked.only in (None, name)]
    use_rust_for(*targets)
    python = tools(TOOLS / "wheels", "maturin>=1.9.4,<2", "ziglang==0.15.*")
    os.environ["PATH"] = f"{python.parent}{os.pathsep}{os.environ['PATH']}"

    run("maturin", "sdist", "--out", out)
    workspace = tomllib.loads((ROOT / "Cargo.toml").read_text("utf-8"))["workspace"]
    name = f"sumitaire-{workspace['package']['version']}"
    with tempfile.TemporaryDirectory() as scratch, tarfile.open(out / f"{name}.tar.gz") as sdist:
        sdist.extractall(scratch, filter="data")
        for target in targets:
            run(
                *("maturin", "build", "--release", "--strip", "--zig", "--target", target),
                *("--compatibility", "manylinux2014", "--out", out),
                *("--target-dir", ROOT / "target" / "wheels"),
                cwd=Path(scratch, name),
            )


if __name__ == "__main__":
    main()
