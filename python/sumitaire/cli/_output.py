"""Writing to the terminal: results to standard output, everything else to standard error."""

import io
import json
import os
import re
import sys
import warnings
from pathlib import Path

# Control characters but tab and line feed, and the marks that reorder text: with these,
# a label in a file could rewrite what the terminal shows.
_CONTROLS = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")


def prepare_streams() -> None:
    """Have neither a closed stream nor a character that the terminal lacks end the program."""
    sys.stdout = sys.stdout or Path(os.devnull).open("w")  # noqa: SIM115
    sys.stderr = sys.stderr or Path(os.devnull).open("w")  # noqa: SIM115
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")
    warnings.showwarning = lambda message, *_, **__: warn(f"note: {message}")


def _inert(text: str) -> str:
    return _CONTROLS.sub(lambda found: ascii(found[0])[1:-1], text)


def say(text: str = "") -> None:
    """Print a result for a person, as plain text that is never wrapped or read as markup."""
    print(_inert(text))


def emit(value: object) -> None:
    """Print a result for a program: one line of ASCII JSON."""
    print(json.dumps(value))


def warn(text: str) -> None:
    """Print a note or an error, after any results that came before it."""
    sys.stdout.flush()
    print(_inert(text), file=sys.stderr)


def streams_are_one() -> bool:
    """Tell whether results and errors go to the same place, as in a terminal."""
    try:
        return os.path.sameopenfile(sys.stdout.fileno(), sys.stderr.fileno())
    except OSError:
        return sys.stdout is sys.stderr
