//! `deal`.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use sumitaire::advice::{Grade, Wanted};
use sumitaire::{Game, Limits};
use sumitaire_reader as read;

use crate::fields::{GradeOrAny, Number, Seconds};
use crate::games::Rules;
use crate::play::Position;
use crate::request::{dealt, one_of};
use crate::{Class, Error, Work};

/// A game, and one of `deal`, `cards` and a search by `difficulty` or `max_score`.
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
    /// Find the first winnable deal with at most this score, counting from `start`. A deal of 0.1 is hard to lose.
    #[schemars(range(min = 0, max = 1))]
    max_score: Option<f64>,
    /// The first deal number that a search tries; 1 by default.
    start: Option<Number>,
    /// Seconds to search for. A server's limit is the default and the most.
    timeout: Option<Seconds>,
    /// Also say which grades the game has.
    #[serde(default)]
    grades: bool,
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
    /// Its grade, if it was found by its grade or score.
    grade: Option<&'static str>,
    /// Its score, in the same case: the share of 32 trial games that a fallible player lost.
    score: Option<f32>,
    /// The grades among the game's first deals, the easiest first, if they were asked for and found in time. A rare grade may be missing.
    grades: Option<Vec<&'static str>>,
    /// The lowest score among the same deals. A search by `max_score` goes further, and may find a lower one.
    lowest_score: Option<f64>,
}

pub(crate) fn deal(request: DealRequest, work: &Work<'_>) -> Result<Deal, Error> {
    let searches = request.difficulty.is_some() || request.max_score.is_some();
    one_of([
        ("deal", request.deal.is_some()),
        ("cards", request.cards.is_some()),
        (
            if request.max_score.is_some() {
                "max_score"
            } else {
                "difficulty"
            },
            searches,
        ),
    ])?;
    let game = read::game(&request.game)?;
    let wanted = wanted(
        request.difficulty.and_then(|grade| grade.0),
        request.max_score,
    )?;
    // The two searches that one request may ask for share its time.
    let share = 1 + u32::from(searches && request.grades);
    let limits = || {
        let limits = work.limits(request.timeout)?;
        Ok::<_, Error>(Limits {
            timeout: limits.timeout.map(|time| time / share),
            ..limits
        })
    };
    let (position, deal, graded) = if searches {
        let start = request.start.map_or(Some(1), |number| {
            read::deal_number(&number.text).ok()?.ours()
        });
        let start = start.ok_or_else(|| {
            Error::request(format!("start: give a whole number from 0 to {}", u64::MAX))
        })?;
        let number = find(&game, wanted, start, &limits()?)?;
        let grade = |limits| {
            let unhurried = sumitaire::Limits {
                timeout: None,
                ..limits
            };
            sumitaire::difficulty(&game.deal_table(number), &unhurried)
        };
        let graded = (wanted != Wanted::default())
            .then(limits)
            .transpose()?
            .map(grade);
        (game.deal(number), Some(number.to_string()), graded)
    } else {
        let position = dealt(&game, request.deal.as_ref(), request.cards.as_deref())?;
        (
            position,
            request.deal.map(|number| number.text.trim().into()),
            None,
        )
    };
    let grades = request.grades.then(limits).transpose()?;
    let grades = grades.and_then(|limits| sumitaire::advice::grades_of(&game, &limits));
    Ok(Deal {
        rules: Rules::of(&game),
        deal,
        cards: if request.view {
            position.as_seen().cards()
        } else {
            position.cards()
        },
        position: Position::new(&position, request.view),
        grade: graded.and_then(|graded| graded.grade).map(Grade::name),
        score: graded.map(|graded| graded.score),
        lowest_score: grades.as_ref().map(|found| found.lowest_score),
        grades: grades.map(|found| found.grades.into_iter().map(Grade::name).collect()),
    })
}

/// Checks what a request wants of a deal.
pub(crate) fn wanted(grade: Option<Grade>, max_score: Option<f64>) -> Result<Wanted, Error> {
    Wanted::new(grade, max_score)
        .ok_or_else(|| Error::request("max_score: give a number from 0 to 1"))
}

/// The first deal number from `start` on that is as wanted.
pub(crate) fn find(
    game: &Game,
    wanted: Wanted,
    start: u64,
    limits: &Limits<'_>,
) -> Result<u64, Error> {
    sumitaire::advice::find_deal(game, wanted, start, limits)
        .map_err(|none| Error::new(Class::NoDeal, none.to_string()))
}
