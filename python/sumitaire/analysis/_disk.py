"""The two things that keep a folder whole: one writer at a time, and atomic replacement."""

import errno
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

_held: set[BinaryIO] = set()


def _drop_inherited_locks() -> None:
    """A forked pool worker can outlive a killed run, and must not keep its folder locked."""
    while _held:
        _held.pop().close()


if sys.platform == "win32":
    import msvcrt

    def _lock(file: BinaryIO) -> None:
        msvcrt.locking(file.fileno(), msvcrt.LK_NBLCK, 1)
else:
    import fcntl

    def _lock(file: BinaryIO) -> None:
        fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)

    os.register_at_fork(after_in_child=_drop_inherited_locks)


@contextmanager
def exclusive(folder: Path) -> Iterator[None]:
    """Hold the folder's lock, which the system frees however the process ends.

    The lock file stays empty: polars refuses a folder with any other file that is not Parquet.
    """
    with (folder / ".lock").open("ab", buffering=0) as file:
        try:
            _lock(file)
        except (BlockingIOError, PermissionError):
            raise BlockingIOError(
                f"another analysis is writing to {folder}; wait for it, or choose another folder"
            ) from None
        _held.add(file)
        try:
            _clear_drafts(folder)
            yield
        finally:
            _held.discard(file)


def replace(path: Path, content: memoryview) -> None:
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


def _write_then_rename(draft: Path, path: Path, content: memoryview) -> None:
    try:
        with draft.open("xb") as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
    except BaseException:
        with suppress(OSError):
            draft.unlink()
        raise


def _drafts(folder: Path) -> tuple[Path, Path]:
    return folder.parent / f".{folder.name}.sumitaire-draft", folder / ".sumitaire-draft"


def _clear_drafts(folder: Path) -> None:
    for draft in _drafts(folder):
        with suppress(OSError):
            draft.unlink()
