"""Writing a file whole or not at all: as a draft, which then takes the file's place."""

import errno
import os
import shutil
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO, TypeVar

Result = TypeVar("Result")

PATIENCE_SECONDS = 10.0


@contextmanager
def written_whole(path: str | os.PathLike[str]) -> Iterator[BinaryIO]:
    """Open an output for writing. After any failure it is as it was, and the error names it."""
    target = Path(path).resolve()
    draft = target.with_name(f".sumitaire-{os.urandom(6).hex()}.draft")
    try:
        if Path(path).exists() and not target.is_file():  # a device or a pipe has nothing to lose
            with Path(path).open("wb") as file:
                yield file
            return
        if target.exists() and not os.access(target, os.W_OK):
            raise PermissionError(errno.EACCES, os.strerror(errno.EACCES))
        with drafted(draft, target) as file:
            with suppress(FileNotFoundError):
                shutil.copymode(target, draft)
            yield file
    except OSError as error:
        if error.filename not in (None, str(draft)):
            raise
        raise OSError(error.errno, error.strerror or str(error), os.fspath(path)) from None


@contextmanager
def drafted(draft: Path, path: Path) -> Iterator[BinaryIO]:
    """Write the new file ``draft`` and rename it to ``path``, or else remove it."""
    try:
        with draft.open("xb") as file:
            yield file
            file.flush()
            os.fsync(file.fileno())
        patiently(lambda: draft.replace(path))
    except BaseException:
        with suppress(OSError):
            draft.unlink()
        raise


def patiently(action: Callable[[], Result]) -> Result:
    """Try again while access is denied: Windows replaces no file that someone is reading."""
    deadline = time.monotonic() + PATIENCE_SECONDS
    while time.monotonic() < deadline:
        with suppress(PermissionError):
            return action()
        time.sleep(0.02)
    return action()
