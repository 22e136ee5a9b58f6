//! Writes evidence that a position is lost, for `sumitaire-checker` to check.
//!
//! Nothing here has to be trusted: the formula and the moves are the checker's.
//!
//! ```
//! use sumitaire::{Game, Limits};
//!
//! let lost = "calculation:piles=1".parse::<Game>()?.deal(1);
//! let files = sumitaire_prover::prove(&lost, &Limits::default()).unwrap();
//! let file = |name| Ok(files.iter().find(|file| file.0 == name).map(|file| file.1.clone()));
//! assert_eq!(sumitaire_checker::check_files(file, &|| false), Ok(lost.to_string()));
//! # Ok::<(), sumitaire::Error>(())
//! ```

#![forbid(unsafe_code)]
#![warn(missing_docs)]

mod listing;
mod refuting;
#[cfg(test)]
mod tests;

use std::fmt;
use std::path::Path;

use sumitaire::{Limit, Limits, Position, Solver, Verdict};
use sumitaire_checker::{
    self as checker, FORMULA, Failure, Formula, MAX_BYTES, POSITION, PROOF, Stop, heading,
    heading_v2, heading_v3,
};

/// A list up to this long is preferred to a formula, which has about as many bytes.
const SHORT_LIST: usize = 1_000_000;

/// Why there is no evidence.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum NoProof {
    /// The order of the stock is left out.
    Hidden,
    /// The position can be won.
    Winnable,
    /// The position has no formula, and a list of its tables would pass [`MAX_BYTES`].
    TooManyTables,
    /// A limit was reached. [`Limit::Memory`] stands for evidence past [`MAX_BYTES`].
    Limit(Limit),
}

impl fmt::Display for NoProof {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Hidden => f.write_str("a proof needs the order of the stock, which is left out"),
            Self::Winnable => f.write_str("this position can be won, so there is no loss to prove"),
            Self::TooManyTables => write!(
                f,
                "with transfers, or a redeal that changes the cards' order, a proof lists every table, and that would pass the limit of {} MB",
                MAX_BYTES / 1_000_000
            ),
            Self::Limit(Limit::Timeout) => f.write_str("the time ran out before a proof was found"),
            Self::Limit(Limit::Memory) => {
                write!(
                    f,
                    "a proof would pass the limit of {} MB",
                    MAX_BYTES / 1_000_000
                )
            }
            Self::Limit(limit) => write!(f, "no proof was found: {limit}"),
        }
    }
}

impl std::error::Error for NoProof {}

/// Says when to give up.
type Poll<'a> = &'a dyn Fn() -> Result<(), NoProof>;

/// The files that prove a position lost, each with its name. As with the solver's verdict, a
/// reshuffle of the fans is left out. The time of `limits` and its cancel hook apply.
///
/// # Errors
///
/// If the position is not lost, or a limit is reached.
pub fn prove(position: &Position, limits: &Limits) -> Result<Vec<(&'static str, String)>, NoProof> {
    let clock = limits.start();
    let poll = || clock.limit().map(NoProof::Limit).map_or(Ok(()), Err);
    // The solver finds a win far sooner than the searches below would.
    let table = position.table().ok_or(NoProof::Hidden)?;
    let glance = Limits {
        max_nodes: Some(20_000_000),
        ..*limits
    };
    if Solver::new().solve(table, &glance).verdict == Verdict::Winnable {
        return Err(NoProof::Winnable);
    }
    poll()?;
    let line = position.to_string();
    let read = checker::Position::read(&line).ok_or(NoProof::Limit(Limit::Fault))?;
    let mut files = vec![(POSITION, format!("{line}\n"))];
    if let Some(list) = listing::shortest_list(&read, &line, heading, SHORT_LIST, &poll)? {
        files.push(list);
    } else if let Some(mut formula) = Formula::of(&read) {
        let heading = match formula.let_the_higher_twin_lead(&read) {
            true => heading_v2(&line),
            false => heading(&line),
        };
        files.push((FORMULA, format!("{heading}{formula}")));
        files.push((PROOF, refuting::refute(&formula, &poll)?));
    } else {
        files.push(long_list(&read, &line, &poll)?);
    }
    Ok(files)
}

/// The list of a position that has no formula. Most losses do not hang on the stock's order.
fn long_list(
    position: &checker::Position,
    line: &str,
    poll: Poll,
) -> Result<(&'static str, String), NoProof> {
    if let Some(easier) = position.with_the_stock_to_hand() {
        match listing::shortest_list(&easier, line, heading_v3, MAX_BYTES, poll) {
            Ok(Some(list)) => return Ok(list),
            Ok(None) | Err(NoProof::Winnable) => {}
            Err(why) => return Err(why),
        }
    }
    listing::shortest_list(position, line, heading, MAX_BYTES, poll)?.ok_or(NoProof::TooManyTables)
}

/// Has the checker check a folder, and gives the position that it proves lost.
///
/// # Errors
///
/// The checker's. The checker reads lines as sumitaire writes them, so any other line is refused:
/// the two might take it for different positions.
pub fn check(folder: &Path, stop: Stop) -> Result<Position, Failure> {
    let line = checker::check(folder, stop)?;
    let is_written_so = |position: &Position| position.to_string() == line;
    let position = line.parse().ok().filter(is_written_so);
    position.ok_or(Failure::NoPosition)
}
