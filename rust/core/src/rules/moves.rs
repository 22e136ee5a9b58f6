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
    /// Shuffle the cards left in the fans and deal them again.
    Redeal,
}

/// The legal moves of a table, held inline.
pub type MoveList = arrayvec::ArrayVec<Move, { (MAX_PILES + MAX_FOUNDATIONS) * MAX_FOUNDATIONS }>;

/// Why a move was refused. [`Position::play`](crate::Position::play) puts it in the game's words.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Illegal {
    /// The game has no stock, or it is spent.
    NoStock,
    /// The stock's order is left out, and its next card has not been named.
    NotTurned,
    /// There is no pile with this index.
    NoPile(u8),
    /// There is no foundation with this index.
    NoFoundation(u8),
    /// This pile is empty.
    EmptyPile(u8),
    /// This foundation has no card to give.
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
    /// The game has no redeal, or none is left.
    NoRedeal,
    /// The top card of this fan fits a foundation, which bars the redeal.
    StillPlayable(u8),
    /// The fans are empty, so there is nothing to redeal.
    NothingToRedeal,
    /// The cards given for a redeal are not those left in the fans.
    WrongCards,
}
