//! `solve`.

use schemars::JsonSchema;
use serde::Serialize;
use sumitaire::{Limits, Position, Solver};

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

/// A verdict with the moves that win, or with what a reshuffle is worth if none do.
#[derive(Serialize, JsonSchema)]
pub(crate) struct Solution {
    /// The request's `deal`, just as it was sent.
    #[serde(skip_serializing_if = "Option::is_none")]
    deal: Option<Number>,
    game: String,
    position: String,
    verdict: Verdict,
    moves: Vec<String>,
    nodes: u64,
    /// What left the verdict unknown: `timeout`, `max_nodes`, `memory` or `fault`.
    limit: Option<String>,
    reshuffle: Option<Chance>,
}

impl Solution {
    fn new(position: &Position, found: &sumitaire::Solution) -> Self {
        let lost = found.verdict == sumitaire::Verdict::Unwinnable;
        let reshuffle = lost
            .then(|| sumitaire::reshuffle_chance(&position.view()))
            .flatten();
        Self {
            deal: None,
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
        }
    }
}

/// The answer of `solve` for a position that has been solved already, as in a batch.
pub fn solution_json(position: &Position, found: &sumitaire::Solution) -> String {
    crate::json(&Solution::new(position, found))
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
    let found = Solver::new().solve(table, &limits);
    Ok(Solution {
        deal: request.deal,
        ..Solution::new(&position, &found)
    })
}
