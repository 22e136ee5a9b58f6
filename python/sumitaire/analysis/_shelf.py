"""Values kept compressed in a nameless temporary file, which vanishes even after kill -9."""

import os
import pickle
import tempfile
import threading
import weakref
from typing import Any

import pyarrow as pa

_IN_MEMORY = 1 << 20


class Shelf:
    """Holds values under whole-number keys. Small shelves never touch the disk."""

    def __init__(self) -> None:
        self._file = tempfile.SpooledTemporaryFile(_IN_MEMORY)  # noqa: SIM115
        self._index: dict[int, tuple[int, int, int]] = {}
        self._lock = threading.Lock()
        weakref.finalize(self, self._file.close)

    def put(self, key: int, value: object) -> None:
        plain = pickle.dumps(value, pickle.HIGHEST_PROTOCOL)
        packed = pa.compress(plain, "lz4")
        with self._lock:
            try:
                offset = self._file.seek(0, os.SEEK_END)
                self._file.write(packed)
                self._file.flush()
            except OSError as error:
                raise OSError(
                    error.errno,
                    f"cannot write a temporary file in {tempfile.gettempdir()}: {error.strerror}",
                ) from None
            self._index[key] = offset, len(packed), len(plain)

    def get(self, key: int) -> Any:
        offset, packed_size, plain_size = self._index[key]
        with self._lock:
            self._file.seek(offset)
            packed = self._file.read(packed_size)
        return pickle.loads(pa.decompress(packed, plain_size, "lz4"))

    def sorted_keys(self) -> list[int]:
        return sorted(self._index)

    def __getstate__(self) -> object:
        with self._lock:
            self._file.seek(0)
            return self._index, self._file.read()

    def __setstate__(self, state: tuple[dict[int, tuple[int, int, int]], bytes]) -> None:
        Shelf.__init__(self)
        self._index, stored = state
        self._file.write(stored)
