//! Every refusal in one shape.

use std::fmt;

use schemars::JsonSchema;
use serde::Serialize;
use sumitaire::error::ErrorClass;
use sumitaire::rules::Illegal;

use crate::words::ErrorKind;

/// The class of a refusal, for a program to act on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[schemars(inline)]
#[non_exhaustive]
#[expect(
    missing_docs,
    reason = "a comment on each would turn the schema's enum into a union"
)]
pub enum Class {
    Request,
    Notation,
    Position,
    IllegalMove,
    NoDeal,
    TooLarge,
    NotJson,
    Busy,
    Cancelled,
    Internal,
}

/// Where in the request's cards or moves the fault is. Each part counts from 1, or is null.
#[derive(Clone, Debug, Default, Serialize, JsonSchema)]
struct Place {
    line: Option<usize>,
    r#move: Option<usize>,
    foundation: Option<usize>,
    pile: Option<usize>,
    card: Option<usize>,
}

/// Why a request was refused.
#[derive(Clone, Debug, Serialize, JsonSchema)]
#[schemars(inline)]
struct Fields {
    error: Class,
    /// The cause, for a person. It may quote the request: escape it.
    detail: String,
    /// After a wrong card in a chain game, the sum to try again, without its answer.
    #[schemars(example = "9 + 7 = ?")]
    prompt: Option<String>,
    /// After a card that does not fit, the rank that the foundation needs.
    needs: Option<u8>,
    /// Null unless the fault is in the game, the cards or the moves.
    kind: Option<ErrorKind>,
    place: Place,
    #[serde(skip)]
    source: Option<sumitaire::Error>,
}

/// Why a request was refused.
#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct Error(Box<Fields>);

impl Error {
    /// A refusal that is not about cards.
    pub fn new(class: Class, detail: impl Into<String>) -> Self {
        Self(Box::new(Fields {
            error: class,
            detail: detail.into(),
            prompt: None,
            needs: None,
            kind: None,
            place: Place::default(),
            source: None,
        }))
    }

    pub(crate) fn request(detail: impl Into<String>) -> Self {
        Self::new(Class::Request, detail)
    }

    /// A program is told that it is move 1, which a person need not be.
    pub(crate) fn of_the_only_move(refusal: sumitaire::Error) -> Self {
        let mut error = Self::from(refusal);
        error.0.place.r#move = Some(1);
        error
    }

    /// The key `error` of its JSON.
    pub fn class(&self) -> Class {
        self.0.error
    }

    /// The core's refusal, if it is one.
    pub fn refusal(&self) -> Option<&sumitaire::Error> {
        self.0.source.as_ref()
    }

    /// The JSON object that every door gives.
    pub fn to_json(&self) -> String {
        crate::json(self)
    }
}

impl From<sumitaire::Error> for Error {
    fn from(refusal: sumitaire::Error) -> Self {
        let (kind, at) = (refusal.kind(), refusal.place());
        Self(Box::new(Fields {
            error: match kind.class() {
                ErrorClass::Notation => Class::Notation,
                ErrorClass::Position => Class::Position,
                ErrorClass::IllegalMove => Class::IllegalMove,
            },
            detail: refusal.to_string(),
            prompt: refusal.prompt(),
            needs: match refusal.illegal() {
                Some(Illegal::DoesNotFit { needs, .. }) => Some(needs.get()),
                _ => None,
            },
            kind: Some(kind.into()),
            place: Place {
                line: at.line,
                r#move: at.step,
                foundation: at.foundation,
                pile: at.pile,
                card: at.card,
            },
            source: Some(refusal),
        }))
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0.detail)
    }
}

impl std::error::Error for Error {}
