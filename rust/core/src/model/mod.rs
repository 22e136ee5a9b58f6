//! What the solver and the players share.

pub(crate) mod budget;
mod chance;
pub(crate) mod clearing;
pub(crate) mod slots;

pub use budget::{DEFAULT_MAX_NODES, Limit, Limits};
pub use chance::Chance;
