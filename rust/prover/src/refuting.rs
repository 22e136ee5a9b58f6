//! Gives the checker's formula to a SAT solver, and writes what it learns as a DRAT proof.

use std::fmt::Write;
use std::hash::BuildHasher;

use batsat::{Callbacks, ClauseKind, Lit, SolverInterface, SolverOpts, Var, lbool};
use rustc_hash::{FxBuildHasher, FxHashSet};
use sumitaire::Limit;
use sumitaire_checker::{Formula, MAX_BYTES};

use crate::{NoProof, Poll};

pub(crate) fn refute(formula: &Formula, poll: Poll) -> Result<String, NoProof> {
    let recorder = Recorder {
        proof: String::new(),
        written: FxHashSet::default(),
        poll,
        going: Ok(()),
    };
    let mut solver = batsat::Solver::new(SolverOpts::default(), recorder);
    let variables: Vec<Var> = (0..formula.variables())
        .map(|_| solver.new_var_default())
        .collect();
    for clause in &formula.clauses {
        let lit = |&n: &i32| Lit::new(variables[n.unsigned_abs() as usize - 1], n > 0);
        solver.add_clause_reuse(&mut clause.iter().map(lit).collect());
    }
    let answer = solver.solve_limited(&[]);
    solver.cb().going?;
    if answer != lbool::FALSE {
        return Err(NoProof::Winnable);
    }
    Ok(std::mem::take(&mut solver.cb_mut().proof) + "0\n")
}

struct Recorder<'a> {
    proof: String,
    /// The fingerprints of the clauses in the proof that are not deleted.
    written: FxHashSet<u64>,
    poll: Poll<'a>,
    going: Result<(), NoProof>,
}

fn fingerprint(clause: &[Lit]) -> u64 {
    let mut sorted = clause.to_vec();
    sorted.sort_unstable();
    FxBuildHasher.hash_one(sorted)
}

impl Recorder<'_> {
    fn write(&mut self, mark: &str, clause: &[Lit]) {
        self.proof += mark;
        for lit in clause {
            let sign = if lit.sign() { "" } else { "-" };
            let _ = write!(self.proof, "{sign}{} ", lit.var().idx() + 1);
        }
        self.proof += "0\n";
        if self.proof.len() + 2 > MAX_BYTES {
            self.going = Err(NoProof::Limit(Limit::Memory));
        }
    }
}

impl Callbacks for Recorder<'_> {
    fn on_new_clause(&mut self, clause: &[Lit], kind: ClauseKind) {
        if kind == ClauseKind::Learnt {
            self.written.insert(fingerprint(clause));
            self.write("", clause);
            self.going = self.going.and_then(|()| (self.poll)());
        }
    }

    /// batsat shortens clauses without saying so. The proof never had those, and cannot delete them.
    fn on_delete_clause(&mut self, clause: &[Lit]) {
        if self.written.remove(&fingerprint(clause)) {
            self.write("d ", clause);
        }
    }

    fn stop(&self) -> bool {
        self.going.is_err()
    }
}
