//! Advice for people, as data: hints, reviews of played games, and the difficulty of deals.

mod blockers;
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

pub use deals::{DEALS_TRIED, GameGrades, NoDeal, Wanted, grades_of, search_deals};
pub use difficulty::{Difficulty, Grade, difficulty, grade_within};
pub use hindsight::Hindsight;
pub use hint::{Advice, OtherMove, advise};
pub use reason::{Area, Card, Reason, ReasonKind};
pub(crate) use review::go_over;
pub use review::{GameReview, Review, ReviewedMove};
