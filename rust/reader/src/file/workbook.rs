//! Workbooks of Excel and LibreOffice. A sheet is read as lines of cells with tabs between them.

use std::fmt::Display;
use std::io::{BufReader, Cursor, Read, Seek};
use std::sync::Arc;

use calamine::{Data, Ods, Reader, Xlsx};
use quick_xml::events::Event;
use sumitaire::Game;
use sumitaire::notation::quote;
use tempfile::SpooledTempFile;
use zip::ZipArchive;

use super::open::{size, too_large};
use super::{Deals, Failure};

/// The most bytes in a workbook, once it is unpacked. Its library holds much of it in memory.
const MAX_WORKBOOK: u64 = 1 << 28;
/// How many of a sheet's entries show whether it holds deals.
const SAMPLE: usize = 20;

/// A sheet's name and its text.
type Named = (String, Arc<[u8]>);

fn damaged(why: impl Display) -> Failure {
    error!(
        Unreadable,
        "the file cannot be read as a workbook (.xlsx or .ods): {why}"
    )
    .into()
}

/// The deals of the first sheet that holds some.
pub fn deals(game: &Game, file: SpooledTempFile) -> Result<Deals, Failure> {
    let mut sheets = sheets(file)?;
    sheets.retain(|(_, text)| !text.trim_ascii().is_empty());
    let open = |text: &Arc<[u8]>| Deals::of_text(game, Box::new(Cursor::new(text.clone())));
    // A year on a sheet of notes would pass for a deal number, so mostly good entries count for more.
    let merit = |(_, text): &&Named| {
        let sample: Vec<_> = open(text)
            .into_iter()
            .flatten()
            .take(SAMPLE)
            .flatten()
            .collect();
        let good = sample.iter().filter(|entry| entry.deal.is_ok()).count();
        (2 * good > sample.len(), good > 0)
    };
    let Some((name, text)) = sheets.iter().rev().max_by_key(merit) else {
        refuse!(Unreadable, "the file holds no deals");
    };
    let others: Vec<_> = sheets
        .iter()
        .filter(|(other, _)| other != name)
        .map(|(other, _)| quote(other))
        .collect();
    let note = format!(
        "the deals are from the sheet {}, and none is read from {}",
        quote(name),
        others.join(" or ")
    );
    Ok(Deals {
        note: (!others.is_empty()).then_some(note),
        ..open(text)?
    })
}

fn sheets(mut file: SpooledTempFile) -> Result<Vec<Named>, Failure> {
    let mut archive = ZipArchive::new(&mut file).map_err(damaged)?;
    let mut room = MAX_WORKBOOK;
    // The sizes that an archive states may be false.
    for index in 0..archive.len() {
        let size = size(archive.by_index(index).map_err(damaged)?, room).map_err(damaged)?;
        room = room
            .checked_sub(size)
            .ok_or_else(|| too_large(MAX_WORKBOOK))?;
    }
    let repeated = archive.by_name("content.xml").ok().map(ods_size);
    let is_ods = repeated.is_some();
    if repeated.transpose().map_err(damaged)? > Some(MAX_WORKBOOK) {
        return Err(too_large(MAX_WORKBOOK));
    }
    file.rewind()?;
    let (mut sheets, mut sheet) = (Vec::new(), Sheet::default());
    if is_ods {
        let mut book = Ods::new(file).map_err(damaged)?;
        for name in book.sheet_names() {
            let cells = book.worksheet_range(&name).map_err(damaged)?;
            let (top, left) = cells.start().unwrap_or_default();
            for (row, column, value) in cells.used_cells() {
                sheet.add((top + row as u32, left + column as u32), value)?;
            }
            sheets.push((name, sheet.take()));
        }
    } else {
        let mut book = Xlsx::new(file).map_err(damaged)?;
        for name in book.sheet_names() {
            // A cell at a time, since one in the far corner would make a range of all the others.
            let mut cells = match book.worksheet_cells_reader(&name) {
                Err(calamine::XlsxError::NotAWorksheet(_)) => continue,
                cells => cells.map_err(damaged)?,
            };
            while let Some(cell) = cells.next_cell().map_err(damaged)? {
                sheet.add(cell.get_position(), &cell.get_value().clone().into())?;
            }
            sheets.push((name, sheet.take()));
        }
    }
    Ok(sheets)
}

/// The bytes that an .ods file stands for. A few of its own can repeat a cell for a whole sheet, and
/// its library lays out every cell up to the last that is filled.
fn ods_size(content: impl Read) -> Result<u64, quick_xml::Error> {
    let (mut xml, mut buffer) = (
        quick_xml::Reader::from_reader(BufReader::new(content)),
        Vec::new(),
    );
    let (mut rows, mut columns, mut repeats, mut widest) = (0, 0, (1, 1), 0);
    let (mut cells, mut texts, mut before) = (0, 0_u64, 0);
    while before + cells + texts <= MAX_WORKBOOK {
        buffer.clear();
        let tag = match xml.read_event_into(&mut buffer)? {
            Event::Start(tag) | Event::Empty(tag) => tag,
            Event::Text(text) => {
                texts += (text.trim().len() as u64).min(1 << 20) * repeats.0 * repeats.1;
                continue;
            }
            Event::Eof => break,
            _ => continue,
        };
        let find = |name| tag.try_get_attribute(name).ok().flatten();
        let times = |name| {
            find(name).map_or(1, |times| {
                times.value.parse().unwrap_or(u32::MAX).min(1 << 20).into()
            })
        };
        match tag.name().as_ref() {
            "table:table" => (before, cells, rows, widest) = (before + cells, 0, 0, 0),
            "table:table-row" => {
                repeats.0 = times("table:number-rows-repeated");
                (rows, columns) = (rows + repeats.0, 0);
            }
            "table:table-cell" | "table:covered-table-cell" => {
                repeats.1 = times("table:number-columns-repeated");
                columns += repeats.1;
                if find("office:value-type").is_some() {
                    widest = columns.max(widest);
                    cells =
                        rows.saturating_mul(widest).min(MAX_WORKBOOK) * size_of::<Data>() as u64;
                }
            }
            _ => {}
        }
    }
    Ok(before + cells + texts)
}

#[derive(Default)]
struct Sheet {
    text: Vec<u8>,
    /// The row and the column that the text ends in.
    at: (u32, u32),
    /// The bytes of this sheet and of those before it.
    size: u64,
}

impl Sheet {
    fn add(&mut self, (row, column): (u32, u32), value: &Data) -> Result<(), Failure> {
        let text = match value {
            Data::Empty => return Ok(()),
            // It has lost digits, and must not pass for a deal number or for cards.
            Data::Float(number) if number.abs() >= 1e15 => format!("{number:E}").replace('E', "E+"),
            Data::DateTime(date) => {
                let (year, month, day, ..) = date.to_ymd_hms_milli();
                format!("{year}-{month:02}-{day:02}")
            }
            _ => value
                .to_string()
                .trim()
                .replace('\n', " / ")
                .replace(['\t', '\r'], " "),
        };
        if (row, column) < self.at {
            return Err(damaged("its cells are out of order"));
        }
        let (down, across) = (
            row - self.at.0,
            column - if row > self.at.0 { 0 } else { self.at.1 },
        );
        self.size += u64::from(down) + u64::from(across) + text.len() as u64;
        if self.size > MAX_WORKBOOK {
            return Err(too_large(MAX_WORKBOOK));
        }
        self.text.extend(std::iter::repeat_n(b'\n', down as usize));
        self.text
            .extend(std::iter::repeat_n(b'\t', across as usize));
        self.text.extend(text.bytes());
        self.at = (row, column);
        Ok(())
    }

    fn take(&mut self) -> Arc<[u8]> {
        self.at = (0, 0);
        std::mem::take(&mut self.text).into()
    }
}
