//! The moves of a win, which count only once they have been replayed under the plain rules.

use crate::{Move, Table};

pub(super) struct Line {
    /// A search may add moves here, and they are replayed at the end.
    pub moves: Vec<Move>,
    /// The table after the moves that have been replayed, and how many those are.
    table: Table,
    replayed: usize,
}

impl Line {
    #[inline]
    pub fn new(start: &Table) -> Self {
        Self {
            moves: Vec::new(),
            table: *start,
            replayed: 0,
        }
    }

    /// Adds a move and replays it at once. That is quicker where the caller has just branched on
    /// the kind of move, since the processor need not guess it a second time.
    #[inline(always)]
    pub fn play(&mut self, mv: Move) {
        if self.replayed == self.moves.len() && self.table.apply(mv).is_ok() {
            self.replayed += 1;
        }
        self.moves.push(mv);
    }

    /// Whether the moves are legal one by one and end in a win.
    #[inline]
    pub fn wins(&mut self) -> bool {
        while self
            .moves
            .get(self.replayed)
            .is_some_and(|&mv| self.table.apply(mv).is_ok())
        {
            self.replayed += 1;
        }
        self.replayed == self.moves.len() && self.table.is_won()
    }
}
