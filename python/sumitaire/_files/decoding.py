"""Bytes to numbered lines of text, however the file was saved."""

import codecs
import contextlib
import io
import os
import re
from collections.abc import Iterator
from pathlib import Path
from typing import BinaryIO, NamedTuple

from sumitaire import NotationError

Source = str | os.PathLike[str] | BinaryIO

MAX_TEXT = 4_000_000
"""The most characters held at once: one line, one JSON document or one list of moves."""

_CHUNK = 1 << 16
_SAMPLE = 64

# UTF-32 comes first: its little-endian mark begins with UTF-16's.
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32-le"),
    (codecs.BOM_UTF32_BE, "utf-32-be"),
    (codecs.BOM_UTF16_LE, "utf-16-le"),
    (codecs.BOM_UTF16_BE, "utf-16-be"),
)
_NOT_TEXT = {
    b"PK\x03\x04": "a workbook, document or zip archive",
    b"\xd0\xcf\x11\xe0": "an Excel or Word file",
    b"\x1f\x8b": "a gzip archive",
    b"%PDF": "a PDF file",
    b"{\\rtf": "a rich text (RTF) file",
    b"PAR1": "a Parquet file",
    b"\x89PNG": "a picture",
    b"\xff\xd8\xff": "a picture",
}
# Byte-order marks (in mid-file after `cat`), padding, DOS's end-of-file mark, terminal colours.
_INVISIBLE = re.compile(r"[\ufeff\x00\x1a]|\x1b\[[0-9;]{0,20}m")
_FULL_WIDTH = re.compile("[０-９ＡＪＱＫ]")
_UNDECODED = re.compile(r"[\udc80-\udcff]")


class Line(NamedTuple):
    """A line without its line end, numbered from 1."""

    number: int
    text: str


def _encoding(start: bytes) -> str:
    for mark, encoding in _MARKS:
        if start.startswith(mark):
            return encoding
    for magic, kind in _NOT_TEXT.items():
        if start.startswith(magic):
            raise NotationError(f"the file is {kind}: save it as CSV or plain text")
    sample = start[:_SAMPLE]
    even, odd = sample[0::2].count(0), sample[1::2].count(0)
    if max(even, odd) * 4 <= len(sample):
        return "utf-8"
    if min(even, odd) * 4 > max(even, odd):
        raise NotationError("the file is not text: save it as CSV or plain text")
    # Without a mark, UTF-16 shows as a zero beside each ASCII character.
    return "utf-16-le" if odd > even else "utf-16-be"


def _chunks(stream: BinaryIO) -> Iterator[str]:
    # read1 hands over what a pipe holds now, where read would wait for a whole chunk.
    read = getattr(stream, "read1", stream.read)
    data = b""
    while len(data) < _SAMPLE and (more := read(_CHUNK)):
        if isinstance(more, str):
            raise TypeError("expected a path or a binary stream, not a text stream")
        data += more
    encoding = _encoding(data)
    errors = "surrogateescape" if encoding == "utf-8" else "replace"
    decoder = io.IncrementalNewlineDecoder(codecs.getincrementaldecoder(encoding)(errors), True)
    ended = len(data) < _SAMPLE
    while data:
        yield decoder.decode(data)
        data = b"" if ended else read(_CHUNK)
    yield decoder.decode(b"", final=True)


def _from_code_page(data: bytes) -> str:
    # Cards are ASCII in every Windows code page, so a wrong one can only mar a label. The
    # exception is the full-width cards of Japanese, and of Chinese and Korean, which agree on them.
    for encoding in ("cp932", "gbk"):
        if _FULL_WIDTH.search(text := data.decode(encoding, "replace")):
            return text
    return data.decode("cp1252", "replace")


def _tidy(text: str) -> str:
    if text.isprintable() or len(text) > MAX_TEXT:
        return text
    if _UNDECODED.search(text):
        text = _from_code_page(text.encode("utf-8", "surrogateescape"))
    return _INVISIBLE.sub("", text)


def read_lines(source: Source) -> Iterator[Line]:
    """Yield the lines of a file. One longer than `MAX_TEXT` is cut, but stays longer than that."""
    with contextlib.ExitStack() as stack:
        if isinstance(source, str | os.PathLike):
            source = stack.enter_context(Path(source).open("rb"))
        number, start, skipping = 1, "", False
        for chunk in _chunks(source):
            *ends, rest = chunk.split("\n")
            for end in ends:
                if not skipping:
                    yield Line(number, _tidy(start + end))
                number, start, skipping = number + 1, "", False
            if not skipping:
                start += rest
            if len(start) > MAX_TEXT:
                yield Line(number, start)
                start, skipping = "", True
        if start:
            yield Line(number, _tidy(start))


def read_text(source: Source) -> str:
    """Read a whole file of at most `MAX_TEXT` characters."""
    texts, size = [], 0
    for line in read_lines(source):
        size += len(line.text) + 1
        if size > MAX_TEXT:
            raise NotationError(f"the file is longer than the limit of {MAX_TEXT:,} characters")
        texts.append(line.text)
    return "\n".join(texts)
