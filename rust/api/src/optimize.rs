//! `optimize`.

use std::time::Duration;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::fields::{Seconds, texts};
use crate::loss::Rescue;
use crate::request::{About, position_request};
use crate::words::Verdict;
use crate::{Error, Work};

/// Unlike a solve, this search often uses all the time that it has.
const DEFAULT_TIME: Duration = Duration::from_secs(1);

/// `moves` asks for the shortest win, and `score` for the most cards on the foundations.
#[derive(Clone, Copy, Default, Deserialize, Serialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
enum Objective {
    #[default]
    Moves,
    Score,
}

position_request! {
    /// A position with every card known, what to make best, and how long to search.
    OptimizeRequest {
        #[serde(default)]
        objective: Objective,
        /// Seconds to search for, 1 by default. A server's limit is the most.
        timeout: Option<Seconds>,
        /// Stop after this much search, alike on every machine.
        max_nodes: Option<u64>,
    }
}

/// The best line that was found, without a reshuffle.
#[derive(Serialize, JsonSchema)]
pub(crate) struct BestLine {
    #[serde(flatten)]
    about: About,
    objective: Objective,
    verdict: Verdict,
    /// For the objective `moves`, empty unless the position is winnable.
    moves: Vec<String>,
    /// The cards on the foundations after these moves.
    score: usize,
    /// Whether it is proved that no line is better.
    optimal: bool,
    #[serde(flatten)]
    rescue: Rescue,
}

pub(crate) fn optimize(request: OptimizeRequest, work: &Work<'_>) -> Result<BestLine, Error> {
    let position = request.line(work)?.known()?;
    let usual = Seconds(work.host.timeout.unwrap_or(DEFAULT_TIME).min(DEFAULT_TIME));
    let timeout = request
        .timeout
        .or(request.max_nodes.is_none().then_some(usual));
    let clock = work.start(timeout, request.max_nodes)?;
    let objective = match request.objective {
        Objective::Moves => sumitaire::lines::Objective::Moves,
        Objective::Score => sumitaire::lines::Objective::Score,
    };
    let best = sumitaire::lines::optimize(position.known_table()?, objective, &clock.left());
    let is_lost = best.verdict == sumitaire::Verdict::Unwinnable;
    let rescue = Rescue::of(&position, is_lost, request.is_from_pysolfc(), &clock);
    Ok(BestLine {
        about: About::new(&position, request.deal),
        objective: request.objective,
        verdict: best.verdict.into(),
        moves: texts(&best.moves),
        score: best.score,
        optimal: best.optimal,
        rescue,
    })
}
