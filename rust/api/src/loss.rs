//! What goes with a loss: the cards to blame, and the ways in which they might still be won.

use schemars::JsonSchema;
use serde::Serialize;
use sumitaire::players::reshuffle_chance;
use sumitaire::proofs::{LossKind, why_lost};
use sumitaire::rules::Area;
use sumitaire::{Clock, Limits, Position};

use crate::words::{self, Verdict};

/// The search for the verdict under PySolFC's moves, which nobody asked for, ends after seconds.
const PYSOLFC_NODES: u64 = 100_000_000;

/// Why a position is lost, where a few cards are to blame.
#[derive(Serialize, JsonSchema)]
pub(crate) struct LossReason {
    kind: words::LossKind,
    /// One sentence, which names the cards.
    text: String,
    /// The foundation that it is about, from 1.
    foundation: Option<u8>,
    cards: Vec<Culprit>,
}

/// A card that is to blame for a loss.
#[derive(Serialize, JsonSchema)]
struct Culprit {
    rank: u8,
    /// A fan is a pile too.
    #[schemars(extend("enum" = ["pile", "reserve", "stock"]))]
    area: &'static str,
    /// Which pile, from 1.
    number: Option<usize>,
    /// Its place in the pile: 1 is the bottom card.
    height: Option<u8>,
    /// Its place in the stock: 1 is the top card.
    depth: Option<u8>,
}

impl LossReason {
    pub fn of(position: &Position) -> Option<Self> {
        let reason = why_lost(position.table()?)?;
        let culprit = |card: &sumitaire::proofs::Culprit| Culprit {
            rank: card.rank.get(),
            area: card.area.name(),
            number: card.area.number(),
            height: (card.area != Area::Stock).then_some(card.index + 1),
            depth: (card.area == Area::Stock).then_some(card.index + 1),
        };
        Some(Self {
            kind: reason.kind.into(),
            text: reason.sentence(position.game()),
            foundation: match reason.kind {
                LossKind::Crowded { foundation } => Some(foundation + 1),
                _ => None,
            },
            cards: reason.cards.iter().map(culprit).collect(),
        })
    }
}

/// A chance of winning, from 0 to 1, with its standard error.
#[derive(Serialize, JsonSchema)]
struct Chance {
    win_chance: f64,
    error: Option<f64>,
}

/// The verdict on the same cards under PySolFC's moves, which allow more.
#[derive(Serialize, JsonSchema)]
#[schemars(rename = "PySolFcVerdict")]
pub(crate) struct PySolFc {
    /// The game that has those moves.
    game: String,
    verdict: Verdict,
}

impl PySolFc {
    /// For a lost deal that came from PySolFC, as every deal of One234 is taken to.
    pub fn of(position: &Position, from_pysolfc: bool, clock: &Clock<'_>) -> Option<Self> {
        let is_wanted = from_pysolfc || position.game().name() == "one234";
        let theirs = is_wanted.then(|| position.with_pysolfc_moves())??;
        let limits = Limits {
            max_nodes: Some(PYSOLFC_NODES),
            ..clock.left()
        };
        Some(Self {
            game: theirs.game().to_string(),
            verdict: sumitaire::solve(theirs.table()?, &limits).verdict.into(),
        })
    }
}

/// What may still win the cards of a position that is lost as they lie.
#[derive(Default, Serialize, JsonSchema)]
pub(crate) struct Rescue {
    /// For a loss with a reshuffle left, unless the time ran out first.
    reshuffle: Option<Chance>,
    /// For a lost deal that came from PySolFC, and any loss in `one234`.
    pysolfc: Option<PySolFc>,
}

impl Rescue {
    pub fn of(position: &Position, is_lost: bool, from_pysolfc: bool, clock: &Clock<'_>) -> Self {
        if !is_lost {
            return Self::default();
        }
        let chance = reshuffle_chance(&position.view(), &clock.left());
        Self {
            reshuffle: chance.ok().flatten().map(|chance| Chance {
                win_chance: chance.win_chance,
                error: chance.error,
            }),
            pysolfc: PySolFc::of(position, from_pysolfc, clock),
        }
    }
}

/// The `reason` that `solve` gives if the position is lost, found without solving it.
pub fn loss_reason_json(position: &Position) -> String {
    crate::json(&LossReason::of(position))
}

/// The `pysolfc` that `solve` gives, for a position that is known to be lost.
pub fn pysolfc_json(position: &Position, from_pysolfc: bool, limits: &Limits<'_>) -> String {
    crate::json(&PySolFc::of(position, from_pysolfc, &limits.start()))
}
