//! What exactly was wrong, with all that its words will need.

use super::ErrorKind;
use crate::game::BadGame;
use crate::rules::Illegal;
use crate::{Game, Layout, Move, Rank};

/// Why cards cannot lie so. Foundations and piles count from 0.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum BadSetup {
    /// This many foundations are listed.
    Foundations(usize),
    /// This many starting cards are listed.
    Starts(usize),
    NoStart(usize),
    /// The foundation starts with this card, and not with the one given.
    WrongStart(usize, Rank),
    /// The foundation has this height, and so lacks this card, which is laid out before play.
    Unlaid(usize, usize, Rank),
    /// The foundation, its sequence, and the cards given.
    OutOfSequence(usize, Vec<Rank>, Vec<Rank>),
    /// The foundation's top card occurs more than once in its sequence.
    WhichHeight(usize, Rank),
    WhetherReshuffled,
    Piles {
        found: usize,
        most: usize,
        reshuffled: bool,
    },
    Overfull {
        pile: usize,
        found: usize,
        most: usize,
        reshuffled: bool,
    },
    /// The cards found are not the deck. `stock` is how many of them are in it, unless it is hidden.
    Cards {
        found: Vec<Rank>,
        stock: Option<usize>,
    },
    /// The reserve has this many cards, which is too many.
    Reserve(usize),
    NoReserve,
    /// The game has no stock.
    Stock,
    /// This many redeals are said to be left.
    Redeals(u8),
    /// A card is turned while this one is face up.
    FaceUp(Rank),
    NotInStock(Rank),
    /// The stock is dealt in rows, so none of its cards is face up.
    NoFaceUp,
    RowSize {
        found: usize,
        size: usize,
    },
    /// The stock's order is known, and this is its next row.
    OtherRow(Vec<Rank>),
    /// A row has more cards of a rank than the stock, which has this many.
    TooFewInStock(Rank, u8),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Cause {
    Game(BadGame),
    Setup(Game, BadSetup),
    Move(Game, Box<Layout>, Move, Illegal),
    OrderUnknown,
    KingsWithoutStock,
    /// The stock is dealt in rows, or gone through more than once.
    KingsWithOtherStock,
    /// From a reader of text, which alone can quote what it failed to read.
    Text(ErrorKind, String),
}

impl Cause {
    /// Its kind, and the foundation and the pile that it is about, counted from 0.
    pub(super) fn classify(&self) -> (ErrorKind, Option<usize>, Option<usize>) {
        use ErrorKind as Kind;
        match *self {
            Self::Game(BadGame::EmptyFoundation(f) | BadGame::ShortFoundation(f)) => {
                (Kind::BadGame, Some(f), None)
            }
            Self::Game(_) => (Kind::BadGame, None, None),
            Self::Setup(_, ref why) => match *why {
                BadSetup::Foundations(_) | BadSetup::Starts(_) => {
                    (Kind::WrongFoundations, None, None)
                }
                BadSetup::NoStart(f)
                | BadSetup::WrongStart(f, _)
                | BadSetup::Unlaid(f, ..)
                | BadSetup::OutOfSequence(f, ..) => (Kind::WrongFoundations, Some(f), None),
                BadSetup::WhichHeight(f, _) => (Kind::Ambiguous, Some(f), None),
                BadSetup::WhetherReshuffled => (Kind::Ambiguous, None, None),
                BadSetup::Piles { .. } | BadSetup::Reserve(_) | BadSetup::NoReserve => {
                    (Kind::WrongPiles, None, None)
                }
                BadSetup::Overfull { pile, .. } => (Kind::WrongPiles, None, Some(pile)),
                BadSetup::Cards { .. }
                | BadSetup::NotInStock(_)
                | BadSetup::RowSize { .. }
                | BadSetup::OtherRow(_)
                | BadSetup::TooFewInStock(..) => (Kind::WrongCards, None, None),
                BadSetup::Stock
                | BadSetup::Redeals(_)
                | BadSetup::FaceUp(_)
                | BadSetup::NoFaceUp => (Kind::Impossible, None, None),
            },
            Self::Move(.., why) => match why {
                Illegal::DoesNotFit { foundation: f, .. } | Illegal::Complete(f) => {
                    (Kind::DoesNotFit, Some(f.into()), None)
                }
                Illegal::NoFoundation(f) => (Kind::NoSuchPlace, Some(f.into()), None),
                Illegal::NoReserve => (Kind::NoSuchPlace, None, None),
                Illegal::NoPile(j) => (Kind::NoSuchPlace, None, Some(j.into())),
                Illegal::EmptyFoundation(f) => (Kind::NoCard, Some(f.into()), None),
                Illegal::EmptyPile(j) => (Kind::NoCard, None, Some(j.into())),
                Illegal::NoStock
                | Illegal::EmptyReserve
                | Illegal::StockSpent
                | Illegal::NotTurned
                | Illegal::RowNotNamed => (Kind::NoCard, None, None),
                Illegal::StartStays(f) => (Kind::NotAllowed, Some(f.into()), None),
                Illegal::StillPlayable(j) => (Kind::NotAllowed, None, Some(j.into())),
                _ => (Kind::NotAllowed, None, None),
            },
            Self::OrderUnknown => (Kind::OrderUnknown, None, None),
            Self::KingsWithoutStock | Self::KingsWithOtherStock => (Kind::BadChoice, None, None),
            Self::Text(kind, _) => (kind, None, None),
        }
    }
}
