#!/usr/bin/env python3
"""Run all the tests, Rust's and then Python's, setting up all they need first.

python3 scripts/test.py [options for pytest]
"""

import sys

from _environment import PYTHON, install, run

if __name__ == "__main__":
    install("test")
    # The test profile has overflow checks on. The bindings are tested from Python.
    run("cargo", "test", "--locked", "--workspace", "--exclude", "sumitaire-python")
    run(PYTHON, "-m", "pytest", *sys.argv[1:])
