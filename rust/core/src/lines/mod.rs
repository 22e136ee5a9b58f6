//! Better lines than the solver's: the shortest win, the most cards up, and a win that looks like play.

mod beam;
mod bound;
pub(crate) mod fans;
mod natural;
#[cfg(test)]
mod tests;

use crate::model::budget::Budget;
use crate::{Limit, Limits, Move, Solver, Table, Verdict};
pub use natural::natural_line;

/// What [`optimize`] makes as good as it can.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Objective {
    /// The fewest moves that win.
    Moves,
    /// The most cards on the foundations.
    Score,
}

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
/// gives the best so far.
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
        score: cards_up(table),
        all: cards_in_all(table),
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
    if only_piles_are_left(table) {
        fans::Search::of(table).run(best, budget)
    } else {
        beam::run(table, best, budget)
    }
}

/// Whether no more cards will reach the piles, a reshuffle aside.
pub(crate) fn only_piles_are_left(table: &Table) -> bool {
    table.stock().is_empty() && !can_turn_over(table)
}

/// Whether the piles can still be turned over as a new stock.
pub(crate) fn can_turn_over(table: &Table) -> bool {
    table.redeals_left() > 0 && !table.rules().has_fans()
}

fn cards_up(table: &Table) -> usize {
    (0..table.foundation_count()).map(|f| table.height(f)).sum()
}

fn cards_in_all(table: &Table) -> usize {
    (0..table.foundation_count())
        .map(|f| table.sequence(f).len())
        .sum()
}

/// The best line so far.
pub(crate) struct Best {
    objective: Objective,
    moves: Vec<Move>,
    score: usize,
    /// The score of a win.
    all: usize,
    /// Whether it is proved that there is none.
    lost: bool,
}

impl Best {
    fn wins(&self) -> bool {
        self.score == self.all
    }

    /// Takes a line with more cards up, or with as many in fewer moves.
    fn offer(&mut self, score: usize, length: usize, moves: impl FnOnce() -> Vec<Move>) {
        if score > self.score || score == self.score && length < self.moves.len() {
            (self.score, self.moves) = (score, moves());
        }
    }

    /// Whether no score can be higher. A lost game leaves two cards, as a single one would fit.
    fn has_top_score(&self) -> bool {
        self.objective == Objective::Score && self.score + 2 * usize::from(self.lost) >= self.all
    }
}

/// The lines of a search, each kept as its last move and the line before that.
struct Tree(Vec<(u32, Move)>);

/// A line's number in a [`Tree`]. The empty line is 0.
type Line = u32;

impl Tree {
    fn extend(&mut self, line: Line, step: Move) -> Line {
        self.0.push((line, step));
        self.0.len() as Line
    }

    fn moves(&self, mut line: Line) -> Vec<Move> {
        let mut moves = Vec::new();
        while let Some(index) = line.checked_sub(1) {
            moves.push(self.0[index as usize].1);
            line = self.0[index as usize].0;
        }
        moves.reverse();
        moves
    }
}
