//! The complete search for a table with a stock. It guesses, deduces, and learns from each conflict.
//!
//! That is how a SAT solver works, but here the rules are [`deductions`] on whole sets of slots
//! instead of some thirty thousand clauses. Only what is learned is kept as clauses, the
//! [`nogoods`]. Every deduction holds in every won game, and the [`pruning`] rules in at least one,
//! so a conflict that rests on no guess proves a loss.

mod deductions;
mod facts;
mod guesses;
mod lesson;
mod nogoods;
mod pruning;
mod trail;

use multiversion::multiversion;

use super::problem::{Assignment, Problem};
use crate::model::budget::{Budget, Limit};
use crate::model::words::{Each, Word};
use facts::Kind::{Late, On};
use guesses::Guesses;
use lesson::Lesson;
use nogoods::Nogoods;
pub(super) use pruning::Pruning;
use trail::{Conflict, Outcome, Trail};

/// The conflicts in the shortest runs. Each run starts again from no guesses.
const RUN: u64 = 50;
/// Half the nogoods are forgotten when there are this many, and each later time at this many more.
const FIRST_NOGOODS: usize = 1_400;
const MORE_NOGOODS: usize = 100;
/// The most facts in all nogoods, at two or four bytes each and twice that while half are forgotten.
const MOST_FACTS: usize = 16_000_000;
/// What a guess or a conflict and what an event count as, in nodes, so that a node takes about as
/// long as in the quick search.
const STEP_NODES: u64 = 16;
const EVENT_NODES: u64 = 2;

/// What a stretch of the search showed.
pub(super) enum Proof<W: Word> {
    Won(Assignment<W>),
    Lost,
    Open,
}

/// A search that can be run a stretch at a time.
pub(super) struct Complete<'a, W: Word> {
    trail: Trail<'a, W>,
    nogoods: Nogoods<W>,
    guesses: Guesses<W>,
    lesson: Lesson<W>,
    pruning: Pruning,
    conflicts: u64,
    runs: u64,
    /// The run before which the empty piles are numbered.
    pub(super) numbering_run: u64,
    most_nogoods: usize,
    pub(super) most_facts: usize,
    lost: bool,
}

impl<'a, W: Word> Complete<'a, W> {
    /// The first guesses follow `hint`.
    pub fn new(problem: &'a Problem<'a, W>, hint: &Assignment<W>, pruning: Pruning) -> Self {
        let mut search = Self {
            trail: Trail::new(problem, pruning.count_piles),
            nogoods: Nogoods::new(),
            guesses: Guesses::new(problem.slots.twins().next().is_some()),
            lesson: Lesson::new(),
            pruning,
            conflicts: 0,
            runs: 0,
            numbering_run: 2,
            most_nogoods: FIRST_NOGOODS,
            most_facts: MOST_FACTS,
            lost: false,
        };
        for slot in problem.open() {
            let hinted = usize::from(hint.card[slot]);
            for card in search.trail.cards[slot].rest() {
                let late = Late.of(slot, card);
                search
                    .guesses
                    .blame(if card <= hinted { late } else { !late }, 0.001);
            }
            for pile in 0..problem.piles {
                search.guesses.blame(On.of(pile, slot), 0.012);
            }
        }
        search.lost = search.state_the_rules().is_err();
        search.most_nogoods += search.nogoods.count;
        search
    }

    /// Goes on for about this many nodes.
    pub fn run(&mut self, nodes: u64, budget: &mut Budget) -> Result<Proof<W>, Limit> {
        run_until(self, budget.nodes().saturating_add(nodes), budget)
    }

    fn state_the_rules(&mut self) -> Outcome {
        let problem = self.trail.problem;
        for slot in problem.open() {
            if problem.piles == 1 {
                self.trail.deduce(On.of(0, slot), [])?;
            }
            // No other card waits in the reserve.
            if let Some(reserve) = problem.slots.reserve {
                let (laid, there) = (problem.laid_on[reserve], On.of(reserve, slot));
                let (from, to) = laid
                    .first()
                    .map_or((0, 0), |first| (first, first + laid.len()));
                for outside in [self.trail.early(slot, from), self.trail.late(slot, to)] {
                    self.nogoods.forbid(&mut self.trail, &[outside, there], 0)?;
                }
            }
            // A card that lies on a pile waits there.
            for (pile, &laid) in problem.laid_on.iter().enumerate() {
                if laid.meets(self.trail.cards[slot]) {
                    let (late, early) = (
                        self.trail.late(slot, laid.lowest()),
                        self.trail.early(slot, laid.highest() + 1),
                    );
                    self.nogoods
                        .forbid(&mut self.trail, &[late, early, !On.of(pile, slot)], 0)?;
                }
            }
        }
        if self.pruning.twin_foundations {
            self.rank_twin_foundations()?;
        }
        if self.pruning.too_soon {
            self.wait_for_enough_cards()?;
        }
        if self.pruning.equal_neighbours {
            self.order_equal_neighbours()?;
        }
        Ok(())
    }

    /// Deduces until nothing more follows.
    #[inline(always)]
    fn settle(&mut self) -> Outcome {
        loop {
            while let Some(outcome) = self.trail.deduce_more() {
                outcome?;
            }
            if self.trail.news.is_empty() {
                return Ok(());
            }
            let mut noticed = 0;
            while let Some(&fact) = self.trail.news.get(noticed) {
                self.nogoods.notice(&mut self.trail, fact)?;
                noticed += 1;
            }
            self.trail.news.clear();
        }
    }

    fn go_back(&mut self, level: usize) {
        self.guesses.go_back(level, self.trail.level());
        self.trail.go_back(level);
    }

    /// Takes back every guess, and does what can only be done then.
    fn restart(&mut self) -> Outcome {
        self.go_back(0);
        self.runs += 1;
        if self.runs == self.numbering_run && self.pruning.empty_piles {
            self.number_empty_piles()?;
        }
        if self.nogoods.count > self.most_nogoods {
            self.most_nogoods += MORE_NOGOODS;
            self.nogoods.halve(&mut self.trail)?;
        }
        Ok(())
    }

    /// The won game, once every question is answered.
    fn assignment(&self) -> Assignment<W> {
        let (mut card, mut pile) = (Each::<W, _>::of(0), Each::<W, _>::of(0));
        for slot in self.trail.problem.open() {
            let time = self.trail.bounds(slot).0;
            (card[slot], pile[time]) = (time as u8, self.trail.pile_of(slot) as u8);
        }
        Assignment { card, pile }
    }

    /// Searches from no guesses until it has met some conflicts.
    #[inline(always)]
    fn run_once(&mut self, budget: &mut Budget) -> Result<Proof<W>, Limit> {
        let mut outcome = if self.lost {
            Err(Conflict)
        } else {
            self.restart()
        };
        let until = self.conflicts + RUN * luby(self.runs);
        loop {
            if outcome.is_ok() {
                outcome = self.settle();
            }
            let work =
                std::mem::take(&mut self.trail.work) + std::mem::take(&mut self.nogoods.work) / 2;
            budget.spend(STEP_NODES + EVENT_NODES * work)?;
            if outcome.is_ok() {
                if self.conflicts >= until {
                    return Ok(Proof::Open);
                }
                let Some(fact) = self.guesses.next(&self.trail) else {
                    return Ok(Proof::Won(self.assignment()));
                };
                outcome = self.trail.guess(fact);
                continue;
            }
            let levels = self
                .trail
                .conflict
                .iter()
                .map(|&fact| self.trail.level_of(fact));
            let last = levels.max().unwrap_or(0);
            if last == 0 {
                return Ok(Proof::Lost);
            }
            if self.nogoods.size() > self.most_facts {
                return Err(Limit::Memory);
            }
            self.conflicts += 1;
            self.lesson.learn(&self.trail, last, &mut self.guesses);
            self.guesses.fade();
            self.go_back(self.lesson.level);
            let facts = &self.lesson.facts;
            if facts.len() > 1 {
                self.nogoods.keep(&mut self.trail, facts, self.lesson.glue);
            }
            outcome = self.trail.deduce(!facts[0], facts[1..].iter().copied());
        }
    }
}

/// The sequence 1, 1, 2, 1, 1, 2, 4, 1, …, counted from 1.
fn luby(mut index: u64) -> u64 {
    while !(index + 1).is_power_of_two() {
        index -= (1 << index.ilog2()) - 1;
    }
    index.div_ceil(2)
}

#[multiversion(targets("x86_64+avx2+bmi1+bmi2+lzcnt+popcnt"))]
fn run_until<'a, 'b, W: Word>(
    search: &mut Complete<'a, W>,
    until: u64,
    budget: &mut Budget<'b>,
) -> Result<Proof<W>, Limit> {
    loop {
        match search.run_once(budget)? {
            Proof::Open if budget.nodes() < until => {}
            proof => return Ok(proof),
        }
    }
}
