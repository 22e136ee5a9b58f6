//! `deal`, `hint`, `review`, `autoplay` and `difficulty`.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use sumitaire::{Grade, read};

use crate::fields::{GradeOrAny, Number, Player, Seconds, texts};
use crate::games::Rules;
use crate::play::{LegalMove, Position};
use crate::request::{dealt, one_of, position_request};
use crate::solve::Verdict;
use crate::{Class, Error, Work};

/// A game, and one of `deal`, `cards` and `difficulty`.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct DealRequest {
    /// A game's spelling, such as `calculation:piles=3`.
    game: String,
    /// A deal number, 0 to 2^64 - 1, or a PySolFC number such as `pysol:617`. From JavaScript, send it as text: numbers lose digits beyond 2^53.
    deal: Option<Number>,
    /// A deal or a position, as a person might type it.
    cards: Option<String>,
    /// Find the first winnable deal of this grade, counting from `start`.
    difficulty: Option<GradeOrAny>,
    /// The first deal number that `difficulty` tries; 1 by default.
    start: Option<Number>,
    /// Answer without the stock's order or the coming reshuffle.
    #[serde(default)]
    view: bool,
}

/// The start of a game.
#[derive(Serialize, JsonSchema)]
pub(crate) struct Deal {
    rules: Rules,
    /// Its number, as text; null if it was given as cards.
    deal: Option<String>,
    /// The stock or the fans, in the notation of a deal.
    cards: String,
    position: Position,
}

pub(crate) fn deal(request: DealRequest, work: &Work<'_>) -> Result<Deal, Error> {
    let DealRequest {
        game,
        deal,
        cards,
        difficulty,
        start,
        view,
    } = request;
    one_of([
        ("deal", deal.is_some()),
        ("cards", cards.is_some()),
        ("difficulty", difficulty.is_some()),
    ])?;
    let game = read::game(&game, &[])?;
    let (position, deal) = if let Some(GradeOrAny(grade)) = difficulty {
        let start = start.map_or(Ok(1), |number| number.text.parse());
        let start = start.map_err(|_| {
            Error::request(format!("start: give a whole number from 0 to {}", u64::MAX))
        })?;
        let number =
            sumitaire::find_deal(&game, grade, start, &work.limits(None)?).ok_or_else(|| {
                let kind = grade.map_or("winnable", Grade::name);
                Error::new(
                    Class::NoDeal,
                    format!("no {kind} deal of {game} was found from number {start}"),
                )
            })?;
        (game.deal(number), Some(number.to_string()))
    } else {
        (
            dealt(&game, deal.as_ref(), cards.as_deref())?,
            deal.map(|number| number.text.trim().into()),
        )
    };
    let cards = if view {
        position.as_seen().cards()
    } else {
        position.cards()
    };
    Ok(Deal {
        rules: Rules::of(&game),
        deal,
        cards,
        position: Position::new(&position, view),
    })
}

position_request! {
    /// A position, and who is to play it. The stock's order is never looked at.
    HintRequest {
        #[serde(default)]
        player: Player,
    }
}

/// A move other than the advised one.
#[derive(Serialize, JsonSchema)]
#[schemars(rename = "AlternativeJson")]
struct Alternative {
    #[serde(flatten)]
    mv: LegalMove,
    win_chance: f64,
}

/// The advised move, which is null when there is none, and the others from best to worst.
#[derive(Serialize, JsonSchema)]
#[schemars(rename = "HintJson")]
pub(crate) struct Hint {
    r#move: Option<String>,
    description: Option<String>,
    win_chance: f64,
    error: Option<f64>,
    reason: String,
    alternatives: Vec<Alternative>,
}

pub(crate) fn hint(request: HintRequest, work: &Work<'_>) -> Result<Hint, Error> {
    let position = request.line(work)?.end()?;
    let hint = sumitaire::advise(&position, request.player.0, &work.limits(None)?)?;
    let advised = hint.mv.map(|mv| LegalMove::new(&position, mv));
    let (r#move, description) = advised.map(|mv| (mv.r#move, mv.description)).unzip();
    let other = |other: &sumitaire::OtherMove| Alternative {
        mv: LegalMove::new(&position, other.mv),
        win_chance: other.win_chance,
    };
    Ok(Hint {
        r#move,
        description,
        win_chance: hint.chance.win_chance,
        error: hint.chance.error,
        reason: position.explain(&hint.reasons),
        alternatives: hint.alternatives.iter().map(other).collect(),
    })
}

position_request! {
    /// Where a game began, and in `moves` how it went.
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
    better: Option<String>,
    verdict: Verdict,
}

/// A played game, move by move. `mistakes` holds its costliest steps, the worst first.
#[derive(Serialize, JsonSchema)]
#[schemars(rename = "ReviewJson")]
pub(crate) struct Review {
    won: bool,
    start_chance: f64,
    steps: Vec<Step>,
    mistakes: Vec<Step>,
    lost_at: Option<usize>,
    limit: Option<String>,
}

pub(crate) fn review(request: ReviewRequest, work: &Work<'_>) -> Result<Review, Error> {
    let line = request.line(work)?;
    line.start.replay(&line.steps)?;
    let review =
        sumitaire::review_game(&line.start, &line.steps, &work.limits(request.timeout)?)?.review;
    let step = |index: usize| {
        let step = review.steps[index];
        Step {
            number: index + 1,
            r#move: line.steps[index].to_string(),
            win_chance: step.win_chance,
            cost: step.cost,
            better: step.better.map(|mv| mv.to_string()),
            verdict: step.verdict.into(),
        }
    };
    Ok(Review {
        won: review.won,
        start_chance: review.start_chance,
        steps: (0..review.steps.len()).map(step).collect(),
        mistakes: review.mistakes.iter().copied().map(step).collect(),
        lost_at: review.lost_at,
        limit: review.limit.map(|limit| limit.to_string()),
    })
}

/// A game played to its end.
#[derive(Serialize, JsonSchema)]
pub(crate) struct Playout {
    game: String,
    position: String,
    won: bool,
    moves: Vec<String>,
}

pub(crate) fn autoplay(request: HintRequest, work: &Work<'_>) -> Result<Playout, Error> {
    let position = request.line(work)?.end()?;
    let table = position.known_table()?;
    request.player.0.can_play(table)?;
    work.limits(None)?;
    let playout = sumitaire::autoplay(table, request.player.0).expect("the player can play");
    Ok(Playout {
        game: position.game().to_string(),
        position: position.to_string(),
        won: playout.won,
        moves: texts(&playout.moves),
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
}

pub(crate) fn difficulty(request: ReviewRequest, work: &Work<'_>) -> Result<Difficulty, Error> {
    let position = request.line(work)?.end()?;
    let graded = sumitaire::difficulty(position.known_table()?, &work.limits(request.timeout)?);
    Ok(Difficulty {
        game: position.game().to_string(),
        position: position.to_string(),
        grade: graded.grade.map(Grade::name),
        score: graded.grade.map(|_| graded.score),
    })
}
