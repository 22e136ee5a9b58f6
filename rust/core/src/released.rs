//! The calls that give their error as a finished message. Each is a view of one that gives a
//! [`Refusal`], with its kind and place.

mod advice;
mod players;

pub use advice::*;
pub use players::*;

use std::fmt;
use std::str::FromStr;

use crate::{ErrorClass, Game, Grade, Layout, Move, Player, Position, Rank, Refusal, Step, read};

/// Bad input, with a message for the person who gave it. A [`Refusal`] also has its kind and place.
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

impl From<Refusal> for Error {
    fn from(refusal: Refusal) -> Self {
        let (message, prompt) = (refusal.to_string(), refusal.prompt());
        match refusal.kind().class() {
            ErrorClass::Notation => Self::Notation(message),
            ErrorClass::Position => Self::Position(message),
            ErrorClass::IllegalMove => Self::IllegalMove { message, prompt },
        }
    }
}

macro_rules! from_str {
    ($($type:ty: $read:expr),+) => {$(
        impl FromStr for $type {
            type Err = Error;

            fn from_str(text: &str) -> Result<Self, Error> {
                Ok($read(text)?)
            }
        }
    )+};
}

from_str! {
    Game: |text| read::game(text, &[]),
    Grade: read::grade,
    Move: read::plain_move,
    Player: read::player,
    Position: read::position,
    Step: read::step
}

/// As [`read::moves()`].
pub fn parse_moves(text: &str) -> Result<Vec<Step>, Error> {
    Ok(read::moves(text)?)
}

impl Game {
    /// As [`read::game`].
    pub fn with_options(spelling: &str, options: &[(String, String)]) -> Result<Self, Error> {
        Ok(read::game(spelling, options)?)
    }

    /// As [`read::numbered`].
    pub fn deal_named(&self, number: &str) -> Result<Position, Error> {
        Ok(read::numbered(self, number)?)
    }

    /// As [`read::cards()`].
    pub fn parse(&self, text: &str) -> Result<Position, Error> {
        Ok(read::cards(self, text)?)
    }

    /// As [`read::card`].
    pub fn parse_card(&self, text: &str) -> Result<Rank, Error> {
        Ok(read::card(self, text)?)
    }
}

impl Position {
    /// As [`Position::after`].
    pub fn play(&self, mv: Move) -> Result<Self, Error> {
        Ok(self.after(mv)?)
    }

    /// As [`Position::after_step`].
    pub fn play_step(&self, step: &Step) -> Result<Self, Error> {
        Ok(self.after_step(step)?)
    }

    /// As [`Position::after_turning`].
    pub fn turn(&self, card: Rank) -> Result<Self, Error> {
        Ok(self.after_turning(card)?)
    }

    /// As [`read::redeal`].
    pub fn redeal(&self, fans: &str) -> Result<Self, Error> {
        Ok(read::redeal(self, fans)?)
    }

    /// As [`Position::instruction`].
    pub fn describe(&self, mv: Move) -> Result<String, Error> {
        Ok(self.instruction(mv)?)
    }
}

impl Player {
    /// As [`Player::can_play`].
    pub fn check(self, table: &Layout) -> Result<(), Error> {
        Ok(self.can_play(table)?)
    }
}
