//! `solve`.

use schemars::JsonSchema;
use serde::Serialize;
use sumitaire::lines::natural_line;
use sumitaire::proofs::{LossKind, why_lost};
use sumitaire::{Limits, Position};
use web_time::Instant;

use crate::fields::{Nodes, Number, Seconds, texts};
use crate::request::position_request;
use crate::{Error, Work};

/// Whether a position can be won. `unknown` means that a limit stopped the search.
#[derive(Clone, Serialize, JsonSchema)]
#[schemars(extend("enum" = ["winnable", "unwinnable", "unknown"]))]
pub(crate) struct Verdict(String);

impl From<sumitaire::Verdict> for Verdict {
    fn from(verdict: sumitaire::Verdict) -> Self {
        Self(verdict.to_string())
    }
}

/// A chance of winning, from 0 to 1, with its standard error.
#[derive(Serialize, JsonSchema)]
#[schemars(rename = "ChanceJson")]
struct Chance {
    win_chance: f64,
    error: Option<f64>,
}

/// Why a position is lost, where a few cards are to blame.
#[derive(Serialize, JsonSchema)]
struct LossReason {
    /// `deadlock`, `no_room`, `crowded`, `stuck` or `no_ending`. More may be added.
    kind: &'static str,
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
    /// `pile`, which a fan is too, or `stock`.
    area: &'static str,
    /// Which pile, from 1.
    number: Option<u8>,
    /// Its place in the pile: 1 is the bottom card.
    height: Option<u8>,
    /// Its place in the stock: 1 is the top card.
    depth: Option<u8>,
}

impl LossReason {
    fn of(position: &Position) -> Option<Self> {
        let reason = why_lost(position.table()?)?;
        let culprit = |card: &sumitaire::proofs::Culprit| Culprit {
            rank: card.rank.get(),
            area: card.pile.map_or("stock", |_| "pile"),
            number: card.pile.map(|pile| pile + 1),
            height: card.pile.map(|_| card.index + 1),
            depth: card.pile.is_none().then_some(card.index + 1),
        };
        Some(Self {
            kind: reason.kind.name(),
            text: reason.sentence(position.game()),
            foundation: match reason.kind {
                LossKind::Crowded { foundation } => Some(foundation + 1),
                _ => None,
            },
            cards: reason.cards.iter().map(culprit).collect(),
        })
    }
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
    pub fn of(position: &Position, limits: &Limits<'_>) -> Option<Self> {
        let theirs = position.with_pysolfc_moves()?;
        Some(Self {
            game: theirs.game().to_string(),
            verdict: sumitaire::solve(theirs.table()?, limits).verdict.into(),
        })
    }
}

/// What is left of `limits` for the extras of an answer whose search started at `began`.
pub(crate) fn rest<'a>(limits: Limits<'a>, began: Instant) -> Limits<'a> {
    Limits {
        timeout: limits
            .timeout
            .map(|time| time.saturating_sub(began.elapsed())),
        max_nodes: None,
        ..limits
    }
}

/// A verdict with the moves that win, or with what a reshuffle is worth if none do.
#[derive(Serialize, JsonSchema)]
pub(crate) struct Solution {
    /// The request's `deal`, just as it was sent.
    #[serde(skip_serializing_if = "Option::is_none")]
    deal: Option<Number>,
    /// The same as text, which JavaScript does not round.
    #[serde(skip_serializing_if = "Option::is_none")]
    deal_text: Option<String>,
    game: String,
    position: String,
    verdict: Verdict,
    moves: Vec<String>,
    nodes: u64,
    /// What left the verdict unknown: `timeout`, `max_nodes`, `memory` or `fault`.
    limit: Option<String>,
    /// For a loss with a reshuffle left, unless the time ran out first.
    reshuffle: Option<Chance>,
    reason: Option<LossReason>,
    /// For a loss in `one234`.
    pysolfc: Option<PySolFc>,
}

impl Solution {
    /// `limits` are for the searches that a loss leads to.
    fn new(position: &Position, found: &sumitaire::Solution, limits: &Limits<'_>) -> Self {
        let lost = found.verdict == sumitaire::Verdict::Unwinnable;
        let reshuffle = lost
            .then(|| sumitaire::players::reshuffle_chance(&position.view(), limits).ok()?)
            .flatten();
        Self {
            deal: None,
            deal_text: None,
            game: position.game().to_string(),
            position: position.to_string(),
            verdict: found.verdict.into(),
            moves: texts(&found.moves),
            nodes: found.nodes,
            limit: found.limit.map(|limit| limit.to_string()),
            reshuffle: reshuffle.map(|chance| Chance {
                win_chance: chance.win_chance,
                error: chance.error,
            }),
            reason: lost.then(|| LossReason::of(position)).flatten(),
            pysolfc: lost.then(|| PySolFc::of(position, limits)).flatten(),
        }
    }
}

/// The answer of `solve` for a position that has been solved already, as in a batch.
/// `limits` are for the searches that a loss leads to.
pub fn solution_json(
    position: &Position,
    found: &sumitaire::Solution,
    limits: &Limits<'_>,
) -> String {
    crate::json(&Solution::new(position, found, limits))
}

position_request! {
    /// A position with every card known, and how long to search.
    SolveRequest {
        /// Seconds to search for. A server's limit is the default and the most.
        timeout: Option<Seconds>,
        /// Stop after this much search, alike on every machine.
        max_nodes: Option<Nodes>,
    }
}

pub(crate) fn solve(request: SolveRequest, work: &Work<'_>) -> Result<Solution, Error> {
    let position = request.line(work)?.end()?;
    let table = position.known_table()?;
    let limits = Limits {
        max_nodes: request.max_nodes.map(|nodes| nodes.0),
        ..work.limits(request.timeout)?
    };
    let began = Instant::now();
    let mut found = sumitaire::solve(table, &limits);
    found.moves = natural_line(table, &found.moves);
    Ok(Solution {
        deal_text: request.deal.as_ref().map(|deal| deal.text.clone()),
        deal: request.deal,
        ..Solution::new(&position, &found, &rest(limits, began))
    })
}
