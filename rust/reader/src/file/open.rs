//! The formats of files. Each is told by its first bytes, and gives the deals in some text.

use std::io::{self, BufReader, Cursor, Read, Seek};

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs_io::DecodeReaderBytesBuilder;
use flate2::read::MultiGzDecoder;
use sumitaire::Game;
use tempfile::SpooledTempFile;

use super::{Deals, Failure, saved, workbook};

/// The most bytes in a gzip or Parquet file, once it is unpacked.
pub const MAX_UNPACKED: u64 = 1 << 30;
/// The most bytes that are looked at for the format and the encoding. From a pipe, fewer will do.
const HEAD: (usize, usize) = (1 << 20, 512);

type Bytes = Box<dyn Read + Send>;

/// The first bytes of formats that are refused, and their names.
const OTHERS: [(&[u8], &str); 9] = [
    (b"PK\x03\x04", "a workbook, document or zip archive"),
    (
        b"\xd0\xcf\x11\xe0",
        "an old Excel or Word file, or one with a password",
    ),
    (b"\x1f\x8b", "a gzip archive"),
    (b"%PDF", "a PDF file"),
    (b"{\\rtf", "a rich text (RTF) file"),
    (b"PAR1", "a Parquet file"),
    (b"\x93NUMPY", "a NumPy array"),
    (b"\x89PNG", "a picture"),
    (b"\xff\xd8\xff", "a picture"),
];

pub fn deals(game: &Game, file: Bytes) -> Result<Deals, Failure> {
    let (head, rest) = head(file)?;
    let whole = |head, rest| Cursor::new(head).chain(rest);
    let text = match head[..] {
        [0x1f, 0x8b, ..] => text(unpacked(spooled(whole(head, rest))?)?)?,
        [b'P', b'K', 3, 4, ..] => return workbook::deals(game, spooled(whole(head, rest))?),
        _ if saved::is_saved_game(&head) => return saved::deals(game, whole(head, rest)),
        _ => decoded(head, rest)?,
    };
    Deals::of_text(game, text)
}

/// A text file's content in UTF-8.
pub fn text(file: Bytes) -> Result<Bytes, Failure> {
    let (head, rest) = head(file)?;
    decoded(head, rest)
}

/// The first bytes, and the rest.
fn head(mut file: Bytes) -> io::Result<(Vec<u8>, Bytes)> {
    let (mut head, mut size) = (vec![0; HEAD.0], 0);
    while size < HEAD.1 {
        match file.read(&mut head[size..])? {
            // A terminal would wait for more after its end.
            0 => return Ok((head[..size].into(), Box::new(io::empty()))),
            more => size += more,
        }
    }
    head.truncate(size);
    Ok((head, file))
}

fn decoded(head: Vec<u8>, rest: Bytes) -> Result<Bytes, Failure> {
    let start = &head[..head.len().min(32)];
    let has = |part: &[u8]| memchr::memmem::find(start, part).is_some();
    if saved::is_saved_game(&head) {
        refuse!(
            Unreadable,
            "the file is a saved game of PySolFC, which is read only unpacked, as a file of deals"
        );
    }
    let other = OTHERS.iter().find(|(magic, _)| head.starts_with(magic));
    let is_utf16 = matches!(head[..], [0xFF, 0xFE, ..] | [0xFE, 0xFF, ..]);
    let is_binary = if is_utf16 {
        has(b"\0\0\0\0") || has(b"\xFE\0\0")
    } else {
        has(b"\0")
    };
    if let Some(kind) = other
        .map(|(_, kind)| *kind)
        .or(is_binary.then_some("not text"))
    {
        refuse!(
            Unreadable,
            "the file is {kind}: save it as CSV or plain text, in UTF-8"
        );
    }
    // The library chooses, as a browser does for a page from western Europe.
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(&head, head.len() < HEAD.1);
    let encoding = detector.guess(Some(b"uk"), Utf8Detection::Allow);
    let mut decoder = DecodeReaderBytesBuilder::new();
    decoder.encoding(Some(encoding)).bom_override(true);
    Ok(Box::new(decoder.build(Cursor::new(head).chain(rest))))
}

/// A copy that can be read twice.
fn spooled(file: impl Read) -> Result<SpooledTempFile, Failure> {
    let mut copy = tempfile::spooled_tempfile(1 << 22);
    if io::copy(&mut file.take(MAX_UNPACKED + 1), &mut copy)? > MAX_UNPACKED {
        return Err(too_large(MAX_UNPACKED));
    }
    copy.rewind()?;
    Ok(copy)
}

/// The content of a gzip file. It is measured first, so that no deal comes of one that is too large or damaged.
fn unpacked(mut file: SpooledTempFile) -> Result<Bytes, Failure> {
    match size(MultiGzDecoder::new(&mut file), MAX_UNPACKED) {
        Ok(size) if size > MAX_UNPACKED => Err(too_large(MAX_UNPACKED)),
        Ok(_) => Ok(Box::new(MultiGzDecoder::new(file.rewind().map(|()| file)?))),
        Err(why) => Err(error!(Unreadable, "the gzip file is damaged: {why}").into()),
    }
}

/// How many bytes there are, or a number above `limit`.
pub fn size(content: impl Read, limit: u64) -> io::Result<u64> {
    io::copy(
        &mut BufReader::with_capacity(1 << 16, content.take(limit + 1)),
        &mut io::sink(),
    )
}

pub fn too_large(limit: u64) -> Failure {
    error!(
        TooLong,
        "the file unpacks to more than the limit of {} MiB; save it as CSV or plain text",
        limit >> 20
    )
    .into()
}
