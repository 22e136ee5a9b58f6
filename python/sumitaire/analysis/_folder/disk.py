"""The two things that keep a folder whole: one writer at a time, and atomic replacement."""

import errno
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from sumitaire._whole import drafted, patiently


@contextmanager
def exclusive(folder: Path) -> Iterator[None]:
    """Hold the folder's lock, which the system frees however the process ends.

    The lock file stays empty: polars refuses a folder with any other file that is not Parquet.
    """
    import filelock  # slow to load, and only a run that saves needs it

    try:
        held = filelock.FileLock(folder / ".lock").acquire(blocking=False)
    except filelock.Timeout:
        raise BlockingIOError(
            f"another analysis is writing to {folder}; wait for it, or choose another folder"
        ) from None
    with held:
        for draft in _drafts(folder):
            with suppress(OSError):
                draft.unlink()
        yield


def replace(path: Path, content: bytes) -> None:
    """Give ``path`` this content, or leave it as it was. Needs the folder's lock.

    The draft lies beside the folder, so that readers never meet it, not even after kill -9. Where
    that cannot be (the folder is a mount point, or its parent is read-only), it lies inside.
    """
    beside, inside = _drafts(path.parent)
    if not os.path.ismount(path.parent):
        try:
            return _write_then_rename(beside, path, content)
        except OSError as error:
            if error.errno in (errno.ENOSPC, errno.EFBIG):
                raise
    return _write_then_rename(inside, path, content)


def _write_then_rename(draft: Path, path: Path, content: bytes) -> None:
    with drafted(draft, path) as file:
        file.write(content)


def read(path: Path) -> bytes:
    """Read a part at once, so that it is open for as short a time as can be."""
    # Windows also denies access for a moment while a file is being replaced.
    return patiently(path.read_bytes) if sys.platform == "win32" else path.read_bytes()


def _drafts(folder: Path) -> tuple[Path, Path]:
    return folder.parent / f".{folder.name}.sumitaire-draft", folder / ".sumitaire-draft"
