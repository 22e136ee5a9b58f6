//! `solve` and `solve_moves`.

use schemars::JsonSchema;
use serde::ser::Error as _;
use serde::{Serialize, Serializer};
use serde_json::value::RawValue;
use sumitaire::Verdict::Unwinnable;
use sumitaire::lines::natural_line;
use sumitaire::notation::write_moves;
use sumitaire::{Clock, Limits, Move, Position};

use crate::fields::{Number, Seconds};
use crate::loss::{LossReason, Rescue};
use crate::request::{About, position_request};
use crate::words::{Limit, Verdict};
use crate::{Error, Work};

position_request! {
    /// A position with every card known, and how long to search.
    SolveRequest {
        /// Seconds for the whole answer. A server's limit is the default and the most.
        timeout: Option<Seconds>,
        /// Stop each search after this much, alike on every machine.
        max_nodes: Option<u64>,
    }
}

/// What one search found.
#[derive(Serialize, JsonSchema)]
struct Found {
    verdict: Verdict,
    /// The moves that win.
    #[serde(serialize_with = "as_texts")]
    #[schemars(with = "Vec<String>")]
    moves: Vec<Move>,
    /// The effort spent.
    nodes: u64,
    /// What left the verdict unknown.
    limit: Option<Limit>,
}

/// Writing each move as a string of its own would take longer than the moves take to find.
fn as_texts<S: Serializer>(moves: &[Move], to: S) -> Result<S::Ok, S::Error> {
    if moves.is_empty() {
        return to.collect_seq([""; 0]);
    }
    let mut list = b"[\"".to_vec();
    write_moves(moves, b"\",\"", &mut list);
    list.extend(b"\"]");
    let list: &RawValue = serde_json::from_slice(&list).map_err(S::Error::custom)?;
    list.serialize(to)
}

impl From<sumitaire::Solution> for Found {
    fn from(found: sumitaire::Solution) -> Self {
        Self {
            verdict: found.verdict.into(),
            moves: found.moves,
            nodes: found.nodes,
            limit: found.limit.map(Limit::from),
        }
    }
}

/// A verdict with the moves that win, or with what a reshuffle is worth if none do.
#[derive(Serialize, JsonSchema)]
pub(crate) struct Solution {
    #[serde(flatten)]
    about: About,
    #[serde(flatten)]
    found: Found,
    reason: Option<LossReason>,
    #[serde(flatten)]
    rescue: Rescue,
}

impl Solution {
    fn of(
        position: &Position,
        deal: Option<Number>,
        from_pysolfc: bool,
        clock: &Clock<'_>,
    ) -> Result<Self, Error> {
        let table = position.known_table()?;
        let mut found = sumitaire::solve(table, &clock.left());
        found.moves = natural_line(table, &found.moves);
        let is_lost = found.verdict == Unwinnable;
        Ok(Self {
            about: About::new(position, deal),
            found: found.into(),
            rescue: Rescue::of(position, is_lost, from_pysolfc, clock),
            reason: is_lost.then(|| LossReason::of(position)).flatten(),
        })
    }
}

pub(crate) fn solve(request: SolveRequest, work: &Work<'_>) -> Result<Solution, Error> {
    let position = request.line(work)?.known()?;
    let clock = work.start(request.timeout, request.max_nodes)?;
    let from_pysolfc = request.is_from_pysolfc();
    Solution::of(&position, request.deal, from_pysolfc, &clock)
}

/// The answer of `solve` for a position that has been read already, as in a batch.
///
/// # Errors
///
/// If the position leaves out the stock's order.
pub fn solve_json(
    position: &Position,
    from_pysolfc: bool,
    limits: &Limits<'_>,
) -> Result<String, Error> {
    let solution = Solution::of(position, None, from_pysolfc, &limits.start())?;
    Ok(crate::json(&solution))
}

/// The verdict after each legal move of a position.
#[derive(Serialize, JsonSchema)]
pub(crate) struct SolvedMoves {
    #[serde(flatten)]
    about: About,
    /// The first one's `nodes` include the work that all share.
    solutions: Vec<SolvedMove>,
    #[serde(flatten)]
    rescue: Rescue,
}

/// A legal move, and whether the game can be won after it without a further reshuffle.
#[derive(Serialize, JsonSchema)]
struct SolvedMove {
    r#move: String,
    #[serde(flatten)]
    found: Found,
}

pub(crate) fn solve_moves(request: SolveRequest, work: &Work<'_>) -> Result<SolvedMoves, Error> {
    let position = request.line(work)?.known()?;
    let clock = work.start(request.timeout, request.max_nodes)?;
    let solutions = sumitaire::research::solve_moves(position.known_table()?, &clock.left());
    let loses = |(mv, found): &(Move, sumitaire::Solution)| {
        found.verdict == Unwinnable || *mv == Move::Redeal && !position.game().has_stock()
    };
    let is_lost = !position.is_won() && solutions.iter().all(loses);
    let solved = |(mv, found): (Move, sumitaire::Solution)| SolvedMove {
        r#move: mv.to_string(),
        found: found.into(),
    };
    let rescue = Rescue::of(&position, is_lost, request.is_from_pysolfc(), &clock);
    Ok(SolvedMoves {
        about: About::new(&position, request.deal),
        solutions: solutions.into_iter().map(solved).collect(),
        rescue,
    })
}
