//! Solves arithmetic solitaires: Calculation, Short Chain and their relatives.
//!
//! ```
//! use sumitaire::{Game, Limits, Verdict, solve};
//!
//! let game: Game = "calculation".parse()?;
//! let mut position = game.deal(7);
//! let solution = solve(position.known_table()?, &Limits::default());
//! assert_eq!(solution.verdict, Verdict::Winnable);
//!
//! for mv in solution.moves {
//!     println!("{}", position.describe(mv)?);
//!     position = position.play(mv)?;
//! }
//! assert!(position.is_won());
//! # Ok::<(), sumitaire::Error>(())
//! ```
//!
//! Every game is one kind of table: *foundations*, each a fixed sequence of ranks built in order;
//! *piles*, of which only the top card moves; and perhaps a *stock*. A [`Game`] holds the [`Rules`]
//! as data and deals [`Position`]s. Search works on a [`Table`], the cards alone as plain `Copy`
//! data. A [`Player`], who must not peek, gets a [`View`].
//!
//! The names that most programs need are here in the root, and the rest are in modules by topic.

#![deny(unsafe_code)]
#![warn(missing_docs)]

pub mod advice;
pub mod error;
pub mod game;
pub mod lines;
mod model;
pub mod notation;
pub mod players;
pub mod position;
pub mod proofs;
mod random;
pub mod rare;
pub mod research;
pub mod rules;
pub mod solver;

pub use advice::{difficulty, hint, review};
pub use error::{Error, ErrorKind};
pub use game::Game;
pub use model::{Chance, Clock, Limit, Limits};
pub use players::{Player, autoplay};
pub use position::{Position, Setup};
pub use rules::{Layout, Move, Rank, Rules, Table, View};
pub use solver::{Solution, Solver, Verdict, solve, solve_many};
