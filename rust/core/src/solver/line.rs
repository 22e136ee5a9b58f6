//! The moves of a win, which count only once they have been replayed under the plain rules.

use crate::rules::MAX_CARDS;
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

    /// Adds the moves that `write` plays, and replays each at once. That is quicker where the writer
    /// has just branched on the kind of move, since the processor need not guess it a second time.
    #[inline(always)]
    pub fn play_out(&mut self, write: impl FnOnce(&mut Playing) -> Option<()>) {
        let was_legal = self.catches_up();
        let mut playing = Playing {
            table: &mut self.table,
            moves: &mut [Move::Deal; _],
            count: 0,
        };
        let is_legal = was_legal && write(&mut playing).is_some();
        self.moves
            .extend_from_slice(&playing.moves[..playing.count]);
        // A line with an illegal move must never win.
        self.replayed = if is_legal {
            self.moves.len()
        } else {
            usize::MAX
        };
    }

    /// Replays the moves that are left, and says whether all were legal.
    #[inline]
    fn catches_up(&mut self) -> bool {
        while (self.moves.get(self.replayed)).is_some_and(|&mv| self.table.apply(mv).is_ok()) {
            self.replayed += 1;
        }
        self.replayed == self.moves.len()
    }

    /// Whether the moves are legal one by one and end in a win.
    #[inline]
    pub fn wins(&mut self) -> bool {
        self.catches_up() && self.table.is_won()
    }
}

/// Takes the moves of one pass through a stock: at most two for each card.
pub(super) struct Playing<'a> {
    table: &'a mut Table,
    moves: &'a mut [Move; 2 * MAX_CARDS],
    count: usize,
}

impl Playing<'_> {
    /// Plays a move, unless it is illegal.
    #[inline(always)]
    pub fn play(&mut self, mv: Move) -> Option<()> {
        self.table.apply(mv).ok()?;
        self.moves[self.count] = mv;
        self.count += 1;
        Some(())
    }
}

#[test]
fn a_line_with_an_illegal_move_never_wins() {
    let game: crate::Game = "custom:foundations=1,piles=1".parse().unwrap();
    let (up, astray) = (Move::StockToFoundation(0), Move::StockToPile(5));
    for (moves, wins) in [
        (&[up][..], true),
        (&[up, astray], false),
        (&[astray, up], false),
    ] {
        let mut line = Line::new(&game.deal_table(0));
        line.play_out(|playing| moves.iter().try_for_each(|&mv| playing.play(mv)));
        assert_eq!(line.wins(), wins, "{moves:?}");
    }
}
