//! Why a table is lost, where a few cards are to blame.
//!
//! Each reason is a proof by itself, so it never rests on the solver's verdict. Evidence for every
//! loss, which a program checks, is the work of the crates `sumitaire-prover` and `sumitaire-checker`.

mod blocks;
mod crowd;
mod dead_end;
mod reason;
#[cfg(test)]
mod tests;

pub use reason::{Culprit, LossKind, LossReason};

use crate::Table;

/// The reason why a table is lost, if a short search finds a simple one. It takes a few hundredths
/// of a second at most. A table that can be won has none.
///
/// ```
/// use sumitaire::proofs::{LossKind, why_lost};
/// use sumitaire::Game;
///
/// let game: Game = "custom:foundations=123,piles=1".parse()?;
/// let lost = game.parse("231")?;
/// let reason = why_lost(lost.table().unwrap()).unwrap();
/// assert_eq!(reason.kind, LossKind::Crowded { foundation: 0 });
/// println!("{}", reason.sentence(&game));
/// # Ok::<(), sumitaire::Error>(())
/// ```
pub fn why_lost(table: &Table) -> Option<LossReason> {
    if table.can_turn_over() {
        return None;
    }
    // The reasons that are easiest to see come first. They are also the quickest to find.
    let finders = [
        dead_end::stuck,
        dead_end::no_ending,
        blocks::deadlock,
        crowd::find,
        blocks::no_room,
    ];
    finders.into_iter().find_map(|find| find(table))
}
