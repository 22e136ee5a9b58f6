//! Reasons, as hints and reviews give them.

use schemars::JsonSchema;
use serde::Serialize;
use sumitaire::Position;
use sumitaire::rules::Area;

/// A part of the table.
#[derive(Clone, Serialize, JsonSchema)]
#[schemars(rename = "ReasonPlace")]
struct Place {
    /// `stock` (its face-up card), `unseen`, `pile` or `foundation`. A fan is a pile, and a column a foundation.
    area: &'static str,
    /// The pile or foundation, counted from 1.
    number: Option<usize>,
}

impl From<Area> for Place {
    fn from(area: Area) -> Self {
        Self {
            area: area.name(),
            number: area.number(),
        }
    }
}

/// A card, and where it lies before the move.
#[derive(Clone, Serialize, JsonSchema)]
#[schemars(rename = "ReasonCard")]
struct Card {
    rank: u8,
    #[serde(flatten)]
    place: Place,
    /// Its place in the pile or foundation, where 1 is the bottom card.
    height: Option<usize>,
}

/// One fact about a move or a table. Its text is made from its other fields.
#[derive(Clone, Serialize, JsonSchema)]
pub(super) struct Reason {
    /// A word such as `fits` or `buries`. Later releases may add words.
    kind: &'static str,
    /// One sentence of English.
    text: String,
    cards: Vec<Card>,
    places: Vec<Place>,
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
            kind: reason.kind().name(),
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
