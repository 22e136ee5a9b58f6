//! What is known of each card's turn, and all that follows from it.
//!
//! Every deduction here holds in every won game:
//!
//! - The second 7 goes up no sooner than the second 6 and the first 7, nor before two sevens that may
//!   take those turns have been dealt. That gives each card a row before which it cannot leave.
//! - Until then it is covered by what is dealt on its pile, and it leaves no sooner than those cards.
//! - Such a card is its *rival* if it comes no earlier in the sequence. A rival leaves first, and so
//!   has an earlier turn. That raises the card's earliest turn, and lowers the rival's latest.
//! - The cards of a rank have different turns. If just enough of them may be early, those are early,
//!   and if enough must be, the others are late.

use std::hint::select_unpredictable;

use super::Deal;
use crate::Rank;
use crate::model::Set;
use crate::model::words::{Each, PerFoundation, Word};

#[derive(Clone, Copy)]
pub(super) struct Bounds<W: Word> {
    /// For each turn, the cards that have a later one, and those that have no later one.
    pub late: PerFoundation<W, Set<W>>,
    pub early: PerFoundation<W, Set<W>>,
    /// The first row in which each card could leave.
    pub leaves: Each<W, u8>,
}

impl<W: Word> Bounds<W> {
    pub fn new(deal: &Deal<W>) -> Self {
        let mut early = PerFoundation::of(Set::EMPTY);
        early[deal.turns - 1] = Set::FULL;
        Self {
            late: PerFoundation::of(Set::EMPTY),
            early,
            leaves: deal.rows,
        }
    }

    /// Makes one round of deductions about the cards `left`, and says whether each may still have a
    /// turn. More rounds would find more, but the next guess finds it as cheaply.
    #[inline(always)]
    pub fn tighten(&mut self, deal: &Deal<W>, left: Set<W>) -> bool {
        let mut rivals = Each::<W, _>::of(Set::EMPTY);
        // For each place in the sequence, the first row in which it could be filled for this turn.
        let mut filled = [0; Rank::COUNT.next_power_of_two()];
        let mut waiting = left;
        for turn in 0..deal.turns {
            if !self.share_out(deal, left, turn, &mut filled) {
                return false;
            }
            let (mut cards, mut late) = (waiting - self.late[turn], self.late[turn]);
            while let Some(card) = cards.last() {
                cards ^= Set::of(card);
                let place = usize::from(deal.places[card]) % filled.len();
                let (above, mut row) = (
                    deal.above[card] & left,
                    self.leaves[card].max(filled[place]),
                );
                // The cards that are dealt on a cover before it leaves have left by then too.
                let mut covers = above;
                while let Some(cover) = (covers & deal.dealt_by(row)).first() {
                    row = row.max(self.leaves[cover]);
                    covers -= deal.dealt_by(self.leaves[cover]) | Set::of(cover);
                }
                self.leaves[card] = row;
                rivals[card] = above & deal.dealt_by(row) & deal.from_place[place];
                late |= Set::of(card).only_if(rivals[card].meets(waiting));
            }
            waiting &= late;
            self.late[turn] = late;
            if waiting.meets(self.early[turn]) {
                return false;
            }
        }
        for turn in (1..deal.turns).rev() {
            let hurried: Set<W> = (self.early[turn] & left)
                .iter()
                .map(|card| rivals[card])
                .collect();
            self.early[turn - 1] |= hurried;
        }
        // A card that is early for one turn is so for the next, and a late one for the one before.
        for turn in 1..deal.turns {
            let (early, late) = (self.early[turn - 1], self.late[deal.turns - turn]);
            self.early[turn] |= early;
            self.late[deal.turns - turn - 1] |= late;
        }
        (0..deal.turns).all(|turn| !(self.early[turn] & self.late[turn]).meets(left))
    }

    /// Finds cards of each rank for the turns up to this one, and the row by which they are there.
    #[inline(always)]
    fn share_out(&mut self, deal: &Deal<W>, left: Set<W>, turn: usize, filled: &mut [u8]) -> bool {
        let (mut late, mut early, mut row) = (self.late[turn], self.early[turn], 0);
        for (&cards, filled) in deal.of_place[..deal.length].iter().zip(filled) {
            let cards = cards & left;
            let needed = (cards.len() + turn + 1).saturating_sub(deal.turns);
            let (may, must) = (cards - late, cards & early);
            if may.len() < needed || must.len() > needed {
                return false;
            }
            early |= may.only_if(may.len() == needed);
            late |= (cards - must).only_if(must.len() == needed);
            let mut last = may.only_if(needed > 0);
            for passed in 1..=turn {
                last = select_unpredictable(passed < needed, last.rest(), last);
            }
            row = row
                .max(*filled)
                .max(last.first().map_or(0, |card| deal.rows[card]));
            *filled = row;
        }
        (self.late[turn], self.early[turn]) = (late, early);
        true
    }
}
