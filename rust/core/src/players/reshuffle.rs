//! Where to stop for a reshuffle, and what it is worth.
//!
//! A reshuffle's worth depends only on how far the foundations are built, and more built is often
//! worse: three cards in one fan come out right once in six. Unless every order can be tried, the
//! stops are raced against each other on drawn reshuffles. The winner owes some of its lead to luck, so its chance is then
//! measured on fresh ones.

use std::cmp::Reverse;

use super::expectation::Expectation;
use super::fit::{Ending, Tally};
use super::search::Effort;
use super::stops::{MAX_ROOTS, Roots, Stop, Survey};
use crate::model::fans::{Fans, State};
use crate::model::words::Word;
use crate::model::{Set, SortFew};
use crate::random::Random;
use crate::{Clock, Rank, Verdict};

/// The solver's limit on one drawn reshuffle.
const SAMPLE_NODES: u64 = 5_000;
/// What one draw may cost on average, in nodes. Dearer games get fewer draws.
const SAMPLE_WORK: u64 = 300;
/// What a draw costs beside its search, in nodes.
const OVERHEAD: u64 = 30;
/// The draws that only measure the cost of a draw, so that no result decides when to stop.
const PILOT: u64 = 8;
const FEWEST_SAMPLES: u64 = 24;
/// How many random ways to the next stop a drawn game compares, if it needs another reshuffle.
const WALKS: usize = 8;
/// Stands for stopping without another card from the fans.
const HERE: Roots = 1 << MAX_ROOTS;

/// The stops that can be reached, the most promising first.
pub(super) struct Stops<W: Word> {
    roots: Vec<State<W>>,
    survey: Survey<W>,
}

/// The best stop on one line of play.
#[derive(Clone, Copy)]
pub(super) struct Halt<'a, W: Word> {
    stops: &'a Stops<W>,
    stop: &'a Stop<W>,
}

impl<W: Word> Stops<W> {
    /// Ranks the stops after each of `roots`, and `here` if the fans can be stuck as they are.
    pub fn new(
        fans: &Fans<W>,
        mut roots: Vec<State<W>>,
        here: Option<Set<W>>,
        exact: &mut Expectation<W>,
        search: &Clock<'_>,
        effort: Effort,
    ) -> Self {
        roots.sort_unstable();
        roots.dedup();
        roots.truncate(MAX_ROOTS);
        let mut survey = Survey::new(fans, &roots, effort.width, search);
        let here = here.map(|filled| Stop {
            filled,
            roots: HERE,
            node: None,
        });
        let all: Vec<Stop<W>> = here.into_iter().chain(survey.stops.drain(..)).collect();
        let valued = |stop: &Stop<W>| Some((exact.worth(fans, stop.filled, search)?, stop.clone()));
        survey.stops = match all.iter().map(valued).collect::<Option<Vec<_>>>() {
            Some(mut stops) => {
                stops.sort_few_by(|a, b| b.0.total_cmp(&a.0));
                stops.into_iter().map(|(_, stop)| stop).collect()
            }
            None => race(fans, entrants(all, effort.stops), search, effort),
        };
        Self { roots, survey }
    }

    pub fn best(&self) -> Option<Halt<'_, W>> {
        self.survey
            .stops
            .first()
            .map(|stop| Halt { stops: self, stop })
    }

    /// The best stop that can be reached from `root`.
    pub fn best_after(&self, root: State<W>) -> Option<Halt<'_, W>> {
        let mut halts = self
            .survey
            .stops
            .iter()
            .map(|stop| Halt { stops: self, stop });
        halts.find(|halt| halt.follows(root))
    }
}

impl<W: Word> Halt<'_, W> {
    pub fn filled(&self) -> Set<W> {
        self.stop.filled
    }

    pub fn follows(&self, root: State<W>) -> bool {
        let index = self.stops.roots.binary_search(&root);
        index.is_ok_and(|index| self.stop.roots >> index & 1 == 1)
    }

    /// The states after each card on one way there. Empty if the stop is here.
    pub fn route(&self) -> Vec<State<W>> {
        self.stops.survey.route(self.stop)
    }
}

/// Picks from stops that are listed earliest first. Early ones leave many fans to choose from, and
/// late ones few cards to go wrong; those between are rarely best. Every root keeps a stop.
fn entrants<W: Word>(stops: Vec<Stop<W>>, most: usize) -> Vec<Stop<W>> {
    let late = stops.len().saturating_sub(most / 4);
    let mut reached = 0;
    let wanted = |(index, stop): &(usize, Stop<W>)| {
        let wanted = *index < most - most / 4 || *index >= late || stop.roots & !reached != 0;
        reached |= stop.roots;
        wanted
    };
    stops
        .into_iter()
        .enumerate()
        .filter(wanted)
        .map(|(_, stop)| stop)
        .collect()
}

/// Successive halving: each round drops the worse half, and gives the rest twice the draws.
fn race<W: Word>(
    fans: &Fans<W>,
    stops: Vec<Stop<W>>,
    search: &Clock<'_>,
    effort: Effort,
) -> Vec<Stop<W>> {
    let enter = |stop: Stop<W>| (Draws::new(stop.filled, 1), stop);
    let mut field: Vec<(Draws<W>, Stop<W>)> = stops.into_iter().map(enter).collect();
    let mut running = field.len();
    let round = effort.samples / 2;
    while running > 1 && !search.is_stopped() {
        let mut work = 0;
        for _ in 0..(round / running as u64).max(1) {
            for (draws, _) in &mut field[..running] {
                work += draws.draw(fans, search);
            }
            if work > round * SAMPLE_WORK / 2 || search.is_stopped() {
                break;
            }
        }
        field[..running].sort_few_by_key(|(draws, _)| Reverse(draws.score()));
        running = running.div_ceil(2);
    }
    field.into_iter().map(|(_, stop)| stop).collect()
}

/// How games end after a reshuffle at `filled`, in at most `samples` draws.
pub(super) fn sample<W: Word>(
    fans: &Fans<W>,
    filled: Set<W>,
    search: &Clock<'_>,
    samples: u64,
) -> Tally {
    let mut pilot = Draws::new(filled, 2);
    let cost = (0..PILOT).map(|_| pilot.draw(fans, search)).sum::<u64>() / PILOT;
    let samples = (samples * SAMPLE_WORK / cost.max(SAMPLE_WORK)).max(FEWEST_SAMPLES);
    let mut draws = Draws::new(filled, 3);
    for drawn in 0..samples {
        if drawn % 16 == 15 && search.is_stopped() {
            break;
        }
        draws.draw(fans, search);
    }
    draws.tally
}

/// Games that are played on from drawn reshuffles at one stop.
struct Draws<W: Word> {
    filled: Set<W>,
    random: Random,
    tally: Tally,
}

impl<W: Word> Draws<W> {
    fn new(filled: Set<W>, stream: u64) -> Self {
        Self {
            filled,
            random: Random::new(Random::new(filled.bits().folded()).next_u64() ^ stream),
            tally: Tally::default(),
        }
    }

    /// The games won, in halves. One that the solver left open counts as half a win.
    fn score(&self) -> u32 {
        2 * self.tally.of(Ending::Won) + self.tally.of(Ending::Undecided)
    }

    /// Plays one more game, and gives its cost.
    fn draw(&mut self, fans: &Fans<W>, search: &Clock<'_>) -> u64 {
        let mut work = 0;
        let ending = self.play(fans, self.filled, search, &mut work);
        self.tally.add(ending);
        work
    }

    fn play(
        &mut self,
        fans: &Fans<W>,
        filled: Set<W>,
        search: &Clock<'_>,
        work: &mut u64,
    ) -> Ending {
        if search.is_stopped() {
            return Ending::Undecided;
        }
        let mut cards: Vec<Rank> = fans.wanted(filled).collect();
        self.random.shuffle(&mut cards);
        let table = fans.reshuffled(filled, &cards);
        let solution = search.solve(&table, SAMPLE_NODES);
        *work += solution.nodes + OVERHEAD;
        let ending = match solution.verdict {
            Verdict::Winnable => return Ending::Won,
            Verdict::Unknown => Ending::Undecided,
            Verdict::Unwinnable if table.redeals_left() == 0 => Ending::Lost,
            // Another stop than the one that is drawn below might win.
            Verdict::Unwinnable => Ending::Doubtful,
        };
        if table.redeals_left() == 0 {
            return ending;
        }
        let fans = Fans::new(&table);
        let ends = (0..WALKS).map(|_| walk(&fans, fans.start, &mut self.random));
        let end = ends
            .max_by_key(|end| (end.cards.is_empty(), end.cards.len()))
            .unwrap_or(fans.start);
        if end.cards.is_empty() {
            return Ending::Won;
        }
        match self.play(&fans, end.filled, search, work) {
            Ending::Lost | Ending::Doubtful => ending,
            later => later,
        }
    }
}

/// Plays top cards at random until none fits.
pub(crate) fn walk<W: Word>(fans: &Fans<W>, mut state: State<W>, random: &mut Random) -> State<W> {
    while let Some((card, slot)) = fans
        .plays(state)
        .nth(random.below(fans.plays(state).count()))
    {
        state = state.after(card, slot);
    }
    state
}
