//! Text. This folder writes the one-line forms, `words` has the English, and `lenient` reads both
//! those forms and whatever else people type.

mod lenient;
mod review;
mod spelling;
pub(crate) mod words;
pub(crate) mod write;

pub use lenient::{MAX_MOVES, MAX_TEXT, Step};
pub use review::review;

/// Reads games, deals, positions and moves, as a person or a program might write them.
pub mod read {
    pub use super::lenient::*;
}

/// The version of the position notation.
const VERSION: &str = "v1";

macro_rules! from_str {
    ($($type:ty: $read:expr),+) => {$(
        impl std::str::FromStr for $type {
            type Err = crate::Error;

            fn from_str(text: &str) -> Result<Self, crate::Error> {
                $read(text)
            }
        }
    )+};
}

from_str! {
    crate::Game: |text| read::game(text, &[]),
    crate::advice::Grade: read::grade,
    crate::Move: read::plain_move,
    crate::Player: read::player,
    crate::Position: read::position,
    Step: read::step
}
