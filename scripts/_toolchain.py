"""Find or install a Rust toolchain that builds for other systems."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

from _environment import ROOT, find_cargo, run

TOOLS = ROOT / "target" / "tools"
WASM = "wasm32-unknown-unknown"
ARM_LINUX = "aarch64-unknown-linux-gnu"
# The compiler and its standard libraries must be of one version.
_CONDA_RUST = "1.94.0"


def _has(rustc: "str | Path", target: str) -> bool:
    asked = [rustc, "--print", "target-libdir", "--target", target]
    return Path(subprocess.check_output(asked, cwd=ROOT, text=True).strip()).is_dir()


def use_rust_for(*targets: str) -> None:
    """Put a toolchain with these targets first on PATH.

    That is yours if it has them. Otherwise micromamba installs one in target/tools, which leaves
    yours as it is; and without micromamba, rustup adds the targets to yours.
    """
    find_cargo()
    if all(_has("rustc", target) for target in targets):
        return
    if os.name != "nt" and shutil.which("micromamba"):
        prefix = TOOLS / "rust"
        rustc = prefix / "bin" / "rustc"
        if not (rustc.exists() and all(_has(rustc, target) for target in targets)):
            names = ["rust", *(f"rust-std-{target}" for target in targets)]
            packages = [f"{name}={_CONDA_RUST}" for name in names]
            verb = "install" if rustc.exists() else "create"
            run(
                "micromamba",
                verb,
                "-qy",
                "-p",
                prefix,
                "-c",
                "conda-forge",
                *packages,
                stdout=sys.stderr,
            )
        os.environ["PATH"] = f"{rustc.parent}{os.pathsep}{os.environ['PATH']}"
    elif shutil.which("rustup"):
        run("rustup", "target", "add", *targets)
    else:
        sys.exit(f"error: install rustup or micromamba, to get Rust for {', '.join(targets)}")
