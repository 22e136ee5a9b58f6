//! Trial games on drawn orders of the unseen cards.
//!
//! A trial goes on by [`habit`] until the stock is spent, so it never uses the order that was drawn.
//! By then a player has seen every card, and the solver says whether the rest can be won.

use super::habit::habit;
use crate::players::fit::{Ending, Tally};
use crate::players::search::Effort;
use crate::players::simple;
use crate::random::Random;
use crate::{Clock, Move, Table, Verdict, View};

/// The nodes for the end of a trial. They find nearly every win, and prove few losses.
const ENDING_NODES: u64 = 3_000;
/// How many orders are drawn between two looks at the results.
const BATCH: u64 = 16;

pub(super) struct Trials<'a, 'b> {
    view: &'a View,
    search: &'a mut Clock<'b>,
    effort: Effort,
    /// The work done so far, in moves and nodes.
    spent: u64,
}

/// How much better a move has done than the habitual one, on the same orders.
struct Lead {
    mv: Move,
    sum: f64,
    squares: f64,
}

impl<'a, 'b> Trials<'a, 'b> {
    pub fn new(view: &'a View, search: &'a mut Clock<'b>, effort: Effort) -> Self {
        Self {
            view,
            search,
            effort,
            spent: 0,
        }
    }

    /// The table of this trial. It follows from what is seen, and is the same for every move.
    fn table(&self, trial: u64) -> Table {
        self.view.draw(&mut Random::new(
            simple::seed(self.view).wrapping_add(trial),
        ))
    }

    /// Plays a trial up to where the stock is spent, and solves the rest.
    fn play(&mut self, table: &mut Table, first: Option<Move>) -> Verdict {
        let mut next = first;
        while !table.stock().is_empty() {
            let mv = next
                .take()
                .or_else(|| habit(table, &table.moves(), Some(table.stock()[0])));
            table
                .apply(mv.expect("a stock can be played"))
                .expect("the move is legal");
            self.spent += 1;
        }
        self.solve(table)
    }

    fn solve(&mut self, table: &Table) -> Verdict {
        let solution = self.search.solve(table, ENDING_NODES);
        self.spent += solution.nodes;
        solution.verdict
    }

    /// 1 for a win. A loss counts for a little if few cards are left, which tells moves apart where
    /// hardly any trial is won.
    fn outcome(&mut self, mut table: Table, first: Option<Move>) -> f64 {
        if self.play(&mut table, first) == Verdict::Winnable {
            return 1.0;
        }
        let left = table.stacks().flatten();
        left.fold(0.1, |worth, _| worth * 0.85)
    }

    /// A trial that is not won is solved again with the order known.
    fn ending(&mut self, mut table: Table, first: Option<Move>) -> Ending {
        let verdict = self.play(&mut { table }, first);
        if verdict == Verdict::Winnable {
            return Ending::Won;
        }
        if let Some(mv) = first {
            table.apply(mv).expect("the move is legal");
        }
        match (self.solve(&table), verdict) {
            (Verdict::Winnable, _) => Ending::Missed,
            (Verdict::Unwinnable, _) => Ending::Lost,
            (Verdict::Unknown, Verdict::Unknown) => Ending::Undecided,
            (Verdict::Unknown, _) => Ending::Doubtful,
        }
    }

    /// Whether to go on, with this `part` of the nodes that a known table is given.
    fn has_time(&self, trials: u64, part: u64) -> bool {
        let affordable =
            trials < self.effort.samples && self.spent < self.effort.table_nodes / part;
        trials == 0 || affordable && !self.search.is_stopped()
    }

    /// The best of these moves. Another must do clearly better to be preferred to the habitual one.
    pub fn best(&mut self, moves: &[Move]) -> Option<Move> {
        let usual = habit(self.view, moves, self.view.face_up())?;
        let first_like = |mv| {
            moves
                .iter()
                .copied()
                .find(|&other| self.view.are_alike(mv, other))
        };
        let others = moves
            .iter()
            .filter(|&&mv| !self.view.are_alike(mv, usual) && first_like(mv) == Some(mv));
        let mut leads: Vec<Lead> = others
            .map(|&mv| Lead {
                mv,
                sum: 0.0,
                squares: 0.0,
            })
            .collect();
        let mut trials = 0;
        while !leads.is_empty() && self.view.stock_len() > 0 && self.has_time(trials, 32) {
            for trial in trials..trials + BATCH {
                let table = self.table(trial);
                let base = self.outcome(table, Some(usual));
                for lead in &mut leads {
                    let gain = self.outcome(table, Some(lead.mv)) - base;
                    lead.sum += gain;
                    lead.squares += gain * gain;
                }
            }
            trials += BATCH;
            leads.retain(|lead| lead.sum >= -2.0 * lead.squares.sqrt());
        }
        leads.retain(|lead| lead.sum > 0.7 * lead.squares.sqrt());
        let best = leads.iter().max_by(|a, b| a.sum.total_cmp(&b.sum));
        Some(best.map_or(usual, |lead| lead.mv))
    }

    /// How trials end after this move, or with no move given, from here.
    pub fn tally(&mut self, first: Option<Move>) -> Tally {
        let (mut trials, mut tally) = (0, Tally::default());
        self.spent = 0;
        while self.has_time(trials, 8) {
            for trial in trials..trials + BATCH {
                // These are not the orders that the move was chosen on, which would flatter it.
                tally.add(self.ending(self.table(!trial), first));
            }
            trials += BATCH;
        }
        tally
    }
}
