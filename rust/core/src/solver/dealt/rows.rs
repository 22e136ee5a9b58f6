//! The last pass of a stock that is dealt in rows: a complete depth-first search.
//!
//! Each card's pile is fixed, so a position is three values: the cards left, the slots filled, and how many cards are dealt.

use arrayvec::ArrayVec;
use rustc_hash::FxHashSet;

use super::cards::{Cards, twins};
use crate::model::budget::{Budget, Limit};
use crate::model::words::{Each, Word};
use crate::model::{Set, Slots};
use crate::rules::MAX_WASTE_PILES;
use crate::{Move, Table};

/// The most lost positions that are remembered, which take about 50 MB.
const MOST_LOST: usize = 1_500_000;

/// The rules by which the search leaves cases out, each argued where it is used. Tests switch them off.
#[derive(Clone, Copy, Debug)]
pub(super) struct Pruning {
    pub passed_over: bool,
    pub twin_foundations: bool,
}

impl Pruning {
    pub const ALL: Self = Self {
        passed_over: true,
        twin_foundations: true,
    };
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct State<W: Word> {
    left: Set<W>,
    filled: Set<W>,
    dealt: u8,
}

struct Search<'a, 'b, W: Word> {
    pruning: Pruning,
    slots: Slots<W>,
    cards: Cards<W>,
    row_size: usize,
    twins: Each<W, Set<W>>,
    /// For each card, the slots that it has not been barred from.
    allowed: Each<W, Set<W>>,
    lost: FxHashSet<State<W>>,
    budget: &'a mut Budget<'b>,
    moves: &'a mut Vec<Move>,
}

pub(super) fn solve<W: Word>(
    table: &Table,
    pruning: Pruning,
    budget: &mut Budget,
    moves: &mut Vec<Move>,
) -> Result<bool, Limit> {
    let ((slots, filled), cards) = (Slots::<W>::of(table), Cards::of(table));
    let start = State {
        left: Set::below(cards.count),
        filled,
        dealt: cards.laid as u8,
    };
    let mut search = Search {
        pruning,
        twins: twins(&slots, pruning.twin_foundations),
        allowed: Each::from_fn(|card| slots.of_rank[usize::from(cards.ranks[card])]),
        slots,
        cards,
        row_size: table.pile_count(),
        lost: FxHashSet::default(),
        budget,
        moves,
    };
    search.wins(start)
}

impl<W: Word> Search<'_, '_, W> {
    fn wins(&mut self, state: State<W>) -> Result<bool, Limit> {
        self.budget.spend(1)?;
        if state.left.is_empty() || self.lost.contains(&state) {
            return Ok(state.left.is_empty());
        }
        let mut saved = ArrayVec::new();
        let won = self.try_moves(state, &mut saved)?;
        for (card, allowed) in saved {
            self.allowed[card] = allowed;
        }
        if !won {
            if self.lost.len() == MOST_LOST {
                self.lost.clear();
            }
            self.lost.insert(state);
        }
        Ok(won)
    }

    /// Tries each play, and then the next row. What it bars is noted in `saved`, to be undone.
    fn try_moves(
        &mut self,
        state: State<W>,
        saved: &mut ArrayVec<(usize, Set<W>), MAX_WASTE_PILES>,
    ) -> Result<bool, Limit> {
        let lying = state.left & Set::below(state.dealt.into());
        let due = self.slots.due(state.filled);
        for (pile, cards) in self.cards.stacks.into_iter().enumerate() {
            let Some(card) = (lying & cards).last() else {
                continue;
            };
            let mut takers = due & self.allowed[card];
            if takers.is_empty() {
                continue;
            }
            while let Some(slot) = takers.first() {
                takers -= self.twins[slot];
                let mv = self.slots.lift(pile, slot);
                let after = State {
                    left: state.left - Set::of(card),
                    filled: state.filled | Set::of(slot),
                    ..state
                };
                if self.wins_by(mv, after)? {
                    return Ok(true);
                }
            }
            // Pruning: a card that leaves sooner is in nobody's way. So if a line wins by playing
            // this card to one of these slots later, it also wins by playing it now, and that has
            // just failed. Only lost lines are left out, so what is remembered as lost is lost.
            if self.pruning.passed_over {
                saved.push((card, self.allowed[card]));
                self.allowed[card] -= due;
                if (self.allowed[card] - state.filled).is_empty() {
                    return Ok(false);
                }
            }
        }
        let dealt = (usize::from(state.dealt) + self.row_size).min(self.cards.count) as u8;
        Ok(dealt > state.dealt && self.wins_by(Move::Deal, State { dealt, ..state })?)
    }

    fn wins_by(&mut self, mv: Move, after: State<W>) -> Result<bool, Limit> {
        self.moves.push(mv);
        let won = self.wins(after)?;
        if !won {
            self.moves.pop();
        }
        Ok(won)
    }
}
