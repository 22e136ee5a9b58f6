//! `hint`, `review`, `autoplay` and `difficulty`.

pub(crate) mod deal;
mod reasons;

use schemars::JsonSchema;
use serde::Serialize;
use sumitaire::Limit;
use sumitaire::advice::Grade;
use sumitaire_reader as read;
use web_time::Instant;

pub(crate) use deal::deal;
use reasons::Reason;

use crate::fields::{Player, Seconds, texts};
use crate::play::LegalMove;
use crate::request::position_request;
use crate::solve::{PySolFc, Verdict, rest};
use crate::{Error, Work};

fn word(limit: Option<Limit>) -> Option<String> {
    limit.map(|limit| limit.to_string())
}

position_request! {
    /// A position, and who is to play it. The stock's order is never looked at.
    HintRequest {
        #[serde(default)]
        player: Player,
        /// Seconds to search for. A server's limit is the default and the most.
        timeout: Option<Seconds>,
    }
}

/// A move other than the advised one.
#[derive(Serialize, JsonSchema)]
#[schemars(rename = "AlternativeJson")]
struct Alternative {
    #[serde(flatten)]
    mv: LegalMove,
    win_chance: f64,
    /// Why it is worse than the advised move, or that it is not.
    reason: String,
    reasons: Vec<Reason>,
}

/// The advised move, which is null when there is none, and the others from best to worst.
#[derive(Serialize, JsonSchema)]
#[schemars(rename = "HintJson")]
pub(crate) struct Hint {
    r#move: Option<String>,
    description: Option<String>,
    win_chance: f64,
    error: Option<f64>,
    /// The text of the first two reasons.
    reason: String,
    /// A loss or a warning comes first.
    reasons: Vec<Reason>,
    /// The reason that says that a weaker player's move costs much, if it does.
    warning: Option<Reason>,
    alternatives: Vec<Alternative>,
    /// For each pile, for each card from the bottom: the foundations that it can still serve, counted from 1, the favoured one first.
    plan: Vec<Vec<Vec<usize>>>,
    /// `timeout` if the time ran out, which leaves the move and the chances rough.
    limit: Option<String>,
    /// For a loss in `one234`.
    pysolfc: Option<PySolFc>,
}

pub(crate) fn hint(request: HintRequest, work: &Work<'_>) -> Result<Hint, Error> {
    let position = request.line(work)?.end()?;
    let (limits, began) = (work.limits(request.timeout)?, Instant::now());
    let hint = sumitaire::hint(&position, request.player.0, &limits)?;
    let lost = hint.chance.win_chance == 0.0;
    let mut plan = hint.plan.clone();
    plan.iter_mut()
        .flatten()
        .flatten()
        .for_each(|foundation| *foundation += 1);
    let advised = hint.mv.map(|mv| LegalMove::new(&position, mv));
    let (r#move, description) = advised.map(|mv| (mv.r#move, mv.description)).unzip();
    let other = |other: &sumitaire::advice::Alternative| Alternative {
        mv: LegalMove::new(&position, other.mv),
        win_chance: other.win_chance,
        reason: position.explain(&other.reasons),
        reasons: Reason::all(&position, &other.reasons),
    };
    Ok(Hint {
        r#move,
        description,
        win_chance: hint.chance.win_chance,
        error: hint.chance.error,
        reason: position.explain(&hint.reasons),
        reasons: Reason::all(&position, &hint.reasons),
        warning: hint
            .warning()
            .map(|warning| Reason::new(&position, warning)),
        alternatives: hint.alternatives.iter().map(other).collect(),
        plan,
        limit: word(hint.limit),
        pysolfc: lost
            .then(|| PySolFc::of(&position, &rest(limits, began)))
            .flatten(),
    })
}

position_request! {
    /// A position and the moves played from it. With real cards, a move names the card that it turned up: `s-p1:7`.
    ReviewRequest {
        /// Seconds to search for. A server's limit is the default and the most.
        timeout: Option<Seconds>,
    }
}

/// One move of a played game. The chance and the verdict are those after the move.
#[derive(Clone, Serialize, JsonSchema)]
#[schemars(rename = "StepJson")]
struct Step {
    number: usize,
    r#move: String,
    win_chance: f64,
    cost: f64,
    /// The best move by what the player could see, if this one had a cost.
    better: Option<String>,
    verdict: Verdict,
    /// Why it was worse than `better`.
    reason: Option<String>,
    reasons: Vec<Reason>,
}

/// Where a game was lost as the cards lay, which the player may have had no way of knowing.
#[derive(Serialize, JsonSchema)]
struct Hindsight {
    /// The number of the move; 0 if the game was lost from the start.
    number: usize,
    r#move: Option<String>,
    /// A move in its place after which the game could still be won.
    saving_move: Option<String>,
    reason: String,
    reasons: Vec<Reason>,
}

/// A played game, move by move. `mistakes` holds its costliest errors by what the player could see, the worst first.
#[derive(Serialize, JsonSchema)]
#[schemars(rename = "ReviewJson")]
pub(crate) struct Review {
    won: bool,
    start_chance: f64,
    steps: Vec<Step>,
    mistakes: Vec<Step>,
    lost_at: Option<usize>,
    /// Null unless the game is proved lost.
    hindsight: Option<Hindsight>,
    limit: Option<String>,
    /// For the first lost position of a game of `one234`.
    pysolfc: Option<PySolFc>,
}

pub(crate) fn review(request: ReviewRequest, work: &Work<'_>) -> Result<Review, Error> {
    let line = request.line(work)?;
    line.start.replay(&line.steps)?;
    let (limits, began) = (work.limits(request.timeout)?, Instant::now());
    let review = sumitaire::review(&line.start, &line.steps, &limits)?;
    let (reasons, hindsight, positions) = (&review.reasons, &review.hindsight, &review.positions);
    let first_lost = hindsight.as_ref().map(|found| &positions[found.number]);
    let step = |index: usize| {
        let (step, before) = (review.steps[index], &positions[index]);
        Step {
            number: index + 1,
            r#move: line.steps[index].to_string(),
            win_chance: step.win_chance,
            cost: step.cost,
            better: step.better.map(|mv| mv.to_string()),
            verdict: step.verdict.into(),
            reason: step.better.map(|_| before.explain(&reasons[index])),
            reasons: Reason::all(before, &reasons[index]),
        }
    };
    let hindsight = hindsight.as_ref().map(|found| {
        let index = found.number.checked_sub(1);
        let before = &positions[index.unwrap_or(0)];
        Hindsight {
            number: found.number,
            r#move: index.map(|index| line.steps[index].to_string()),
            saving_move: found.saving_move.map(|mv| mv.to_string()),
            reason: before.explain(&found.reasons),
            reasons: Reason::all(before, &found.reasons),
        }
    });
    Ok(Review {
        won: review.won,
        start_chance: review.start_chance,
        steps: (0..review.steps.len()).map(step).collect(),
        mistakes: review.mistakes.iter().copied().map(step).collect(),
        lost_at: review.lost_at,
        hindsight,
        limit: word(review.limit),
        pysolfc: first_lost.and_then(|lost| PySolFc::of(lost, &rest(limits, began))),
    })
}

position_request! {
    /// A position with its stock's order, and who is to play it out.
    AutoplayRequest {
        /// `best` by default, or `fast`, `kings`, `greedy` or `random`. The last takes a seed: `random:7`.
        player: Option<String>,
        /// Seconds to play for. A server's limit is the default and the most.
        timeout: Option<Seconds>,
    }
}

/// A game played to its end, or until its time ran out.
#[derive(Serialize, JsonSchema)]
pub(crate) struct Playout {
    game: String,
    position: String,
    won: bool,
    moves: Vec<String>,
    /// `timeout` if the game was broken off. It is then neither won nor lost.
    limit: Option<String>,
}

pub(crate) fn autoplay(request: AutoplayRequest, work: &Work<'_>) -> Result<Playout, Error> {
    let position = request.line(work)?.end()?;
    let table = position.known_table()?;
    let (player, seed) = read::seeded_player(request.player.as_deref().unwrap_or("best"))?;
    player.check(table)?;
    let playout = sumitaire::autoplay(table, player, seed, &work.limits(request.timeout)?)?;
    Ok(Playout {
        game: position.game().to_string(),
        position: position.to_string(),
        won: playout.won,
        moves: texts(&playout.moves),
        limit: word(playout.limit),
    })
}

/// How hard a deal is for a person. Both values are null unless it is shown to be winnable.
#[derive(Serialize, JsonSchema)]
pub(crate) struct Difficulty {
    game: String,
    position: String,
    grade: Option<&'static str>,
    /// The share of 32 trial games that a fallible player lost.
    score: Option<f32>,
    /// What left the deal without a grade, if a limit did.
    limit: Option<String>,
    /// For a loss in `one234`.
    pysolfc: Option<PySolFc>,
}

pub(crate) fn difficulty(request: ReviewRequest, work: &Work<'_>) -> Result<Difficulty, Error> {
    let position = request.line(work)?.end()?;
    let (limits, began) = (work.limits(request.timeout)?, Instant::now());
    let graded = sumitaire::difficulty(position.known_table()?, &limits);
    let limit = graded.limit;
    let lost = graded.grade.is_none() && limit.is_none();
    Ok(Difficulty {
        game: position.game().to_string(),
        position: position.to_string(),
        grade: graded.grade.map(Grade::name),
        score: graded.grade.map(|_| graded.score),
        limit: word(limit),
        pysolfc: lost
            .then(|| PySolFc::of(&position, &rest(limits, began)))
            .flatten(),
    })
}
