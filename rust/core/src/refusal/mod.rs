//! Bad input as data: a kind, a place and a cause. `Display` puts it in words.

mod kind;

pub use kind::{ErrorClass, ErrorKind};

use crate::game::BadGame;
use crate::setup::BadSetup;
use crate::{Game, Illegal, Move, Position};

/// Where in some input the fault is. Every number counts from 1, as a person does.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Place {
    /// The line of the text.
    pub line: Option<usize>,
    /// The move of a list.
    pub step: Option<usize>,
    /// The foundation or column.
    pub foundation: Option<usize>,
    /// The pile or fan.
    pub pile: Option<usize>,
    /// The card, within its pile if there is one, and otherwise within the deal.
    pub card: Option<usize>,
}

/// Why some input was refused.
///
/// ```
/// use sumitaire::{ErrorKind, read};
///
/// let start = read::game("calculation", &[])?.deal(7);
/// let refusal = start.replay(&read::moves("s-p1 p2-f1")?).unwrap_err();
/// assert_eq!(refusal.kind(), ErrorKind::NoCard);
/// assert_eq!((refusal.place().step, refusal.place().pile), (Some(2), Some(2)));
/// assert_eq!(refusal.to_string(), "move 2: p2-f1 is illegal: pile 2 is empty");
/// # Ok::<(), sumitaire::Refusal>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Refusal(Box<(Cause, Place)>);

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Cause {
    Game(BadGame),
    Setup(Game, BadSetup),
    Move(Box<Position>, Move, Illegal),
    OrderUnknown,
    KingsWithoutStock,
    /// The stock is dealt in rows, or gone through more than once.
    KingsWithOtherStock,
    /// From a reader of text, which alone can quote what it failed to read.
    Text(ErrorKind, String),
}

impl Cause {
    /// Its kind, and the foundation and the pile that it is about, counted from 0.
    fn classify(&self) -> (ErrorKind, Option<usize>, Option<usize>) {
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
                BadSetup::Piles { .. } => (Kind::WrongPiles, None, None),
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
            Self::Move(ref position, mv, why) => match why {
                Illegal::NoStock if position.layout().deals_rows() != (mv == Move::DEAL) => {
                    (Kind::NotAllowed, None, None)
                }
                Illegal::EmptyFoundation(f) if position.layout().height(f.into()) > 0 => {
                    (Kind::NotAllowed, Some(f.into()), None)
                }
                Illegal::DoesNotFit { foundation, .. } => {
                    (Kind::DoesNotFit, Some(foundation.into()), None)
                }
                Illegal::NoFoundation(f) => (Kind::NoSuchPlace, Some(f.into()), None),
                Illegal::NoPile(j) => (Kind::NoSuchPlace, None, Some(j.into())),
                Illegal::EmptyFoundation(f) => (Kind::NoCard, Some(f.into()), None),
                Illegal::EmptyPile(j) => (Kind::NoCard, None, Some(j.into())),
                Illegal::NoStock | Illegal::NotTurned => (Kind::NoCard, None, None),
                Illegal::StillPlayable(j) => (Kind::NotAllowed, None, Some(j.into())),
                _ => (Kind::NotAllowed, None, None),
            },
            Self::OrderUnknown => (Kind::OrderUnknown, None, None),
            Self::KingsWithoutStock | Self::KingsWithOtherStock => (Kind::BadChoice, None, None),
            Self::Text(kind, _) => (kind, None, None),
        }
    }
}

impl From<Cause> for Refusal {
    fn from(cause: Cause) -> Self {
        let (_, foundation, pile) = cause.classify();
        let place = Place {
            foundation: foundation.map(|f| f + 1),
            pile: pile.map(|j| j + 1),
            ..Place::default()
        };
        Self(Box::new((cause, place)))
    }
}

impl Refusal {
    /// A refusal from a reader outside this crate, in that reader's words.
    pub fn new(kind: ErrorKind, words: impl Into<String>) -> Self {
        Cause::Text(kind, words.into()).into()
    }

    /// What is wrong.
    pub fn kind(&self) -> ErrorKind {
        self.cause().classify().0
    }

    /// Where it is wrong, as far as that is known.
    pub fn place(&self) -> Place {
        self.0.1
    }

    /// The same refusal, with more known of its place.
    #[must_use]
    pub fn at(mut self, locate: impl FnOnce(&mut Place)) -> Self {
        locate(&mut self.0.1);
        self
    }

    pub(crate) fn cause(&self) -> &Cause {
        &self.0.0
    }
}
