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

#![deny(unsafe_code)]
#![warn(missing_docs)]

mod advice;
mod batch;
mod game;
mod lines;
mod model;
mod notation;
mod players;
mod position;
mod proofs;
mod random;
mod rare;
mod refusal;
mod released;
mod research;
mod rules;
mod setup;
mod solver;

pub use advice::*;
pub use batch::*;
pub use game::*;
pub use lines::*;
pub use model::*;
pub use notation::*;
pub use players::*;
pub use position::Position;
pub use proofs::*;
pub use random::Random;
pub use rare::*;
pub use refusal::*;
pub use released::*;
pub use research::*;
pub use rules::*;
pub use setup::{Setup, Stock};
pub use solver::*;
