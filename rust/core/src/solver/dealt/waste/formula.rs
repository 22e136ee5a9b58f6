//! The complete search: a formula that has a solution exactly when some labelling wins.
//!
//! Each card gets a slot and the pass in which it leaves. In that pass it *waits for* each later
//! card that is turned before it leaves. The cards of a pass then leave in the order of the last
//! card that each waits for, the upper one first if that is the same. The clauses say that this
//! order takes cards only from the top of the pile, and builds each foundation in turn.
//!
//! A lost deal of Betsy Ross has far too many positions to visit, but its formula is refuted
//! after a few thousand conflicts.

use batsat::{Lit, SolverInterface, SolverOpts, lbool};

use super::{Labelling, Problem};
use crate::model::Set;
use crate::model::budget::{Budget, Limit};
use crate::model::words::{Each, Word};
use crate::solver::meter::Meter;

/// For each pass from the first to one past the last, whether it is this pass or a later one.
type Pass = Vec<Lit>;

struct Formula<'a, 'b> {
    solver: batsat::Solver<Meter<'a, 'b>>,
    clause: Vec<Lit>,
    truth: Lit,
    /// How many clauses have not yet been charged to the budget.
    unpaid: u64,
}

/// A labelling that meets the clauses, or `None` if there is none, and so no win.
///
/// Before the last pass, the clauses for two cards that lie more than `reach` apart are left out.
/// The rest still hold in every won game, but a labelling that meets them need not win.
pub(in crate::solver::dealt) fn decide<W: Word>(
    problem: &Problem<W>,
    reach: usize,
    budget: &mut Budget,
) -> Result<Option<Labelling<W>>, Limit> {
    let mut formula = Formula::new(budget);
    let cards = problem.cards.len();
    let passes: Vec<Pass> = (0..cards).map(|_| formula.pass(problem.passes)).collect();
    let fills = formula.label(problem)?;
    let waits = formula.stack(problem, &passes, reach)?;
    formula.build(problem, &passes, &fills, &waits)?;

    let answer = formula.solver.solve_limited(&[]);
    if answer == lbool::FALSE {
        return Ok(None);
    }
    if answer != lbool::TRUE {
        return Err(formula.solver.cb().limit.unwrap_or(Limit::MaxNodes));
    }
    let mut labelling = Each::<W, _>::of(0);
    for slot in problem.open() {
        let chosen = |&card: &usize| formula.solver.value_lit(fills[slot][card]) == lbool::TRUE;
        for card in problem.cards_for(slot).iter().filter(chosen) {
            labelling[card] = slot as u8;
        }
    }
    Ok(Some(labelling))
}

impl<'a, 'b> Formula<'a, 'b> {
    fn new(budget: &'a mut Budget<'b>) -> Self {
        let options = SolverOpts {
            var_decay: 0.9,
            ..SolverOpts::default()
        };
        let mut solver = batsat::Solver::new(options, Meter::new(budget));
        let truth = Lit::new(solver.new_var_default(), true);
        solver.add_clause_reuse(&mut vec![truth]);
        Self {
            solver,
            clause: Vec::new(),
            truth,
            unpaid: 0,
        }
    }

    fn fresh(&mut self) -> Lit {
        Lit::new(self.solver.new_var_default(), true)
    }

    /// A statement that is never guessed: clauses make it true where it must be, and else it is false.
    fn derived(&mut self) -> Lit {
        Lit::new(self.solver.new_var(lbool::UNDEF, false), true)
    }

    /// Adds that if all the `givens` hold, so does one of the `results`.
    fn imply(&mut self, givens: &[Lit], results: &[Lit]) {
        self.clause.clear();
        self.clause.extend(givens.iter().map(|&given| !given));
        self.clause.extend(results);
        self.solver.add_clause_reuse(&mut self.clause);
        self.unpaid += 1;
    }

    fn pay(&mut self) -> Result<(), Limit> {
        let clauses = std::mem::take(&mut self.unpaid);
        self.solver.cb_mut().budget.spend(2 * clauses)
    }

    fn pass(&mut self, passes: usize) -> Pass {
        let mut from = vec![self.truth];
        for pass in 1..passes {
            from.push(self.fresh());
            self.imply(&[from[pass]], &[from[pass - 1]]);
        }
        from.push(!self.truth);
        from
    }

    /// Adds that if `given` holds, pass `a` is no later than pass `b`.
    fn no_later(&mut self, given: Lit, a: &Pass, b: &Pass) {
        for pass in 1..a.len() - 1 {
            self.imply(&[given, a[pass]], &[b[pass]]);
        }
    }

    fn exactly_one(&mut self, choices: &[Lit]) {
        self.imply(&[], choices);
        for (index, &choice) in choices.iter().enumerate() {
            for &other in &choices[..index] {
                self.imply(&[choice, other], &[]);
            }
        }
    }

    /// Each slot has one card, and each card one slot. Gives `fills[slot][card]`.
    fn label<W: Word>(&mut self, problem: &Problem<W>) -> Result<Vec<Vec<Lit>>, Limit> {
        let mut fills = vec![vec![!self.truth; problem.cards.len()]; problem.slots.all.len()];
        for slot in problem.open() {
            let cards = problem.cards_for(slot).iter();
            cards
                .clone()
                .for_each(|card| fills[slot][card] = self.fresh());
            self.exactly_one(&Vec::from_iter(cards.map(|card| fills[slot][card])));
            self.pay()?;
        }
        for (card, rank) in problem.cards.iter().enumerate() {
            let slots = (problem.slots.of_rank[rank.index()] - problem.filled).iter();
            self.exactly_one(&Vec::from_iter(slots.map(|slot| fills[slot][card])));
            self.pay()?;
        }
        Ok(fills)
    }

    /// Cards leave only from the top of the pile. Gives `waits[card][later]`.
    fn stack<W: Word>(
        &mut self,
        problem: &Problem<W>,
        passes: &[Pass],
        reach: usize,
    ) -> Result<Vec<Vec<Lit>>, Limit> {
        let cards = problem.cards.len();
        let mut waits = vec![vec![self.truth; cards]; cards];
        // For each pass and later card, whether a card of that pass above this one waits for it.
        let mut above = vec![vec![!self.truth; cards]; problem.passes];
        for card in (0..cards).rev() {
            let pass_of = &passes[card];
            for later in card + 1..cards {
                let wait = Lit::new(self.solver.new_var(lbool::FALSE, true), true);
                let so_far = waits[card][later - 1];
                waits[card][later] = wait;
                self.imply(&[wait], &[so_far]);
                // What is turned on a card must be gone before it leaves.
                let is_near = later - card <= reach;
                if is_near {
                    self.no_later(wait, &passes[later], pass_of);
                }
                let first = if is_near { 0 } else { problem.passes - 1 };
                for (pass, above) in above.iter_mut().enumerate().skip(first) {
                    let (from, before) = (pass_of[pass], !pass_of[pass + 1]);
                    // A card that is covered by one that waits must wait too.
                    self.imply(&[from, before, so_far, above[later]], &[wait]);
                    let here_or_above = self.derived();
                    self.imply(&[above[later]], &[here_or_above]);
                    self.imply(&[from, before, wait], &[here_or_above]);
                    above[later] = here_or_above;
                }
            }
            if card < problem.laid {
                // In this pass, it has already waited for the cards that lie on it.
                self.imply(&[], &[pass_of[1], waits[card][problem.laid - 1]]);
            }
            self.pay()?;
        }
        Ok(waits)
    }

    /// The cards of a foundation leave in its order.
    fn build<W: Word>(
        &mut self,
        problem: &Problem<W>,
        passes: &[Pass],
        fills: &[Vec<Lit>],
        waits: &[Vec<Lit>],
    ) -> Result<(), Limit> {
        let filled_in: Vec<Pass> = fills.iter().map(|_| self.pass(problem.passes)).collect();
        // Neighbouring slots would do. Those up to seven apart make the proofs shorter, unless ranks
        // repeat so often that the clauses run into millions.
        let few_alike = problem.of_rank.iter().all(|cards| cards.len() <= 8);
        for slot in problem.open() {
            for card in problem.cards_for(slot) {
                self.no_later(fills[slot][card], &passes[card], &filled_in[slot]);
                self.no_later(fills[slot][card], &filled_in[slot], &passes[card]);
            }
            let too_far = Set::below(slot.saturating_sub(if few_alike { 7 } else { 1 }));
            for earlier in problem.slots.under(slot) - problem.filled - too_far {
                let (first, second) = (&filled_in[earlier], &filled_in[slot]);
                let same_pass = self.derived();
                self.no_later(self.truth, first, second);
                self.no_later(same_pass, second, first);
                for pass in 0..problem.passes {
                    self.imply(&[first[pass], !second[pass + 1]], &[same_pass]);
                }
                for a in problem.cards_for(earlier) {
                    for b in problem.cards_for(slot) - Set::of(a) {
                        let a_first = if b < a { waits[b][a] } else { !waits[a][b] };
                        self.imply(&[same_pass, fills[earlier][a], fills[slot][b]], &[a_first]);
                    }
                }
                self.pay()?;
            }
        }
        Ok(())
    }
}
