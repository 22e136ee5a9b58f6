//! A table as a person sees it.

use std::ops::Deref;

use arrayvec::ArrayVec;

use super::{
    Area, Counts, Illegal, Layout, MAX_CARDS, Move, MoveList, Rank, Table, counts, orders, sorted,
};
use crate::random::Random;

/// What a person at the table sees. Its stock is the cards [known](View::known) so far, and under
/// them the [unseen](View::unseen) ones. It holds neither their order nor the coming reshuffle, so
/// code that is handed a `View` cannot peek.
///
/// The foundations and piles are read through [`Layout`], to which it dereferences.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct View {
    pub(crate) layout: Layout,
    /// The first `known_len` are in use, and the rest are the default.
    known: [Rank; MAX_CARDS],
    known_len: u8,
    unseen: Counts,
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
    pub(crate) fn new(layout: Layout, known: &[Rank], unseen: Counts) -> Self {
        let mut cards = [Rank::default(); MAX_CARDS];
        cards
            .iter_mut()
            .zip(known)
            .for_each(|(to, &card)| *to = card);
        Self {
            layout,
            known: cards,
            known_len: known.len() as u8,
            unseen,
        }
    }

    /// The stock's top cards, as far as the player knows them: the face-up one and any that were
    /// peeked at, or all of a stock that is made of piles turned over.
    #[inline]
    pub fn known(&self) -> &[Rank] {
        &self.known[..self.known_len.into()]
    }

    /// How many cards of each rank lie under the known ones.
    #[inline]
    pub fn unseen(&self) -> [u8; Rank::COUNT] {
        self.unseen
    }

    /// The stock's top card. `None` if there is none, or it has yet to be [turned](View::turn), or
    /// the stock is dealt in rows.
    #[inline]
    pub fn face_up(&self) -> Option<Rank> {
        self.known()
            .first()
            .copied()
            .filter(|_| self.rules.turns_cards())
    }

    /// The known cards that are not face up.
    #[inline]
    pub(crate) fn remembered(&self) -> &[Rank] {
        &self.known()[self.face_up().iter().len()..]
    }

    /// The face-down cards that the player knows only from a peek.
    pub fn peeked(&self) -> &[Rank] {
        if self.is_turned_over() {
            &[]
        } else {
            self.remembered()
        }
    }

    /// How many cards of each rank are face down in the stock, known or not.
    #[inline]
    pub fn face_down(&self) -> [u8; Rank::COUNT] {
        let mut cards = self.unseen;
        self.remembered()
            .iter()
            .for_each(|card| cards[card.index()] += 1);
        cards
    }

    /// How many cards are in the stock, the face-up one included.
    #[inline]
    pub fn stock_len(&self) -> usize {
        usize::from(self.unseen.iter().sum::<u8>() + self.known_len)
    }

    /// In how many different orders the unseen cards can lie.
    pub(crate) fn orders(&self) -> f64 {
        orders(&self.unseen)
    }

    /// The table, if the player knows every card. It says nothing of a reshuffle to come.
    pub fn recall(&self) -> Option<Table> {
        (self.unseen == [0; Rank::COUNT]).then(|| Table::new(self.layout, self.known(), None))
    }

    /// Whether the unseen cards can lie in only one order.
    pub(crate) fn is_decided(&self) -> bool {
        self.unseen.iter().filter(|&&count| count > 0).count() <= 1
    }

    /// The table, if it [is decided](Self::is_decided).
    pub(crate) fn decided(&self) -> Option<Table> {
        self.is_decided().then(|| {
            let stock: Vec<Rank> = self
                .known()
                .iter()
                .copied()
                .chain(sorted(self.unseen))
                .collect();
            Table::new(self.layout, &stock, None)
        })
    }

    /// Whether two moves differ only in places that look the same, and that the rules treat alike.
    /// What can follow the one then mirrors what can follow the other.
    pub fn are_alike(&self, a: Move, b: Move) -> bool {
        let alike = |one, other| match (one, other) {
            _ if one == other => true,
            (Area::Pile(j), Area::Pile(k)) => self.pile(j) == self.pile(k) && self.can_swap(j, k),
            (Area::Foundation(f), Area::Foundation(g)) => {
                // Cards that are built matter only if they may move again.
                let gone = |f| {
                    if self.rules.transfers {
                        0
                    } else {
                        self.height(f)
                    }
                };
                self.height(f) - gone(f) == self.height(g) - gone(g)
                    && self.sequence(f)[gone(f)..] == self.sequence(g)[gone(g)..]
            }
            _ => false,
        };
        alike(a.source(), b.source()) && alike(a.target(), b.target())
    }

    /// Whether two piles have the same future. Their order matters where they will be gathered up,
    /// or dealt known cards, or where the last row reaches only one of them.
    fn can_swap(&self, j: usize, k: usize) -> bool {
        let last_row = self.stock_len() % self.pile_count();
        let fare_alike = self.known().is_empty() && (j < last_row) == (k < last_row);
        !self.can_turn_over() && (fare_alike || !self.rules.deals_rows())
    }

    /// The legal moves, in the order of [`Move`].
    pub fn moves(&self) -> MoveList {
        self.moves_with(self.face_up(), self.stock_len())
    }

    /// The card that a move would take. `None` for a row or a redeal, and if there is no such card.
    pub fn card(&self, mv: Move) -> Option<Rank> {
        match mv.source() {
            Area::Stock if mv != Move::Deal => self.face_up(),
            Area::Foundation(f) if f < self.foundation_count() => self.foundations.top(f),
            area => self.piles.top(self.stack_of(area)?),
        }
    }

    /// Plays a move. Once the known cards are used, the next has to be [turned](View::turn), and a
    /// row needs [`View::deal`]. A reshuffle is shuffled by the cards themselves, so it says nothing
    /// of the redeal that the real table would give.
    ///
    /// # Errors
    ///
    /// If the move is illegal. The view is then unchanged.
    pub fn apply(&mut self, mv: Move) -> Result<(), Illegal> {
        match mv {
            Move::StockToFoundation(_) | Move::StockToPile(_) if self.face_up().is_none() => {
                return Err(self.no_face_up(self.stock_len()));
            }
            Move::Deal if self.rules.deals_rows() && self.known().len() < self.row_len() => {
                return Err(Illegal::RowNotNamed);
            }
            Move::Redeal => self.check_redeal(self.stock_len())?,
            _ => {}
        }
        let mut table = Table::new(self.layout, self.known(), None);
        table.apply(mv)?;
        *self = Self::new(table.layout, table.stock(), self.unseen);
        Ok(())
    }

    /// How many cards the next row has.
    pub(crate) fn row_len(&self) -> usize {
        self.pile_count().min(self.stock_len())
    }

    /// The view in which the stock is known to start with `top`, if it could.
    fn knowing(&self, top: &[Rank]) -> Option<Self> {
        let Some(named) = top.strip_prefix(self.known()) else {
            return self.known().starts_with(top).then_some(*self);
        };
        let mut unseen = self.unseen;
        for card in named {
            unseen[card.index()] = unseen[card.index()].checked_sub(1)?;
        }
        Some(Self::new(self.layout, top, unseen))
    }

    /// The view with `card` turned up, if no card is face up and one of that rank is unseen.
    pub fn turn(&self, card: Rank) -> Option<Self> {
        (self.known().is_empty() && self.rules.turns_cards()).then(|| self.knowing(&[card]))?
    }

    /// The view in which no card of the stock is known.
    pub(crate) fn turned_back(&self) -> Self {
        let mut unseen = self.unseen;
        self.known()
            .iter()
            .for_each(|card| unseen[card.index()] += 1);
        Self::new(self.layout, &[], unseen)
    }

    /// The view after [`Move::Deal`] has laid these cards, if the stock's next row could be this one.
    pub fn deal(&self, row: &[Rank]) -> Option<Self> {
        let mut after = self.knowing(row).filter(|_| row.len() == self.row_len())?;
        after.apply(Move::Deal).ok().map(|()| after)
    }

    /// One of the tables that look like this, drawn uniformly, with its reshuffles.
    pub(crate) fn draw(&self, random: &mut Random) -> Table {
        let cards = self.known().iter().copied().chain(sorted(self.unseen));
        let mut stock: ArrayVec<Rank, MAX_CARDS> = cards.collect();
        random.shuffle(&mut stock[self.known().len()..]);
        Table::new(self.layout, &stock, Some(random.next_u64()))
    }

    /// One of the tables that look like this: the face-down cards lie in the order `face_down`, and
    /// `seed` decides the reshuffles. `None` if they could not lie so.
    pub fn suppose(&self, face_down: &[Rank], seed: u64) -> Option<Table> {
        let unseen = face_down.strip_prefix(self.remembered())?;
        (counts(unseen) == self.unseen).then(|| {
            let stock: ArrayVec<Rank, MAX_CARDS> =
                self.known().iter().chain(unseen).copied().collect();
            Table::new(self.layout, &stock, Some(seed))
        })
    }
}
