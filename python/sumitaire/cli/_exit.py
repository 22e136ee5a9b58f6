"""How a command ends: exit statuses, and errors as plain messages."""

import functools
import os
import sys
from collections.abc import Callable

import click

from sumitaire.cli._output import warn

BAD_INPUT = 2
INTERRUPTED = 130
BROKEN_PIPE = 141  # what a shell reports for a program that SIGPIPE ended


def _flush_or_drop() -> None:
    """Leave nothing buffered that would fail again, with a traceback, when Python exits."""
    try:
        sys.stdout.flush()
    except OSError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


def _cause(error: Exception) -> str:
    if isinstance(error, OSError) and error.strerror:
        return error.strerror if error.filename is None else f"{error.filename}: {error.strerror}"
    return str(error)


def command(work: Callable[..., None]) -> click.Command:
    """Make a command that bad input, Ctrl-C and a closed pipe end without a traceback."""

    @click.command()
    @functools.wraps(work)
    def run(*args: object, **kwargs: object) -> None:
        try:
            try:
                work(*args, **kwargs)
            finally:
                sys.stdout.flush()
        except KeyboardInterrupt:
            raise SystemExit(INTERRUPTED) from None
        except BrokenPipeError:
            _flush_or_drop()
            raise SystemExit(BROKEN_PIPE) from None
        except (ValueError, OSError) as error:
            _flush_or_drop()
            warn(f"error: {_cause(error)}")
            raise SystemExit(BAD_INPUT) from None

    return run
