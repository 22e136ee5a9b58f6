//! Waste piles and fans, in one buffer.

use std::fmt;
use std::hash::{Hash, Hasher};

use super::{MAX_CARDS, MAX_PILES, Rank};

const ROOM: usize = 2 * MAX_CARDS;

/// Pile `j` is `len[j]` cards from `start[j]`, and may grow up to `start[j + 1]`.
///
/// ```text
/// cards  K 7 . . . 9 . . . .     two piles, K 7 and 9
/// start  0         5         10
/// len    2         1
/// ```
///
/// The gaps make a move one store. Room for every card in every pile would do so
/// too, but would treble the size of a table, which is copied for each deal.
#[derive(Clone, Copy)]
pub(crate) struct Piles {
    cards: [Rank; ROOM],
    start: [u8; MAX_PILES + 1],
    len: [u8; MAX_PILES],
    count: u8,
}

impl Piles {
    /// Copies the piles, sharing out the spare room. The caller has checked the limits.
    pub fn new<'a>(piles: impl ExactSizeIterator<Item = &'a [Rank]> + Clone) -> Self {
        let mut new = Self {
            cards: [Rank::default(); ROOM],
            start: [0; MAX_PILES + 1],
            len: [0; MAX_PILES],
            count: piles.len() as u8,
        };
        let spare = (ROOM - piles.clone().map(<[Rank]>::len).sum::<usize>()) / piles.len().max(1);
        for (j, pile) in piles.enumerate() {
            let start = usize::from(new.start[j]);
            new.cards[start..start + pile.len()].copy_from_slice(pile);
            new.len[j] = pile.len() as u8;
            new.start[j + 1] = (start + pile.len() + spare) as u8;
        }
        new
    }

    pub fn empty(count: usize) -> Self {
        Self::new((0..count).map(|_| &[][..]))
    }

    /// Fans of `size` cards, the last perhaps short, lying end to end.
    pub fn fans(cards: &[Rank], size: u8) -> Self {
        let mut new = Self::new(std::iter::empty());
        new.refill(cards);
        for (j, fan) in cards.chunks(size.into()).enumerate() {
            new.len[j] = fan.len() as u8;
            new.start[j + 1] = new.start[j] + new.len[j];
            new.count += 1;
        }
        new
    }

    /// Puts other cards in the places of freshly made [`Piles::fans`].
    #[inline]
    pub fn refill(&mut self, cards: &[Rank]) {
        self.cards[..cards.len()].copy_from_slice(cards);
    }

    #[inline]
    pub fn count(&self) -> usize {
        self.count.into()
    }

    #[inline]
    pub fn get(&self, j: usize) -> &[Rank] {
        &self.cards[self.start[j].into()..][..self.len[j].into()]
    }

    #[inline]
    pub fn iter(&self) -> impl ExactSizeIterator<Item = &[Rank]> + Clone {
        (0..self.count()).map(|j| self.get(j))
    }

    #[inline]
    pub fn top(&self, j: usize) -> Option<Rank> {
        (self.len[j] > 0).then(|| self.cards[usize::from(self.start[j] + self.len[j] - 1)])
    }

    #[inline]
    pub fn pop(&mut self, j: usize) {
        self.len[j] -= 1;
    }

    pub fn clear(&mut self, j: usize) {
        self.len[j] = 0;
    }

    #[inline]
    pub fn push(&mut self, j: usize, card: Rank) {
        if self.start[j] + self.len[j] == self.start[j + 1] {
            self.spread();
        }
        self.cards[usize::from(self.start[j] + self.len[j])] = card;
        self.len[j] += 1;
    }

    /// Half the buffer is always free, so every pile gets room again.
    #[cold]
    fn spread(&mut self) {
        *self = Self::new(self.iter());
    }
}

// Where the gaps lie, and what was left in them, is no part of the value.
impl PartialEq for Piles {
    fn eq(&self, other: &Self) -> bool {
        self.iter().eq(other.iter())
    }
}

impl Eq for Piles {}

impl Hash for Piles {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.count.hash(state);
        self.iter().for_each(|pile| pile.hash(state));
    }
}

impl fmt::Debug for Piles {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.iter()).finish()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_one_of_eight_piles_can_take_every_card() {
        let cards: Vec<Rank> = Rank::all().cycle().take(MAX_CARDS).collect();
        for j in 0..8 {
            let mut piles = Piles::new([&[][..]; 8].into_iter());
            cards.iter().for_each(|&card| piles.push(j, card));
            let expected = (0..8).map(|k| if k == j { &cards[..] } else { &[] });
            assert_eq!(piles, Piles::new(expected));
        }
    }
}
