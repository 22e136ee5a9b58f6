//! Games, deals, positions and moves as people type them, and the files that they save.
//!
//! ```
//! use sumitaire_reader as read;
//!
//! let game = read::game("Custom: foundations = A 2 3 / 10 J Q, play = fans, fan = 3")?;
//! let start = read::cards(&game, "Fan 1: queen, 2, ace\nFan 2: 3♥ 11♣ 10♠")?;
//! assert_eq!(start.cards(), "Q2A/3JT");
//! # Ok::<(), sumitaire::Error>(())
//! ```
//!
//! The reader forgives how a text is dressed, never what it says. **Every card in the input is
//! used, or named in a refusal.** Typed labels, columns and JSON keys have one vocabulary, in which
//! a name has a role only if all its words are known. All input becomes a list of fields with such
//! roles, and one function makes a position of them, which has no way to pass a field over. What
//! is left out before that, such as a title or a column of notes, must pass one test for cards.

#![forbid(unsafe_code)]
#![warn(missing_docs)]

/// An error of this kind, with formatted words.
macro_rules! error {
    ($kind:ident, $($words:tt)*) => {
        sumitaire::Error::new(sumitaire::ErrorKind::$kind, format!($($words)*))
    };
}

/// Returns an error of this kind.
macro_rules! refuse {
    ($($error:tt)*) => { return Err(error!($($error)*).into()) };
}

mod cards;
#[cfg(feature = "files")]
pub mod file;
mod game;
mod moves;
mod number;
mod text;
mod value;

pub use cards::printed::table;
pub use cards::{MAX_TEXT, card, cards, listed, listed_redeal, position};
pub use game::{game, game_with, grade, player, seeded_player};
pub use moves::{moves, step};
pub use number::{DealNumber, deal_number, deal_range, numbered, numbered_or_cards};
pub use value::{Value, rank};

use sumitaire::Error;

type Result<T> = std::result::Result<T, Error>;

/// Gives an error its line, unless it has one.
fn on_line(line: usize) -> impl Fn(Error) -> Error {
    move |error| error.at(|place| place.line = place.line.or(Some(line)))
}

/// An error of the same kind and place, in other words.
fn reworded(error: &Error, words: String) -> Error {
    Error::new(error.kind(), words).at(|place| *place = error.place())
}
