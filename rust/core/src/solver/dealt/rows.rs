//! The last pass of a stock that is dealt in rows: a complete depth-first search.
//!
//! Each card's pile is fixed, so cards are numbered in the order in which they reach the piles, and
//! a position is three values: the cards left, the slots filled, and how many cards are dealt.

use arrayvec::ArrayVec;
use rustc_hash::FxHashSet;

use super::turns::{Bounds, Turns};
use crate::model::budget::{Budget, Limit};
use crate::model::words::{Each, Word};
use crate::model::{Set, Slots};
use crate::rules::{MAX_CARDS, MAX_WASTE_PILES};
use crate::{Move, Rank, Table};

/// The most lost positions that are remembered, which take about 50 MB.
const MOST_LOST: usize = 1_500_000;

/// The rules by which the search leaves cases out, each argued where it is used. Tests switch them off.
#[derive(Clone, Copy, Debug)]
pub(super) struct Pruning {
    pub passed_over: bool,
    pub twin_foundations: bool,
    pub buried: bool,
}

impl Pruning {
    pub const ALL: Self = Self {
        passed_over: true,
        twin_foundations: true,
        buried: true,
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
    cards: ArrayVec<Rank, MAX_CARDS>,
    piles: ArrayVec<Set<W>, MAX_WASTE_PILES>,
    /// For each slot, those from which a foundation goes on with the same ranks, itself included.
    twins: Each<W, Set<W>>,
    turns: Option<Turns<W>>,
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
    let (slots, filled) = Slots::<W>::of(table);
    let mut cards = ArrayVec::new();
    let mut piles: ArrayVec<Set<W>, MAX_WASTE_PILES> = table.piles().map(|_| Set::EMPTY).collect();
    let on_piles = (0..)
        .zip(table.piles())
        .flat_map(|(j, pile)| pile.iter().map(move |card| (j, card)));
    for (pile, &card) in on_piles.chain((0..table.pile_count()).cycle().zip(table.stock())) {
        piles[pile] |= Set::of(cards.len());
        cards.push(card);
    }
    let start = State {
        left: Set::below(cards.len()),
        filled,
        dealt: (cards.len() - table.stock().len()) as u8,
    };
    let mut allowed = Each::<W, _>::of(Set::EMPTY);
    for (allowed, card) in allowed.iter_mut().zip(&cards) {
        *allowed = slots.of_rank[card.index()];
    }
    let mut search = Search {
        pruning,
        twins: twins(&slots, pruning),
        turns: Turns::new(table, &cards, &piles).filter(|_| pruning.buried),
        slots,
        cards,
        piles,
        allowed,
        lost: FxHashSet::default(),
        budget,
        moves,
    };
    let bounds = search
        .turns
        .as_ref()
        .map_or_else(Bounds::default, Turns::at_first);
    search.wins(start, bounds)
}

fn twins<W: Word>(slots: &Slots<W>, pruning: Pruning) -> Each<W, Set<W>> {
    let (mut twins, lasts) = (Each::<W, _>::of(Set::EMPTY), slots.lasts());
    for slot in (0..slots.all.len()).rev() {
        twins[slot] = match (pruning.twin_foundations, lasts.contains(slot)) {
            (false, _) => Set::of(slot),
            (true, true) => slots.alike(slot) & lasts,
            (true, false) => slots.alike(slot) & (twins[slot + 1] - slots.firsts) >> 1,
        };
    }
    twins
}

impl<W: Word> Search<'_, '_, W> {
    fn wins(&mut self, state: State<W>, mut bounds: Bounds<W>) -> Result<bool, Limit> {
        self.budget.spend(1)?;
        if state.left.is_empty() {
            return Ok(true);
        }
        let is_buried =
            |turns: &Turns<W>| !turns.tighten(&mut bounds, state.left, state.dealt.into());
        if self.lost.contains(&state) || self.turns.as_ref().is_some_and(is_buried) {
            return Ok(false);
        }
        let mut saved = ArrayVec::new();
        let won = self.try_moves(state, bounds, &mut saved)?;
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
        mut bounds: Bounds<W>,
        saved: &mut ArrayVec<(usize, Set<W>), MAX_WASTE_PILES>,
    ) -> Result<bool, Limit> {
        let lying = state.left & Set::below(state.dealt.into());
        let due = self.slots.due(state.filled);
        for pile in 0..self.piles.len() {
            let Some(card) = (lying & self.piles[pile]).last() else {
                continue;
            };
            let mut takers = due & self.allowed[card];
            if takers.is_empty() {
                continue;
            }
            let open = (self.slots.of_rank[self.cards[card].index()] - state.filled).len();
            let played = match &self.turns {
                Some(turns) => turns.after_play(bounds, card, open),
                None => Some(bounds),
            };
            while let Some((slot, bounds)) = takers.first().zip(played) {
                // Pruning: foundations that go on alike can swap all that follows.
                takers -= self.twins[slot];
                let mv = Move::PileToFoundation {
                    pile: pile as u8,
                    foundation: self.slots.foundation[slot],
                };
                let after = State {
                    left: state.left - Set::of(card),
                    filled: state.filled | Set::of(slot),
                    ..state
                };
                if self.wins_by(mv, after, bounds)? {
                    return Ok(true);
                }
            }
            // Pruning: a card that leaves sooner is in nobody's way. So if a line wins by playing
            // this card to one of these slots later, it also wins by playing it now, and that has
            // just failed. Only lost lines are left out, so what is remembered as lost is lost.
            if self.pruning.passed_over {
                saved.push((card, self.allowed[card]));
                self.allowed[card] -= due;
                match (self.allowed[card] - state.filled).len() {
                    0 => return Ok(false),
                    open => {
                        bounds.delay(Set::of(card), self.slots.foundations.saturating_sub(open))
                    }
                }
            }
        }
        let dealt = (usize::from(state.dealt) + self.piles.len()).min(self.cards.len()) as u8;
        Ok(dealt > state.dealt && self.wins_by(Move::Deal, State { dealt, ..state }, bounds)?)
    }

    fn wins_by(&mut self, mv: Move, after: State<W>, bounds: Bounds<W>) -> Result<bool, Limit> {
        self.moves.push(mv);
        let won = self.wins(after, bounds)?;
        if !won {
            self.moves.pop();
        }
        Ok(won)
    }
}
