//! Better lines than the solver's: the shortest win, the most cards up, and a win that looks like play.

mod beam;
mod best;
mod bound;
mod natural;
mod open;
#[cfg(test)]
mod tests;

use crate::model::budget::Budget;
use crate::{Limit, Limits, Move, Solver, Table, Verdict};
use best::Best;
pub use best::Objective;
pub use natural::{natural_line, straight_up};

/// The best line that was found.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct BestLine {
    /// The line. For [`Objective::Moves`] it is empty unless the table is winnable.
    pub moves: Vec<Move>,
    /// The cards on the foundations after it, those that were there already included.
    pub score: usize,
    /// Whether it is proved that no line is better. Where there is no win, there is no shortest.
    pub optimal: bool,
    /// Whether the table can be won.
    pub verdict: Verdict,
}

/// Looks for the best line, with every card known and no reshuffle. When a limit is reached, it
/// gives the best so far. Beside the solver's memory it needs at most 100 MB, and stops there too.
///
/// ```
/// use sumitaire::lines::{Objective, optimize};
/// use sumitaire::{Game, Limits};
///
/// let table = "one234".parse::<Game>()?.deal_table(1);
/// let best = optimize(&table, Objective::Score, &Limits::default());
/// assert!(best.optimal && best.score == 4 + best.moves.len());
/// # Ok::<(), sumitaire::Error>(())
/// ```
pub fn optimize(table: &Table, objective: Objective, limits: &Limits) -> BestLine {
    let mut budget = Budget::new(limits);
    // A score is worth having even if the verdict is not reached, so some of the limits are kept for it.
    let parts = if objective == Objective::Score { 2 } else { 1 };
    let share = Limits {
        timeout: limits.timeout.map(|time| time / parts),
        max_nodes: limits.max_nodes.map(|nodes| nodes / u64::from(parts)),
        cancel: limits.cancel,
    };
    let solution = Solver::new().solve(table, &share);
    let mut best = Best {
        objective,
        moves: Vec::new(),
        score: table.cards_up(),
        all: table.cards_in_all(),
        lost: solution.verdict == Verdict::Unwinnable,
    };
    if solution.verdict == Verdict::Winnable {
        best.offer(best.all, solution.moves.len(), || solution.moves);
    }
    let optimal = match (objective, best.wins()) {
        (Objective::Moves, false) => false,
        (Objective::Score, true) => true,
        _ => budget
            .spend(solution.nodes)
            .and_then(|()| improve(table, &mut best, &mut budget))
            .is_ok(),
    };
    let verdict = match (best.wins(), optimal || best.lost) {
        (true, _) => Verdict::Winnable,
        (false, true) => Verdict::Unwinnable,
        (false, false) => Verdict::Unknown,
    };
    BestLine {
        moves: natural::tidy(table, &best.moves),
        score: best.score,
        optimal,
        verdict,
    }
}

/// Improves on `best` until nothing can be better, or a limit is reached.
fn improve(table: &Table, best: &mut Best, budget: &mut Budget) -> Result<(), Limit> {
    if table.stock().is_empty() && !table.can_turn_over() {
        open::run(table, best, budget)
    } else {
        beam::run(table, best, budget)
    }
}
