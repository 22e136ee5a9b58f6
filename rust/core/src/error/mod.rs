//! Bad input as data: a kind, a place and a cause. `Display` puts it in words.

mod cause;
mod kind;

pub(crate) use cause::{BadSetup, Cause};
pub use kind::{ErrorClass, ErrorKind};

use crate::rules::Illegal;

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
/// use sumitaire::{ErrorKind, Game};
///
/// let start = "calculation".parse::<Game>()?.deal(7);
/// let error = start.replay(&["s-p1".parse()?, "p2-f1".parse()?]).unwrap_err();
/// assert_eq!(error.kind(), ErrorKind::NoCard);
/// assert_eq!((error.place().step, error.place().pile), (Some(2), Some(2)));
/// assert_eq!(error.to_string(), "move 2: p2-f1 is illegal: pile 2 is empty");
/// # Ok::<(), sumitaire::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error(Box<(Cause, Place)>);

impl From<Cause> for Error {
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

impl Error {
    /// An error from a reader outside this crate, in that reader's words.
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

    /// The same error, with more known of its place.
    #[must_use]
    pub fn at(mut self, locate: impl FnOnce(&mut Place)) -> Self {
        locate(&mut self.0.1);
        self
    }

    /// The rule that a move broke, if that is what is wrong.
    pub fn illegal(&self) -> Option<Illegal> {
        match *self.cause() {
            Cause::Move(.., why) => Some(why),
            _ => None,
        }
    }

    pub(crate) fn cause(&self) -> &Cause {
        &self.0.0
    }
}
