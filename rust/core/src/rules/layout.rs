//! The face-up part of a table, and the moves on it.

use super::{Area, Foundations, Illegal, MAX_PILES, Move, MoveList, Piles, Play, Rank, Rules};

/// The foundations, the piles and the reserve: all that a [`Table`](super::Table) and a
/// [`View`](super::View) have in common. Both dereference to it.
///
/// Like a slice, its accessors may panic on an index beyond the count.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Layout {
    pub(crate) rules: Rules,
    pub(crate) foundations: Foundations,
    /// The *stacks*: the piles, and after them the reserve if the game has one.
    pub(crate) piles: Piles,
    pub(crate) redeals_left: u8,
}

impl Layout {
    /// The rules of play.
    #[inline]
    pub fn rules(&self) -> Rules {
        self.rules
    }

    /// Whether the stock is made of piles that were turned over, so that all its cards were seen.
    #[inline]
    pub(crate) fn is_turned_over(&self) -> bool {
        self.redeals_left < self.rules.redeals && !self.rules.has_fans()
    }

    /// How many foundations there are.
    #[inline]
    pub fn foundation_count(&self) -> usize {
        self.foundations.count()
    }

    /// The whole sequence of foundation `f`, built or not.
    #[inline]
    pub fn sequence(&self, f: usize) -> &[Rank] {
        self.foundations.sequence(f)
    }

    /// How many cards are on foundation `f`.
    #[inline]
    pub fn height(&self, f: usize) -> usize {
        self.foundations.height(f)
    }

    /// The cards on foundation `f`.
    #[inline]
    pub fn built(&self, f: usize) -> &[Rank] {
        &self.sequence(f)[..self.height(f)]
    }

    /// The cards that foundation `f` still needs, the next one first.
    #[inline]
    pub(crate) fn unbuilt(&self, f: usize) -> &[Rank] {
        &self.sequence(f)[self.height(f)..]
    }

    /// The rank that foundation `f` takes next, unless it is complete.
    #[inline]
    pub fn needs(&self, f: usize) -> Option<Rank> {
        self.foundations.needs(f)
    }

    /// How many piles or fans there are, empty ones included.
    #[inline]
    pub fn pile_count(&self) -> usize {
        self.stack_count() - usize::from(self.rules.reserve > 0)
    }

    /// Pile or fan `j`, bottom card first.
    #[inline]
    pub fn pile(&self, j: usize) -> &[Rank] {
        self.piles.get(j)
    }

    /// Every pile or fan, in order.
    #[inline]
    pub fn piles(&self) -> impl ExactSizeIterator<Item = &[Rank]> + Clone {
        self.piles.iter().take(self.pile_count())
    }

    /// The reserve, bottom card first. It is empty in a game without one.
    #[inline]
    pub fn reserve(&self) -> &[Rank] {
        self.stack_of(Area::Reserve)
            .map_or(&[], |stack| self.pile(stack))
    }

    /// How many stacks cards can be taken from: the piles, and the reserve.
    #[inline]
    pub(crate) fn stack_count(&self) -> usize {
        self.piles.count()
    }

    #[inline]
    pub(crate) fn stacks(&self) -> impl ExactSizeIterator<Item = &[Rank]> + Clone {
        self.piles.iter()
    }

    /// The number of the stack that an area is, if the table has such a stack.
    #[inline]
    pub(crate) fn stack_of(&self, area: Area) -> Option<usize> {
        match area {
            Area::Pile(pile) if pile < self.pile_count() => Some(pile),
            Area::Reserve if self.rules.reserve > 0 => Some(self.pile_count()),
            _ => None,
        }
    }

    pub(crate) fn area_of(&self, stack: usize) -> Area {
        if stack < self.pile_count() {
            Area::Pile(stack)
        } else {
            Area::Reserve
        }
    }

    /// The move from the top of a stack to a foundation.
    #[inline]
    pub(crate) fn lift(&self, stack: u8, foundation: u8) -> Move {
        match self.area_of(stack.into()) {
            Area::Reserve => Move::ReserveToFoundation(foundation),
            _ => Move::PileToFoundation {
                pile: stack,
                foundation,
            },
        }
    }

    /// How many redeals are left. They reshuffle fans, and turn piles over as a new stock.
    #[inline]
    pub fn redeals_left(&self) -> u8 {
        self.redeals_left
    }

    /// How many redeals are left that shuffle, and so could rescue a table that cannot be won.
    #[inline]
    pub(crate) fn reshuffles_left(&self) -> u8 {
        if self.rules.has_fans() {
            self.redeals_left
        } else {
            0
        }
    }

    /// Whether two tables have the same rules and foundations, built as far.
    #[inline]
    pub(crate) fn starts_like(&self, other: &Self) -> bool {
        self.rules == other.rules && self.foundations.is_like(&other.foundations)
    }

    /// Whether the piles can still be turned over as a new stock.
    #[inline]
    pub(crate) fn can_turn_over(&self) -> bool {
        self.redeals_left > 0 && !self.rules.has_fans()
    }

    /// The same foundations with other stacks.
    pub(crate) fn with_stacks(&self, piles: &[Vec<Rank>]) -> Self {
        Self {
            piles: Piles::new(piles.iter().map(Vec::as_slice)),
            ..*self
        }
    }

    /// How many cards are on the foundations.
    pub(crate) fn cards_up(&self) -> usize {
        (0..self.foundation_count()).map(|f| self.height(f)).sum()
    }

    /// How many cards the game has.
    pub(crate) fn cards_in_all(&self) -> usize {
        self.foundations.cards()
    }

    /// Whether every foundation is complete.
    #[inline]
    pub fn is_won(&self) -> bool {
        self.foundations.are_complete()
    }

    /// The foundations that need `card` next.
    pub(crate) fn takers(&self, card: Option<Rank>) -> impl Iterator<Item = u8> {
        (0..self.foundation_count() as u8)
            .filter(move |&f| card.is_some() && self.needs(f.into()) == card)
    }

    /// The legal moves when `face_up` shows on a stock of this size, in the order of [`Move`].
    pub(super) fn moves_with(&self, face_up: Option<Rank>, stock: usize) -> MoveList {
        let mut moves = MoveList::new();
        if face_up.is_some() {
            moves.extend(self.takers(face_up).map(Move::StockToFoundation));
            moves.extend((0..self.pile_count() as u8).map(Move::StockToPile));
        } else if self.check_deal(stock).is_ok() {
            moves.push(Move::Deal);
        }
        for stack in 0..self.stack_count() as u8 {
            let takers = self.takers(self.piles.top(stack.into()));
            moves.extend(takers.map(|foundation| self.lift(stack, foundation)));
        }
        if self.rules.transfers {
            let movable = |&from: &u8| !self.is_kept(from.into());
            for from in (0..self.foundation_count() as u8).filter(movable) {
                let takers = self.takers(self.foundations.top(from.into()));
                moves.extend(
                    takers
                        .filter(|&to| to != from)
                        .map(|to| Move::Transfer { from, to }),
                );
            }
        }
        if self.redeals_left > 0 && self.check_redeal(stock).is_ok() {
            moves.push(Move::Redeal);
        }
        moves
    }

    /// Whether the top card of foundation `f` is a starting card that may not move.
    #[inline]
    fn is_kept(&self, f: usize) -> bool {
        self.rules().keep_starts && self.height(f) == 1
    }

    /// Puts a card on each pile from the left, as far as the cards go, and says how many it took.
    pub(super) fn lay_row(&mut self, cards: &[Rank]) -> usize {
        let row = cards.len().min(self.pile_count());
        (0..row).for_each(|j| self.piles.push(j, cards[j]));
        row
    }

    /// Deals cards to an empty reserve until it is full, and gives the rest. A card that can start
    /// a foundation does so instead.
    #[inline]
    pub(crate) fn lay_reserve<'a>(&mut self, mut cards: &'a [Rank]) -> &'a [Rank] {
        while self.reserve().len() < self.rules.reserve.into()
            && let Some(&card) = cards.split_off_first()
        {
            let started = self
                .takers(Some(card))
                .map(usize::from)
                .find(|&f| self.height(f) == 0);
            match started {
                Some(f) => self.foundations.set_height(f, 1),
                None => self.piles.push(self.pile_count(), card),
            }
        }
        cards
    }

    /// Puts the face-up card on a waste pile.
    #[inline(always)]
    pub(super) fn discard(&mut self, card: Rank, pile: u8) -> Result<(), Illegal> {
        if usize::from(pile) >= self.pile_count() {
            return Err(Illegal::NoPile(pile));
        }
        self.piles.push(usize::from(pile) % MAX_PILES, card);
        Ok(())
    }

    #[inline(always)]
    pub(super) fn build_from(&mut self, pile: u8, foundation: u8) -> Result<(), Illegal> {
        if usize::from(pile) >= self.pile_count() {
            return Err(Illegal::NoPile(pile));
        }
        let j = usize::from(pile) % MAX_PILES;
        let card = self.piles.top(j).ok_or(Illegal::EmptyPile(pile))?;
        self.foundations.build(foundation, card)?;
        self.piles.pop(j);
        Ok(())
    }

    pub(super) fn build_from_reserve(&mut self, foundation: u8) -> Result<(), Illegal> {
        let stack = self.stack_of(Area::Reserve).ok_or(Illegal::NoReserve)?;
        let card = self.piles.top(stack).ok_or(Illegal::EmptyReserve)?;
        self.foundations.build(foundation, card)?;
        self.piles.pop(stack);
        Ok(())
    }

    #[inline]
    pub(super) fn transfer(&mut self, from: u8, to: u8) -> Result<(), Illegal> {
        let f = usize::from(from);
        if !self.rules.transfers {
            return Err(Illegal::NoTransfers);
        }
        if f >= self.foundation_count() {
            return Err(Illegal::NoFoundation(from));
        }
        let card = self
            .foundations
            .top(f)
            .ok_or(Illegal::EmptyFoundation(from))?;
        if from == to {
            return Err(Illegal::SameFoundation);
        }
        if self.is_kept(f) {
            return Err(Illegal::StartStays(from));
        }
        self.foundations.build(to, card)?;
        self.foundations.set_height(f, self.height(f) - 1);
        Ok(())
    }

    /// Checks that a redeal is legal, when the stock has this size. An open transfer does not bar it.
    pub(crate) fn check_redeal(&self, stock: usize) -> Result<(), Illegal> {
        let fits = |&j: &usize| self.takers(self.piles.top(j)).next().is_some();
        if self.rules.redeals == 0 {
            Err(Illegal::NoRedeals)
        } else if self.redeals_left == 0 {
            Err(Illegal::RedealsSpent)
        } else if stock > 0 {
            Err(Illegal::StockLeft(stock as u8))
        } else if self.is_won() {
            Err(Illegal::NothingToRedeal)
        } else if self.rules.has_fans()
            && let Some(j) = (0..self.pile_count()).find(fits)
        {
            Err(Illegal::StillPlayable(j as u8))
        } else {
            Ok(())
        }
    }

    /// The size of the new fans, if a reshuffle is legal.
    pub(crate) fn check_reshuffle(&self, stock: usize) -> Result<u8, Illegal> {
        self.check_redeal(stock)?;
        match self.rules.play {
            Play::Fans { redeal_fan, .. } => Ok(redeal_fan),
            _ => Err(Illegal::NoShuffle),
        }
    }

    /// Why no card of the stock is face up, if the stock has this size.
    #[cold]
    pub(super) fn no_face_up(&self, stock: usize) -> Illegal {
        match self.rules.play {
            Play::Fans { .. } => Illegal::NoStock,
            Play::Rows { .. } => Illegal::DealtInRows,
            Play::Stock { .. } if stock == 0 => Illegal::StockSpent,
            Play::Stock { .. } => Illegal::NotTurned,
        }
    }

    /// Checks that a row may be dealt, when the stock has this size.
    pub(crate) fn check_deal(&self, stock: usize) -> Result<(), Illegal> {
        match (self.rules.deals_rows(), stock) {
            (false, _) => Err(Illegal::NoRows),
            (true, 0) => Err(Illegal::StockSpent),
            (true, _) => Ok(()),
        }
    }
}
