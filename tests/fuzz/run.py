"""Fuzz the reader of game files with atheris (`pip install atheris`).

    python tests/fuzz/run.py -max_total_time=600

Further arguments go to libFuzzer, which saves an input that fails in the current folder.
"""

import sys
import tempfile
from pathlib import Path

import atheris

if __name__ == "__main__":
    sys.path.insert(0, str(Path(__file__).parents[1]))
    with atheris.instrument_imports(include=["sumitaire", "tomllib", "json"]):
        import sumitaire._game_file  # noqa: F401
    from fuzz.targets import SEEDS, game_file

    corpus = tempfile.mkdtemp(prefix="sumitaire-corpus-")
    for number, seed in enumerate(SEEDS):
        Path(corpus, f"seed-{number}").write_bytes(seed)
    atheris.Setup([sys.argv[0], corpus, "-timeout=10", *sys.argv[1:]], game_file)
    atheris.Fuzz()
