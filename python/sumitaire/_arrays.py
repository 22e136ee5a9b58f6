"""Parquet files and NumPy arrays, whose rows go to the reader as lines of JSON."""

import json
import tempfile
from collections.abc import Iterable, Iterator
from typing import IO, Any

import pyarrow.parquet as pq

from sumitaire import NotationError
from sumitaire._core import MAX_UNPACKED, Game
from sumitaire._read import Read, refusal

_ROWS = 1024  # converted at a time
_WIDEST = 10_000  # values in a row of an array


def as_json_lines(game: Game, first: bytes, read: Read) -> Iterator[bytes]:
    """Convert a file that starts with the bytes `first`. Both libraries need a copy on disk."""
    kind, rows_of = ("Parquet", _parquet) if first == b"PAR1" else ("NumPy", _numpy)
    with tempfile.TemporaryFile() as copy:
        data = first
        while data:
            _check_size(copy.tell() + len(data))
            copy.write(data)
            data = read(1 << 20)
        copy.seek(0)
        try:
            for rows in rows_of(game, copy):
                yield "".join(json.dumps(row, default=_text) + "\n" for row in rows).encode()
        except NotationError:
            raise
        except Exception as error:  # a damaged file raises errors of many classes
            raise refusal("unreadable", f"the {kind} file cannot be read: {error}") from None


def _text(value: object) -> str:
    return value.decode(errors="replace") if isinstance(value, bytes) else str(value)


def _check_size(size: int) -> None:
    if size > MAX_UNPACKED:
        limit = f"{MAX_UNPACKED >> 20} MiB"
        raise refusal("too_long", f"the file unpacks to more than the limit of {limit}")


def _parquet(_: Game, file: IO[bytes]) -> Iterator[Iterable[Any]]:
    table = pq.ParquetFile(file)
    groups = map(table.metadata.row_group, range(table.num_row_groups))
    columns = (group.column(at) for group in groups for at in range(group.num_columns))
    # A value that is repeated takes no room in the file, even before compression.
    _check_size(sum(max(one.total_uncompressed_size, one.num_values) for one in columns))
    for batch in table.iter_batches(_ROWS, use_threads=False):
        # JSON has no NaN, which a data frame puts in an empty cell.
        yield ({k: v if v == v else None for k, v in row.items()} for row in batch.to_pylist())


def _numpy(game: Game, file: IO[bytes]) -> Iterator[Iterable[Any]]:
    try:
        import numpy as np
    except ImportError:
        raise refusal("unreadable", "reading a .npy file needs NumPy: pip install numpy") from None
    old = np.lib.format.read_magic(file) == (1, 0)
    header = np.lib.format.read_array_header_1_0 if old else np.lib.format.read_array_header_2_0
    shape, by_column, dtype = header(file)
    if dtype.hasobject or not dtype.itemsize:
        raise ValueError("it holds Python objects; save an array of numbers or of text")
    array = np.memmap(file, dtype, "r", file.tell(), shape or 1, "F" if by_column else "C")
    if array[:1].size > _WIDEST:
        raise ValueError(f"it needs a row for each deal, and has the shape {shape}")
    cards = game.deal(0).cards
    starts, width = cards.find("|"), sum(map(str.isalnum, cards))
    for at in range(0, len(array), _ROWS):
        rows = array[at : at + _ROWS].tolist()
        if dtype.names:
            yield (dict(zip(dtype.names, row, strict=True)) for row in rows)
        elif starts > 0 and shape[1:] == (width,):
            # In an array of decks, the starting cards come first.
            yield ([row[:starts], row[starts:]] for row in rows)
        else:
            yield rows
