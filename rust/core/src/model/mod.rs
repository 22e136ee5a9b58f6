//! What the solver and the players share.

pub(crate) mod budget;
mod chance;
mod clear;
pub(crate) mod clearing;
mod labels;
mod places;
mod sets;
pub(crate) mod slots;
mod stuck;
mod transfers;

pub use budget::{DEFAULT_MAX_NODES, Limit, Limits};
pub use chance::Chance;
pub(crate) use clear::{Clearing, clear};
pub(crate) use labels::{Label, Labels, build_move};
pub(crate) use places::Slots;
pub(crate) use sets::Set;
pub(crate) use transfers::{Class, Transfers};
