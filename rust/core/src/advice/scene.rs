//! The table that advice is about: its cards by name, and a bounded way to ask about them.

use super::Card;
use crate::model::blocked::{deadlock, is_hopeless};
use crate::model::{Set, Slots, SortFew};
use crate::rules::Area;
use crate::{Clock, Move, Rank, View};

/// The most nodes for one question, which keeps a deadline within a few milliseconds.
const QUESTION_NODES: u64 = 10_000;

pub(super) struct Scene<'a> {
    pub view: &'a View,
    pub slots: Slots,
    pub filled: Set,
    search: &'a Clock<'a>,
}

impl<'a> Scene<'a> {
    pub fn new(view: &'a View, search: &'a Clock<'a>) -> Self {
        let (slots, filled) = Slots::of(view);
        Self {
            view,
            slots,
            filled,
            search,
        }
    }

    /// Gives `question` a share of `nodes`, which is nothing once the caller wants to stop.
    pub fn ask<T>(&self, nodes: &mut u64, question: impl FnOnce(&mut u64) -> T) -> T {
        let mut share = if self.search.is_stopped() {
            0
        } else {
            QUESTION_NODES.min(*nodes)
        };
        *nodes -= share;
        let answer = question(&mut share);
        *nodes += share;
        answer
    }

    /// The table after a move. A row that is dealt is left out, since it is not yet seen.
    pub fn after(&self, mv: Move) -> View {
        let mut after = *self.view;
        if mv != Move::Deal {
            after.apply(mv).expect("advice is about legal moves");
        }
        after
    }

    pub fn face_up(&self) -> Option<Card> {
        Some(Card {
            rank: self.view.face_up()?,
            area: Area::Stock,
            height: None,
        })
    }

    pub fn unseen(&self) -> impl Iterator<Item = Card> + use<> {
        let counts = self.view.face_down();
        let ranks = Rank::all().filter(move |rank| counts[rank.index()] > 0);
        ranks.map(|rank| Card {
            rank,
            area: Area::Unseen,
            height: None,
        })
    }

    /// A pile's cards, bottom first.
    pub fn pile(&self, pile: usize) -> impl DoubleEndedIterator<Item = Card> + use<'a> {
        stacked(self.view.pile(pile), self.view.area_of(pile))
    }

    /// A foundation's cards, bottom first.
    pub fn built(&self, foundation: usize) -> impl DoubleEndedIterator<Item = Card> + use<'a> {
        stacked(self.view.built(foundation), Area::Foundation(foundation))
    }

    /// The card that a move takes, and where to.
    pub fn moved(&self, mv: Move) -> Option<(Card, Area)> {
        let card = match mv.source() {
            Area::Foundation(foundation) => self.built(foundation).next_back(),
            Area::Stock => self.face_up(),
            area => self.pile(self.view.stack_of(area)?).next_back(),
        };
        Some((card?, mv.target()))
    }

    /// A pile's cards after a move, bottom first, each named by where it lies now.
    pub fn pile_after(&self, pile: usize, mv: Option<Move>) -> Vec<Card> {
        let moved = mv.and_then(|mv| self.moved(mv));
        let stay = self
            .pile(pile)
            .filter(|&card| moved.is_none_or(|(gone, _)| gone != card));
        let comes = moved.filter(|&(_, to)| to == Area::Pile(pile));
        stay.chain(comes.map(|(card, _)| card)).collect()
    }

    /// The cards that a lost table cannot do without to stay lost, pile by pile from the top. The
    /// table is the one after `mv`, if a move is given. If `nodes` run out, more are left than need be.
    pub fn blockers(&self, mv: Option<Move>, mut nodes: u64) -> Vec<Card> {
        let lost = mv.map_or(*self.view, |mv| self.after(mv));
        let cards = deadlock(&lost, |part| {
            self.ask(&mut nodes, |nodes| is_hopeless(part, nodes))
        });
        let piles = cards.chunk_by(|a, b| a.0 == b.0);
        let from_top = piles.flat_map(|pile| pile.iter().rev());
        from_top
            .map(|&(pile, index)| self.pile_after(pile, mv)[index])
            .collect()
    }

    /// The slot that a foundation fills next.
    pub fn due(&self, foundation: usize) -> usize {
        (self.slots.of_foundation[foundation] - self.filled).lowest()
    }

    /// The empty slots that take a card's rank, those that are due soonest first.
    pub fn slots_for(&self, card: Card) -> Vec<usize> {
        let mut slots: Vec<usize> = (self.slots.of_rank[card.rank.index()] - self.filled)
            .iter()
            .collect();
        slots.sort_few_by_key(|&slot| self.wait(slot));
        slots
    }

    /// How many cards must go on a slot's foundation before it.
    pub fn wait(&self, slot: usize) -> usize {
        (self.slots.under(slot) - self.filled).len()
    }

    pub fn foundation(&self, slot: usize) -> Area {
        Area::Foundation(self.slots.foundation[slot].into())
    }
}

fn stacked(ranks: &[Rank], area: Area) -> impl DoubleEndedIterator<Item = Card> {
    let card = move |(index, &rank)| Card {
        rank,
        area,
        height: Some(index + 1),
    };
    ranks.iter().enumerate().map(card)
}
