//! Files of deals.
//!
//! `open` makes text of the bytes, and `lines` splits it. The first lines decide once how the rest
//! is read: as rows under a header (`columns`), as `json`, or as `plain` lines. Each of those makes
//! a piece of a line or a row, and `gather` makes deals of the pieces.

mod columns;
mod gather;
mod header;
mod json;
mod lines;
mod open;
mod plain;
mod rows;
mod saved;
mod workbook;

use std::io::{self, Read};

use sumitaire::{Error, Game, Position};

use crate::game::check_game;
use crate::on_line;
use gather::{Gather, Piece};
use lines::{Lines, MAX_DOCUMENT};
pub use open::MAX_UNPACKED;
pub use saved::Played;

/// A deal from a file, or the reason why there is none in its place.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Entry {
    /// The line or row on which the deal starts, counted from 1.
    pub line: usize,
    /// The name that the file gives the deal, or its PySolFC number.
    pub label: Option<String>,
    /// The number for [`Game::deal`], if the file gives one.
    pub number: Option<u64>,
    /// The cards. An error always has a line.
    pub deal: Result<Position, Error>,
}

/// Why a file as a whole is of no use.
#[derive(Debug)]
pub enum Failure {
    /// It cannot be read.
    Io(io::Error),
    /// It is not text, is past a limit, is broken JSON, holds no deal, or names other rules.
    Refused(Error),
}

impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Self {
        Self::Io(error)
    }
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        Self::Refused(error)
    }
}

/// The deals of a file, read a little at a time. A bad deal is an entry too, and reading goes on.
///
/// ```
/// use sumitaire_reader::file::Deals;
///
/// let file = "name;deal\nMonday;7\n".as_bytes();
/// let mut deals = Deals::open(&"calculation".parse().unwrap(), file).unwrap();
/// let entry = deals.next().unwrap().unwrap();
/// assert_eq!((entry.line, entry.label.as_deref(), entry.number), (2, Some("Monday"), Some(7)));
/// ```
pub struct Deals {
    /// What the user should know of how the file is read: which of several sheets it is.
    pub note: Option<String>,
    /// If the file is a saved game of PySolFC, the play that led to its one entry.
    pub played: Option<Played>,
    lines: Lines,
    /// The table below the file's header, if it has one.
    table: Option<rows::Table>,
    plain: plain::Plain,
    json: json::Json,
    gather: Gather,
}

impl Deals {
    /// Starts to read a file, whose format is found from its content.
    pub fn open(game: &Game, file: impl Read + Send + 'static) -> Result<Self, Failure> {
        let mut deals = open::deals(game, Box::new(file))?;
        deals.fill()?;
        if deals.gather.ready.is_empty() {
            refuse!(Unreadable, "the file holds no deals");
        }
        Ok(deals)
    }

    /// Decides from the first lines of a text how it is laid out.
    fn of_text(game: &Game, text: Box<dyn Read + Send>) -> Result<Self, Failure> {
        let (mut lines, mut gather) = (Lines::new(text), Gather::new(game));
        let json = json::Json::new(&mut lines)?;
        let (head, is_all) = lines.head()?;
        let (mut skipped, table) = header::find(game, head);
        let whole = is_all.then(|| header::whole_file(&gather, head, table.is_some()));
        if let Some(entries) = whole.flatten() {
            gather.ready.extend(entries);
            skipped = head.len();
        } else {
            gather.objection = table.as_ref().and_then(|table| table.columns.fault.clone());
            let titles = &head[..skipped - usize::from(table.is_some())];
            for title in titles.iter().filter(|line| !line.is_remark()) {
                let other = check_game(game, title.text.trim_matches([' ', ',', ';', '\t', '"']));
                other.map_err(|why| on_line(title.number)(error!(BadGame, "{why}")))?;
                gather.heed(title);
            }
        }
        let plain = plain::Plain::new(&mut gather, &head[skipped..], is_all);
        lines.skip(skipped);
        Ok(Self {
            note: None,
            played: None,
            lines,
            table,
            plain,
            json,
            gather,
        })
    }

    /// Reads on until an entry is ready, or the file ends.
    fn fill(&mut self) -> io::Result<()> {
        let gather = &mut self.gather;
        while gather.ready.is_empty() {
            if self.json.step(gather) {
                continue;
            }
            let Some(line) = self.lines.next()? else {
                self.plain.end_heading(gather);
                gather.flush();
                break;
            };
            match (line.check_size(self.table.is_none()), &mut self.table) {
                (Err(error), _) => gather.push(Piece::bad(line.number, error)),
                (_, Some(table)) => table.push(&line, gather),
                _ if self.json.take_line(&gather.game, &line) => self.plain.heading = None,
                _ => self.plain.push(line, gather),
            }
        }
        Ok(())
    }
}

impl Iterator for Deals {
    type Item = io::Result<Entry>;

    fn next(&mut self) -> Option<Self::Item> {
        let filled = self.fill();
        filled.map(|()| self.gather.ready.pop_front()).transpose()
    }
}

/// The whole of a short text file, such as a list of moves or a game file.
pub fn text(file: impl Read + Send + 'static) -> Result<String, Failure> {
    let mut bytes = Vec::new();
    let mut text = open::text(Box::new(file))?.take(MAX_DOCUMENT as u64 + 1);
    if text.read_to_end(&mut bytes)? > MAX_DOCUMENT {
        refuse!(TooLong, "the file is over the limit of 4,000,000 bytes");
    }
    let text = String::from_utf8_lossy(&bytes);
    Ok(text.replace("\r\n", "\n").replace('\r', "\n"))
}
