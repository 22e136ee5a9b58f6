//! The quick search: choose good labels, try to place the cards, and relabel those that got stuck.

use super::exchanges::{Exchanges, LANES, NEAR_LANES, NEUTRAL, Places};
use super::problem::{Assignment, Problem};
use super::reserve::Arrivals;
use super::style::{Greed, Style};
use super::unbuild::{Pass, unbuild};
use crate::model::Set;
use crate::model::budget::{Budget, Limit};
use crate::model::vectors::{Bytes, Kernel};
use crate::model::words::{Each, Word};
use crate::random::Random;

/// What scoring the nearest exchanges, scoring all of them and a pass count as, in nodes. Each two
/// exchanges, and each two steps of a pass, are one more.
const NEAR_NODES: u64 = 5;
const SCORING_NODES: u64 = 9;
const PASS_NODES: u64 = 4;
const SETTLING_ROUNDS: u64 = 6;

/// Random bytes. Reading them at a random place is far cheaper than drawing them.
static NOISE: [u8; 1024 + LANES] = {
    let (mut random, mut bytes, mut index) = (Random::new(0), [0; 1024 + LANES], 0);
    while index < bytes.len() {
        bytes[index] = random.next_u64() as u8;
        index += 1;
    }
    bytes
};

/// The labels from which the next repair starts, with how the pass fared on them.
struct Base<W: Word> {
    card: Each<W, u8>,
    places: Places<W>,
    pass: Pass<W>,
    /// The scores of their exchanges, once they have been needed.
    scores: Option<[u16; LANES]>,
}

/// The state of the search, which can be run a stretch at a time.
pub(super) struct Repair<'a, W: Word> {
    problem: &'a Problem<'a, W>,
    exchanges: &'a Exchanges<W>,
    pub style: &'a Style,
    /// With these, the labels are times of arrival in place of cards.
    arrivals: Option<Box<Arrivals<'a, W>>>,
    assignment: Assignment<W>,
    places: Places<W>,
    /// There is none before the first attempt.
    base: Option<Base<W>>,
    random: Random,
    /// A fading penalty on each lane that was used lately, so that a repair is not undone at once.
    tabu: [u8; LANES],
}

impl<'a, W: Word> Repair<'a, W> {
    /// Starts by giving the earlier cards of each rank the earlier slots.
    #[inline(always)]
    pub fn new(problem: &'a Problem<'a, W>, exchanges: &'a Exchanges<W>) -> Self {
        let mut repair = Self {
            problem,
            exchanges,
            style: Style::of(problem, exchanges),
            arrivals: Arrivals::of(problem),
            assignment: Assignment::none(),
            places: Each::of([0; 16]),
            base: None,
            random: Random::new(0),
            tabu: [0; LANES],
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
            self.base = None;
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
        let spot = usize::from(self.exchanges.spot[slot]) % (16 * W::WIDTH);
        self.assignment.card[slot] = card;
        self.places.as_flattened_mut()[spot] = card;
    }

    #[inline(always)]
    fn exchange(&mut self, lane: usize) {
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

    /// Makes the best exchange if it scores under `ceiling`, and then as many more as the greed
    /// allows. Says how many it made.
    #[inline(always)]
    fn exchange_best<const N: usize>(
        &mut self,
        scores: [u16; N],
        mut ceiling: u16,
        greed: Greed,
    ) -> u16 {
        let exchanges = self.exchanges;
        // Each key is a score and then a lane, so that one minimum gives both.
        let mut keys = [0u16; N];
        for lane in 0..N {
            keys[lane] = scores[lane].min(511) << 7 | lane as u16;
        }
        for made in 0..greed.most {
            let best = keys.iter().fold(u16::MAX, |best, &key| best.min(key));
            if best >> 7 >= ceiling {
                return made;
            }
            let chosen = usize::from(best) % LANES;
            self.exchange(chosen);
            if self.base.is_some() {
                self.tabu[chosen] = self.style.tabu as u8;
            }
            // An exchange of the same rank has had its cards changed, so its score is void.
            let (rank, touches) = (exchanges.rank.0[chosen], exchanges.touches.0[chosen]);
            for (lane, key) in keys.iter_mut().enumerate() {
                let doubt = if exchanges.touches.0[lane] & touches != 0 {
                    greed.doubt << 7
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
            ceiling = greed.ceiling;
        }
        greed.most
    }

    #[inline(always)]
    fn score<B: Bytes, const N: usize>(&self, blamed: Set<W>) -> ([u16; N], [u8; N]) {
        let labels = (&self.assignment.card, &self.places);
        (self.exchanges).score::<B, N>(&self.style.weights, labels, blamed)
    }

    /// Improves the first labels until no exchange gains much. Says how many nodes that took.
    #[inline(always)]
    fn settle<B: Bytes, const N: usize>(&mut self) -> u64 {
        let Style {
            worth_making,
            settling,
            ..
        } = *self.style;
        // Scores are only estimates, so in a strange game they might promise gains for ever.
        let mut nodes = 0;
        for _ in 0..SETTLING_ROUNDS {
            let (scores, _) = self.score::<B, N>(Set::EMPTY);
            let made = self.exchange_best(scores, NEUTRAL - worth_making, settling);
            nodes += NEAR_NODES + u64::from(made / 2);
            if made < settling.most {
                break;
            }
        }
        nodes
    }

    /// Adds the tabus and some noise to the scores, and lets the tabus fade.
    #[inline(always)]
    fn blurred(&mut self, mut scores: [u16; LANES]) -> [u16; LANES] {
        let noise = &NOISE[(self.random.next_u64() % 1024) as usize..][..LANES];
        for lane in 0..LANES {
            let noise = (u16::from(noise[lane]) * self.style.noise) >> 8;
            scores[lane] = scores[lane].saturating_add(u16::from(self.tabu[lane]) + noise);
            self.tabu[lane] = self.tabu[lane].saturating_sub(self.style.fade as u8);
        }
        scores
    }

    /// Exchanges the label of a card that was in the way, then lets the others adjust. Says how
    /// many nodes that took, unless there is no attempt to repair.
    #[inline(always)]
    fn shake<B: Bytes>(&mut self) -> Option<u64> {
        let (base, style, mut nodes) = (self.base.as_ref()?, self.style, SCORING_NODES);
        let scores = if let Some(scores) = base.scores {
            (self.assignment.card, self.places) = (base.card, base.places);
            scores
        } else {
            let (mut scores, moves_blamed) = self.score::<B, LANES>(base.pass.culprits);
            for lane in 0..LANES {
                let blameless = style.blame as u8 & !moves_blamed[lane];
                scores[lane] = scores[lane].saturating_add(blameless.into());
            }
            nodes += SCORING_NODES;
            *self.base.as_mut()?.scores.insert(scores)
        };
        let scores = self.blurred(scores);
        let mut made = self.exchange_best(scores, 511, style.shaking);
        let scores = self.blurred(self.score::<B, LANES>(Set::EMPTY).0);
        made += self.exchange_best(scores, style.adjusting.ceiling, style.adjusting);
        Some(nodes + u64::from(made / 2))
    }

    /// Goes on from the labels of a failed pass, unless it ended much sooner than the base's. How
    /// much is drawn by lot, and a base that has led nowhere is held less and less dear.
    #[inline(always)]
    fn judge(&mut self, pass: Pass<W>) {
        if let Some(base) = &mut self.base {
            let lot = self.random.next_u64();
            let leeway = 4 * lot.leading_zeros() as usize + lot as usize % 4;
            if pass.left > base.pass.left + leeway * usize::from(self.style.heat) / 16 {
                base.pass.left += usize::from((lot >> 8) as u16 % 16 < self.style.wear);
                return;
            }
        }
        self.base = Some(Base {
            card: self.assignment.card,
            places: self.places,
            pass,
            scores: None,
        });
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
            let scoring = match repair.shake::<B>() {
                Some(nodes) => nodes,
                None if W::WIDTH <= NEAR_LANES => repair.settle::<B, NEAR_LANES>(),
                None => repair.settle::<B, LANES>(),
            };
            let pass = match &repair.arrivals {
                Some(arrivals) => arrivals.unbuild(&mut repair.assignment),
                None => unbuild(repair.problem, &mut repair.assignment),
            };
            budget.spend(scoring + PASS_NODES + pass.steps / 2)?;
            if pass.left == 0 {
                return Ok(true);
            }
            repair.judge(pass);
            if budget.nodes() >= until {
                return Ok(false);
            }
        }
    }
}
