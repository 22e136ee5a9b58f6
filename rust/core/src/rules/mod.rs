//! The cards on the table and how they move. Nothing here allocates.

mod foundations;
mod layout;
mod moves;
mod options;
mod piles;
mod rank;
mod table;
mod view;

pub(crate) use foundations::Foundations;
pub use layout::Layout;
pub use moves::{Area, Illegal, Move, MoveList};
pub use options::{Play, Rules};
pub(crate) use piles::Piles;
pub use rank::Rank;
pub(crate) use rank::{Counts, counts, orders, sorted};
pub use table::Table;
pub use view::View;

/// The most cards in a game.
pub const MAX_CARDS: usize = 104;
/// The most foundations in a game.
pub const MAX_FOUNDATIONS: usize = 13;
/// The most piles or fans on a table.
pub const MAX_PILES: usize = 32;
/// The most waste piles in a game with a stock. A reserve counts as one.
pub const MAX_WASTE_PILES: usize = 8;
