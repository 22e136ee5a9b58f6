"""Check that the crates compile for Windows and macOS. Nothing is linked or run."""

import os
import sys
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[1] / "scripts"))
from _environment import run
from _toolchain import use_rust_for

TARGETS = ("x86_64-pc-windows-msvc", "aarch64-apple-darwin")

if __name__ == "__main__":
    use_rust_for(*TARGETS)
    os.environ["PYO3_NO_PYTHON"] = "1"
    crates = ("-p", "sumitaire-python", "-p", "sumitaire-c")
    targets = [f"--target={target}" for target in TARGETS]
    run("cargo", "check", "-q", "--locked", "--target-dir", "target/other", *crates, *targets)
