//! Grades a deal by how often a fallible player loses it.

use std::fmt;
use std::ops::RangeInclusive;

use crate::model::fans::{Fans, State};
use crate::model::words::{Word, by_width};
use crate::players::dealt;
use crate::players::kings::Kings;
use crate::players::reshuffle::walk;
use crate::players::seat::Seat;
use crate::random::Random;
use crate::{Clock, Limit, Limits, Table, Verdict};

/// How many trial games grade a deal.
pub(super) const TRIALS: u64 = 32;
/// The [work](Trials::work) of one move with a stock, which weighs every pile.
const STOCK_MOVE_WORK: u64 = 8;
/// How many times as much it counts with two decks. It costs more still, but a survey needs deals.
const WIDE_MOVE: u64 = 4;

/// How hard a winnable deal is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Grade {
    /// At least 16 of the 32 trial games are won.
    Easy,
    /// 8 to 15 are won.
    Medium,
    /// 3 to 7 are won.
    Hard,
    /// At most 2 are won.
    Expert,
}

impl Grade {
    /// Every grade, the easiest first.
    pub const ALL: [Self; 4] = [Self::Easy, Self::Medium, Self::Hard, Self::Expert];

    /// The name in lower case, as `FromStr` reads it.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Easy => "easy",
            Self::Medium => "medium",
            Self::Hard => "hard",
            Self::Expert => "expert",
        }
    }

    /// How many of the trials a deal of this grade wins.
    pub(super) const fn wins(self) -> RangeInclusive<u64> {
        match self {
            Self::Easy => 16..=TRIALS,
            Self::Medium => 8..=15,
            Self::Hard => 3..=7,
            Self::Expert => 0..=2,
        }
    }

    pub(super) fn of(wins: u64) -> Self {
        let grade = Self::ALL
            .into_iter()
            .find(|grade| grade.wins().contains(&wins));
        grade.expect("the grades cover every number of wins")
    }
}

impl fmt::Display for Grade {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

/// How hard a deal is for a person.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Difficulty {
    /// `None` unless the deal is shown to be winnable as it lies.
    pub grade: Option<Grade>,
    /// The share of the trial games that were lost.
    pub score: f32,
    /// What left the deal without a grade. Trials that were not played then count as lost.
    pub limit: Option<Limit>,
}

/// Plays a deal 32 times with a fallible player, and grades it by the wins.
///
/// With a stock that player is a careless [`Player::Kings`](crate::Player::Kings). With fans it
/// plays any card that fits, makes transfers only when none does, and never reshuffles. The trials
/// are seeded, so a deal always gets the same score. If none is won, the solver is asked
/// whether the deal can be won at all.
///
/// ```
/// use sumitaire::advice::Grade;
/// use sumitaire::{Game, Limits, difficulty};
///
/// let table = "short-chain".parse::<Game>()?.deal_table(1);
/// let found = difficulty(&table, &Limits::default());
/// assert_eq!(found.grade == Some(Grade::Easy), found.score <= 0.5);
/// # Ok::<(), sumitaire::Error>(())
/// ```
pub fn difficulty(table: &Table, limits: &Limits<'_>) -> Difficulty {
    let (search, mut trials) = (limits.start(), Trials::new(table));
    let (mut wins, mut limit) = (0, None);
    for trial in 0..TRIALS {
        limit = search.limit();
        if limit.is_some() {
            break;
        }
        wins += u64::from(trials.is_won(trial));
    }
    let is_winnable = || {
        let solution = search.solve(table, limits.max_nodes);
        (solution.verdict == Verdict::Winnable, solution.limit)
    };
    let (has_grade, limit) = match (limit, wins) {
        (None, 0) => is_winnable(),
        _ => (limit.is_none(), limit),
    };
    let (grade, score) = (
        has_grade.then(|| Grade::of(wins)),
        (TRIALS - wins) as f32 / TRIALS as f32,
    );
    Difficulty {
        grade,
        score,
        limit,
    }
}

/// Plays the trial with this number, adds to the work done, and says whether it was won.
type Method<'a> = Box<dyn Fn(u64, &mut u64) -> bool + 'a>;

/// The fallible player for a table.
fn method<W: Word>(table: &Table) -> Method<'_> {
    match table.rules() {
        rules if rules.turns_once() => {
            let kings = Kings::<W>::new(&table.view());
            let move_work = STOCK_MOVE_WORK * if table.is_narrow() { 1 } else { WIDE_MOVE };
            Box::new(move |trial, work| {
                let (mut seat, mut kings) = (Seat::new(table), kings.careless(trial));
                seat.follow(|view| {
                    *work += move_work;
                    kings.choose(view)
                });
                seat.is_won()
            })
        }
        rules if rules.has_fans() => {
            let fans = Fans::<W>::new(table);
            Box::new(move |trial, work| plays_out(&fans, Random::new(trial), work))
        }
        _ => Box::new(|trial, work| {
            *work += (1 + u64::from(table.redeals_left())) * table.stock().len() as u64;
            dealt::careless(table, trial)
        }),
    }
}

/// The fallible player, seated at one table.
pub(super) struct Trials<'a> {
    method: Method<'a>,
    /// The effort of the trials so far, which is the same on every machine.
    pub work: u64,
}

impl<'a> Trials<'a> {
    pub fn new(table: &'a Table) -> Self {
        Self {
            method: by_width!(table, W => method::<W>(table)),
            work: 0,
        }
    }

    fn is_won(&mut self, trial: u64) -> bool {
        (self.method)(trial, &mut self.work)
    }

    /// The wins, unless the search is stopped, or it turns out on the way that they are not `wanted`.
    pub fn wins_if(&mut self, wanted: &RangeInclusive<u64>, search: &Clock<'_>) -> Option<u64> {
        (0..TRIALS).try_fold(0, |wins, trial| {
            let work = self.work;
            let wins = wins + u64::from(self.is_won(trial));
            let most = wins + (TRIALS - 1 - trial);
            // Most trials with fans take less time than a look at the clock.
            let is_stopped = self.work - work > 64 && search.is_stopped();
            (wins <= *wanted.end() && most >= *wanted.start() && !is_stopped).then_some(wins)
        })
    }
}

/// Whether fans are won by playing any card that fits, with transfers only when none does.
fn plays_out<W: Word>(fans: &Fans<W>, mut random: Random, work: &mut u64) -> bool {
    let mut state = fans.start;
    loop {
        let State { cards, filled } = walk(fans, state, &mut random);
        let members = fans.class(filled).members.into_iter();
        *work += 1 + members.len() as u64;
        let mut opened = members.flat_map(|filled| {
            fans.plays(State { cards, filled })
                .map(move |play| (filled, play))
        });
        let Some((filled, (card, slot))) = opened.next() else {
            return cards.is_empty();
        };
        state = State { cards, filled }.after(card, slot);
    }
}
