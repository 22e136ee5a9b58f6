"""Build this checkout into its own virtual environment, .venv."""

import hashlib
import importlib.util
import os
import shutil
import subprocess
import sys
import venv
from pathlib import Path
from typing import TextIO

ROOT = Path(__file__).resolve().parents[1]
VENV = ROOT / ".venv"
_INTERPRETER = "Scripts/python.exe" if os.name == "nt" else "bin/python"
PYTHON = VENV / _INTERPRETER


def run(*command: "str | Path", stdout: "TextIO | None" = None, cwd: Path = ROOT) -> None:
    """Run a command in the checkout, and end the script with its status if it fails."""
    status = subprocess.call(command, cwd=cwd, stdout=stdout, stdin=subprocess.DEVNULL)
    if status:
        sys.exit(status)


def _fingerprint() -> str:
    """Hash all that the install depends on. Python sources are not: they are used in place."""
    digest = hashlib.sha256(str(ROOT).encode())
    paths = [ROOT / "pyproject.toml", ROOT / "Cargo.toml", ROOT / "Cargo.lock"]
    for crate in sorted((ROOT / "rust").iterdir()):
        if crate.name != "fuzz":
            paths += sorted(path for path in crate.rglob("*") if path.is_file())
    for path in paths:
        digest.update(path.read_bytes())
    return digest.hexdigest()


def find_cargo() -> None:
    # rustup installs here, and a shell that was open at the time does not know it yet.
    os.environ["PATH"] += os.pathsep + str(Path.home() / ".cargo" / "bin")
    if shutil.which("cargo") is None:
        sys.exit(
            "error: building needs a Rust toolchain, and cargo is not on PATH: https://rustup.rs"
        )


def tools(folder: Path, *requirements: str) -> Path:
    """Install into a virtual environment, which is made if need be. Give its Python."""
    python = folder / _INTERPRETER
    # Debian's Python comes without ensurepip; the outer pip then installs into the environment.
    own_pip = importlib.util.find_spec("ensurepip") is not None
    if not python.exists():
        venv.create(folder, with_pip=own_pip, symlinks=os.name != "nt", clear=True)
    outer = [sys.executable, "-m", "pip", "--python", str(python)]
    pip = [str(python), "-m", "pip"] if own_pip else outer
    # Standard output is kept for results, so that `run.py ... --json` can be piped.
    run(*pip, "install", "-q", "--disable-pip-version-check", *requirements, stdout=sys.stderr)
    return python


def install(*extras: str) -> None:
    """Install the package with these extras, unless it is installed and up to date."""
    if sys.version_info < (3, 11):  # noqa: UP036 - any Python can start this script
        sys.exit(f"error: sumitaire needs Python 3.11 or later, not {sys.version.split()[0]}")
    find_cargo()
    stamp, fingerprint = VENV / "sumitaire-installed", _fingerprint()
    installed = stamp.read_text().split() if stamp.exists() and PYTHON.exists() else []
    built = any(path.suffix != ".pyi" for path in (ROOT / "python" / "sumitaire").glob("_core.*"))
    if built and {fingerprint, *extras} <= set(installed):
        return

    print("Building sumitaire in .venv; the first time takes a few minutes.", file=sys.stderr)
    tools(VENV, "-e", f".[{','.join(extras)}]" if extras else ".")
    stamp.write_text(" ".join([fingerprint, *extras]))
