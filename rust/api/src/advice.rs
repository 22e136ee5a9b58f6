//! `hint`, `review`, `autoplay` and `difficulty`.

use schemars::JsonSchema;
use serde::Serialize;
use sumitaire_reader as read;

use crate::fields::{Player, Seconds, texts};
use crate::loss::PySolFc;
use crate::play::LegalMove;
use crate::reasons::Reason;
use crate::request::{About, position_request};
use crate::words::{Grade, Limit, Spot, Verdict};
use crate::{Error, Work};

position_request! {
    /// A position, and who is to play it. The stock's order is never looked at.
    HintRequest {
        player: Option<Player>,
        /// Seconds to search for. A server's limit is the default and the most.
        timeout: Option<Seconds>,
    }
}

/// A move other than the advised one.
#[derive(Serialize, JsonSchema)]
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
pub(crate) struct Hint {
    r#move: Option<String>,
    description: Option<String>,
    /// The rank of the card that moves; null for a row and for a redeal.
    card: Option<u8>,
    source: Option<Spot>,
    target: Option<Spot>,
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
    limit: Option<Limit>,
    /// For a lost deal that came from PySolFC, and any loss in `one234`.
    pysolfc: Option<PySolFc>,
}

pub(crate) fn hint(request: HintRequest, work: &Work<'_>) -> Result<Hint, Error> {
    let position = request.line(work)?.end()?;
    let player = read::player(request.player.as_ref().map_or("best", |name| &name.0))?;
    let clock = work.start(request.timeout, None)?;
    let hint = sumitaire::hint(&position, player, &clock.left())?;
    let (lost, from_pysolfc) = (hint.chance.win_chance == 0.0, request.is_from_pysolfc());
    let mut plan = hint.plan.clone();
    plan.iter_mut()
        .flatten()
        .flatten()
        .for_each(|foundation| *foundation += 1);
    let advised = hint.mv.map(|mv| LegalMove::new(&position, mv));
    let card = advised.as_ref().and_then(|mv| mv.card);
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
        card,
        source: hint.mv.map(|mv| mv.source().into()),
        target: hint.mv.map(|mv| mv.target().into()),
        win_chance: hint.chance.win_chance,
        error: hint.chance.error,
        reason: position.explain(&hint.reasons),
        reasons: Reason::all(&position, &hint.reasons),
        warning: hint
            .warning()
            .map(|warning| Reason::new(&position, warning)),
        alternatives: hint.alternatives.iter().map(other).collect(),
        plan,
        limit: hint.limit.map(Limit::from),
        pysolfc: lost
            .then(|| PySolFc::of(&position, from_pysolfc, &clock))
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
struct Step {
    number: usize,
    r#move: String,
    win_chance: f64,
    cost: f64,
    /// Whether it was an error. `mistakes` holds only the five costliest of those.
    mistake: bool,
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
pub(crate) struct Review {
    won: bool,
    start_chance: f64,
    steps: Vec<Step>,
    mistakes: Vec<Step>,
    lost_at: Option<usize>,
    /// Null unless the game is proved lost.
    hindsight: Option<Hindsight>,
    limit: Option<Limit>,
    /// For the first lost position, if the deal came from PySolFC or is of `one234`.
    pysolfc: Option<PySolFc>,
}

pub(crate) fn review(request: ReviewRequest, work: &Work<'_>) -> Result<Review, Error> {
    let line = request.line(work)?;
    line.start.replay(&line.steps)?;
    let clock = work.start(request.timeout, None)?;
    let review = sumitaire::review(&line.start, &line.steps, &clock.left())?;
    let (reasons, hindsight, positions) = (&review.reasons, &review.hindsight, &review.positions);
    let first_lost = hindsight.as_ref().map(|found| &positions[found.number]);
    let step = |index: usize| {
        let (step, before) = (review.steps[index], &positions[index]);
        Step {
            number: index + 1,
            r#move: line.steps[index].to_string(),
            win_chance: step.win_chance,
            cost: step.cost,
            mistake: step.is_mistake,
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
        limit: review.limit.map(Limit::from),
        pysolfc: first_lost.and_then(|lost| PySolFc::of(lost, request.is_from_pysolfc(), &clock)),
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
    #[serde(flatten)]
    about: About,
    won: bool,
    moves: Vec<String>,
    /// `timeout` if the game was broken off. It is then neither won nor lost.
    limit: Option<Limit>,
}

pub(crate) fn autoplay(request: AutoplayRequest, work: &Work<'_>) -> Result<Playout, Error> {
    let position = request.line(work)?.end()?;
    let table = position.known_table()?;
    let (player, seed) = read::seeded_player(request.player.as_deref().unwrap_or("best"))?;
    player.check(table)?;
    let clock = work.start(request.timeout, None)?;
    let playout = sumitaire::autoplay(table, player, seed, &clock.left())?;
    Ok(Playout {
        about: About::new(&position, request.deal),
        won: playout.won,
        moves: texts(&playout.moves),
        limit: playout.limit.map(Limit::from),
    })
}

/// How hard a deal is for a person. Both values are null unless it is shown to be winnable.
#[derive(Serialize, JsonSchema)]
pub(crate) struct Difficulty {
    #[serde(flatten)]
    about: About,
    grade: Option<Grade>,
    /// The share of 32 trial games that a fallible player lost.
    score: Option<f32>,
    /// What left the deal without a grade, if a limit did.
    limit: Option<Limit>,
    /// For a lost deal that came from PySolFC, and any loss in `one234`.
    pysolfc: Option<PySolFc>,
}

position_request! {
    /// A position with every card known.
    DifficultyRequest {
        /// Seconds to search for. A server's limit is the default and the most.
        timeout: Option<Seconds>,
    }
}

pub(crate) fn difficulty(request: DifficultyRequest, work: &Work<'_>) -> Result<Difficulty, Error> {
    let position = request.line(work)?.known()?;
    let clock = work.start(request.timeout, None)?;
    let graded = sumitaire::difficulty(position.known_table()?, &clock.left());
    let (limit, from_pysolfc) = (graded.limit, request.is_from_pysolfc());
    let lost = graded.grade.is_none() && limit.is_none();
    Ok(Difficulty {
        about: About::new(&position, request.deal),
        grade: graded.grade.map(Grade::from),
        score: graded.grade.map(|_| graded.score),
        limit: limit.map(Limit::from),
        pysolfc: lost
            .then(|| PySolFc::of(&position, from_pysolfc, &clock))
            .flatten(),
    })
}
