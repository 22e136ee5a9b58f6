//! A table as a person sees it.

use std::ops::Deref;

use super::{Counts, Illegal, Layout, Move, MoveList, Rank, Table, counts};

/// What a person at the table sees. It holds neither the stock's order nor the
/// coming reshuffle, so code that is handed a `View` cannot peek.
///
/// The foundations and piles are read through [`Layout`], to which it dereferences.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct View {
    pub(crate) layout: Layout,
    pub(crate) face_up: Option<Rank>,
    pub(crate) unseen: Counts,
}

impl Deref for View {
    type Target = Layout;

    #[inline]
    fn deref(&self) -> &Layout {
        &self.layout
    }
}

impl View {
    /// The stock's top card. `None` if there is none, or it has yet to be [turned](View::turn).
    #[inline]
    pub fn face_up(&self) -> Option<Rank> {
        self.face_up
    }

    /// How many cards of each rank are face down in the stock.
    #[inline]
    pub fn unseen(&self) -> [u8; Rank::COUNT] {
        self.unseen
    }

    /// How many cards are in the stock, the face-up one included.
    #[inline]
    pub fn stock_len(&self) -> usize {
        usize::from(self.unseen.iter().sum::<u8>()) + usize::from(self.face_up.is_some())
    }

    /// The legal moves, in the order of [`Move`].
    pub fn moves(&self) -> MoveList {
        self.moves_with(self.face_up)
    }

    /// Plays a move. After a move from the stock, no card is face up until one is
    /// [turned](View::turn). A redeal is shuffled by the cards themselves, so it
    /// says nothing of the redeal that the real table would give.
    ///
    /// # Errors
    ///
    /// If the move is illegal. The view is then unchanged.
    pub fn apply(&mut self, mv: Move) -> Result<(), Illegal> {
        let mut table = Table::new(self.layout, self.face_up.as_slice(), None);
        table.apply(mv).map_err(|why| match why {
            Illegal::NoStock if self.stock_len() > 0 => Illegal::NotTurned,
            why => why,
        })?;
        self.layout = table.layout;
        self.face_up = table.stock().first().copied();
        Ok(())
    }

    /// The view with `card` turned up, if no card is face up and one of that rank is unseen.
    pub fn turn(&self, card: Rank) -> Option<Self> {
        let mut unseen = self.unseen;
        unseen[card.index()] = unseen[card.index()].checked_sub(1)?;
        self.face_up.is_none().then_some(Self {
            layout: self.layout,
            face_up: Some(card),
            unseen,
        })
    }

    /// One of the tables that look like this: the face-down cards lie in the order
    /// `unseen`, and `seed` decides the reshuffles. `None` if those are not the unseen cards.
    pub fn suppose(&self, unseen: &[Rank], seed: u64) -> Option<Table> {
        (counts(unseen) == self.unseen).then(|| {
            let stock: arrayvec::ArrayVec<Rank, { super::MAX_CARDS }> =
                self.face_up.iter().chain(unseen).copied().collect();
            Table::new(self.layout, &stock, Some(seed))
        })
    }
}
