//! A stack of cards in each of the games that are played [abreast](super::abreast).
//!
//! A vector cannot reach to another depth in each game. So the top card is always first, and all the
//! others move when it changes.

use arrayvec::ArrayVec;

use crate::model::vectors::Bytes;
use crate::rules::MAX_CARDS;

/// It is as long as the highest of the games' stacks, and the others end in zeros.
pub(super) struct Stack<B> {
    pub cards: ArrayVec<B, MAX_CARDS>,
    pub height: B,
}

impl<B: Bytes> Stack<B> {
    #[inline(always)]
    pub fn new() -> Self {
        let (cards, height) = (ArrayVec::new(), B::splat(0));
        Self { cards, height }
    }

    #[inline(always)]
    pub fn clear(&mut self) {
        self.cards.clear();
        self.height = B::splat(0);
    }

    /// Adds a card at the bottom, in every game.
    #[inline(always)]
    pub fn underlay(&mut self, card: B) {
        self.cards.push(card);
        self.height = self.height.add(B::splat(1));
    }

    #[inline(always)]
    pub fn top(&self) -> B {
        match self.cards.first() {
            Some(&card) => card,
            None => B::splat(0),
        }
    }

    /// Adds a card on top, in the games that have one.
    #[inline(always)]
    pub fn push(&mut self, mut card: B) {
        let is_dealt = card.exceeds(B::splat(0));
        self.height = self.height.sub(is_dealt);
        for place in &mut self.cards {
            (*place, card) = (is_dealt.select(card, *place), *place);
        }
        if card.and(is_dealt).any() {
            self.cards.push(card.and(is_dealt));
        }
    }

    /// Takes the top card where `is_taken` is 255.
    #[inline(always)]
    pub fn pop(&mut self, is_taken: B) {
        self.height = self.height.add(is_taken);
        let mut under = B::splat(0);
        for place in self.cards.iter_mut().rev() {
            (*place, under) = (is_taken.select(under, *place), *place);
        }
        if let Some(&last) = self.cards.last()
            && !last.any()
        {
            self.cards.pop();
        }
    }
}
