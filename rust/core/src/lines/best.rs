//! What makes one line better than another.

use crate::Move;

/// What [`optimize`](super::optimize) makes as good as it can.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Objective {
    /// The fewest moves that win.
    Moves,
    /// The most cards on the foundations.
    Score,
}

/// The best line so far.
pub(super) struct Best {
    pub objective: Objective,
    pub moves: Vec<Move>,
    pub score: usize,
    /// The score of a win.
    pub all: usize,
    /// Whether it is proved that there is none.
    pub lost: bool,
}

impl Best {
    pub fn wins(&self) -> bool {
        self.score == self.all
    }

    /// Takes a line with more cards up, or with as many in fewer moves.
    pub fn offer(&mut self, score: usize, length: usize, moves: impl FnOnce() -> Vec<Move>) {
        if score > self.score || score == self.score && length < self.moves.len() {
            (self.score, self.moves) = (score, moves());
        }
    }

    /// Whether no score can be higher. A lost game leaves two cards, as a single one would fit.
    pub fn has_top_score(&self) -> bool {
        self.objective == Objective::Score && self.score + 2 * usize::from(self.lost) >= self.all
    }
}
