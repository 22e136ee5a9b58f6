//! The solver as players use it: many small calls, each under a node limit.

use crate::{Clock, Limits, Solution, Table};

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
    /// The most reshuffles, or orders of the stock, that are drawn to rate one move.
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

impl Clock<'_> {
    /// Solves a table. Without `max_nodes` the solver's own limits apply.
    pub(crate) fn solve(&self, table: &Table, max_nodes: impl Into<Option<u64>>) -> Solution {
        let limits = Limits {
            timeout: self.left().timeout,
            // A short solve never looks at the clock, and a caller may ask for thousands.
            max_nodes: self.is_stopped().then_some(0).or(max_nodes.into()),
            cancel: Some(&|| self.is_cancelled()),
        };
        crate::solve(table, &limits)
    }
}
