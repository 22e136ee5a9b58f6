//! Trial games on drawn orders of the unseen cards.
//!
//! A trial goes on by [`habit`] until the stock is spent, so it never uses the order that was drawn.
//! By then a player has seen every card, and the solver says whether the rest can be won.

use super::habit::habit;
use crate::players::search::Effort;
use crate::players::simple;
use crate::random::Random;
use crate::rules::sorted;
use crate::{Chance, Clock, Move, Rank, Table, Verdict, View};

/// The nodes for the end of a trial. They find nearly every win, and prove few losses.
const ENDING_NODES: u64 = 3_000;
/// How many orders are drawn between two looks at the results.
const BATCH: u64 = 16;
/// The player chooses better than the habit by which trials go on. So the share of lost trials is raised
/// to a power: 1, plus this times the share of the cards that are unseen.
const SKILL: f64 = 1.3;

pub(super) struct Trials<'a, 'b> {
    view: &'a View,
    search: &'a mut Clock<'b>,
    effort: Effort,
    unseen: Vec<Rank>,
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
            unseen: sorted(view.face_down()).collect(),
            spent: 0,
        }
    }

    /// The table of this trial. It follows from what is seen, and is the same for every move.
    fn table(&self, trial: u64) -> Table {
        let mut order = self.unseen.clone();
        Random::new(simple::seed(self.view).wrapping_add(trial)).shuffle(&mut order);
        self.view
            .suppose(&order, 0)
            .expect("these are the unseen cards")
    }

    /// 1 for a win. A loss counts for a little if few cards are left, which tells moves apart where
    /// hardly any trial is won.
    fn outcome(&mut self, mut table: Table, first: Option<Move>) -> f64 {
        let mut next = first;
        while !table.stock().is_empty() {
            let mv = next
                .take()
                .or_else(|| habit(&table, &table.moves(), Some(table.stock()[0])));
            table
                .apply(mv.expect("a stock can be played"))
                .expect("the move is legal");
            self.spent += 1;
        }
        let solution = self.search.solve(&table, ENDING_NODES);
        self.spent += solution.nodes;
        if solution.verdict == Verdict::Winnable {
            return 1.0;
        }
        let left = table.stacks().flatten();
        left.fold(0.1, |worth, _| worth * 0.85)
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

    /// The chance of winning after this move, or with no move given, from here.
    pub fn chance(&mut self, first: Option<Move>) -> Chance {
        let (mut trials, mut wins) = (0, 0.0);
        self.spent = 0;
        while self.has_time(trials, 8) {
            for trial in trials..trials + BATCH {
                // These are not the orders that the move was chosen on, which would flatter it.
                wins += self.outcome(self.table(!trial), first).floor();
            }
            trials += BATCH;
        }
        let power = 1.0 + SKILL * self.unseen.len() as f64 / self.view.cards_in_all() as f64;
        let chance = |share: f64| 1.0 - libm::pow(1.0 - share.clamp(0.0, 1.0), power);
        // An error of 0 would claim a certainty, so it is worked out with a win and a loss added.
        let (trials, share) = (trials as f64, (wins + 1.0) / (trials as f64 + 2.0));
        let error = (share * (1.0 - share) / trials).sqrt();
        Chance {
            win_chance: chance(wins / trials).min(1.0 - 1.0 / (trials * trials)),
            error: Some((chance(share + error) - chance(share - error)) / 2.0),
        }
    }
}
