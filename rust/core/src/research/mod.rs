//! What an analyst needs beyond single calls: many deals, decks and players of their own, and
//! games as numbers for a learning agent.

mod decks;
mod encoding;
mod episode;
mod every_move;
mod referee;
mod sample;
mod survey;

pub use decks::Decks;
pub use encoding::Encoding;
pub use episode::{Ending, Episode};
pub use every_move::solve_moves;
pub use referee::Referee;
pub use survey::{Deals, Finding, Survey};
