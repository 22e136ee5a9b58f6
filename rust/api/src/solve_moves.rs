//! `solve_moves`.

use schemars::JsonSchema;
use serde::Serialize;
use sumitaire::{Limits, Move};

use crate::fields::{Nodes, Number, Seconds, texts};
use crate::request::position_request;
use crate::solve::Verdict;
use crate::{Error, Work};

position_request! {
    /// A position with every card known, and how long to search its moves.
    SolveMovesRequest {
        /// Seconds for all of the moves together. A server's limit is the default and the most.
        timeout: Option<Seconds>,
        /// Stop each search after this much, alike on every machine.
        max_nodes: Option<Nodes>,
    }
}

/// The verdict after each legal move of a position.
#[derive(Serialize, JsonSchema)]
pub(crate) struct SolvedMoves {
    /// The request's `deal`, just as it was sent.
    #[serde(skip_serializing_if = "Option::is_none")]
    deal: Option<Number>,
    game: String,
    position: String,
    solutions: Vec<SolvedMove>,
}

/// A legal move, and whether the game can be won after it without a further reshuffle.
#[derive(Serialize, JsonSchema)]
struct SolvedMove {
    r#move: String,
    verdict: Verdict,
    /// The moves that win, going on from after this one.
    moves: Vec<String>,
    /// The effort spent on this move. The first move's includes the work that all share.
    nodes: u64,
    /// What left the verdict unknown: `timeout`, `max_nodes`, `memory` or `fault`.
    limit: Option<String>,
}

pub(crate) fn solve_moves(
    request: SolveMovesRequest,
    work: &Work<'_>,
) -> Result<SolvedMoves, Error> {
    let position = request.line(work)?.end()?;
    let table = position.known_table()?;
    let limits = Limits {
        max_nodes: request.max_nodes.map(|nodes| nodes.0),
        ..work.limits(request.timeout)?
    };
    let solved = |(mv, found): (Move, sumitaire::Solution)| SolvedMove {
        r#move: mv.to_string(),
        verdict: found.verdict.into(),
        moves: texts(&found.moves),
        nodes: found.nodes,
        limit: found.limit.map(|limit| limit.to_string()),
    };
    Ok(SolvedMoves {
        deal: request.deal,
        game: position.game().to_string(),
        position: position.to_string(),
        solutions: sumitaire::research::solve_moves(table, &limits)
            .into_iter()
            .map(solved)
            .collect(),
    })
}
