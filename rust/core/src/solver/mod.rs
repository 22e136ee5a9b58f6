//! The exact solver: every card is known, and the answer is a win, a proof of loss, or unknown.
//!
//! Each kind of table has a quick search that finds wins and proves nothing, and behind it a
//! complete one. Whatever finds a win, its moves are replayed under the plain rules here.

mod batch;
mod dealt;
mod fans;
mod labelled;
mod line;
mod memory;
mod meter;
mod stock;
#[cfg(test)]
mod tests;
mod transfers;

use std::fmt;

pub use batch::{in_parallel, solve, solve_many};

use crate::model::budget::{Budget, Limit, Limits};
use crate::model::words::{Narrow, Wide, Word};
pub use crate::model::{DEFAULT_MAX_NODES, Vectors};
use crate::{Move, Table};
use labelled::by_labels;
use line::Line;
use memory::Memory;

/// Whether a table can be won with every card known and no reshuffle.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Verdict {
    /// It can, and the moves show how.
    Winnable,
    /// It is proved that it cannot.
    Unwinnable,
    /// A limit stopped the search. This says nothing about the table.
    Unknown,
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Winnable => "winnable",
            Self::Unwinnable => "unwinnable",
            Self::Unknown => "unknown",
        })
    }
}

/// The solver's answer.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Solution {
    /// What was shown.
    pub verdict: Verdict,
    /// The moves that win, if it is winnable.
    pub moves: Vec<Move>,
    /// The effort spent, which is the same on every machine. A node is roughly one card placed.
    pub nodes: u64,
    /// What stopped the search, if it is unknown.
    pub limit: Option<Limit>,
}

/// A solver with its working memory. Keep one for each thread; answers never depend on what it
/// solved before.
///
/// ```
/// use sumitaire::{Game, Limits, Solver, Verdict};
///
/// let mut table = "calculation".parse::<Game>()?.deal_table(7);
/// let solution = Solver::new().solve(&table, &Limits::default());
/// assert_eq!(solution.verdict, Verdict::Winnable);
/// for step in solution.moves {
///     table.apply(step).unwrap();
/// }
/// assert!(table.is_won());
/// # Ok::<(), sumitaire::Error>(())
/// ```
#[derive(Default)]
pub struct Solver {
    narrow: Memory<Narrow>,
    /// It is made when it is first needed.
    wide: Option<Box<Memory<Wide>>>,
}

impl Solver {
    /// A new solver.
    pub fn new() -> Self {
        Self::default()
    }

    /// Decides a table, at any point of a game.
    pub fn solve(&mut self, table: &Table, limits: &Limits) -> Solution {
        let mut budget = Budget::new(limits);
        let mut line = Line::new(table);
        let outcome = if table.is_narrow() {
            search(&mut self.narrow, table, &mut budget, &mut line)
        } else {
            search(
                self.wide.get_or_insert_default(),
                table,
                &mut budget,
                &mut line,
            )
        };
        Solution::checked(outcome, &mut line, budget.nodes())
    }
}

/// Whether the table can be won, by the search for its kind. If so, `line` says how.
fn search<W: Word>(
    memory: &mut Memory<W>,
    table: &Table,
    budget: &mut Budget,
    line: &mut Line,
) -> Result<bool, Limit> {
    if table.rules().transfers && (!table.stock().is_empty() || table.can_turn_over()) {
        return transfers::solve(memory, table, true, budget, &mut line.moves);
    }
    by_labels(memory, table, budget, line)
}

impl Solution {
    /// The answer for a search's outcome. A win counts only if its moves replay.
    fn checked(outcome: Result<bool, Limit>, line: &mut Line, nodes: u64) -> Self {
        let (verdict, limit) = match outcome {
            Ok(true) if line.wins() => (Verdict::Winnable, None),
            Ok(true) => (Verdict::Unknown, Some(Limit::Fault)),
            Ok(false) => (Verdict::Unwinnable, None),
            Err(limit) => (Verdict::Unknown, Some(limit)),
        };
        let moves = if verdict == Verdict::Winnable {
            std::mem::take(&mut line.moves)
        } else {
            Vec::new()
        };
        Self {
            verdict,
            moves,
            nodes,
            limit,
        }
    }
}
