"""Fuzz a reader with atheris (`pip install atheris`), guided by the coverage of its Python code.

    python tests/fuzz/run.py deals -max_total_time=600
    python tests/fuzz/run.py games -max_total_time=600

Further arguments go to libFuzzer, which saves an input that fails in the current folder.
"""

import sys
import tempfile
from pathlib import Path

import atheris

if __name__ == "__main__":
    sys.path.insert(0, str(Path(__file__).parents[1]))
    with atheris.instrument_imports(include=["sumitaire", "tomllib", "json"]):
        import sumitaire._files
        import sumitaire._game_file  # noqa: F401
    from fuzz.targets import TARGETS

    target, seeds = TARGETS[sys.argv[1]]
    corpus = tempfile.mkdtemp(prefix="sumitaire-corpus-")
    for number, seed in enumerate(seeds):
        Path(corpus, f"seed-{number}").write_bytes(seed)
    atheris.Setup([sys.argv[0], corpus, "-timeout=10", *sys.argv[2:]], target)
    atheris.Fuzz()
