//! A table as a person sees it.

use std::ops::Deref;

use arrayvec::ArrayVec;

use super::{Counts, Illegal, Layout, MAX_CARDS, Move, MoveList, Rank, Table, counts};

/// What a person at the table sees. It holds neither the stock's order nor the
/// coming reshuffle, so code that is handed a `View` cannot peek. Once the piles
/// have been turned over as a new stock, it does [recall](View::recall) their order.
///
/// The foundations and piles are read through [`Layout`], to which it dereferences.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct View {
    pub(crate) layout: Layout,
    pub(crate) face_up: Option<Rank>,
    pub(crate) unseen: Counts,
    /// The face-down cards in their order, padded, if they have all been seen before.
    remembered: Option<[Rank; MAX_CARDS]>,
}

impl Deref for View {
    type Target = Layout;

    #[inline]
    fn deref(&self) -> &Layout {
        &self.layout
    }
}

impl View {
    #[inline]
    pub(crate) fn new(layout: Layout, face_up: Option<Rank>, unseen: Counts) -> Self {
        Self {
            layout,
            face_up,
            unseen,
            remembered: None,
        }
    }

    pub(super) fn remembering(self, face_down: &[Rank]) -> Self {
        let mut cards = [Rank::default(); MAX_CARDS];
        cards[..face_down.len()].copy_from_slice(face_down);
        Self {
            remembered: (!face_down.is_empty()).then_some(cards),
            ..self
        }
    }

    /// The face-down cards in their order, if the player knows it.
    fn face_down(&self) -> Option<&[Rank]> {
        match (&self.remembered, self.unseen.iter().sum::<u8>()) {
            (_, 0) => Some(&[]),
            (cards, count) => cards.as_ref().map(|cards| &cards[..count.into()]),
        }
    }

    /// The table, if the player knows every card: none is face down, or the stock is made of piles
    /// that were turned over. It says nothing of a reshuffle to come.
    pub fn recall(&self) -> Option<Table> {
        Some(self.table_with(self.face_down()?, None))
    }

    fn table_with(&self, face_down: &[Rank], seed: Option<u64>) -> Table {
        let stock: ArrayVec<Rank, MAX_CARDS> =
            self.face_up.iter().chain(face_down).copied().collect();
        Table::new(self.layout, &stock, seed)
    }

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
        self.moves_with(self.face_up, self.stock_len())
    }

    /// Plays a move. After a move from the stock, no card is face up until one is
    /// [turned](View::turn), and a row needs [`View::deal`], unless the player can
    /// [recall](View::recall) the stock. A reshuffle is shuffled by the cards themselves, so it
    /// says nothing of the redeal that the real table would give.
    ///
    /// # Errors
    ///
    /// If the move is illegal. The view is then unchanged.
    pub fn apply(&mut self, mv: Move) -> Result<(), Illegal> {
        if let Some(mut table) = self.recall() {
            table.apply(mv)?;
            *self = table.view();
            return Ok(());
        }
        if mv == Move::Redeal {
            return Err(Illegal::NoRedeal);
        }
        let mut table = self.table_with(&[], None);
        table.apply(mv).map_err(|why| match why {
            Illegal::NoStock if self.deals_rows() == (mv == Move::DEAL) => Illegal::NotTurned,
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
        (self.face_up.is_none() && !self.deals_rows())
            .then(|| Self::new(self.layout, Some(card), unseen))
    }

    /// The view before its face-up card was turned.
    pub(crate) fn turned_back(&self) -> Self {
        let mut unseen = self.unseen;
        self.face_up
            .iter()
            .for_each(|card| unseen[card.index()] += 1);
        Self::new(self.layout, None, unseen)
    }

    /// The view after [`Move::DEAL`] has laid these cards, if the stock's next row could be this one.
    pub fn deal(&self, row: &[Rank]) -> Option<Self> {
        let whole = row.len() == self.pile_count().min(self.stock_len());
        if !self.deals_rows() || row.is_empty() || !whole {
            return None;
        }
        let mut after = Self::new(self.layout, None, self.unseen);
        after.layout.lay_row(row);
        for card in row {
            after.unseen[card.index()] = after.unseen[card.index()].checked_sub(1)?;
        }
        match self.face_down() {
            Some(cards) => cards.strip_prefix(row).map(|rest| after.remembering(rest)),
            None => Some(after),
        }
    }

    /// One of the tables that look like this: the face-down cards lie in the order
    /// `unseen`, and `seed` decides the reshuffles. `None` if those are not the unseen cards,
    /// or the player [recalls](View::recall) another order.
    pub fn suppose(&self, unseen: &[Rank], seed: u64) -> Option<Table> {
        let agrees = self.face_down().is_none_or(|cards| cards == unseen);
        (agrees && counts(unseen) == self.unseen).then(|| self.table_with(unseen, Some(seed)))
    }
}
