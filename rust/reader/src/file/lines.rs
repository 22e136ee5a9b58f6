//! Text as numbered lines, without those that are nothing in any layout, and lines as cells.

use std::borrow::Cow;
use std::cell::RefCell;
use std::collections::{HashMap, VecDeque};
use std::io::{self, BufRead, BufReader, Read};

use csv_core::{Reader, ReaderBuilder};
use sumitaire::rules::MAX_CARDS;

use crate::Result;
use crate::number::is_pysol;
use crate::text::is_note;

/// The most bytes that are held as one text: a line of JSON, a JSON document or a list of moves.
pub const MAX_DOCUMENT: usize = 4_000_000;
/// The most bytes in any other line.
pub const MAX_LINE: usize = 100_000;
/// The most lines that are read as one deal: a card a line, with room for headings and notes.
pub const MAX_RUN: usize = 3 * MAX_CARDS;

pub struct Line {
    pub number: usize,
    pub text: String,
}

impl Line {
    pub fn is_json(&self) -> bool {
        self.text.trim_start().starts_with(['{', '['])
    }

    /// Whether it looks like a comment or a note. Under a header it may yet be a row.
    pub fn is_remark(&self) -> bool {
        let text = self.text.trim_start_matches([' ', '\t', '"']);
        // A spreadsheet's #N/A or #REF! is no comment.
        let is_error = ["#N", "#REF!", "#VALUE!", "#DIV/"]
            .iter()
            .any(|one| text.starts_with(one) && !text[2..].starts_with(char::is_lowercase));
        text.starts_with('#') && !is_error && !is_pysol(text)
            || text.starts_with("//")
            || is_note(text)
    }

    pub fn check_size(&self, may_be_json: bool) -> Result<()> {
        match self.text.len() {
            ..=MAX_LINE => Ok(()),
            ..=MAX_DOCUMENT if may_be_json && self.is_json() => Ok(()),
            _ => refuse!(
                TooLong,
                "the line is over the limit of 100,000 bytes, or 4,000,000 of JSON"
            ),
        }
    }
}

pub struct Lines {
    text: BufReader<Box<dyn Read + Send>>,
    ahead: VecDeque<Line>,
    number: usize,
    /// The byte that ended the last line, which is `None` if that was cut short.
    end: Option<u8>,
    ended: bool,
}

impl Lines {
    pub fn new(text: Box<dyn Read + Send>) -> Self {
        Self {
            text: BufReader::with_capacity(1 << 16, text),
            ahead: VecDeque::new(),
            number: 0,
            end: Some(b'\n'),
            ended: false,
        }
    }

    /// The next line, with any others that a quoted cell runs over. A quote that is never properly
    /// closed joins nothing, so that it cannot swallow the deals after it.
    pub fn next(&mut self) -> io::Result<Option<Line>> {
        self.peek(1, 0)?;
        let mut line = self.ahead.pop_front();
        let is_odd = |line: &Line| memchr::memchr_iter(b'"', line.text.as_bytes()).count() % 2 == 1;
        if let Some(line) = line.as_mut().filter(|line| !line.is_json() && is_odd(line)) {
            let ahead = self.peek(MAX_RUN, MAX_LINE)?.0;
            let ends_cell = |after: &str| after.is_empty() || after.starts_with([',', ';', '\t']);
            let closes = |&at: &usize| ahead[at].text.split('"').nth(1).is_some_and(ends_cell);
            let last = ahead.iter().take(MAX_RUN).position(is_odd).filter(closes);
            for more in self.ahead.drain(..last.map_or(0, |last| last + 1)) {
                line.text.extend(["\n", &more.text]);
            }
        }
        Ok(line)
    }

    /// The lines that decide the layout, and whether they are all there are.
    pub fn head(&mut self) -> io::Result<(&[Line], bool)> {
        // Any number of comments may come first, and the last may be a header.
        let is_comment = |line: &&Line| line.text.starts_with("# ");
        while let count @ 20.. = self
            .peek(MAX_RUN, MAX_LINE)?
            .0
            .iter()
            .take_while(is_comment)
            .count()
        {
            self.skip(count - 1);
        }
        self.peek(MAX_RUN, MAX_LINE)
    }

    /// The next lines up to a count or a size, and whether they are all there are.
    pub fn peek(&mut self, count: usize, size: usize) -> io::Result<(&[Line], bool)> {
        let held = self.ahead.iter().take(count);
        let mut held: usize = held.map(|line| line.text.len()).sum();
        while self.ahead.len() < count && held <= size && !self.ended {
            let was_cut = self.end.is_none();
            let bytes = self.read_line()?;
            self.number += usize::from(!was_cut);
            // A byte order mark where two files were joined, and the end of a file from DOS.
            let text =
                str::from_utf8(&bytes).map_or_else(|_| String::from_utf8_lossy(&bytes), Cow::from);
            let text = text.trim_matches(['\u{FEFF}', '\x1A', '\0']);
            // Empty rows, rules, code fences and Excel's first line. A lone dash may be an empty pile.
            let rest =
                text.trim_start_matches(|c: char| c.is_whitespace() || "-=,;:|\"".contains(c));
            let is_mark = rest.starts_with("```") && rest.len() < 20 || rest.starts_with("sep=");
            if !was_cut && (text.trim() == "-" || !rest.is_empty() && !is_mark) {
                let (number, text) = (self.number, String::from(text));
                held += text.len();
                self.ahead.push_back(Line { number, text });
            }
        }
        Ok((self.ahead.make_contiguous(), self.ended && held <= size))
    }

    /// Passes over lines that have been peeked at.
    pub fn skip(&mut self, count: usize) {
        self.ahead.drain(..count.min(self.ahead.len()));
    }

    /// The bytes up to the next line end. A line that is too long is cut, without waiting for its end.
    fn read_line(&mut self) -> io::Result<Vec<u8>> {
        if self.end.take() == Some(b'\r') && self.text.fill_buf()?.starts_with(b"\n") {
            self.text.consume(1);
        }
        let mut bytes = Vec::new();
        while self.end.is_none() && !self.ended && bytes.len() <= MAX_DOCUMENT {
            let buffer = self.text.fill_buf()?;
            let end = memchr::memchr2(b'\n', b'\r', buffer);
            bytes.extend_from_slice(&buffer[..end.unwrap_or(buffer.len())]);
            (self.ended, self.end) = (buffer.is_empty(), end.map(|end| buffer[end]));
            let used = end.map_or(buffer.len(), |end| end + 1);
            self.text.consume(used);
        }
        Ok(bytes)
    }
}

/// Of tab, semicolon, comma and bar, the first that a line uses outside quotes, or else 0.
pub fn separator_of(text: &str) -> u8 {
    let unquoted = || text.split('"').step_by(2);
    let uses = |mark: &u8| unquoted().any(|part| part.as_bytes().contains(mark));
    b"\t;,|".iter().copied().find(uses).unwrap_or(0)
}

/// Splits a line into cells, without the space round them. The cells are kept in `buffer`.
pub fn cells<'a>(text: &'a str, separator: u8, buffer: &'a mut Vec<u8>) -> Vec<&'a str> {
    thread_local!(static READERS: RefCell<HashMap<u8, Reader>> = RefCell::default());
    // A Markdown table's rows start with a separator.
    let inner = text.strip_prefix('|').filter(|_| separator == b'|');
    let bytes = inner.unwrap_or(text).as_bytes();
    let mut ends = vec![0; memchr::memchr_iter(separator, bytes).count() + 3];
    buffer.resize(bytes.len() + 1, 0);
    let count = READERS.with_borrow_mut(|readers| {
        let make = || ReaderBuilder::new().delimiter(separator).build(); // which is slow
        let reader = readers.entry(separator).or_insert_with(make);
        reader.reset();
        let (_, read, size, count) = reader.read_record(bytes, buffer, &mut ends[1..]);
        let last = reader.read_record(b"", &mut buffer[size..], &mut ends[1 + count..]);
        (read == bytes.len()).then_some(count + last.3)
    });
    let all = count.and_then(|count| str::from_utf8(&buffer[..ends[count]]).ok());
    let cell = |ends: &[usize]| {
        all.and_then(|all| all.get(ends[0]..ends[1]))
            .map_or(text, str::trim)
    };
    ends[..=count.unwrap_or(1)].windows(2).map(cell).collect()
}

/// As [`cells`], for the few lines that are looked at more than once.
pub fn owned_cells(text: &str, separator: u8) -> Vec<String> {
    Vec::from_iter(
        cells(text, separator, &mut Vec::new())
            .into_iter()
            .map(String::from),
    )
}
