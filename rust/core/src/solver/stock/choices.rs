//! The choice at one step of [`unbuild`](super::unbuild): which card to dig, and onto which pile.

use crate::model::Set;

/// What it costs to shut a card out of a pile: always, and then more if that leaves it fewer than
/// three piles, and fewer than two.
pub(super) const HARM: [usize; 3] = [2, 4, 32];

/// All sets are sets of cards.
pub(super) struct Choices<const N: usize> {
    /// The card at the end of each foundation, earliest first; empty when they run out.
    pub cards: [Set; N],
    /// For each of those, the cards that could not follow it onto a pile.
    pub shuts: [Set; N],
    /// For each pile, the cards that it can ever take, and those that it can take now.
    pub takes: [Set; N],
    pub fits: [Set; N],
    /// The cards that at least one, two, three and four piles can take.
    pub room: [Set; 4],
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
            let harm = HARM[0] * shut.len()
                + HARM[1] * (shut - self.room[3]).len()
                + HARM[2] * (shut - self.room[2]).len();
            let allowed =
                (self.fits[pile].meets(self.cards[card])) & (shut - self.room[1]).is_empty();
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
    pub fn culprits(&self) -> Set {
        let mut culprits = Set::EMPTY;
        for (&card, &shuts) in self.cards.iter().zip(&self.shuts) {
            for pile in (0..N).filter(|&pile| self.fits[pile].meets(card)) {
                culprits |= card | shuts & self.takes[pile] & !self.room[1];
            }
        }
        if culprits.is_empty() {
            self.cards.into_iter().collect()
        } else {
            culprits
        }
    }
}
