//! Why a check did not pass.

use std::fmt;
use std::io::ErrorKind;

use crate::{FORMULA, LISTS, MAX_BYTES, POSITION, PROOF};

/// Why a check did not pass.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Failure {
    /// This file is not there.
    Missing(&'static str),
    /// This file cannot be read.
    Unreadable(&'static str, ErrorKind),
    /// This file is past [`MAX_BYTES`].
    TooLarge(&'static str),
    /// The position's file does not hold a position with every card known.
    NoPosition,
    /// There is neither a formula nor a list.
    NoEvidence,
    /// This file is not what the position calls for.
    OtherPosition(&'static str),
    /// This line of the proof is no clause over the formula's variables, or comes after the end.
    NoStep(usize),
    /// This line of the proof does not follow.
    BadStep(usize),
    /// The proof stops short of a contradiction.
    Unfinished,
    /// The list lacks a table that the moves reach.
    NotClosed,
    /// The moves do not reach this line of the list, or it is there twice.
    Needless(usize),
    /// The list shows that the position can be won.
    Winnable,
    /// The caller stopped the check.
    Stopped,
}

impl Failure {
    /// Whether there was nothing that could be checked, as against evidence that does not hold.
    pub fn is_bad_input(self) -> bool {
        matches!(
            self,
            Self::Missing(POSITION) | Self::Unreadable(..) | Self::TooLarge(_) | Self::NoPosition
        )
    }
}

impl fmt::Display for Failure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Missing(name) => write!(f, "there is no {name}"),
            Self::Unreadable(name, why) => write!(f, "{name} cannot be read: {why}"),
            Self::TooLarge(name) => write!(f, "{name} is over {} MB", MAX_BYTES / 1_000_000),
            Self::NoPosition => write!(
                f,
                "{POSITION} does not hold one position's line, as sumitaire writes it, with every card known"
            ),
            Self::NoEvidence => {
                write!(f, "there is no {FORMULA}, {} or {}", LISTS[0].0, LISTS[1].0)
            }
            Self::OtherPosition(name) => {
                write!(f, "{name} was changed, or is for another position")
            }
            Self::NoStep(line) => write!(
                f,
                "line {line} of {PROOF} is not one clause over the formula's variables, or comes after the proof's end"
            ),
            Self::BadStep(line) => write!(
                f,
                "line {line} of {PROOF} does not follow from what comes before it"
            ),
            Self::Unfinished => write!(f, "{PROOF} ends before it reaches a contradiction"),
            Self::NotClosed => f.write_str("the list leaves out a table that the moves reach"),
            Self::Needless(line) => write!(
                f,
                "line {line} of the list is repeated, or no moves reach it"
            ),
            Self::Winnable => f.write_str("the list holds a winning line"),
            Self::Stopped => f.write_str("the check was stopped"),
        }
    }
}

impl std::error::Error for Failure {}
