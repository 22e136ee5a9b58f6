"""One file of an analysis folder: the rows of one block of keys, and a footer that sums them up."""

import json
import re
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict, dataclass
from pathlib import Path

import pyarrow as pa
import pyarrow.parquet as pq

from sumitaire.analysis._folder import audit, disk
from sumitaire.analysis._settings import Settings
from sumitaire.analysis._table.tally import Tally

FORMAT = 2
NAME = re.compile(r"part-\d{20}\.parquet")
_GROUP = 50_000
_KEY = b"sumitaire"
_CHECKSUM = re.compile(rb'"crc32": "([0-9a-f]{8})"')
_BLANK = "00000000"
# What reading a damaged part can raise.
_DAMAGE = (
    OSError,
    ValueError,
    LookupError,
    TypeError,
    AttributeError,
    ArithmeticError,
    pa.ArrowException,
)


@dataclass(frozen=True)
class Footer:
    settings: Settings
    retries: int
    """How often the limits had been raised; the part with the most has the folder's limits."""
    spans: list[range]
    tally: Tally
    starts: list[int] | None
    """The first key of each run so far. Release 0.1.0 did not record them."""
    format: int = FORMAT


def block_size(settings: Settings) -> int:
    """Keys to a file: few enough that writing it afresh every second costs next to nothing."""
    return settings.block


def name(settings: Settings, key: int) -> str:
    """The file that holds ``key``. Names sort as keys do, so a folder reads in order."""
    return f"part-{key - key % block_size(settings):020}.parquet"


def write(path: Path, rows: pa.Table, footer: Footer) -> None:
    stored = {
        "format": FORMAT,
        "settings": asdict(footer.settings),
        "retries": footer.retries,
        "spans": [[span.start, span.stop] for span in footer.spans],
        "starts": footer.starts,
        "tally": footer.tally.to_dict(),
        "crc32": _BLANK,
    }
    order = footer.settings.deals.column
    pool = pa.system_memory_pool()  # the default pool would hold on to over 10 MB of this
    buffer = pa.BufferOutputStream(pool)
    with pq.ParquetWriter(
        buffer,
        rows.schema,
        store_schema=False,  # so that coded columns read back as plain strings
        use_dictionary=["verdict", "nodes", "limit", "grade"],
        column_encoding={order: "DELTA_BINARY_PACKED"},
        write_statistics=[order],
        write_batch_size=16_384,
        compression="zstd" if footer.settings.moves else "snappy",
        write_page_checksum=True,
        memory_pool=pool,
    ) as writer:
        # Fixed groups make the file the same however its rows came, and keep the copies small.
        for first in range(0, rows.num_rows, _GROUP):
            writer.write_table(rows.slice(first, _GROUP).combine_chunks(pool))
        writer.add_key_value_metadata({_KEY: json.dumps(stored)})
    content = buffer.getvalue().to_pybytes()
    start, stop = _checksum_span(content) or (0, 0)
    disk.replace(path, content[:start] + _checksum(content, start, stop) + content[stop:])


def read_footer(path: Path, *, audited: bool = False) -> Footer:
    """Read a part's footer. If ``audited``, one without a checksum is checked against its rows."""
    with _opened(path) as (file, summed):
        stored = json.loads(file.metadata.metadata[_KEY])
        version = int(stored["format"])
        if version <= FORMAT:
            if version != 1 and not summed:
                raise ValueError("it has lost its checksum")
            spans = [range(start, stop) for start, stop in stored["spans"]]
            tally = Tally.from_dict(stored["tally"])
            if not 0 < file.metadata.num_rows == sum(map(len, spans)) == tally.counts["deals"]:
                raise ValueError("its footer counts other rows than it holds")
            if not tally.adds_up():
                raise ValueError("its footer's counts do not add up")
            settings, starts = Settings.from_dict(stored["settings"]), stored.get("starts")
            footer = Footer(settings, stored["retries"], spans, tally, starts, version)
            if audited and not summed:
                rows = _rows(file)
                audit.check_rows(rows, footer.settings, spans, tally)
                audit.check_settings(rows, footer.settings, footer.retries)
            return footer
    raise ValueError(
        f"{path} has format version {version}, and this release reads versions up to {FORMAT}; "
        "upgrade sumitaire"
    )


def read_rows(path: Path) -> pa.Table:
    with _opened(path) as (file, _):
        return _rows(file)


def _rows(file: pq.ParquetFile) -> pa.Table:
    return file.read(use_threads=False).replace_schema_metadata()


def _checksum_span(content: bytes) -> tuple[int, int] | None:
    """Where the checksum's digits are. A Parquet file ends in its footer's length and "PAR1"."""
    footer_length = int.from_bytes(content[-8:-4], "little")
    found = _CHECKSUM.search(content, max(0, len(content) - 8 - footer_length))
    return found.span(1) if found else None


def _checksum(content: bytes, start: int, stop: int) -> bytes:
    """The CRC-32 of the whole file, with zeros for the checksum's own digits."""
    head = zlib.crc32(memoryview(content)[:start])
    return b"%08x" % zlib.crc32(_BLANK.encode() + content[stop:], head)


@contextmanager
def _opened(path: Path) -> Iterator[tuple[pq.ParquetFile, bool]]:
    """The part, and whether it has a checksum, which is checked before anything is parsed."""
    content = disk.read(path)  # a file that will not open is not a damaged one
    try:
        span = _checksum_span(content)
        if span and content[slice(*span)] != _checksum(content, *span):
            raise ValueError("its checksum is wrong")
        reader = pa.BufferReader(content)
        with pq.ParquetFile(reader, page_checksum_verification=True, pre_buffer=False) as file:
            yield file, span is not None
    except _DAMAGE as error:
        raise ValueError(
            f"{path} is damaged or is no part of an analysis ({error}); "
            "remove it, and the same command will redo its deals"
        ) from None
