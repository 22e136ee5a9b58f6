//! Reasons, as hints and reviews give them.

use schemars::JsonSchema;
use serde::Serialize;
use sumitaire::Position;

use crate::words::{ReasonKind, Spot};

/// A card, and where it lies before the move.
#[derive(Clone, Serialize, JsonSchema)]
#[schemars(rename = "ReasonCard")]
struct Card {
    rank: u8,
    #[serde(flatten)]
    place: Spot,
    /// Its place in the pile or foundation, where 1 is the bottom card.
    height: Option<usize>,
}

/// One fact about a move or a table. Its text is made from its other fields.
#[derive(Clone, Serialize, JsonSchema)]
pub(crate) struct Reason {
    kind: ReasonKind,
    /// One sentence of English.
    text: String,
    cards: Vec<Card>,
    places: Vec<Spot>,
    /// Its counts, move numbers or percentages.
    numbers: Vec<usize>,
}

impl Reason {
    pub fn new(position: &Position, reason: &sumitaire::advice::Reason) -> Self {
        let card = |card: &sumitaire::advice::Card| Card {
            rank: card.rank.get(),
            place: card.area.into(),
            height: card.height,
        };
        Self {
            kind: reason.kind().into(),
            text: position.explain(std::slice::from_ref(reason)),
            cards: reason.cards().iter().map(card).collect(),
            places: reason.places().iter().map(|&area| area.into()).collect(),
            numbers: reason.numbers().to_vec(),
        }
    }

    pub fn all(position: &Position, reasons: &[sumitaire::advice::Reason]) -> Vec<Self> {
        reasons
            .iter()
            .map(|reason| Self::new(position, reason))
            .collect()
    }
}
