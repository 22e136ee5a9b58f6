//! Tables whose stock is dealt in rows, or gone through in several passes.
//!
//! | table | search |
//! | --- | --- |
//! | one pile, with redeals left | [`waste`], since its cards come in the same order in each pass |
//! | several piles, with redeals left | [`passes`], down to the last pass |
//! | the last pass of rows | [`rows`] |
//! | the last pass of single cards | the searches for Calculation |

mod passes;
mod rows;
#[cfg(test)]
mod tests;
mod turns;
mod waste;

use super::{Solver, stock};
use crate::model::budget::{Budget, Limit};
use crate::{Move, Table};

/// Whether the table can be won. If so, the moves that win are added to `moves`.
pub(super) fn solve(
    solver: &mut Solver,
    table: &Table,
    budget: &mut Budget,
    moves: &mut Vec<Move>,
) -> Result<bool, Limit> {
    match (table.redeals_left(), table.pile_count()) {
        (0, _) => last_pass(solver, table, budget, moves),
        (_, 1) => waste::solve(table, budget, moves),
        _ => passes::solve(solver, table, true, budget, moves),
    }
}

/// As [`solve`], without taking a redeal.
fn last_pass(
    solver: &mut Solver,
    table: &Table,
    budget: &mut Budget,
    moves: &mut Vec<Move>,
) -> Result<bool, Limit> {
    let mut line = Vec::new();
    let won = if table.is_won() {
        true
    } else if table.stock().is_empty() {
        solver.fans.solve(table, budget, &mut line)?
    } else if table.rules().deals_rows() {
        rows::solve(table, rows::Pruning::ALL, budget, &mut line)?
    } else {
        stock::solve(table, &mut solver.stock, budget, &mut line)?
    };
    if won {
        moves.append(&mut line);
    }
    Ok(won)
}
