//! Games, deals, positions and moves as people type them, and the files that they save.

pub use sumitaire::read::*;

/// The game that `spelling` names.
///
/// # Errors
///
/// For an unknown game or option, or a value out of range.
pub fn game(spelling: &str) -> Result<sumitaire::Game, sumitaire::Error> {
    game_with(spelling, &[])
}
