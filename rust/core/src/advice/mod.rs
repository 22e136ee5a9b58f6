//! Advice for people, as data: hints, reviews of played games, and the difficulty of deals.

pub(crate) mod deals;
mod difficulty;
mod errors;
mod faults;
mod hindsight;
mod hint;
mod merits;
mod plan;
mod reason;
mod review;
mod scene;
mod verdicts;

pub use deals::{DEALS_TRIED, GameGrades, NoDeal, Wanted, find_among, find_deal, grades_of};
pub use difficulty::{Difficulty, Grade, difficulty};
pub use hindsight::Hindsight;
pub use hint::{Alternative, Hint, hint};
pub use reason::{Card, Reason, ReasonKind};
pub use review::{Review, ReviewedMove, review};
