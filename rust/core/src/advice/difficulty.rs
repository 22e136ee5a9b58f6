//! Grades a deal by how often a fallible player loses it.

use std::fmt;

use crate::players::fans::{Fans, State};
use crate::players::kings::Kings;
use crate::players::reshuffle::walk;
use crate::players::search::Search;
use crate::players::{Seat, has_stock};
use crate::{Game, Limits, Random, Table, Verdict};

/// How many trial games grade a deal.
const TRIALS: u64 = 32;
/// How many deals [`find_deal`] looks at.
pub const DEALS_TRIED: u64 = 20_000;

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

    const fn of(wins: u64) -> Self {
        match wins {
            16.. => Self::Easy,
            8.. => Self::Medium,
            3.. => Self::Hard,
            _ => Self::Expert,
        }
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
}

/// Plays a deal 32 times with a fallible player, and grades it by the wins.
///
/// With a stock that player is a careless [`Player::Kings`](crate::Player::Kings). With fans it
/// plays any card that fits, makes transfers only when none does, and never reshuffles. The trials
/// are seeded, so a deal always gets the same score. If none is won, the solver is asked within
/// `limits` whether the deal can be won at all.
///
/// ```
/// use sumitaire::{Game, Grade, Limits, difficulty, find_deal};
///
/// let (game, limits) = ("short-chain".parse::<Game>()?, Limits::default());
/// let number = find_deal(&game, Some(Grade::Hard), 1, &limits).expect("hard deals are common");
/// assert_eq!(difficulty(&game.deal_table(number), &limits).grade, Some(Grade::Hard));
/// # Ok::<(), sumitaire::Error>(())
/// ```
pub fn difficulty(table: &Table, limits: &Limits<'_>) -> Difficulty {
    let mut search = Search::within(limits);
    let trials = Trials::new(table);
    let wins = (0..TRIALS).filter(|&trial| trials.is_won(trial)).count() as u64;
    let winnable = wins > 0 || search.solve(table, limits.max_nodes).verdict == Verdict::Winnable;
    Difficulty {
        grade: winnable.then_some(Grade::of(wins)),
        score: (TRIALS - wins) as f32 / TRIALS as f32,
    }
}

/// The first deal number from `start` on that is shown to be winnable, and has `grade` if one is
/// given. `None` if there is none among 20,000 deals, or the timeout of `limits` ends the search.
pub fn find_deal(
    game: &Game,
    grade: Option<Grade>,
    start: u64,
    limits: &Limits<'_>,
) -> Option<u64> {
    let mut search = Search::within(limits);
    for number in start..=start.saturating_add(DEALS_TRIED - 1) {
        if search.is_stopped() {
            return None;
        }
        let table = game.deal_table(number);
        let Some(wins) = grade.map_or(Some(0), |grade| Trials::new(&table).wins_if(grade)) else {
            continue;
        };
        if wins > 0 || search.solve(&table, limits.max_nodes).verdict == Verdict::Winnable {
            return Some(number);
        }
    }
    None
}

/// The fallible player, seated at one table.
struct Trials<'a> {
    table: &'a Table,
    kings: Option<Kings>,
    fans: Fans,
}

impl<'a> Trials<'a> {
    fn new(table: &'a Table) -> Self {
        let kings = has_stock(table).then(|| Kings::new(&table.view()));
        Self {
            table,
            kings,
            fans: Fans::new(table),
        }
    }

    fn is_won(&self, trial: u64) -> bool {
        if let Some(kings) = &self.kings {
            let (mut seat, mut kings) = (Seat::new(self.table), kings.careless(trial));
            seat.follow(|view| kings.choose(view));
            return seat.is_won();
        }
        let (fans, mut random) = (&self.fans, Random::new(trial));
        let mut state = fans.start;
        loop {
            let State { cards, filled } = walk(fans, state, &mut random);
            let members = fans.class(filled).members.into_iter();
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

    /// The wins, unless it turns out on the way that they cannot make `grade`.
    fn wins_if(&self, grade: Grade) -> Option<u64> {
        (0..TRIALS).try_fold(0, |wins, trial| {
            let wins = wins + u64::from(self.is_won(trial));
            let most = wins + (TRIALS - 1 - trial);
            (Grade::of(most)..=Grade::of(wins))
                .contains(&grade)
                .then_some(wins)
        })
    }
}
