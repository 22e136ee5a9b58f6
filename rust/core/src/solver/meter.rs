//! Holds the SAT solver batsat to a budget.

use batsat::{Callbacks, ClauseKind, Lit};

use crate::model::budget::{Budget, Limit};

/// What a conflict counts as, in nodes, so that a node takes about as long in every search.
const CONFLICT_NODES: u64 = 600;
/// The most bytes of clauses. Twice as many are held while they are tidied.
const MOST_BYTES: usize = 64_000_000;

/// Counts the solver's work, and stops it.
pub(super) struct Meter<'a, 'b> {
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
        meter.on_new_clause(&[Lit::UNDEF; 2], ClauseKind::Learnt);
        assert_eq!(meter.limit, None);
        meter.on_new_clause(&[Lit::UNDEF], ClauseKind::Learnt);
        assert_eq!(meter.limit, Some(Limit::Memory));
    }
}
