"""Values kept in a temporary SQLite database, which vanishes even after kill -9."""

import pickle
import sqlite3
import weakref
from collections.abc import Iterable
from typing import Any

import pyarrow as pa


class Shelf:
    """Holds values under keys from 0 to 2**64. Small shelves never touch the disk."""

    def __init__(self, rows: Iterable[tuple[str, bytes, int | None]] = ()) -> None:
        self._db = sqlite3.connect("", isolation_level=None, check_same_thread=False)
        self._db.execute("create table shelf (key text primary key, packed blob, size integer)")
        self._db.executemany("insert into shelf values (?, ?, ?)", rows)
        weakref.finalize(self, self._db.close)

    def put(self, key: int, value: object, *, compress: bool = True) -> None:
        plain = pickle.dumps(value, pickle.HIGHEST_PROTOCOL)
        row = (str(key), pa.compress(plain, "lz4"), len(plain)) if compress else (str(key), plain, None)
        try:
            self._db.execute("replace into shelf values (?, ?, ?)", row)
        except sqlite3.OperationalError as error:
            raise OSError(f"cannot write a temporary file: {error}; set TMPDIR") from None

    def get(self, key: int) -> Any:
        row = self._db.execute("select packed, size from shelf where key = ?", [str(key)])
        packed, size = row.fetchone()
        return pickle.loads(packed if size is None else pa.decompress(packed, size, "lz4"))

    def sorted_keys(self) -> list[int]:
        return sorted(int(key) for (key,) in self._db.execute("select key from shelf"))

    def __reduce__(self) -> tuple[Any, ...]:
        return Shelf, (self._db.execute("select * from shelf").fetchall(),)
