//! Checks a proof, in the DRAT format, that a formula has no solution.
//!
//! Each line adds a clause, or deletes one if it starts with `d`. An added clause must follow by
//! unit propagation: once all its literals are false, clauses with one literal left to make true
//! lead to a clause with none. The proof ends by adding the empty clause, which nothing satisfies.
//! DRAT's other kind of step, which adds a clause that does not follow, is refused. Blank lines,
//! and comments, which start with `c`, are skipped.

use rustc_hash::FxHashMap;

use crate::formula::{Formula, Literal};
use crate::{Failure, Stop};

pub(crate) fn check(formula: &Formula, proof: &str, stop: Stop) -> Result<(), Failure> {
    let size = 2 * formula.variables() + 2;
    let mut known = Known {
        holds: vec![false; size],
        watchers: vec![Vec::new(); size],
        ..Known::default()
    };
    for clause in &formula.clauses {
        known.add(sorted(clause));
    }
    let mut ended = false;
    for (line, text) in (1..).zip(proof.lines()) {
        if line % 64 == 0 && stop() {
            return Err(Failure::Stopped);
        }
        let text = text.trim_start();
        if text.is_empty() || text.starts_with('c') {
            continue;
        }
        let (deletes, text) = text
            .strip_prefix("d ")
            .map_or((false, text), |rest| (true, rest));
        let numbers: Result<Vec<Literal>, _> = text.split_whitespace().map(str::parse).collect();
        let is_variable =
            |n: &Literal| (1..=formula.variables()).contains(&(n.unsigned_abs() as usize));
        let clause = match numbers.as_deref() {
            Ok([clause @ .., 0]) if !ended && clause.iter().all(is_variable) => sorted(clause),
            _ => return Err(Failure::NoStep(line)),
        };
        if deletes {
            let index = known.places.get_mut(&clause).and_then(Vec::pop);
            known.clauses[index.ok_or(Failure::BadStep(line))?] = Vec::new();
        } else if known.implies(&clause) {
            ended = clause.is_empty();
            known.add(clause);
        } else {
            return Err(Failure::BadStep(line));
        }
    }
    if ended {
        Ok(())
    } else {
        Err(Failure::Unfinished)
    }
}

/// A literal as an index: twice its variable, plus 1 if it is negated. So `code ^ 1` negates it.
type Code = u32;

fn sorted(clause: &[Literal]) -> Vec<Code> {
    let mut codes = Vec::from_iter(
        clause
            .iter()
            .map(|&n| 2 * n.unsigned_abs() + u32::from(n < 0)),
    );
    codes.sort_unstable();
    codes.dedup();
    codes
}

/// What follows from the formula so far. Deleting a clause only saves time: all of it still follows.
#[derive(Default)]
struct Known {
    /// A deleted clause is empty.
    clauses: Vec<Vec<Code>>,
    places: FxHashMap<Vec<Code>, Vec<usize>>,
    /// For each literal, the clauses that have it in one of their first two places. Until one of
    /// those two is false, a clause forces nothing. Beside each is one more of its literals.
    watchers: Vec<Vec<(u32, Code)>>,
    holds: Vec<bool>,
    /// The literals that hold, in the order in which they were set.
    trail: Vec<Code>,
    contradicted: bool,
}

impl Known {
    fn add(&mut self, mut clause: Vec<Code>) {
        let index = self.clauses.len();
        self.places.entry(clause.clone()).or_default().push(index);
        clause.retain(|&literal| !self.holds[literal as usize ^ 1]);
        self.clauses.push(clause.clone());
        match clause[..] {
            [] => self.contradicted = true,
            [only] => self.contradicted |= self.contradicts([only]),
            [first, second, ..] => {
                self.watchers[first as usize].push((index as u32, second));
                self.watchers[second as usize].push((index as u32, first));
            }
        }
    }

    fn implies(&mut self, clause: &[Code]) -> bool {
        let settled = self.trail.len();
        let follows =
            self.contradicted || self.contradicts(clause.iter().map(|literal| literal ^ 1));
        self.trail
            .drain(settled..)
            .for_each(|literal| self.holds[literal as usize] = false);
        follows
    }

    /// Makes a literal true, unless it is false already.
    fn set(&mut self, literal: Code) -> bool {
        if self.holds[literal as usize ^ 1] {
            return false;
        }
        if !std::mem::replace(&mut self.holds[literal as usize], true) {
            self.trail.push(literal);
        }
        true
    }

    /// Sets these literals and all that they force, and says whether that fails.
    fn contradicts(&mut self, literals: impl IntoIterator<Item = Code>) -> bool {
        let mut next = self.trail.len();
        let mut failed = !literals.into_iter().all(|literal| self.set(literal));
        while !failed && next < self.trail.len() {
            let untrue = self.trail[next] ^ 1;
            next += 1;
            let mut watchers = std::mem::take(&mut self.watchers[untrue as usize]);
            watchers.retain_mut(|(index, other)| {
                if failed || self.holds[*other as usize] {
                    return true;
                }
                let [first, second, rest @ ..] = &mut self.clauses[*index as usize][..] else {
                    return false;
                };
                if *first == untrue {
                    std::mem::swap(first, second);
                }
                *other = *first;
                if self.holds[*first as usize] {
                    return true;
                }
                if let Some(open) = rest
                    .iter_mut()
                    .find(|open| !self.holds[**open as usize ^ 1])
                {
                    std::mem::swap(second, open);
                    self.watchers[*second as usize].push((*index, *first));
                    return false;
                }
                failed = !self.set(*other);
                true
            });
            self.watchers[untrue as usize] = watchers;
        }
        failed
    }
}
