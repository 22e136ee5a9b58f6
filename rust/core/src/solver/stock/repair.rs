//! The quick search: choose good labels, try to place the cards, and relabel those that got stuck.

use super::exchanges::{Exchanges, LANES, NEAR_LANES, NEUTRAL, Places};
use super::problem::{Assignment, Problem};
use super::reserve::Arrivals;
use super::scoring::{WEIGHTS, Weights};
use super::unbuild::unbuild;
use crate::model::Set;
use crate::model::budget::{Budget, Limit};
use crate::model::vectors::{Bytes, Kernel};
use crate::model::words::{Each, Word};
use crate::random::Random;

/// What scoring the nearest exchanges counts as, in nodes. Scoring all is half as much again.
const SCORING_NODES: u64 = 4;

// These values did best on deals from 2⁶² up. Scores are in the units of the weights.
/// The first labels are left as they are once no exchange gains this much.
const WORTH_MAKING: u16 = 12;
const SETTLING_ROUNDS: u64 = 6;
/// What an exchange gains for moving a card that was in the way.
const BLAME: u8 = 80;
/// What a lane loses for having been used, and how much of that fades each round.
const TABU: u8 = 150;
const FADE: u8 = 20;
/// How much worse an exchange may make things while the labels adjust.
const SLACK: u16 = 20;
const SHAKING_ROUNDS: u64 = 2;

/// Random bytes. Reading them at a random place is far cheaper than drawing them.
static NOISE: [u8; 1024 + LANES] = {
    let (mut random, mut bytes, mut index) = (Random::new(0), [0; 1024 + LANES], 0);
    while index < bytes.len() {
        bytes[index] = random.next_u64() as u8;
        index += 1;
    }
    bytes
};

/// The state of the search, which can be run a stretch at a time.
pub(super) struct Repair<'a, W: Word> {
    problem: &'a Problem<'a, W>,
    exchanges: &'a Exchanges<W>,
    pub weights: &'a Weights,
    /// With these, the labels are times of arrival in place of cards.
    arrivals: Option<Box<Arrivals<'a, W>>>,
    assignment: Assignment<W>,
    pub places: Places<W>,
    attempts: u64,
    random: Random,
    /// A fading penalty on each lane that was used lately, so that a repair is not undone at once.
    tabu: [u8; LANES],
    culprits: Set<W>,
}

impl<'a, W: Word> Repair<'a, W> {
    /// Starts by giving the earlier cards of each rank the earlier slots.
    #[inline(always)]
    pub fn new(problem: &'a Problem<'a, W>, exchanges: &'a Exchanges<W>) -> Self {
        let mut repair = Self {
            problem,
            exchanges,
            weights: &WEIGHTS,
            arrivals: Arrivals::of(problem),
            assignment: Assignment::none(),
            places: Each::of([0; 16]),
            attempts: 0,
            random: Random::new(0),
            tabu: [0; LANES],
            culprits: Set::EMPTY,
        };
        if repair.has_reserve() {
            repair.restart();
            return repair;
        }
        let mut next = exchanges.rank_starts;
        for (card, &rank) in problem.rank[..problem.cards].iter().enumerate() {
            let index = &mut next[usize::from(rank % 16)];
            repair.label(
                exchanges.by_rank[usize::from(*index) % W::WIDTH],
                card as u8,
            );
            *index += 1;
        }
        repair
    }

    pub fn has_reserve(&self) -> bool {
        self.arrivals.is_some()
    }

    /// Draws other first labels, if there is a reserve. Exchanges seldom get far from those.
    #[inline(never)]
    pub fn restart(&mut self) {
        if let Some(arrivals) = &self.arrivals {
            let labels = arrivals.first_labels(self.exchanges, &mut self.random);
            for slot in self.problem.open() {
                self.label(slot as u8, labels[slot]);
            }
            self.attempts = 0;
        }
    }

    /// The labels and piles of the last attempt.
    #[inline(always)]
    pub fn assignment(&self) -> Assignment<W> {
        let cards = |arrivals: &Arrivals<W>| arrivals.cards(&self.assignment);
        self.arrivals.as_deref().map_or(self.assignment, cards)
    }

    #[inline(always)]
    fn label(&mut self, slot: u8, card: u8) {
        let slot = usize::from(slot) % W::WIDTH;
        let (place, foundation) = (
            self.exchanges.place[slot],
            self.problem.slots.foundation[slot],
        );
        self.assignment.card[slot] = card;
        self.places[usize::from(place) % W::WIDTH][usize::from(foundation % 16)] = card;
    }

    #[inline(always)]
    pub fn exchange(&mut self, lane: usize) {
        let [a, b] = self.exchanges.pairs[lane];
        if let Some(arrivals) = &self.arrivals
            && !arrivals.can_exchange(&self.assignment.card, [a, b])
        {
            return;
        }
        let card = |slot: u8| self.assignment.card[usize::from(slot) % W::WIDTH];
        let (one, other) = (card(a), card(b));
        self.label(a, other);
        self.label(b, one);
    }

    /// Makes the best exchange if it scores under `ceiling`, and then some that score under
    /// `later`. `doubt` is added to those that share a foundation with one that was made. Says
    /// whether it made the `most` that it may.
    #[inline(always)]
    fn exchange_best<const N: usize>(
        &mut self,
        scores: [u16; N],
        mut ceiling: u16,
        later: u16,
        most: u64,
        doubt: u16,
    ) -> bool {
        let exchanges = self.exchanges;
        // Each key is a score and then a lane, so that one minimum gives both.
        let mut keys = [0u16; N];
        for lane in 0..N {
            keys[lane] = scores[lane].min(511) << 7 | lane as u16;
        }
        for _ in 0..most {
            let best = keys.iter().fold(u16::MAX, |best, &key| best.min(key));
            if best >> 7 >= ceiling {
                return false;
            }
            let chosen = usize::from(best) % LANES;
            self.exchange(chosen);
            if self.attempts > 0 {
                self.tabu[chosen] = TABU;
            }
            // An exchange of the same rank has had its cards changed, so its score is void.
            let (rank, touches) = (exchanges.rank.0[chosen], exchanges.touches.0[chosen]);
            for (lane, key) in keys.iter_mut().enumerate() {
                let doubt = if exchanges.touches.0[lane] & touches != 0 {
                    doubt << 7
                } else {
                    0
                };
                let void = if exchanges.rank.0[lane] == rank {
                    u16::MAX
                } else {
                    0
                };
                *key = key.saturating_add(doubt | void);
            }
            ceiling = later;
        }
        true
    }

    /// Improves the first labels until no exchange gains much. Says how often it scored them.
    #[inline(always)]
    fn settle<B: Bytes, const N: usize>(&mut self) -> u64 {
        // Scores are only estimates, so in a strange game they might promise gains for ever.
        for round in 1..=SETTLING_ROUNDS {
            let labels = (&self.assignment.card, &self.places);
            let (scores, _) = self
                .exchanges
                .score::<B, N>(self.weights, labels, Set::EMPTY);
            if !self.exchange_best(scores, NEUTRAL - WORTH_MAKING, NEUTRAL, 4, 6) {
                return round;
            }
        }
        SETTLING_ROUNDS
    }

    /// Exchanges the label of a card that was in the way, then lets the others adjust.
    #[inline(always)]
    fn shake<B: Bytes>(&mut self) {
        let (mut blamed, mut ceiling) = (self.culprits, 511);
        let slack = NEUTRAL + u16::from(BLAME) + SLACK;
        for _ in 0..SHAKING_ROUNDS {
            let labels = (&self.assignment.card, &self.places);
            let (mut scores, moves_blamed) =
                self.exchanges
                    .score::<B, LANES>(self.weights, labels, blamed);
            let noise = &NOISE[(self.random.next_u64() % 1024) as usize..][..LANES];
            for lane in 0..LANES {
                let extra = u16::from(self.tabu[lane])
                    + u16::from(noise[lane] & 3)
                    + u16::from(BLAME & !moves_blamed[lane]);
                scores[lane] = scores[lane].saturating_add(extra);
                self.tabu[lane] = self.tabu[lane].saturating_sub(FADE);
            }
            self.exchange_best(scores, ceiling, slack, 2, 20);
            (blamed, ceiling) = (Set::EMPTY, slack);
        }
    }
}

/// One stretch of the search, of at least one attempt. Its output says whether the assignment wins.
pub(super) struct Stretch<'a, 'b, 'c, W: Word> {
    pub repair: &'a mut Repair<'b, W>,
    pub budget: &'a mut Budget<'c>,
    pub nodes: u64,
}

impl<W: Word> Kernel for Stretch<'_, '_, '_, W> {
    type Output = Result<bool, Limit>;

    #[inline(always)]
    fn run<B: Bytes>(self) -> Self::Output {
        let Self {
            repair,
            budget,
            nodes,
        } = self;
        let until = budget.nodes().saturating_add(nodes);
        loop {
            let scorings = if repair.attempts == 0 && W::WIDTH <= NEAR_LANES {
                repair.settle::<B, NEAR_LANES>()
            } else if repair.attempts == 0 {
                repair.settle::<B, LANES>()
            } else {
                repair.shake::<B>();
                SHAKING_ROUNDS * 3 / 2
            };
            let pass = match &repair.arrivals {
                Some(arrivals) => arrivals.unbuild(&mut repair.assignment),
                None => unbuild(repair.problem, &mut repair.assignment),
            };
            repair.attempts += 1;
            repair.culprits = pass.culprits;
            budget.spend(scorings * SCORING_NODES + pass.steps)?;
            if pass.culprits.is_empty() || budget.nodes() >= until {
                return Ok(pass.culprits.is_empty());
            }
        }
    }
}
