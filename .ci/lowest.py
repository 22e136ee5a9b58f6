"""Run the tests that lean on a dependency, with the lowest version of each that we allow."""

import os
import sys
import tomllib
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[1] / "scripts"))
from _environment import ROOT, install, run, tools

TESTS = (
    "analysis/test_dask.py",
    "analysis/test_folder.py",
    "analysis/test_plots.py",
    "cli/test_commands.py",
    "files/test_formats.py",
    "research/test_env.py",
    "server/test_refusals.py",
    "server/test_serve.py",
)
HELPERS = ("pytest", "hypothesis", "httpx", "psutil", "duckdb", "pandas<2.2", "polars")

if __name__ == "__main__":
    install("test")
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    extras = project["optional-dependencies"]
    wanted = [line for name in extras.keys() - {"all", "test"} for line in extras[name]]
    lowest = [line.replace(">=", "==") for line in sorted(project["dependencies"] + wanted)]
    python = tools(ROOT / "target" / "tools" / "lowest", *lowest, *HELPERS)
    os.environ["PYTHONPATH"] = str(ROOT / "python")
    run(python, "-m", "pytest", "-q", *(f"tests/{path}" for path in TESTS), *sys.argv[1:])
