//! The three ways in which input can be wrong.

use std::fmt;

/// Bad input. The message is meant for the person who gave it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Error {
    /// Text that cannot be read, or that names no game, deal or move.
    Notation(String),
    /// Cards that can be read but cannot lie so in this game.
    Position(String),
    /// A move that the rules forbid here.
    IllegalMove {
        /// What is wrong with the move.
        message: String,
        /// In a chain game, the sum to try again, without its answer: `9 + 7 = ?`.
        prompt: Option<String>,
    },
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (Self::Notation(message) | Self::Position(message) | Self::IllegalMove { message, .. }) =
            self;
        f.write_str(message)
    }
}

impl std::error::Error for Error {}

/// Returns an [`Error::Notation`] with a formatted message.
macro_rules! unreadable {
    ($($message:tt)*) => { return Err($crate::Error::Notation(format!($($message)*))) };
}

/// Returns an [`Error::Position`] with a formatted message.
macro_rules! impossible {
    ($($message:tt)*) => { return Err($crate::Error::Position(format!($($message)*))) };
}

pub(crate) use {impossible, unreadable};

/// A user's text as a message may show it: cut short, with control characters escaped.
pub(crate) fn quote(text: &str) -> String {
    const SHOWN: usize = 64;
    let mut quoted = String::from('"');
    for c in text.chars().take(SHOWN) {
        match c {
            '\'' | '"' | '\\' => quoted.push(c),
            _ => quoted.extend(c.escape_debug()),
        }
    }
    if text.chars().nth(SHOWN).is_some() {
        quoted.push_str("...");
    }
    quoted + "\""
}

/// `1 card`, `2 cards`.
pub(crate) fn count(n: usize, noun: &str) -> String {
    format!("{n} {noun}{}", if n == 1 { "" } else { "s" })
}
