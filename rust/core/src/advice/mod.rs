//! Advice for people: hints, reviews of played games, and the difficulty of deals.

mod blockers;
mod difficulty;
mod hint;
mod reasons;
mod review;
mod verdicts;

pub use difficulty::{DEALS_TRIED, Difficulty, Grade, difficulty, find_deal};
pub use hint::{Alternative, Hint, hint};
pub use review::{Review, ReviewedMove, review};
