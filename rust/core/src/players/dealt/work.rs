//! The count of a player's work, which decides when a sample stops.

use crate::{Clock, Solution, Table};

/// The caller's limits, and the work done so far. All of it is counted in nodes of the solver.
pub(super) struct Work<'a> {
    pub search: &'a Clock<'a>,
    pub spent: u64,
}

impl Work<'_> {
    pub fn solve(&mut self, table: &Table, nodes: u64) -> Solution {
        let solution = self.search.solve(table, nodes);
        self.spent += solution.nodes;
        solution
    }
}
