//! The quick search: choose good labels, try to place the cards, and relabel those that got stuck.

use super::bytes::{Bytes, Kernel};
use super::exchanges::{Exchanges, NEUTRAL};
use super::problem::{Assignment, Problem};
use super::unbuild::unbuild;
use crate::Random;
use crate::model::Set;
use crate::model::budget::{Budget, Limit};

/// What rating all the exchanges counts as, in nodes.
const RATING_NODES: u64 = 4;

/// Random bytes of `bits` bits. Reading them at a random place is far cheaper than drawing them.
const fn noise(bits: u32) -> [u8; 1024] {
    let mut random = Random::new(0);
    let mut bytes = [0; 1024];
    let mut index = 0;
    while index < bytes.len() {
        bytes[index] = (random.next_u64() % (1 << bits)) as u8;
        index += 1;
    }
    bytes
}
static QUIET: [u8; 1024] = noise(0);
static NOISE: [u8; 1024] = noise(3);

// Scores of exchanges. The values are the best of a search over deals from 2⁶² up.
/// The first labelling stops improving when no exchange gains more than this.
const WORTH_MAKING: u8 = 4;
/// What a lane gains for moving a card that was in the way.
const BLAME: u8 = 20;
/// What a lane loses for having been used, and how much of that fades each round.
const TABU: u8 = 106;
const FADE: u8 = 10;
/// How much worse an exchange may make things while the labels adjust.
const SLACK: u8 = 3;
const SHAKE_ROUNDS: u64 = 3;

/// The state of the search, which can be run a stretch at a time.
pub(super) struct Repair {
    pub assignment: Assignment,
    attempts: u64,
    random: Random,
    /// A fading penalty on each lane that was used lately, so that a repair is not undone at once.
    tabu: [u8; 64],
    culprits: Set,
}

impl Repair {
    /// Starts by giving the earlier cards of each rank the earlier slots.
    pub fn new(problem: &Problem, exchanges: &Exchanges) -> Self {
        let mut assignment = Assignment {
            card: [0; 64],
            pile: [0; 64],
        };
        let mut next = exchanges.rank_starts;
        for (card, &rank) in problem.rank[..problem.cards].iter().enumerate() {
            let index = &mut next[usize::from(rank & 15)];
            assignment.card[usize::from(exchanges.by_rank[usize::from(*index & 63)] & 63)] =
                card as u8;
            *index += 1;
        }
        Self {
            assignment,
            attempts: 0,
            random: Random::new(0),
            tabu: [0; 64],
            culprits: Set::EMPTY,
        }
    }

    /// Makes the best exchange if it scores under `ceiling`, and the best improving one that
    /// touches other foundations. Says whether it made any.
    #[inline(always)]
    fn exchange<B: Bytes>(
        &mut self,
        problem: &Problem,
        exchanges: &Exchanges,
        mut scores: B,
        mut ceiling: u8,
    ) -> bool {
        for made in 0..2 {
            let (score, lane) = scores.least();
            if score >= ceiling {
                return made > 0;
            }
            let (a, b) = exchanges.pairs[lane];
            self.assignment
                .card
                .swap(usize::from(a & 63), usize::from(b & 63));
            if self.attempts > 0 {
                self.tabu[lane] = TABU;
            }
            for slot in [a, b] {
                let foundation = problem.slots.foundation[usize::from(slot & 63)];
                scores = scores.max(B::from_array(
                    exchanges.touching[usize::from(foundation & 7)],
                ));
            }
            ceiling = NEUTRAL;
        }
        true
    }

    /// Exchanges the label of a card that was in the way, then lets the others adjust.
    #[inline(always)]
    fn shake<B: Bytes>(&mut self, problem: &Problem, exchanges: &Exchanges) {
        let mut blamed = [0; 64];
        for card in self.culprits {
            blamed[card] = BLAME;
        }
        let blamed = B::from_array(blamed).gather(B::from_array(self.assignment.card));
        let mut bonus = blamed
            .gather(B::from_array(exchanges.pairs.map(|pair| pair.0)))
            .max(blamed.gather(B::from_array(exchanges.pairs.map(|pair| pair.1))));
        let mut ceiling = u8::MAX;
        for _ in 0..SHAKE_ROUNDS {
            let at = (self.random.next_u64() % (1024 - 64)) as usize;
            // Noise slows the usual repair, but gets a long search out of its ruts.
            let noise = if self.attempts % 64 < 40 {
                &QUIET
            } else {
                &NOISE
            };
            let noise = B::from_array(std::array::from_fn(|lane| noise[at + lane]));
            let tabu = B::from_array(self.tabu);
            self.tabu = tabu.saturating_sub(B::splat(FADE)).to_array();
            let scores = exchanges.scores::<B>(self.assignment.card);
            let unusable = scores
                .saturating_sub(B::splat(u8::MAX - 1))
                .exceeds(B::splat(0));
            let scores = scores
                .saturating_add(noise)
                .saturating_add(tabu)
                .saturating_sub(bonus.saturating_add(B::splat(SLACK)));
            self.exchange(problem, exchanges, scores.max(unusable), ceiling);
            (bonus, ceiling) = (B::splat(0), NEUTRAL);
        }
    }
}

/// One stretch of the search. Its output says whether the assignment now wins.
pub(super) struct Stretch<'a, 'b> {
    pub repair: &'a mut Repair,
    pub problem: &'a Problem<'a>,
    pub exchanges: &'a Exchanges,
    pub budget: &'a mut Budget<'b>,
    pub attempts: u64,
}

impl Kernel for Stretch<'_, '_> {
    type Output = Result<bool, Limit>;

    #[inline(always)]
    fn run<B: Bytes>(self) -> Self::Output {
        let Self {
            repair,
            problem,
            exchanges,
            budget,
            attempts,
        } = self;
        for _ in 0..attempts {
            if repair.attempts == 0 {
                // Scores saturate, so in a strange game they might fall for ever.
                for _ in 0..32 {
                    budget.spend(RATING_NODES)?;
                    let scores = exchanges.scores::<B>(repair.assignment.card);
                    if !repair.exchange(problem, exchanges, scores, NEUTRAL - WORTH_MAKING) {
                        break;
                    }
                }
            } else {
                budget.spend(SHAKE_ROUNDS * RATING_NODES)?;
                repair.shake::<B>(problem, exchanges);
            }
            let noise = if repair.attempts < 2 { &QUIET } else { &NOISE };
            let at = (repair.random.next_u64() % 1024) as usize;
            let pass = if problem.piles <= 4 && problem.slots.foundations <= 4 {
                unbuild::<B, 4>(problem, &mut repair.assignment, noise, at)
            } else {
                unbuild::<B, 8>(problem, &mut repair.assignment, noise, at)
            };
            repair.attempts += 1;
            repair.culprits = pass.culprits;
            budget.spend(pass.steps)?;
            if pass.culprits.is_empty() {
                return Ok(true);
            }
        }
        Ok(false)
    }
}
