#!/usr/bin/env python3
"""Run `sumitaire` from this checkout, building it first if need be.

python3 scripts/run.py solve calculation --deal 7
"""

import os
import subprocess
import sys

from _environment import PYTHON, install

if __name__ == "__main__":
    install()
    command = [str(PYTHON), "-m", "sumitaire", *sys.argv[1:]]
    if os.name == "nt":  # where exec does not wait for the new program
        sys.exit(subprocess.call(command))
    os.execv(PYTHON, command)
