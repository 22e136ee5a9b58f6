//! Best lines where cards only leave the piles.

use super::best::Best;
use crate::model::budget::Budget;
use crate::model::fans::Fans;
use crate::{Limit, Table};

/// Stops at the first win, which is a shortest one, or else after every table.
pub(super) fn run(table: &Table, best: &mut Best, budget: &mut Budget) -> Result<(), Limit> {
    let fans = <Fans>::new(table);
    if best.wins() && best.moves.len() == fans.start.cards.len() {
        return Ok(());
    }
    fans.visit(fans.start, budget, |state, moves| {
        if state.filled.len() > best.score || state.cards.is_empty() {
            let moves = moves();
            best.offer(state.filled.len(), moves.len(), || moves);
        }
        state.cards.is_empty() || best.has_top_score()
    })
}
