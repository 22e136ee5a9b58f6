//! Text: the one-line forms, written and read strictly, and the English.
//!
//! `FromStr` takes what `Display` writes. The crate `sumitaire-reader` takes what people type.

pub(crate) mod parse;
mod spelling;
pub(crate) mod words;
pub(crate) mod write;

pub use crate::position::{MAX_MOVES, Step};
pub use words::{count, quote, wrong_cards};
pub use write::{pack, write_moves};

/// The version of the position notation.
pub const VERSION: &str = "v1";
