//! Checks the evidence that a solitaire position cannot be won.
//!
//! This crate shares no code with sumitaire's solver or its rules. It reads the position's line
//! itself, and believes nothing in the evidence that it cannot work out from that line.
//!
//! | evidence | what is checked |
//! | --- | --- |
//! | `formula.cnf` and `proof.drat` | the formula is this position's, and the proof refutes it |
//! | `forwards.txt` | these are all the tables that the position leads to, and none is won |
//! | `backwards.txt` | these are all the tables that lead to a win, and none is the position |

#![forbid(unsafe_code)]
#![warn(missing_docs)]

mod closed;
mod drat;
mod failure;
mod formula;
mod position;

use std::fs::File;
use std::io::{ErrorKind, Read};
use std::path::Path;

pub use closed::{Direction, Moves, text_of};
pub use failure::Failure;
pub use formula::{Formula, Literal};
pub use position::Position;

/// The file that holds the position's line.
pub const POSITION: &str = "position.txt";
/// The file that holds the formula.
pub const FORMULA: &str = "formula.cnf";
/// The file that refutes the formula.
pub const PROOF: &str = "proof.drat";
/// The files that can list tables.
pub const LISTS: [(&str, Direction); 2] = [
    ("forwards.txt", Direction::Forwards),
    ("backwards.txt", Direction::Backwards),
];
/// The largest file that is read.
pub const MAX_BYTES: usize = 250_000_000;

/// Asked now and then. The check ends if it answers `true`.
pub type Stop<'a> = &'a dyn Fn() -> bool;

/// The first line of a formula or a list: the format's version, and what the evidence is for.
pub fn heading(position: &str) -> String {
    format!("c sumitaire evidence v1 for {position}\n")
}

/// The first line of a list whose moves [spare twin foundations](Moves::sparing_twins), or of a
/// formula in which [the higher twin leads](Formula::let_the_higher_twin_lead).
pub fn heading_v2(position: &str) -> String {
    format!("c sumitaire evidence v2 for {position}\n")
}

/// The first line of a list of the tables [with the stock to hand](Position::with_the_stock_to_hand).
pub fn heading_v3(position: &str) -> String {
    format!("c sumitaire evidence v3 for {position}\n")
}

/// Checks the evidence in a folder, and gives the line of the position that it proves lost.
///
/// # Errors
///
/// Why the evidence does not hold, or could not be read.
pub fn check(folder: &Path, stop: Stop) -> Result<String, Failure> {
    check_files(|name| read(folder, name), stop)
}

/// Like [`check`], where `file` gives the text of each file that exists.
///
/// # Errors
///
/// Why the evidence does not hold, or could not be read.
pub fn check_files(
    file: impl Fn(&'static str) -> Result<Option<String>, Failure>,
    stop: Stop,
) -> Result<String, Failure> {
    let line = file(POSITION)?.ok_or(Failure::Missing(POSITION))?;
    let line = line.trim();
    let position = Position::read(line).ok_or(Failure::NoPosition)?;
    let heading = heading(line);
    let mut checked = false;
    if let Some(text) = file(FORMULA)? {
        let proof = file(PROOF)?.ok_or(Failure::Missing(PROOF))?;
        let mut formula = Formula::of(&position).ok_or(Failure::OtherPosition(FORMULA))?;
        let second = heading_v2(line);
        let is_second = text.lines().next() == second.lines().next()
            && formula.let_the_higher_twin_lead(&position);
        let heading = if is_second { &second } else { &heading };
        if !text.lines().eq(format!("{heading}{formula}").lines()) {
            return Err(Failure::OtherPosition(FORMULA));
        }
        drat::check(&formula, &proof, stop)?;
        checked = true;
    }
    for (name, direction) in LISTS {
        let Some(text) = file(name)? else { continue };
        let (first, list) = text.split_once('\n').unwrap_or((&text, ""));
        let is = |heading: &str| first.trim_end() == heading.trim_end();
        let easier = position.with_the_stock_to_hand();
        let moves = match Moves::new(&position, direction) {
            _ if is(&heading_v3(line)) => easier
                .as_ref()
                .and_then(|easier| Moves::new(easier, direction)),
            Some(moves) if is(&heading_v2(line)) => moves.sparing_twins(),
            moves => moves.filter(|_| is(&heading)),
        };
        closed::check(&moves.ok_or(Failure::OtherPosition(name))?, list, stop)?;
        checked = true;
    }
    checked.then(|| line.into()).ok_or(Failure::NoEvidence)
}

fn read(folder: &Path, name: &'static str) -> Result<Option<String>, Failure> {
    let mut bytes = Vec::new();
    let most = MAX_BYTES as u64 + 1;
    match File::open(folder.join(name)).and_then(|file| file.take(most).read_to_end(&mut bytes)) {
        Ok(..=MAX_BYTES) => Ok(Some(
            String::from_utf8_lossy(&bytes)
                .trim_start_matches('\u{feff}')
                .into(),
        )),
        Ok(_) => Err(Failure::TooLarge(name)),
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(None),
        Err(error) => Err(Failure::Unreadable(name, error.kind())),
    }
}
