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
    /// The face-up stock card to a waste pile, unless it is [`Move::DEAL`].
    StockToPile(u8),
    /// The top card of a pile or fan to a foundation.
    PileToFoundation {
        /// The pile or fan that gives the card.
        pile: u8,
        /// The foundation that takes it.
        foundation: u8,
    },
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
    /// Deal a row of the stock's cards, one on each pile.
    ///
    /// It is a `StockToPile` whose pile no table has, so match it before that variant.
    ///
    /// ```
    /// use sumitaire::{Game, Move};
    ///
    /// let mut table = "auld-lang-syne".parse::<Game>()?.deal_table(1);
    /// assert_eq!(table.apply(Move::DEAL), Ok(()));
    /// assert_eq!((table.pile(0).len(), table.stock().len()), (2, 40));
    /// # Ok::<(), sumitaire::Error>(())
    /// ```
    pub const DEAL: Self = Self::StockToPile(u8::MAX);
}

/// The legal moves of a table, held inline.
pub type MoveList = arrayvec::ArrayVec<Move, { (MAX_PILES + MAX_FOUNDATIONS) * MAX_FOUNDATIONS }>;

/// Why a move was refused. [`Position::play`](crate::Position::play) puts it in the game's words.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Illegal {
    /// The game has no stock, or it is spent, or its cards are not played in this way.
    NoStock,
    /// The stock's order is left out, and its next card or row has not been named.
    NotTurned,
    /// There is no pile with this index.
    NoPile(u8),
    /// There is no foundation with this index.
    NoFoundation(u8),
    /// This pile is empty.
    EmptyPile(u8),
    /// This foundation has no card to give: it is empty, or holds a starting card that must stay.
    EmptyFoundation(u8),
    /// The foundation is complete, or needs another rank.
    DoesNotFit {
        /// The card offered.
        card: Rank,
        /// The foundation that refused it.
        foundation: u8,
    },
    /// The game has no transfers.
    NoTransfers,
    /// A transfer from a foundation to itself.
    SameFoundation,
    /// The game has no redeal, or none is left, or the stock is not yet spent.
    NoRedeal,
    /// The top card of this fan fits a foundation, which bars the redeal.
    StillPlayable(u8),
    /// The fans are empty, so there is nothing to redeal.
    NothingToRedeal,
    /// The cards given for a redeal are not those left in the fans.
    WrongCards,
}
