//! The face-up part of a table, and the rules of play.

use super::{Foundations, Illegal, MAX_PILES, Move, MoveList, Piles, Rank};

/// Whether a game is played with a stock or with fans, and how many piles or cards they have.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Play {
    /// Each stock card goes to a foundation or a waste pile, as in Calculation, unless the stock is
    /// [dealt in rows](Layout::deals_rows).
    Stock {
        /// How many waste piles there are.
        piles: u8,
    },
    /// Short Chain's moves: every card is dealt face up, and nothing is put on a fan.
    Fans {
        /// The cards in each fan of the first deal.
        fan: u8,
        /// How many reshuffles the game allows.
        redeals: u8,
        /// The cards in each fan after a reshuffle.
        redeal_fan: u8,
        /// Whether a foundation's last card may move to another that needs it.
        transfers: bool,
    },
}

/// The rules that [`Play`] has no room for. By default there are none.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Variation {
    /// Whether the stock is dealt in rows, and not turned a card at a time.
    pub rows: bool,
    /// How often the piles may be turned over as a new stock.
    pub turnovers: u8,
    /// Whether a foundation's first card may not be transferred.
    pub keep_starts: bool,
}

/// How cards come into play, which decides what searches and players apply to a table.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Kind {
    /// Stock cards are turned once, and the player chooses a pile for each.
    Waste,
    /// Every card lies in a fan from the start.
    Fans,
    /// As `Waste`, but the piles may be turned over as a new stock.
    Passes,
    /// The stock is dealt in rows across the piles, which may perhaps be turned over.
    Rows,
}

/// The foundations and the piles: all that a [`Table`](super::Table) and a
/// [`View`](super::View) have in common. Both dereference to it.
///
/// Like a slice, its accessors may panic on an index beyond the count.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Layout {
    pub(crate) play: Play,
    pub(crate) variation: Variation,
    pub(crate) foundations: Foundations,
    pub(crate) piles: Piles,
    pub(crate) redeals_left: u8,
}

impl Layout {
    /// The kind of play, with its options.
    #[inline]
    pub fn play_kind(&self) -> Play {
        self.play
    }

    #[inline]
    pub(crate) fn kind(&self) -> Kind {
        match self.play {
            Play::Stock { .. } if self.variation.rows => Kind::Rows,
            Play::Stock { .. } if self.variation.turnovers > 0 => Kind::Passes,
            Play::Stock { .. } => Kind::Waste,
            Play::Fans { .. } => Kind::Fans,
        }
    }

    /// Whether the stock is dealt in rows, by [`Move::DEAL`]. None of its cards is then face up.
    #[inline]
    pub fn deals_rows(&self) -> bool {
        self.variation.rows
    }

    /// Whether a foundation's first card may not be transferred.
    #[inline]
    pub(crate) fn keeps_starts(&self) -> bool {
        self.variation.keep_starts
    }

    /// Whether the stock is made of piles that were turned over, so that all its cards were seen.
    #[inline]
    pub(crate) fn is_turned_over(&self) -> bool {
        self.redeals_left < self.variation.turnovers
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

    /// The rank that foundation `f` takes next, unless it is complete.
    #[inline]
    pub fn needs(&self, f: usize) -> Option<Rank> {
        self.foundations.needs(f)
    }

    /// How many piles or fans there are, empty ones included.
    #[inline]
    pub fn pile_count(&self) -> usize {
        self.piles.count()
    }

    /// Pile or fan `j`, bottom card first.
    #[inline]
    pub fn pile(&self, j: usize) -> &[Rank] {
        self.piles.get(j)
    }

    /// Every pile or fan, in order.
    #[inline]
    pub fn piles(&self) -> impl ExactSizeIterator<Item = &[Rank]> + Clone {
        self.piles.iter()
    }

    /// How many redeals are left. They reshuffle fans, and turn piles over as a new stock.
    #[inline]
    pub fn redeals_left(&self) -> u8 {
        self.redeals_left
    }

    /// How many redeals are left that shuffle, and so could rescue a table that cannot be won.
    #[inline]
    pub(crate) fn reshuffles_left(&self) -> u8 {
        match self.play {
            Play::Stock { .. } => 0,
            Play::Fans { .. } => self.redeals_left,
        }
    }

    /// Whether two tables have the same foundations, built as far.
    #[inline]
    pub(crate) fn has_foundations_of(&self, other: &Self) -> bool {
        self.foundations == other.foundations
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
        let piles = 0..self.pile_count() as u8;
        if face_up.is_some() {
            moves.extend(self.takers(face_up).map(Move::StockToFoundation));
            moves.extend(piles.clone().map(Move::StockToPile));
        } else if self.deals_rows() && stock > 0 {
            moves.push(Move::DEAL);
        }
        for pile in piles {
            let takers = self.takers(self.piles.top(pile.into()));
            moves.extend(takers.map(|foundation| Move::PileToFoundation { pile, foundation }));
        }
        if let Play::Fans {
            transfers: true, ..
        } = self.play
        {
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
        if self.check_redeal().is_ok() || self.check_turnover(stock).is_ok() {
            moves.push(Move::Redeal);
        }
        moves
    }

    /// Whether the top card of foundation `f` is a starting card that may not move.
    #[inline]
    fn is_kept(&self, f: usize) -> bool {
        self.keeps_starts() && self.height(f) == 1
    }

    /// Puts a card on each pile from the left, as far as the cards go, and says how many it took.
    pub(super) fn lay_row(&mut self, cards: &[Rank]) -> usize {
        let row = cards.len().min(self.pile_count());
        (0..row).for_each(|j| self.piles.push(j, cards[j]));
        row
    }

    /// Puts the face-up card on a waste pile.
    #[inline]
    pub(super) fn discard(&mut self, card: Rank, pile: u8) -> Result<(), Illegal> {
        if usize::from(pile) >= self.pile_count() {
            return Err(Illegal::NoPile(pile));
        }
        self.piles.push(usize::from(pile) % MAX_PILES, card);
        Ok(())
    }

    #[inline]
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

    #[inline]
    pub(super) fn transfer(&mut self, from: u8, to: u8) -> Result<(), Illegal> {
        let f = usize::from(from);
        if !matches!(
            self.play,
            Play::Fans {
                transfers: true,
                ..
            }
        ) {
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
            return Err(Illegal::EmptyFoundation(from));
        }
        self.foundations.build(to, card)?;
        self.foundations.set_height(f, self.height(f) - 1);
        Ok(())
    }

    /// Checks that the piles may be turned over, when the stock has this size.
    pub(super) fn check_turnover(&self, stock: usize) -> Result<(), Illegal> {
        if self.variation.turnovers == 0 || self.redeals_left == 0 || stock > 0 {
            return Err(Illegal::NoRedeal);
        }
        if self.is_won() {
            return Err(Illegal::NothingToRedeal);
        }
        Ok(())
    }

    /// The size of the new fans, if a reshuffle is legal. An open transfer does not bar it.
    pub(crate) fn check_redeal(&self) -> Result<u8, Illegal> {
        let (Play::Fans { redeal_fan, .. }, 1..) = (self.play, self.redeals_left) else {
            return Err(Illegal::NoRedeal);
        };
        if self.is_won() {
            return Err(Illegal::NothingToRedeal);
        }
        match (0..self.pile_count()).find(|&j| self.takers(self.piles.top(j)).next().is_some()) {
            Some(j) => Err(Illegal::StillPlayable(j as u8)),
            None => Ok(redeal_fan),
        }
    }
}
