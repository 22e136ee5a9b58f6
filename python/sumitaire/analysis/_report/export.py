"""Export rows as CSV, a part at a time."""

from collections.abc import Iterable
from contextlib import nullcontext
from os import PathLike
from pathlib import Path
from typing import BinaryIO

import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.csv

from sumitaire._whole import written_whole
from sumitaire.analysis._folder import part

Target = str | PathLike[str] | BinaryIO


def check_target(path: Path, out: Path | None = None) -> None:
    """Refuse a CSV file that cannot be made, or would spoil an analysis."""
    target = path.resolve()
    folder = target.parent
    if (out is not None and out.resolve() in (folder, target)) or any(
        part.NAME.fullmatch(file.name) for file in folder.glob("part-*.parquet")
    ):
        raise ValueError(f"{path} would spoil the analysis folder as a data set; put it elsewhere")
    if path.is_dir():
        raise IsADirectoryError(f"{path} is a folder, and the CSV export needs a file's name")
    if not folder.is_dir():
        raise FileNotFoundError(f"cannot write {path}: there is no folder {folder}")


def write(target: Target, schema: pa.Schema, tables: Iterable[pa.Table]) -> None:
    """Write to a stream, or replace a file once all of the rows are written."""
    if isinstance(target, str | PathLike):
        check_target(Path(target))
    output = written_whole(target) if isinstance(target, str | PathLike) else nullcontext(target)
    with output as file, pyarrow.csv.CSVWriter(file, schema) as writer:
        for table in tables:
            writer.write_table(_defused(table))


def _defused(table: pa.Table) -> pa.Table:
    """Keep users' text from acting as a formula in a spreadsheet or an escape in a terminal."""
    for index, field in enumerate(table.schema):
        if field.name in ("deal", "label", "cards", "player") and field.type == pa.string():
            text = pc.replace_substring_regex(table[index], r"\p{Cc}", " ")
            text = pc.replace_substring_regex(text, r"^(\s*[-=+@])", r"'\1")
            table = table.set_column(index, field, text)
    return table
