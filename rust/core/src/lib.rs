//! Arithmetic solitaires: Calculation, Short Chain and their relatives.
//!
//! Every game is one kind of table: *foundations*, each a fixed sequence of
//! ranks built in order; *piles*, of which only the top card moves; and perhaps
//! a *stock*. A [`Game`] holds the rules as data and deals [`Position`]s.
//!
//! ```
//! use sumitaire::{Game, Move};
//!
//! let game: Game = "calculation:piles=3".parse()?;
//! let start = game.deal(7);
//! let after = start.play(Move::StockToPile(0))?;
//! assert_eq!(after.view().stock_len(), 47);
//! # Ok::<(), sumitaire::Error>(())
//! ```
//!
//! Search works on a [`Table`], the cards alone as plain `Copy` data. A player
//! who must not peek gets a [`View`].

#![warn(missing_docs)]

mod advice;
mod batch;
mod clearing;
mod error;
mod game;
mod learned;
mod players;
mod position;
mod random;
mod rules;
mod slots;
mod solver;
mod text;

pub use advice::{Alternative, Chance, Hint, Review, ReviewedMove, hint, reshuffle_chance, review};
pub use advice::{DEALS_TRIED, Difficulty, Grade, difficulty, find_deal};
pub use batch::{in_parallel, solve_many};
pub use error::Error;
pub use game::{Game, Operation, OptionValue};
#[cfg(feature = "train")]
pub use learned::training;
pub use players::{Player, Playout, autoplay};
pub use position::Position;
pub use random::Random;
pub use rules::{Illegal, Layout, Move, MoveList, Play, Rank, Table, View};
pub use rules::{MAX_CARDS, MAX_FOUNDATIONS, MAX_PILES, MAX_WASTE_PILES};
pub use solver::{DEFAULT_MAX_NODES, Limit, Limits, Solution, Solver, Verdict};
pub use text::{MAX_MOVES, MAX_TEXT, Step, parse_moves};
