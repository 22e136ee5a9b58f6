"""Bytes to numbered lines of text, however the file was saved."""

import codecs
import contextlib
import io
import math
import os
import re
from collections.abc import Iterator
from pathlib import Path
from typing import BinaryIO, NamedTuple

import charset_normalizer

from sumitaire import Game, NotationError

Source = str | os.PathLike[str] | BinaryIO

MAX_TEXT = 4_000_000
"""The most characters held at once: one line, one JSON document or one list of moves."""

_CHUNK = 1 << 20
_SHORTEST_SAMPLE = 256
# The likeliest first. Cards are ASCII in every other code page, so there only a label can suffer.
_ENCODINGS = "utf_32 utf_16 utf_8 cp1252 latin_1 utf_16_le utf_16_be cp932 gbk".split()  # noqa: SIM905
_NOT_TEXT = {
    rb"PK\x03\x04": "a workbook, document or zip archive",
    rb"\xd0\xcf\x11\xe0": "an Excel or Word file",
    rb"\x1f\x8b": "a gzip archive",
    rb"%PDF": "a PDF file",
    rb"\{\\rtf": "a rich text (RTF) file",
    rb"PAR1": "a Parquet file",
    rb"\x89PNG|\xff\xd8\xff": "a picture",
    rb"(?s).{0,28}\0{4}": "not text",
}
# A pickle of the program's name, as text or after its length.
_PYSOL_SAVE = re.compile(rb"(?s).{0,16}(\0\0\0|[\x05\x07])PySol|(V|S')PySol(FC)?'?\r?\np\d")
# Byte-order marks (in mid-file after `cat`), padding, DOS's end-of-file mark, terminal colours.
_INVISIBLE = re.compile(r"[\ufeff\x00\x1a]|\x1b\[[0-9;]{0,20}m")


class Line(NamedTuple):
    """A line without its line end, numbered from 1."""

    number: int
    text: str


def _encoding(sample: bytes) -> str:
    """Of the encodings that fit, give the one that shows most cards.

    The library's own ranking is by how much a text looks like a language, which cards do not.
    """
    fits = charset_normalizer.from_bytes(sample, cp_isolation=_ENCODINGS, threshold=math.inf)
    tally = Game("calculation")._tally
    return min(fits, key=lambda fit: (-tally(str(fit))[0], _ENCODINGS.index(fit.encoding))).encoding


def _chunks(stream: BinaryIO) -> Iterator[str]:
    # read1 hands over what a pipe holds now, where read would wait for a whole chunk.
    read = getattr(stream, "read1", stream.read)
    data = more = b""
    while len(data) < _SHORTEST_SAMPLE and (more := read(_CHUNK)):
        if isinstance(more, str):
            raise TypeError("expected a path or a binary stream, not a text stream")
        data += more
    if _PYSOL_SAVE.match(data):
        raise NotationError(
            "the file is a saved game of PySolFC, which cannot be read; "
            "give the game number that it shows, as in pysol:617"
        )
    for start, kind in _NOT_TEXT.items():
        if re.match(start, data):
            raise NotationError(f"the file is {kind}: save it as CSV or plain text")
    # A sample from a longer file must not end inside a character.
    ends = (end for end in range(len(data) // 4 * 4, 0, -4) if data[end - 1] < 0x80)
    sample = data[: next(ends, 0)] if (more := more and read(_CHUNK)) else data
    decoder = codecs.getincrementaldecoder(_encoding(sample))("replace")
    lines = io.IncrementalNewlineDecoder(decoder, translate=True)
    yield lines.decode(data)
    while more:
        yield lines.decode(more)
        more = read(_CHUNK)
    yield lines.decode(b"", final=True)


def _line(number: int, text: str) -> Line:
    return Line(number, text if len(text) > MAX_TEXT else _INVISIBLE.sub("", text))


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
                    yield _line(number, start + end)
                number, start, skipping = number + 1, "", False
            if not skipping:
                start += rest
            if len(start) > MAX_TEXT:
                yield Line(number, start)
                start, skipping = "", True
        if start:
            yield _line(number, start)


def read_text(source: Source) -> str:
    """Read a whole file of at most `MAX_TEXT` characters."""
    texts, size = [], 0
    for line in read_lines(source):
        size += len(line.text) + 1
        if size > MAX_TEXT:
            raise NotationError(f"the file is longer than the limit of {MAX_TEXT:,} characters")
        texts.append(line.text)
    return "\n".join(texts)
