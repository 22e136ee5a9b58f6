//! A table on which every card is known.

use std::hash::{Hash, Hasher};
use std::ops::Deref;

use arrayvec::ArrayVec;

use super::{Illegal, Layout, MAX_CARDS, Move, MoveList, Piles, Play, Rank, View, counts};
use crate::random::{Random, seed_of};

/// The cards alone, every one known: plain data, cheap to copy and to play on.
///
/// The foundations and piles are read through [`Layout`], to which it dereferences.
///
/// ```
/// use sumitaire::rules::Illegal;
/// use sumitaire::{Game, Move};
///
/// let mut table = "calculation".parse::<Game>()?.deal_table(1);
/// let card = table.stock()[0];
/// assert_eq!(table.apply(Move::StockToPile(4)), Err(Illegal::NoPile(4)));
/// assert_eq!(table.apply(Move::StockToPile(3)), Ok(()));
/// assert_eq!(table.pile(3), [card]);
/// # Ok::<(), sumitaire::Error>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Table {
    pub(crate) layout: Layout,
    /// The stock is `stock[turned..]`.
    stock: [Rank; MAX_CARDS],
    turned: u8,
    /// Decides the next reshuffle. `None` when none is left, and when it is left
    /// out: the cards in the fans at that moment then decide.
    pub(crate) seed: Option<u64>,
}

impl Deref for Table {
    type Target = Layout;

    #[inline]
    fn deref(&self) -> &Layout {
        &self.layout
    }
}

impl Table {
    /// The caller has checked that the cards are those of the game.
    pub(crate) fn new(layout: Layout, stock: &[Rank], seed: Option<u64>) -> Self {
        let seed = seed.filter(|_| layout.reshuffles_left() > 0);
        let mut table = Self {
            layout,
            stock: [Rank::default(); MAX_CARDS],
            turned: 0,
            seed,
        };
        table.set_stock(stock);
        table
    }

    #[inline]
    pub(crate) fn set_stock(&mut self, cards: &[Rank]) {
        let turned = MAX_CARDS - cards.len();
        self.stock[turned..].copy_from_slice(cards);
        self.turned = turned as u8;
    }

    /// The seed that follows from these cards, in dealing order and padded to at least 64.
    #[inline]
    pub(crate) fn seed_from(cards: &[Rank]) -> u64 {
        let mut bytes = [0; MAX_CARDS];
        bytes
            .iter_mut()
            .zip(cards)
            .for_each(|(byte, card)| *byte = card.get());
        seed_of(&bytes[..cards.len().next_multiple_of(8).max(64)])
    }

    /// The stock, next card first.
    #[inline]
    pub fn stock(&self) -> &[Rank] {
        &self.stock[self.turned.into()..]
    }

    #[inline]
    fn face_up(&self) -> Option<Rank> {
        let top = self.stock.get(usize::from(self.turned)).copied();
        top.filter(|_| !matches!(self.layout.rules.play, Play::Rows { .. }))
    }

    /// What a person at this table sees.
    pub fn view(&self) -> View {
        let known = if self.is_turned_over() {
            self.stock().len()
        } else {
            self.face_up().iter().len()
        };
        self.view_knowing(known)
    }

    /// The view of a player who knows so many of the stock's top cards.
    #[inline]
    pub(crate) fn view_knowing(&self, cards: usize) -> View {
        let (known, unseen) = self.stock().split_at(cards.min(self.stock().len()));
        View::new(self.layout, known, counts(unseen))
    }

    /// The legal moves, in the order of [`Move`].
    pub fn moves(&self) -> MoveList {
        self.moves_with(self.face_up(), self.stock().len())
    }

    /// Plays a move.
    ///
    /// # Errors
    ///
    /// If the move is illegal. The table is then unchanged.
    #[inline(always)]
    pub fn apply(&mut self, mv: Move) -> Result<(), Illegal> {
        match mv {
            Move::StockToFoundation(foundation) => {
                let card = self.face_up().ok_or_else(|| self.no_face_up(0))?;
                self.layout.foundations.build(foundation, card)?;
                self.turned += 1;
                Ok(())
            }
            Move::Deal => self.deal_row(),
            Move::StockToPile(pile) => {
                let card = self.face_up().ok_or_else(|| self.no_face_up(0))?;
                self.layout.discard(card, pile)?;
                self.turned += 1;
                Ok(())
            }
            Move::PileToFoundation { pile, foundation } => self.layout.build_from(pile, foundation),
            Move::ReserveToFoundation(foundation) => self.layout.build_from_reserve(foundation),
            Move::Transfer { from, to } => self.layout.transfer(from, to),
            Move::Redeal if self.rules.has_fans() => self.redeal(None),
            Move::Redeal => self.turn_over(),
        }
    }

    /// Starts a pass through a stock of these cards. Where it is dealt in rows, the first is dealt.
    #[inline]
    pub(crate) fn start_pass(&mut self, cards: &[Rank]) {
        let dealt = if self.rules().deals_rows() {
            self.layout.lay_row(cards)
        } else {
            0
        };
        self.set_stock(&cards[dealt..]);
    }

    fn deal_row(&mut self) -> Result<(), Illegal> {
        self.check_deal(self.stock().len())?;
        self.turned += self.layout.lay_row(&self.stock[self.turned.into()..]) as u8;
        Ok(())
    }

    /// The new stock is the last pile from its bottom card up, then the one before it, and so on.
    fn turn_over(&mut self) -> Result<(), Illegal> {
        self.check_redeal(self.stock().len())?;
        let mut cards = ArrayVec::<Rank, MAX_CARDS>::new();
        for j in (0..self.pile_count()).rev() {
            (cards.try_extend_from_slice(self.pile(j))).expect("a table's cards fit");
        }
        (0..self.pile_count()).for_each(|j| self.layout.piles.clear(j));
        self.layout.redeals_left -= 1;
        self.start_pass(&cards);
        Ok(())
    }

    /// Plays the reshuffle with the cards in the order given: the first fan from
    /// its buried card to its playable one, then the second, and so on.
    ///
    /// # Errors
    ///
    /// If a reshuffle is illegal, or these are not the cards left in the fans. The
    /// table is then unchanged.
    pub fn redeal_with(&mut self, cards: &[Rank]) -> Result<(), Illegal> {
        self.redeal(Some(cards))
    }

    fn redeal(&mut self, given: Option<&[Rank]>) -> Result<(), Illegal> {
        let fan = self.check_reshuffle(self.stock().len())?;
        let mut cards: ArrayVec<Rank, MAX_CARDS> = self.piles().flatten().copied().collect();
        let mut random = Random::new(self.seed.unwrap_or_else(|| Self::seed_from(&cards)));
        let next_seed = random.next_u64();
        match given {
            None => random.shuffle(&mut cards),
            Some(given) if counts(given) == counts(&cards) => cards.copy_from_slice(given),
            Some(_) => return Err(Illegal::WrongCards),
        }
        self.layout.piles = Piles::fans(&cards, fan);
        self.layout.redeals_left -= 1;
        self.seed = self.seed.and((self.redeals_left > 0).then_some(next_seed));
        Ok(())
    }
}

impl PartialEq for Table {
    fn eq(&self, other: &Self) -> bool {
        self.layout == other.layout && self.stock() == other.stock() && self.seed == other.seed
    }
}

impl Eq for Table {}

impl Hash for Table {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (&self.layout, self.stock(), self.seed).hash(state);
    }
}
