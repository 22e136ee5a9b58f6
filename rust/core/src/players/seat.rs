//! The one way in which a player meets the real table.

use crate::{Clock, Move, Table, View};

/// A player's place at a table whose cards it cannot reach.
pub(crate) struct Seat {
    table: Table,
    pub moves: Vec<Move>,
}

impl Seat {
    pub fn new(table: &Table) -> Self {
        Self {
            table: *table,
            moves: Vec::with_capacity(128),
        }
    }

    pub fn view(&self) -> View {
        self.table.view()
    }

    pub fn play(&mut self, mv: Move) {
        self.table.apply(mv).expect("players make legal moves");
        self.moves.push(mv);
    }

    /// Plays what `choose` says until it has no move.
    pub fn follow(&mut self, mut choose: impl FnMut(&View) -> Option<Move>) {
        while let Some(mv) = choose(&self.view()) {
            self.play(mv);
        }
    }

    /// The same, but only until `search` is stopped.
    pub fn follow_within(
        &mut self,
        search: &Clock<'_>,
        mut choose: impl FnMut(&View) -> Option<Move>,
    ) {
        self.follow(|view| (!search.is_stopped()).then(|| choose(view))?);
    }

    pub fn is_won(&self) -> bool {
        self.table.is_won()
    }
}
