//! What the solver and the players share.

pub(crate) mod blocked;
pub(crate) mod budget;
mod chance;
mod clearing;
pub(crate) mod fans;
mod labels;
mod sets;
mod slots;
mod sorting;
mod stuck;
mod transfers;
pub(crate) mod tree;
pub(crate) mod vectors;
pub(crate) mod words;

pub use budget::{Clock, DEFAULT_MAX_NODES, Limit, Limits};
pub use chance::Chance;
pub(crate) use clearing::{Clear, Clearing, Pin};
pub(crate) use labels::Labels;
pub(crate) use sets::{Few, Set};
pub(crate) use slots::Slots;
pub(crate) use sorting::SortFew;
pub(crate) use transfers::{Class, Transfers};
pub use vectors::Vectors;
