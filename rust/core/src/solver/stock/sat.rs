//! The complete search for a table with a stock: its formula, given to a SAT solver.

use batsat::{Callbacks, ClauseKind, Lit, SolverInterface, SolverOpts, lbool};

use super::formula::{Formula, Literal};
use super::problem::Problem;
use super::{Proof, Pruning};
use crate::model::budget::{Budget, Limit};

/// What a conflict and a literal of the formula count as, in nodes, so that a node takes about as
/// long in every search.
const CONFLICT_NODES: u64 = 600;
const LITERALS_PER_NODE: u64 = 2;
/// The most bytes of clauses. Twice as many are held while they are tidied.
const MOST_BYTES: usize = 64_000_000;

/// Counts the solver's work, and stops it.
pub(in crate::solver) struct Meter<'a, 'b> {
    pub budget: &'a mut Budget<'b>,
    pause_at: u64,
    /// The size of the clauses when they were last tidied, and of all that were learned since.
    /// Deletions cannot be counted one by one, since batsat does not report them all.
    bytes: usize,
    pub limit: Option<Limit>,
}

impl<'a, 'b> Meter<'a, 'b> {
    /// A meter that stops the solver only at a limit.
    pub fn new(budget: &'a mut Budget<'b>) -> Self {
        Self {
            budget,
            pause_at: u64::MAX,
            bytes: 0,
            limit: None,
        }
    }
}

impl Callbacks for Meter<'_, '_> {
    fn on_new_clause(&mut self, clause: &[Lit], kind: ClauseKind) {
        if kind == ClauseKind::Learnt {
            self.bytes += size_of_val(clause);
            let memory = (self.bytes > MOST_BYTES).then_some(Limit::Memory);
            self.limit = self
                .limit
                .or(self.budget.spend(CONFLICT_NODES).err())
                .or(memory);
        }
    }

    fn on_gc(&mut self, _: usize, bytes_kept: usize) {
        self.bytes = bytes_kept;
    }

    fn stop(&self) -> bool {
        self.limit.is_some() || self.budget.nodes() >= self.pause_at
    }
}

/// A search that can be run a stretch at a time. It holds the budget for as long as it lives.
pub(super) struct Sat<'a, 'b> {
    formula: Formula<'a>,
    solver: batsat::Solver<Meter<'a, 'b>>,
}

fn lit(literal: Literal) -> Lit {
    Lit::new(
        batsat::Var::unsafe_from_idx(literal.unsigned_abs() - 1),
        literal > 0,
    )
}

impl<'a, 'b> Sat<'a, 'b> {
    pub fn new(
        problem: &'a Problem<'a>,
        pruning: Pruning,
        budget: &'a mut Budget<'b>,
    ) -> Result<Self, Limit> {
        let mut formula = Formula::new(problem, pruning);
        let mut solver = batsat::Solver::new(SolverOpts::default(), Meter::new(budget));
        for _ in 0..formula.variables {
            solver.new_var_default();
        }
        let mut clause = Vec::new();
        for literal in std::mem::take(&mut formula.clauses) {
            if literal == 0 {
                solver
                    .cb_mut()
                    .budget
                    .spend(clause.len() as u64 / LITERALS_PER_NODE)?;
                solver.add_clause_reuse(&mut clause);
                clause.clear();
            } else {
                clause.push(lit(literal));
            }
        }
        Ok(Self { formula, solver })
    }

    pub fn budget(&mut self) -> &mut Budget<'b> {
        self.solver.cb_mut().budget
    }

    pub fn run(&mut self, nodes: u64) -> Result<Proof, Limit> {
        self.solver.cb_mut().pause_at = self.budget().nodes().saturating_add(nodes);
        let answer = self.solver.solve_limited(&[]);
        if let Some(limit) = self.solver.cb().limit {
            Err(limit)
        } else if answer == lbool::TRUE {
            Ok(Proof::Won(self.formula.read(|literal| {
                self.solver.value_lit(lit(literal)) == lbool::TRUE
            })))
        } else if answer == lbool::FALSE {
            Ok(Proof::Lost)
        } else {
            Ok(Proof::Open)
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Limits;

    #[test]
    fn only_the_clauses_that_are_kept_count_towards_the_memory_limit() {
        let budget = &mut Budget::new(&Limits::default());
        let mut meter = Meter {
            budget,
            pause_at: u64::MAX,
            bytes: MOST_BYTES - 4,
            limit: None,
        };
        meter.on_gc(MOST_BYTES, MOST_BYTES - 8);
        meter.on_new_clause(&[lit(1), lit(2)], ClauseKind::Learnt);
        assert_eq!(meter.limit, None);
        meter.on_new_clause(&[lit(1)], ClauseKind::Learnt);
        assert_eq!(meter.limit, Some(Limit::Memory));
    }
}
