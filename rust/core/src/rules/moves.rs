//! Moves, and the reasons for refusing one.

use super::{MAX_FOUNDATIONS, MAX_PILES, Rank};

/// A move. Piles and foundations count from 0 here, and from 1 in the notation.
///
/// ```
/// let mv = sumitaire::Move::PileToFoundation { pile: 2, foundation: 3 };
/// assert_eq!(mv.to_string(), "p3-f4");
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Move {
    /// The face-up stock card to a foundation.
    StockToFoundation(u8),
    /// The face-up stock card to a waste pile.
    StockToPile(u8),
    /// A row of the stock's cards, one on each pile.
    Deal,
    /// The top card of a pile or fan to a foundation.
    PileToFoundation {
        /// The pile or fan that gives the card.
        pile: u8,
        /// The foundation that takes it.
        foundation: u8,
    },
    /// The top card of the reserve to a foundation.
    ReserveToFoundation(u8),
    /// The last card of one foundation to another.
    Transfer {
        /// The foundation that gives the card.
        from: u8,
        /// The foundation that takes it.
        to: u8,
    },
    /// Shuffle the cards left in the fans and deal them again. In a game with a stock, turn the
    /// piles over as the new stock.
    Redeal,
}

impl Move {
    /// Whether it takes a card from a pile or the reserve.
    pub(crate) const fn lifts(self) -> bool {
        matches!(
            self,
            Self::PileToFoundation { .. } | Self::ReserveToFoundation(_)
        )
    }

    /// Whether it takes a card from one foundation to another.
    pub(crate) const fn is_transfer(self) -> bool {
        matches!(self, Self::Transfer { .. })
    }

    /// Whether it adds a card to the foundations.
    pub(crate) const fn builds(self) -> bool {
        self.lifts() || matches!(self, Self::StockToFoundation(_))
    }

    /// Where its cards come from.
    pub const fn source(self) -> Area {
        match self {
            Self::StockToFoundation(_) | Self::StockToPile(_) | Self::Deal => Area::Stock,
            Self::PileToFoundation { pile, .. } => Area::Pile(pile as usize),
            Self::ReserveToFoundation(_) => Area::Reserve,
            Self::Transfer { from, .. } => Area::Foundation(from as usize),
            Self::Redeal => Area::Piles,
        }
    }

    /// Where its cards go. A redeal gathers them as a new stock, which fans then deal at once.
    pub const fn target(self) -> Area {
        match self {
            Self::StockToFoundation(to)
            | Self::ReserveToFoundation(to)
            | Self::PileToFoundation { foundation: to, .. }
            | Self::Transfer { to, .. } => Area::Foundation(to as usize),
            Self::StockToPile(to) => Area::Pile(to as usize),
            Self::Deal => Area::Piles,
            Self::Redeal => Area::Stock,
        }
    }
}

/// A part of the table. Piles and foundations are counted from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Area {
    /// The stock's face-up card.
    Stock,
    /// The stock's face-down cards.
    Unseen,
    /// All the piles or fans together.
    Piles,
    /// A pile or fan.
    Pile(usize),
    /// The reserve.
    Reserve,
    /// A foundation or column.
    Foundation(usize),
}

impl Area {
    /// The word for it in Python and in JSON.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Stock => "stock",
            Self::Unseen => "unseen",
            Self::Piles => "piles",
            Self::Pile(_) => "pile",
            Self::Reserve => "reserve",
            Self::Foundation(_) => "foundation",
        }
    }

    /// The number of a pile or foundation as a person counts it, from 1.
    pub const fn number(self) -> Option<usize> {
        match self {
            Self::Stock | Self::Unseen | Self::Piles | Self::Reserve => None,
            Self::Pile(index) | Self::Foundation(index) => Some(index + 1),
        }
    }
}

/// The legal moves of a table, held inline.
pub type MoveList = arrayvec::ArrayVec<Move, { (MAX_PILES + MAX_FOUNDATIONS) * MAX_FOUNDATIONS }>;

/// Why a move was refused. [`Position::play`](crate::Position::play) puts it in the game's words.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Illegal {
    /// The game has no stock.
    NoStock,
    /// The stock is empty.
    StockSpent,
    /// A card is played from a stock that is dealt in rows.
    DealtInRows,
    /// A row is dealt in a game without rows.
    NoRows,
    /// The stock's order is left out, and its next card has not been named.
    NotTurned,
    /// The stock's order is left out, and its next row has not been named.
    RowNotNamed,
    /// There is no pile with this index.
    NoPile(u8),
    /// There is no foundation with this index.
    NoFoundation(u8),
    /// This pile is empty.
    EmptyPile(u8),
    /// The game has no reserve.
    NoReserve,
    /// The reserve is empty.
    EmptyReserve,
    /// This foundation is empty.
    EmptyFoundation(u8),
    /// This foundation holds only its starting card, which must stay.
    StartStays(u8),
    /// This foundation is complete.
    Complete(u8),
    /// The foundation needs another rank.
    DoesNotFit {
        /// The card offered.
        card: Rank,
        /// The foundation that refused it.
        foundation: u8,
        /// The rank that it needs.
        needs: Rank,
    },
    /// The game has no transfers.
    NoTransfers,
    /// A transfer from a foundation to itself.
    SameFoundation,
    /// The game has no redeal.
    NoRedeals,
    /// Every redeal has been used.
    RedealsSpent,
    /// The stock still has this many cards, which bars the redeal.
    StockLeft(u8),
    /// The top card of this fan fits a foundation, which bars the redeal.
    StillPlayable(u8),
    /// The piles are empty, so there is nothing to redeal.
    NothingToRedeal,
    /// Cards are given for a redeal that turns the piles over, and shuffles nothing.
    NoShuffle,
    /// The cards given for a redeal are not those left in the fans.
    WrongCards,
}
