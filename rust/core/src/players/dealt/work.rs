//! The solver as these players use it, and the count of their work, which decides when a sample stops.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

use rustc_hash::FxHashMap;

use crate::{Clock, Table, Verdict};

/// The most answers that are remembered, which take about 7 MB.
const MOST_KNOWN: usize = 200_000;
/// What looking one up counts as, in nodes.
const LOOK_NODES: u64 = 8;

/// The solver's verdict, and the nodes that it took.
pub(super) type Answer = (Verdict, u64);

pub(super) struct Work<'a> {
    pub search: &'a Clock<'a>,
    /// All work is counted in nodes of the solver.
    pub spent: u64,
    /// Answers by the hash of their table and limit. With few unseen cards, the same ends come up
    /// again and again. A clash could only change a choice of move or an estimate.
    known: FxHashMap<u64, Answer>,
}

impl<'a> Work<'a> {
    pub fn new(search: &'a Clock<'a>) -> Self {
        let (spent, known) = Default::default();
        Self {
            search,
            spent,
            known,
        }
    }

    pub fn solve(&mut self, table: &Table, nodes: u64) -> Answer {
        if self.known.len() == MOST_KNOWN {
            self.known.clear();
        }
        self.spent += LOOK_NODES;
        let key = BuildHasherDefault::<DefaultHasher>::new().hash_one((table, nodes));
        *self.known.entry(key).or_insert_with(|| {
            let solution = self.search.solve(table, nodes);
            self.spent += solution.nodes;
            (solution.verdict, solution.nodes)
        })
    }
}
