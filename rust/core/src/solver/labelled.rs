//! Chooses the search for a table on which no transfer is made while cards are still to be dealt.

use super::line::Line;
use super::memory::Memory;
use super::{dealt, stock};
use crate::Table;
use crate::model::budget::{Budget, Limit};
use crate::model::words::Word;

/// Whether the table can be won. If so, `line` says how.
pub(super) fn by_labels<W: Word>(
    memory: &mut Memory<W>,
    table: &Table,
    budget: &mut Budget,
    line: &mut Line,
) -> Result<bool, Limit> {
    match table.rules() {
        _ if table.is_won() => Ok(true),
        rules if rules.turns_once() && !table.stock().is_empty() => {
            stock::solve(table, &mut memory.stock, budget, line)
        }
        // Once the stock is spent, waste piles are fans.
        rules if rules.turns_once() || rules.has_fans() => {
            memory.fans.solve(table, budget, &mut line.moves)
        }
        _ => dealt::solve(memory, table, budget, &mut line.moves),
    }
}
