//! `optimize`.

use std::time::Duration;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use sumitaire::Limits;
use web_time::Instant;

use crate::fields::{Nodes, Number, Seconds, texts};
use crate::request::position_request;
use crate::solve::{PySolFc, Verdict, rest};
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
        max_nodes: Option<Nodes>,
    }
}

/// The best line that was found, without a reshuffle.
#[derive(Serialize, JsonSchema)]
pub(crate) struct BestLine {
    /// The request's `deal`, just as it was sent.
    #[serde(skip_serializing_if = "Option::is_none")]
    deal: Option<Number>,
    /// The same as text, which JavaScript does not round.
    #[serde(skip_serializing_if = "Option::is_none")]
    deal_text: Option<String>,
    game: String,
    position: String,
    objective: Objective,
    verdict: Verdict,
    /// For the objective `moves`, empty unless the position is winnable.
    moves: Vec<String>,
    /// The cards on the foundations after these moves.
    score: usize,
    /// Whether it is proved that no line is better.
    optimal: bool,
    /// For a loss in `one234`.
    pysolfc: Option<PySolFc>,
}

pub(crate) fn optimize(request: OptimizeRequest, work: &Work<'_>) -> Result<BestLine, Error> {
    let position = request.line(work)?.end()?;
    let table = position.known_table()?;
    let mut limits = Limits {
        max_nodes: request.max_nodes.map(|nodes| nodes.0),
        ..work.limits(request.timeout)?
    };
    if request.timeout.is_none() && request.max_nodes.is_none() {
        limits.timeout = Some(
            limits
                .timeout
                .map_or(DEFAULT_TIME, |time| time.min(DEFAULT_TIME)),
        );
    }
    let objective = match request.objective {
        Objective::Moves => sumitaire::lines::Objective::Moves,
        Objective::Score => sumitaire::lines::Objective::Score,
    };
    let began = Instant::now();
    let best = sumitaire::lines::optimize(table, objective, &limits);
    let lost = best.verdict == sumitaire::Verdict::Unwinnable;
    Ok(BestLine {
        deal_text: request.deal.as_ref().map(|deal| deal.text.clone()),
        deal: request.deal,
        game: position.game().to_string(),
        position: position.to_string(),
        objective: request.objective,
        verdict: best.verdict.into(),
        moves: texts(&best.moves),
        score: best.score,
        optimal: best.optimal,
        pysolfc: lost
            .then(|| PySolFc::of(&position, &rest(limits, began)))
            .flatten(),
    })
}
