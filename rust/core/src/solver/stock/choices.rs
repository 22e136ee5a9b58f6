//! The choice at one step of [`unbuild`](super::unbuild): which card to dig, and onto which pile.

use crate::model::slots::count;

/// What it costs to shut a card out of a pile: always, and then more if that leaves it fewer than
/// three piles, and fewer than two.
pub(super) const HARM: [usize; 3] = [2, 4, 32];

/// All sets are sets of cards.
pub(super) struct Choices<const N: usize> {
    /// The card at the end of each foundation, earliest first; empty when they run out.
    pub cards: [u64; N],
    /// For each of those, the cards that could not follow it onto a pile.
    pub shuts: [u64; N],
    /// For each pile, the cards that it can ever take, and those that it can take now.
    pub takes: [u64; N],
    pub fits: [u64; N],
    /// The cards that at least one, two, three and four piles can take.
    pub room: [u64; 4],
}

impl<const N: usize> Choices<N> {
    /// The first card and pile that do the least harm, once `noise` is added, and that leave every
    /// other card a pile.
    #[inline(always)]
    pub fn cheapest(&self, noise: &[u8]) -> Option<(usize, usize)> {
        let mut best = usize::MAX;
        for (index, &noise) in noise[..N * N].iter().enumerate() {
            let (card, pile) = (index / N, index % N);
            let shut = self.shuts[card] & self.takes[pile];
            let harm = HARM[0] * count(shut)
                + HARM[1] * count(shut & !self.room[3])
                + HARM[2] * count(shut & !self.room[2]);
            let allowed = (self.fits[pile] & self.cards[card] != 0) & (shut & !self.room[1] == 0);
            best = best.min(std::hint::select_unpredictable(
                allowed,
                (harm + usize::from(noise)) * N * N + index,
                usize::MAX,
            ));
        }
        (best != usize::MAX).then_some((best / N % N, best % N))
    }

    /// When nothing is allowed: the cards that would be left with no pile and those that would do
    /// it to them, or failing that the cards that fit nowhere.
    pub fn culprits(&self) -> u64 {
        let mut culprits = 0;
        for (&card, &shuts) in self.cards.iter().zip(&self.shuts) {
            for pile in (0..N).filter(|&pile| self.fits[pile] & card != 0) {
                culprits |= card | shuts & self.takes[pile] & !self.room[1];
            }
        }
        if culprits == 0 {
            self.cards.iter().sum()
        } else {
            culprits
        }
    }
}
