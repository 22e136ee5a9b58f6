//! `deal`.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use sumitaire::advice::{NoDeal, Wanted, find_among, grades_of};
use sumitaire::{Game, Limits};
use sumitaire_reader::{self as read, DealNumber};

use crate::fields::{Date, GradeOrAny, Number, Score, Seconds, wanted};
use crate::games::Rules;
use crate::play::Position;
use crate::request::{dealt, one_of};
use crate::words::Grade;
use crate::{Class, Error, Work};

/// Each day has this many deal numbers, which is more than a search tries.
const DEALS_A_DAY: u64 = 1_000_000;

/// A game, and one of `deal`, `cards` and a search by `difficulty`, `min_score`, `max_score` and `date`.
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
    /// Find the first winnable deal with at least this score, counting from `start`.
    min_score: Option<Score>,
    /// Find the first winnable deal with at most this score, counting from `start`. A deal of 0.1 is hard to lose.
    max_score: Option<Score>,
    /// Find the deal of this day, such as `2027-03-01`, in place of a `start`. Each day has another.
    date: Option<Date>,
    /// The first number that a search tries, ours or PySolFC's; 1 by default.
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
    grade: Option<Grade>,
    /// Its score, in the same case: the share of 32 trial games that a fallible player lost.
    score: Option<f32>,
    /// The grades among the game's first deals, the easiest first, if they were asked for and found in time. A rare grade may be missing.
    grades: Option<Vec<Grade>>,
    /// The lowest score among the same deals. A search by `max_score` goes further, and may find a lower one.
    lowest_score: Option<f64>,
}

pub(crate) fn deal(request: DealRequest, work: &Work<'_>) -> Result<Deal, Error> {
    let search = [
        ("difficulty", request.difficulty.is_some()),
        ("min_score", request.min_score.is_some()),
        ("max_score", request.max_score.is_some()),
        ("date", request.date.is_some()),
    ];
    let search = search.into_iter().find(|field| field.1);
    one_of([
        ("deal", request.deal.is_some()),
        ("cards", request.cards.is_some()),
        search.unwrap_or(("difficulty", false)),
    ])?;
    let game = read::game(&request.game)?;
    let wanted = wanted(
        request.difficulty.as_ref(),
        request.min_score,
        request.max_score,
    )?;
    let mut clock = None;
    let (position, deal, graded) = if search.is_some() {
        let start = match (request.date, request.start) {
            (Some(_), Some(_)) => return Err(Error::request("give either date or start")),
            (Some(day), None) => (day.0 * DEALS_A_DAY).to_string(),
            (None, start) => start.map_or("1".into(), |start| start.text),
        };
        read::numbered(&game, &start)?;
        let limits = clock.insert(work.start(request.timeout, None)?).left();
        let number = find(&game, wanted, read::deal_number(&start)?, &limits)?;
        let position = number.deal(&game)?;
        // The search has played these trials, so they are known to end.
        let unhurried = Limits {
            timeout: None,
            ..limits
        };
        let table = position.known_table()?;
        let graded =
            (wanted != Wanted::default()).then(|| sumitaire::difficulty(table, &unhurried));
        (position, Some(number.to_string()), graded)
    } else {
        let position = dealt(&game, request.deal.as_ref(), request.cards.as_deref())?;
        let number = request.deal.map(|number| number.text.trim().into());
        (position, number, None)
    };
    let mut grades = None;
    if request.grades {
        let clock = clock.map_or_else(|| work.start(request.timeout, None), Ok)?;
        grades = grades_of(&game, &clock.left());
    }
    Ok(Deal {
        rules: Rules::of(&game),
        deal,
        cards: if request.view {
            position.as_seen().cards()
        } else {
            position.cards()
        },
        position: Position::new(&position, request.view),
        grade: graded.and_then(|graded| graded.grade).map(Grade::from),
        score: graded.map(|graded| graded.score),
        lowest_score: grades.as_ref().map(|found| found.lowest_score),
        grades: grades.map(|found| found.grades.into_iter().map(Grade::from).collect()),
    })
}

/// The first deal number from `start` on that is as wanted.
fn find(
    game: &Game,
    wanted: Wanted,
    start: DealNumber,
    limits: &Limits<'_>,
) -> Result<DealNumber, NoDeal> {
    let numbers = std::iter::successors(Some(start), |number| number.next());
    let deals = numbers.map_while(|number| Some((number, *number.deal(game).ok()?.table()?)));
    find_among(game, wanted, deals, limits)
}

impl From<NoDeal> for Error {
    fn from(none: NoDeal) -> Self {
        Self::new(Class::NoDeal, none.to_string())
    }
}
