"""The table with a row a deal, built from the batch loop's buffers with no Python work per deal.

Inside the package ``verdict`` and ``grade`` are *coded*: dictionary arrays over the loop's own
bytes, which are counted and written several times faster than strings. Users get plain strings.
Arrays are made from buffers because ``pa.array`` imports pandas, if present, on its first call.
"""

import sys
from array import array
from collections.abc import Mapping, Sequence
from itertools import accumulate
from typing import Any, cast

import pyarrow as pa
import pyarrow.compute as pc

import sumitaire as sm
from sumitaire import _core
from sumitaire.analysis._deals import Deals, Listed
from sumitaire.analysis._settings import Settings
from sumitaire.analysis._table.spans import Keys

VERDICTS = ("winnable", "unwinnable", "unknown")
_UNKNOWN = VERDICTS.index("unknown")
_CODED = pa.dictionary(pa.uint8(), pa.string())


def schema_of(settings: Settings, *, coded: bool = False) -> pa.Schema:
    origin = settings.deals
    word = _CODED if coded else pa.string()
    columns = [
        ("deal", pa.uint64() if origin.numbered else pa.string(), True),
        ("verdict", word, True),
        ("nodes", pa.uint64(), True),
        ("limit", pa.string(), True),
        ("won", pa.bool_(), settings.player is not None),
        ("difficulty", pa.float32(), settings.difficulty),
        ("grade", word, settings.difficulty),
        ("moves", pa.string(), settings.moves),
        ("place", pa.uint64(), origin.kind != "numbers"),
        ("line", pa.uint64(), origin.kind == "file"),
        ("label", pa.string(), origin.kind == "file"),
    ]
    return pa.schema([(name, kind) for name, kind, wanted in columns if wanted])


def build_rows(
    settings: Settings,
    keys: Keys,
    deals: Deals,
    found: Mapping[str, Any],
) -> pa.Table:
    """Coded rows for the first ``deals``, one a key, from what ``run_batch`` found."""
    count = len(keys)
    verdicts = found["verdict"]
    columns = {
        "verdict": _coded(_wrap(pa.uint8(), count, verdicts), VERDICTS),
        "nodes": _wrap(pa.uint64(), count, found["nodes"]),
        "limit": pa.nulls(count, pa.string()),
    }
    if _UNKNOWN in verdicts:
        limits = pa.array([None, None, str(settings.limits)], pa.string())
        columns["limit"] = limits.take(columns["verdict"].indices)
    if isinstance(deals, _core.Decks):
        columns["deal"] = cards_column(deals, count)
        columns["place"] = number_column(keys)
    elif isinstance(deals, Listed):
        names = deals.names[:count]
        if settings.deals.numbered:
            columns["deal"] = number_column(cast(Keys, names))
        else:
            columns["deal"] = strings([*map(str, names)])
        columns["place"] = number_column(keys)
        if settings.deals.kind == "file":
            columns["line"] = number_column(deals.lines[:count])
            columns["label"] = _labels(deals.labels[:count])
    else:
        columns["deal"] = number_column(deals[:count])
    if settings.player is not None:
        columns["won"] = _wrap(pa.uint8(), count, found["won"]).cast(pa.bool_())
    if settings.difficulty:
        scores = _wrap(pa.float32(), count, found["difficulty"])
        graded = pc.is_finite(scores)
        columns["difficulty"] = pc.if_else(graded, scores, pa.nulls(count, pa.float32()))
        grades = _wrap(pa.uint8(), count, found["grade"])
        columns["grade"] = _coded(
            pc.if_else(graded, grades, pa.nulls(count, pa.uint8())), sm.GRADES
        )
    if settings.moves:
        buffers = [None, *map(pa.py_buffer, found["moves"])]
        columns["moves"] = pa.Array.from_buffers(pa.string(), count, buffers)
    layout = schema_of(settings, coded=True)
    return pa.Table.from_arrays([columns[name] for name in layout.names], schema=layout)


def encode(table: pa.Table) -> pa.Table:
    """Code the rows that were read from a file."""
    for name, words in ("verdict", VERDICTS), ("grade", sm.GRADES):
        if name in table.column_names:
            codes = pc.index_in(table[name], strings(words)).cast(pa.uint8())
            column = pa.chunked_array([_coded(chunk, words) for chunk in codes.chunks], _CODED)
            table = table.set_column(table.column_names.index(name), name, column)
    return table


def _wrap(kind: pa.DataType, count: int, values: "bytes | array[int]") -> pa.Array:
    return pa.Array.from_buffers(kind, count, [None, pa.py_buffer(values)])


def _coded(codes: pa.Array, words: Sequence[str]) -> pa.Array:
    return pa.DictionaryArray.from_arrays(codes, strings(words))


def strings(texts: Sequence[str]) -> pa.Array:
    whole = "".join(texts)
    if not whole.isascii():
        return pa.array(texts, pa.string())
    ends = array("i", accumulate(map(len, texts), initial=0))
    buffers = [None, pa.py_buffer(ends), pa.py_buffer(whole.encode())]
    return pa.Array.from_buffers(pa.string(), len(texts), buffers)


def _labels(labels: Sequence[str | None]) -> pa.Array:
    if not any(labels):
        return pa.nulls(len(labels), pa.string())
    texts = strings([label or "" for label in labels])
    return pc.if_else(
        pc.binary_length(texts).cast(pa.bool_()), texts, pa.nulls(len(texts), pa.string())
    )


def cards_column(decks: _core.Decks, count: int) -> pa.Array:
    """The cards of the first ``count`` decks, as text."""
    text = decks.cards()
    width = len(text) // len(decks)
    ends = number_column(range(0, width * count + 1, width)).cast(pa.int32())
    buffers = [None, ends.buffers()[1], pa.py_buffer(text).slice(0, width * count)]
    return pa.Array.from_buffers(pa.string(), count, buffers)


def number_column(numbers: Keys) -> pa.Array:
    if not isinstance(numbers, range):
        return _wrap(pa.uint64(), len(numbers), array("Q", numbers))
    first, step = (value.to_bytes(8, sys.byteorder) for value in (numbers.start, numbers.step))
    return pc.cumulative_sum(_wrap(pa.uint64(), len(numbers), first + step * (len(numbers) - 1)))
