//! How often a game is lost, where that is too rare to count.
//!
//! A *run* sorts all deals into levels by how tight they look, each level a tenth as likely as the
//! one before, and hands some deals of every level to the solver. The rate is the sum, over the
//! levels, of the level's share of all deals times the share of its deals that were lost.
//!
//! Only the solver says what is lost, and no level is left out. A poor measure of tightness
//! therefore makes the runs disagree, but does not change what they estimate.

mod estimate;
mod run;
mod tightness;

pub use estimate::LossRate;
pub use run::{Level, RareRun, rare_run};
