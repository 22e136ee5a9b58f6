//! The solver as players use it: many small calls, each under a node limit.

use std::cell::Cell;
use std::time::Duration;

use web_time::Instant;

use crate::{Limit, Limits, Solution, Table};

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

/// The caller's reasons to stop early.
pub(crate) struct Search<'a> {
    pub deadline: Option<Instant>,
    cancel: Option<&'a dyn Fn() -> bool>,
    /// A hook need say so only once.
    cancelled: Cell<bool>,
}

impl<'a> Search<'a> {
    /// A search whose calls all share the timeout of `limits`.
    pub fn within(limits: &Limits<'a>) -> Self {
        let deadline = limits
            .timeout
            .and_then(|timeout| Instant::now().checked_add(timeout));
        Self {
            deadline,
            cancel: limits.cancel,
            cancelled: Cell::new(false),
        }
    }

    pub fn time_left(&self) -> Option<Duration> {
        self.deadline
            .map(|deadline| deadline.saturating_duration_since(Instant::now()))
    }

    fn is_cancelled(&self) -> bool {
        self.cancelled
            .set(self.cancelled.get() || self.cancel.is_some_and(|cancel| cancel()));
        self.cancelled.get()
    }

    /// Why the caller wants no more work done, if it does. Work that is cut short gives a rough
    /// answer, but never a false certainty.
    pub fn limit(&self) -> Option<Limit> {
        let late = || (self.time_left() == Some(Duration::ZERO)).then_some(Limit::Timeout);
        self.is_cancelled()
            .then_some(Limit::Cancelled)
            .or_else(late)
    }

    pub fn is_stopped(&self) -> bool {
        self.limit().is_some()
    }

    /// Solves a table. Without `max_nodes` the solver's own limits apply.
    pub fn solve(&mut self, table: &Table, max_nodes: impl Into<Option<u64>>) -> Solution {
        let limits = Limits {
            timeout: self.time_left(),
            // A short solve never looks at the clock, and a caller may ask for thousands.
            max_nodes: self.is_stopped().then_some(0).or(max_nodes.into()),
            cancel: Some(&|| self.is_cancelled()),
        };
        crate::solve(table, &limits)
    }
}
