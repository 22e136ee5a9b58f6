//! The words that requests and answers choose from. Their schemas list them all, so that a front
//! end's compiler catches a misspelt one.

use schemars::JsonSchema;
use serde::Serialize;
use sumitaire::advice;

macro_rules! words {
    ($($(#[$doc:meta])+ $name:ident($source:ty) = $all:expr;)+) => {$(
        $(#[$doc])+
        #[derive(Clone, Copy, Debug, Serialize, JsonSchema)]
        #[schemars(extend("enum" = $all))]
        pub(crate) struct $name(&'static str);

        impl From<$source> for $name {
            fn from(value: $source) -> Self {
                Self(value.name())
            }
        }
    )+};
}

words! {
    /// How hard a winnable deal is.
    Grade(advice::Grade) = advice::Grade::ALL.map(advice::Grade::name);
    /// What cut a search short. `fault` is a bug.
    Limit(sumitaire::Limit) = ["timeout", "max_nodes", "memory", "fault"];
    /// What is wrong with a game, cards or moves. Later releases may add words.
    ErrorKind(sumitaire::ErrorKind) = sumitaire::ErrorKind::NAMES;
    /// What a reason says. Later releases may add words.
    ReasonKind(advice::ReasonKind) = advice::ReasonKind::NAMES;
    /// How some cards lose the game. Later releases may add words.
    LossKind(sumitaire::proofs::LossKind) = ["deadlock", "no_room", "crowded", "stuck", "no_ending"];
    /// `stock` is its face-up card, and `unseen` the rest of it. A fan is a pile, and a column a foundation. `piles` is all of them.
    Area(sumitaire::rules::Area) = ["stock", "unseen", "pile", "piles", "reserve", "foundation"];
}

/// Whether a position can be won. `unknown` means that a limit stopped the search.
#[derive(Clone, Copy, Serialize, JsonSchema)]
#[schemars(extend("enum" = ["winnable", "unwinnable", "unknown"]))]
pub(crate) struct Verdict(&'static str);

impl From<sumitaire::Verdict> for Verdict {
    fn from(verdict: sumitaire::Verdict) -> Self {
        Self(match verdict {
            sumitaire::Verdict::Winnable => "winnable",
            sumitaire::Verdict::Unwinnable => "unwinnable",
            sumitaire::Verdict::Unknown => "unknown",
        })
    }
}

/// A part of the table.
#[derive(Clone, Serialize, JsonSchema)]
pub(crate) struct Spot {
    area: Area,
    /// Which pile or foundation, counted from 1.
    number: Option<usize>,
}

impl From<sumitaire::rules::Area> for Spot {
    fn from(area: sumitaire::rules::Area) -> Self {
        Self {
            area: area.into(),
            number: area.number(),
        }
    }
}
