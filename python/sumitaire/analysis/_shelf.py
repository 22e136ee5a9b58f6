"""Values kept in a temporary file, which vanishes even after kill -9."""

import io
import pickle
import tempfile
import threading
import weakref
from collections.abc import Iterable
from typing import Any

import pyarrow as pa

_IN_MEMORY = 2_000_000


class Shelf:
    """Holds values under whole numbers. Small shelves never touch the disk."""

    def __init__(self, contents: bytes = b"", starts: Iterable[tuple[int, int]] = ()) -> None:
        self._file = tempfile.SpooledTemporaryFile(_IN_MEMORY)  # noqa: SIM115 - it lives as we do
        self._starts = dict(starts)
        self._lock = threading.Lock()
        weakref.finalize(self, self._file.close)
        self._file.write(contents)

    def put(self, key: int, value: object, *, compress: bool = True) -> None:
        size = None
        if compress:
            plain = pickle.dumps(value, pickle.HIGHEST_PROTOCOL)
            value, size = pa.compress(plain, "lz4", asbytes=True), len(plain)
        try:
            with self._lock:
                start = self._file.seek(0, io.SEEK_END)
                pickle.dump((value, size), self._file, pickle.HIGHEST_PROTOCOL)
                self._file.flush()
        except OSError as error:
            raise OSError(f"cannot write a temporary file: {error}; set TMPDIR") from None
        self._starts[key] = start

    def get(self, key: int) -> Any:
        with self._lock:
            self._file.seek(self._starts[key])
            value, size = pickle.load(self._file)
        return value if size is None else pickle.loads(pa.decompress(value, size, "lz4"))

    def sorted_keys(self) -> list[int]:
        return sorted(self._starts)

    def __reduce__(self) -> tuple[Any, ...]:
        with self._lock:
            self._file.seek(0)
            return Shelf, (self._file.read(), list(self._starts.items()))
