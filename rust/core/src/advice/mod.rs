//! Advice for people: hints, reviews of played games, and the difficulty of deals.

mod blockers;
mod difficulty;
mod hint;
mod review;
mod verdicts;

pub use difficulty::{DEALS_TRIED, Difficulty, Grade, difficulty, find_deal};
pub(crate) use hint::Why;
pub use hint::{Advice, OtherMove, Reason, advise};
pub use review::{GameReview, Review, ReviewedMove, review_game};
