//! The solver as players use it: many small calls, each under a node limit.

use std::cell::Cell;
use std::time::Duration;

use web_time::Instant;

use crate::{Limits, Solution, Solver, Table};

/// How hard a player searches an open table. Work is counted in nodes, never in seconds, so that
/// the same table gets the same move on every machine.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Effort {
    /// For the table as it lies.
    pub table_nodes: u64,
    /// For the table after one move.
    pub move_nodes: u64,
    /// How many layouts of each size are followed in looking for places to reshuffle.
    pub width: usize,
    /// How many of those places are compared.
    pub stops: usize,
    /// The most reshuffles that are drawn for one estimate.
    pub samples: u64,
}

impl Effort {
    pub const BEST: Self = Self {
        table_nodes: 4_000_000,
        move_nodes: 100_000,
        width: 1024,
        stops: 64,
        samples: 1000,
    };
    pub const FAST: Self = Self {
        table_nodes: 400_000,
        move_nodes: 20_000,
        width: 64,
        stops: 16,
        samples: 200,
    };
}

thread_local! {
    /// A solver's tables are worth keeping from one call to the next.
    static SPARE: Cell<Option<Box<Solver>>> = const { Cell::new(None) };
}

/// A solver, and the caller's reasons to stop early.
pub(crate) struct Search<'a> {
    solver: Option<Box<Solver>>,
    pub deadline: Option<Instant>,
    cancel: Option<&'a dyn Fn() -> bool>,
}

impl<'a> Search<'a> {
    pub fn new() -> Self {
        Self {
            solver: None,
            deadline: None,
            cancel: None,
        }
    }

    /// A search whose calls all share the timeout of `limits`.
    pub fn within(limits: &Limits<'a>) -> Self {
        let deadline = limits
            .timeout
            .and_then(|timeout| Instant::now().checked_add(timeout));
        Self {
            solver: None,
            deadline,
            cancel: limits.cancel,
        }
    }

    pub fn time_left(&self) -> Option<Duration> {
        self.deadline
            .map(|deadline| deadline.saturating_duration_since(Instant::now()))
    }

    pub fn is_stopped(&self) -> bool {
        self.time_left() == Some(Duration::ZERO) || self.cancel.is_some_and(|cancel| cancel())
    }

    /// Solves a table. Without `max_nodes` the solver's own limits apply.
    pub fn solve(&mut self, table: &Table, max_nodes: impl Into<Option<u64>>) -> Solution {
        let limits = Limits {
            timeout: self.time_left(),
            max_nodes: max_nodes.into(),
            cancel: self.cancel,
        };
        let spare = || SPARE.take().unwrap_or_else(|| Box::new(Solver::new()));
        self.solver.get_or_insert_with(spare).solve(table, &limits)
    }
}

impl Drop for Search<'_> {
    fn drop(&mut self) {
        if self.solver.is_some() && !std::thread::panicking() {
            SPARE.set(self.solver.take());
        }
    }
}
