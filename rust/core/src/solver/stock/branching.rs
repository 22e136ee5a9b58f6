//! A complete search that splits one card's [`Candidates`] at a time.
//!
//! It has nothing to set up and its steps are cheap, so it ends short proofs long before
//! [`sat`](super::sat) would. It learns only which cards are awkward, so long proofs are beyond it.

use super::candidates::{Candidates, Contradiction};
use super::problem::Problem;
use super::{Proof, Pruning};
use crate::model::Set;
use crate::model::budget::{Budget, Limit};

/// What one pass of deductions counts as, in nodes.
const PASS_NODES: u64 = 16;
/// The cases tried before the first restart. Each later run is half as long again.
const FIRST_RUN: u64 = 50;

pub(super) struct Branching<'a> {
    problem: &'a Problem<'a>,
    pruning: Pruning,
    /// How often each card has had a part in a contradiction.
    blame: [f32; 64],
    cases_left: u64,
}

impl<'a> Branching<'a> {
    pub fn new(problem: &'a Problem<'a>, pruning: Pruning) -> Self {
        Self {
            problem,
            pruning,
            blame: [1.0; 64],
            cases_left: 0,
        }
    }

    /// Restarts until it has an answer, or a run ends with `nodes` spent.
    pub fn run(mut self, nodes: u64, budget: &mut Budget) -> Result<Proof, Limit> {
        let until = budget.nodes().saturating_add(nodes);
        let mut run_length = FIRST_RUN;
        while budget.nodes() < until {
            self.cases_left = run_length;
            run_length += run_length / 2;
            match self.explore(&mut Candidates::new(self.problem), 0, budget)? {
                Proof::Open => {}
                answer => return Ok(answer),
            }
        }
        Ok(Proof::Open)
    }

    /// Decides the case that came of splitting the candidates of the card `split`.
    fn explore(
        &mut self,
        case: &mut Candidates,
        split: usize,
        budget: &mut Budget,
    ) -> Result<Proof, Limit> {
        if self.cases_left == 0 {
            return Ok(Proof::Open);
        }
        self.cases_left -= 1;
        loop {
            budget.spend(PASS_NODES)?;
            match case.narrow(self.problem) {
                Ok(true) => {}
                Ok(false) => break,
                Err(Contradiction(cards)) => {
                    cards
                        .iter()
                        .for_each(|card| self.blame[card] += 1.0 / cards.len() as f32);
                    self.blame[split] += 1.0;
                    return Ok(Proof::Lost);
                }
            }
        }
        let urgency = |card: usize| self.blame[card] / f32::from(case.ways[card]);
        let Some(card) = (Set::below(self.problem.cards) - case.placed())
            .iter()
            .max_by(|&a, &b| urgency(a).total_cmp(&urgency(b)))
        else {
            return Ok(Proof::Won(case.assignment()));
        };
        let labelled = case.labelled.contains(card);
        let choices = if labelled {
            self.distinct_piles(case, card)
        } else {
            case.slots[card]
        };
        for choice in choices {
            let mut next = case.clone();
            if labelled {
                next.piles[card] = 1 << choice;
            } else {
                next.slots[card] = Set::of(choice);
            }
            match self.explore(&mut next, card, budget)? {
                Proof::Lost => {}
                answer => return Ok(answer),
            }
        }
        Ok(Proof::Lost)
    }

    /// Pruning: piles that are empty, and have no card placed on them yet, are alike in every
    /// candidate. So they can be renumbered in any won game, and one of them stands for all.
    fn distinct_piles(&self, case: &Candidates, card: usize) -> Set {
        let piles = Set::from_bits(case.piles[card].into());
        let unused = piles
            .iter()
            .filter(|&pile| (case.on[pile] | self.problem.laid_on[pile]).is_empty())
            .skip(1)
            .filter(|_| self.pruning.empty_piles);
        piles - unused.collect()
    }
}
