//! The lines of a search, each kept as its last move and the line before that.

use crate::Move;

#[derive(Default)]
pub(crate) struct Tree(Vec<(Line, Move)>);

/// A line's number in a [`Tree`]. The empty line is 0.
pub(crate) type Line = u32;

impl Tree {
    pub fn extend(&mut self, line: Line, step: Move) -> Line {
        self.0.push((line, step));
        self.0.len() as Line
    }

    pub fn moves(&self, mut line: Line) -> Vec<Move> {
        let mut moves = Vec::new();
        while let Some(index) = line.checked_sub(1) {
            moves.push(self.0[index as usize].1);
            line = self.0[index as usize].0;
        }
        moves.reverse();
        moves
    }
}
