//! Looks for deals that are winnable, of a grade, or hard to lose.

use std::fmt::Display;
use std::ops::RangeInclusive;
use std::time::Duration;

use super::difficulty::{TRIALS, Trials};
use crate::advice::Grade;
use crate::model::SortFew;
use crate::{Clock, Game, Limits, Table, Verdict};

/// How many deals [`find_deal`] looks at.
pub const DEALS_TRIED: u64 = 20_000;
/// Deals that are hard to lose are rare, so a search by score looks at more.
const DEALS_TRIED_BY_SCORE: u64 = 200_000;
/// The [work](Trials::work) of a survey. A search that has done as much asks if it is in vain.
const SURVEY_WORK: u64 = 1_500_000;
/// The solver's nodes in a survey, for deals of which no trial was won.
const SURVEY_NODES: u64 = 200_000;

/// What a deal is wanted to be, besides winnable.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Wanted {
    /// Its grade.
    pub grade: Option<Grade>,
    /// Its lowest score.
    pub min_score: Option<f64>,
    /// Its highest score.
    pub max_score: Option<f64>,
}

impl Wanted {
    /// How many of the trials such a deal wins.
    fn wins(self) -> RangeInclusive<u64> {
        let wins = self.grade.map_or(0..=TRIALS, Grade::wins);
        let wins_at = |score: f64| (1.0 - score) * TRIALS as f64;
        let fewest = wins_at(self.max_score.unwrap_or(1.0)).ceil() as u64;
        let most = wins_at(self.min_score.unwrap_or(0.0)).floor() as u64;
        fewest.max(*wins.start())..=most.min(*wins.end())
    }

    fn has_score(self) -> bool {
        self.min_score.or(self.max_score).is_some()
    }
}

/// Why no deal was found. `Display` puts it in words.
#[derive(Clone, Debug, PartialEq)]
pub struct NoDeal {
    pub(crate) game: Game,
    pub(crate) wanted: Wanted,
    pub(crate) start: String,
    pub(crate) end: Box<End>,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum End {
    /// No score is within all the bounds.
    Contradiction,
    /// The caller stopped the search, perhaps by this timeout.
    Stopped(Option<Duration>),
    /// No deal up to this number fits.
    Tried(String, Survey),
}

impl NoDeal {
    /// Whether the search was cut short, so that more time might find a deal.
    pub fn was_stopped(&self) -> bool {
        matches!(*self.end, End::Stopped(_))
    }
}

/// The first deal number from `start` on that is shown to be winnable, and is as wanted.
///
/// ```
/// use sumitaire::advice::{Wanted, find_deal};
/// use sumitaire::{Game, Limits, difficulty};
///
/// let (game, limits) = ("short-chain".parse::<Game>()?, Limits::default());
/// let wanted = Wanted { max_score: Some(0.1), ..Wanted::default() };
/// let number = find_deal(&game, wanted, 1, &limits).expect("such deals exist");
/// assert!(difficulty(&game.deal_table(number), &limits).score <= 0.1);
/// # Ok::<(), sumitaire::Error>(())
/// ```
///
/// # Errors
///
/// If `limits` end the search, or it has tried 20,000 deals (200,000 with a score). It ends early
/// if none of the game's first deals comes near what is wanted.
pub fn find_deal(
    game: &Game,
    wanted: Wanted,
    start: u64,
    limits: &Limits<'_>,
) -> Result<u64, NoDeal> {
    let deals = (start..=u64::MAX).map(|number| (number, game.deal_table(number)));
    find_among(game, wanted, deals, limits)
}

/// As [`find_deal`], among deals that are numbered in another way, such as PySolFC's.
///
/// # Errors
///
/// As [`find_deal`].
pub fn find_among<Number: Display>(
    game: &Game,
    wanted: Wanted,
    deals: impl Iterator<Item = (Number, Table)>,
    limits: &Limits<'_>,
) -> Result<Number, NoDeal> {
    let mut deals = deals.peekable();
    let start = deals.peek().map(|deal| deal.0.to_string());
    let failure = |end| NoDeal {
        game: game.clone(),
        wanted,
        start: start.clone().unwrap_or_default(),
        end: Box::new(end),
    };
    let stopped = || failure(End::Stopped(limits.timeout));
    let wins = wanted.wins();
    if wins.is_empty() {
        return Err(failure(End::Contradiction));
    }
    let is_graded = wins != (0..=TRIALS);
    let tried = if wanted.has_score() && is_graded {
        DEALS_TRIED_BY_SCORE
    } else {
        DEALS_TRIED
    };
    let mut last = None;
    let (search, mut work, mut survey) = (limits.start(), 0, None);
    for (number, table) in deals.take(tried as usize) {
        let mut trials = Trials::new(&table);
        let won = if is_graded {
            trials.wins_if(&wins, &search)
        } else {
            Some(0)
        };
        if won.is_some_and(|won| {
            won > 0 || search.solve(&table, limits.max_nodes).verdict == Verdict::Winnable
        }) {
            return Ok(number);
        }
        if search.is_stopped() {
            return Err(stopped());
        }
        (last, work) = (Some(number), work + trials.work);
        if survey.is_none() && work > SURVEY_WORK {
            let found = Survey::new(game, &search).ok_or_else(stopped)?;
            if !survey.insert(found).comes_near(&wins) {
                break;
            }
        }
    }
    let last = last.map(|number| number.to_string()).unwrap_or_default();
    let survey = survey.or_else(|| Survey::new(game, &search));
    Err(failure(End::Tried(last, survey.ok_or_else(stopped)?)))
}

/// How easy and how hard a game's first deals are.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct GameGrades {
    /// The grades among them, the easiest first.
    pub grades: Vec<Grade>,
    /// The lowest score among them.
    pub lowest_score: f64,
}

/// Grades a game's first deals. `None` if `limits` stop the search.
///
/// It does a fixed amount of work, which covers from about a hundred deals to 20,000. A grade or a
/// score that is rarer than that may be missed.
pub fn grades_of(game: &Game, limits: &Limits<'_>) -> Option<GameGrades> {
    let survey = Survey::new(game, &limits.start())?;
    Some(GameGrades {
        lowest_score: survey.lowest_score(),
        grades: survey.grades,
    })
}

/// How the fallible player fares on a game's first deals.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Survey {
    pub deals: u64,
    pub grades: Vec<Grade>,
    fewest_wins: u64,
    most_wins: u64,
}

impl Survey {
    fn new(game: &Game, search: &Clock<'_>) -> Option<Self> {
        let mut survey = Self {
            deals: 0,
            grades: Vec::new(),
            fewest_wins: TRIALS,
            most_wins: 0,
        };
        let (mut work, mut nodes) = (0, SURVEY_NODES);
        while work < SURVEY_WORK && survey.deals < DEALS_TRIED {
            survey.deals += 1;
            let table = game.deal_table(survey.deals);
            let mut trials = Trials::new(&table);
            let wins = trials.wins_if(&(0..=TRIALS), search)?;
            if search.is_stopped() {
                return None;
            }
            work += trials.work;
            survey.fewest_wins = survey.fewest_wins.min(wins);
            survey.most_wins = survey.most_wins.max(wins);
            let mut is_winnable = || {
                let solution = search.solve(&table, nodes / 4);
                nodes = nodes.saturating_sub(solution.nodes);
                solution.verdict == Verdict::Winnable
            };
            if !survey.grades.contains(&Grade::of(wins)) && (wins > 0 || is_winnable()) {
                survey.grades.push(Grade::of(wins));
            }
        }
        survey.grades.sort_few();
        Some(survey)
    }

    pub fn lowest_score(&self) -> f64 {
        (TRIALS - self.most_wins) as f64 / TRIALS as f64
    }

    pub fn highest_score(&self) -> f64 {
        (TRIALS - self.fewest_wins) as f64 / TRIALS as f64
    }

    /// Whether some deal had a third of the wins that are wanted, and some a third of the losses.
    fn comes_near(&self, wins: &RangeInclusive<u64>) -> bool {
        3 * self.most_wins >= *wins.start()
            && 3 * (TRIALS - self.fewest_wins) >= TRIALS - wins.end()
    }
}
