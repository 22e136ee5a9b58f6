"""One file of an analysis folder: the rows of one block of keys, and a footer that sums them up."""

import json
import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict, dataclass
from pathlib import Path

import pyarrow as pa
import pyarrow.parquet as pq

from sumitaire.analysis._folder import disk
from sumitaire.analysis._settings import Settings
from sumitaire.analysis._table.tally import Tally

FORMAT = 1
NAME = re.compile(r"part-\d{20}\.parquet")
_KEY = b"sumitaire"


@dataclass(frozen=True)
class Footer:
    settings: Settings
    retries: int
    """How often the limits had been raised; the part with the most has the folder's limits."""
    spans: list[range]
    tally: Tally


def block_size(settings: Settings) -> int:
    """Keys to a file: few enough that writing it afresh every second costs next to nothing."""
    return 5_000 if settings.bulky else 250_000


def name(settings: Settings, key: int) -> str:
    """The file that holds ``key``. Names sort as keys do, so a folder reads in order."""
    return f"part-{key - key % block_size(settings):020}.parquet"


def write(path: Path, rows: pa.Table, footer: Footer) -> None:
    stored = {
        "format": FORMAT,
        "settings": asdict(footer.settings),
        "retries": footer.retries,
        "spans": [[span.start, span.stop] for span in footer.spans],
        "tally": footer.tally.to_dict(),
    }
    order = footer.settings.deals.column
    buffer = pa.BufferOutputStream()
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
    ) as writer:
        writer.write_table(rows)
        writer.add_key_value_metadata({_KEY: json.dumps(stored)})
    disk.replace(path, memoryview(buffer.getvalue()))


def read_footer(path: Path) -> Footer:
    with _opened(path) as file:
        stored = json.loads(file.metadata.metadata[_KEY])
        version = int(stored["format"])
        if version == FORMAT:
            spans = [range(start, stop) for start, stop in stored["spans"]]
            tally = Tally.from_dict(stored["tally"])
            if not 0 < file.metadata.num_rows == sum(map(len, spans)) == tally.counts["deals"]:
                raise ValueError("its footer counts other rows than it holds")
            return Footer(Settings.from_dict(stored["settings"]), stored["retries"], spans, tally)
    raise ValueError(
        f"{path} has format version {version}, and this release reads version {FORMAT}; "
        "upgrade sumitaire"
    )


def read_rows(path: Path) -> pa.Table:
    with _opened(path) as file:
        return file.read(use_threads=False).replace_schema_metadata()


@contextmanager
def _opened(path: Path) -> Iterator[pq.ParquetFile]:
    content = path.open("rb")  # a file that will not open is not a damaged one
    try:
        with (
            content,
            pq.ParquetFile(content, page_checksum_verification=True, pre_buffer=False) as file,
        ):
            yield file
    except (OSError, ValueError, LookupError, TypeError, AttributeError, OverflowError) as error:
        raise ValueError(
            f"{path} is damaged or is no part of an analysis ({error}); "
            "remove it, and the same command will redo its deals"
        ) from None
