//! Whether a game has come to its end without a win.

use super::{Slots, Transfers};
use crate::{Move, View};

/// The most ways to fill the foundations that are looked at. No built-in game has as many.
const MOST_FILLINGS: usize = 1 << 12;

impl View {
    /// Whether the game is not won and no useful move is left. A transfer is useful only if
    /// transfers can lead to a place where a pile's top card fits.
    pub fn is_stuck(&self) -> bool {
        let transfer = |mv: &Move| matches!(mv, Move::Transfer { .. });
        let waiting = self.face_up().is_none() && self.stock_len() > 0;
        if self.is_won() || waiting || !self.moves().iter().all(transfer) {
            return false;
        }
        let (slots, filled) = <Slots>::of(self);
        let class = Transfers::of(self, &slots).class(&slots, filled, MOST_FILLINGS);
        let tops = || self.stacks().filter_map(<[_]>::last);
        let opens = |&filled| tops().any(|top| slots.due(filled).meets(slots.of_rank[top.index()]));
        !class.crowded && !class.members.iter().any(opens)
    }
}
