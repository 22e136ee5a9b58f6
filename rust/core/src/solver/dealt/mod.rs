//! Tables whose stock is dealt in rows, or gone through in several passes.
//!
//! | table | search |
//! | --- | --- |
//! | one pile, with redeals left | [`waste`], since its cards come in the same order in each pass |
//! | several piles, with redeals left | [`passes`], down to the last pass |
//! | the last pass of rows | [`turns`] if the foundations are alike, and else [`rows`] |
//! | the last pass of single cards | the searches for Calculation |

mod cards;
mod passes;
mod rows;
#[cfg(test)]
mod tests;
mod turns;
mod waste;

use super::line::Line;
use super::memory::Memory;
use super::stock;
use crate::model::budget::{Budget, Limit};
use crate::model::words::Word;
use crate::{Move, Table};

/// Whether the table can be won. If so, the moves that win are added to `moves`.
pub(super) fn solve<W: Word>(
    memory: &mut Memory<W>,
    table: &Table,
    budget: &mut Budget,
    moves: &mut Vec<Move>,
) -> Result<bool, Limit> {
    match (table.redeals_left(), table.stack_count()) {
        (0, _) => last_pass(memory, table, budget, moves),
        (_, 1) => waste::solve::<W>(table, budget, moves),
        _ => passes::solve(memory, table, true, budget, moves),
    }
}

/// As [`solve`], without taking a redeal.
fn last_pass<W: Word>(
    memory: &mut Memory<W>,
    table: &Table,
    budget: &mut Budget,
    moves: &mut Vec<Move>,
) -> Result<bool, Limit> {
    let mut line = Line::new(table);
    let won = if table.is_won() {
        true
    } else if table.stock().is_empty() {
        memory.fans.solve(table, budget, &mut line.moves)?
    } else if table.rules().deals_rows() {
        match turns::Deal::<W>::of(table) {
            Some(deal) => deal.solve(table, true, budget, &mut line.moves)?,
            None => rows::solve::<W>(table, rows::Pruning::ALL, budget, &mut line.moves)?,
        }
    } else {
        stock::solve(table, &mut memory.stock, budget, &mut line)?
    };
    if won {
        moves.append(&mut line.moves);
    }
    Ok(won)
}
