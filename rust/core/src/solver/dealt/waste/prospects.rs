//! How promising a position is: roughly, in how many ways it can still be won.
//!
//! One foundation alone is easy to count for. A way to build it is a path through its slots, which
//! takes a card in some pass at each. The next card may come later in the stock or in a later pass.
//! It may also lie under the last one, which is only as likely as it is that the cards between are gone.
//!
//! The foundations compete for the cards. So each card has a weight, which is lowered if the paths
//! of all foundations together use it more than once on average, and raised if they use it less.
//! This is Sinkhorn's scaling, and it is what makes the count a good guide.
//!
//! The constants were fitted on Betsy Ross, and steer the search without deciding any verdict. Only
//! exactly rounded operations are used, so that every machine counts the same nodes.

use super::Problem;
use crate::model::Set;
use crate::{MAX_CARDS, Random};

const MOST_PASSES: usize = 4;

/// What is believed of a pass.
#[derive(Clone, Copy)]
struct Beliefs {
    /// The weight of playing a card in it.
    play: f64,
    /// The weight of going on with a card that lies under the last one.
    step_back: f64,
    /// How far a card between the two counts as gone, if it leaves in the same pass.
    gone: f64,
    /// The weight of a card that lies in the pile, for each card that covers it.
    covered: f64,
    /// What the search gains by each card that it has really played.
    reward: f64,
}

/// For the last pass, the one before it, and any earlier one.
const BELIEFS: [Beliefs; 3] = [
    Beliefs {
        play: 0.667,
        step_back: 0.044,
        gone: 0.3,
        covered: 0.3,
        reward: 1.0,
    },
    Beliefs {
        play: 1.0,
        step_back: 0.1,
        gone: 0.6,
        covered: 0.4,
        reward: 1.5,
    },
    Beliefs {
        play: 1.0,
        step_back: 0.067,
        gone: 0.6,
        covered: 0.45,
        reward: 1.2,
    },
];
/// The weight of the pile's top card, beside that of a card in the stock.
const ON_THE_PILE: f64 = 0.5;
/// The least chance that a card is gone.
const LEAST_GONE: f64 = 0.02;
/// Stands in for zero, where it would be divided by or would hide other factors.
const TINY: f64 = 1e-30;

/// A number for each card in each pass.
type ByPass = [[f64; MOST_PASSES]; MAX_CARDS];

pub(super) struct Prospects<'a> {
    problem: &'a Problem,
    beliefs: [Beliefs; MOST_PASSES],
    weight: [f64; MAX_CARDS],
    /// The chance that each card leaves in each pass.
    leaves: ByPass,
    /// For each slot, the weight of all paths that fill it with a card in a pass and go on to the end.
    onward: Vec<ByPass>,
    /// For each slot, a random factor for each card and pass, by which searches come to differ.
    whims: Vec<ByPass>,
    /// For each pass, the weight of a card in the pile, by the number of cards that cover it.
    covered: [[f64; MAX_CARDS]; MOST_PASSES],
}

impl<'a> Prospects<'a> {
    pub fn new(problem: &'a Problem) -> Self {
        let from_last = |pass: usize| problem.passes.saturating_sub(pass + 1).min(2);
        let beliefs: [Beliefs; MOST_PASSES] = std::array::from_fn(|pass| BELIEFS[from_last(pass)]);
        let covered = beliefs.map(|beliefs| {
            let mut weight = ON_THE_PILE;
            std::array::from_fn(|_| {
                let covered = weight * beliefs.covered;
                std::mem::replace(&mut weight, covered)
            })
        });
        let ones = vec![[[1.0; MOST_PASSES]; MAX_CARDS]; problem.slots.all.len()];
        Self {
            problem,
            beliefs,
            weight: [1.0; MAX_CARDS],
            leaves: [[1.0 / problem.passes as f64; MOST_PASSES]; MAX_CARDS],
            onward: ones.clone(),
            whims: ones,
            covered,
        }
    }

    /// Draws new random factors, from a quarter to four.
    pub fn shake(&mut self, random: &mut Random) {
        const FACTORS: [f64; 8] = [0.25, 0.4, 0.6, 0.85, 1.2, 1.7, 2.5, 4.0];
        for slot in self.problem.open() {
            for card in self.problem.cards_for(slot) {
                let bits = random.next_u64();
                self.whims[slot][card] =
                    std::array::from_fn(|pass| FACTORS[(bits >> (3 * pass) & 7) as usize]);
            }
        }
    }

    /// Adjusts the cards' weights this many times, and counts the paths with the last of them.
    pub fn settle(&mut self, rounds: usize) {
        for _ in 0..rounds {
            let gone = self.gone();
            self.count_onward(&gone);
            let used = self.uses(&gone);
            for card in 0..self.problem.cards.len() {
                let total = used[card].iter().sum::<f64>() + 1e-6;
                // Dividing by the whole total would overshoot, so it is taken to the power 3/4.
                self.weight[card] /= total.sqrt() * total.sqrt().sqrt();
                for (leaves, used) in self.leaves[card].iter_mut().zip(used[card]) {
                    *leaves = (*leaves + used / total) / 2.0;
                }
            }
        }
        self.count_onward(&self.gone());
    }

    /// For each card and pass, the chance that all cards before it are gone. The ratio of two of
    /// these is the chance for the cards between.
    fn gone(&self) -> Vec<[f64; MOST_PASSES]> {
        let mut gone = vec![[1.0; MOST_PASSES]; self.problem.cards.len() + 1];
        for card in 0..self.problem.cards.len() {
            let mut earlier = LEAST_GONE;
            for (pass, leaves) in self.leaves[card].into_iter().enumerate() {
                let chance = earlier + self.beliefs[pass].gone * leaves;
                gone[card + 1][pass] = gone[card][pass] * chance.min(1.0);
                earlier += leaves;
            }
        }
        gone
    }

    /// The weight of playing `next` after `card` in the same pass.
    #[inline]
    fn step(&self, gone: &[[f64; MOST_PASSES]], card: usize, next: usize) -> [f64; MOST_PASSES] {
        if next >= card {
            return [f64::from(next > card); MOST_PASSES];
        }
        std::array::from_fn(|pass| {
            self.beliefs[pass].step_back * gone[card][pass] / gone[next + 1][pass]
        })
    }

    /// The weight of playing a card to a slot, in each pass.
    #[inline]
    fn own(&self, slot: usize, card: usize) -> [f64; MOST_PASSES] {
        let play = |pass: usize| {
            self.weight[card] * self.beliefs[pass].play * self.whims[slot][card][pass]
        };
        std::array::from_fn(|pass| {
            if pass < self.problem.passes {
                play(pass)
            } else {
                0.0
            }
        })
    }

    fn count_onward(&mut self, gone: &[[f64; MOST_PASSES]]) {
        let (problem, lasts) = (self.problem, self.problem.slots.lasts());
        for slot in (0..problem.slots.all.len())
            .rev()
            .filter(|&slot| !problem.filled.contains(slot))
        {
            let followers = if lasts.contains(slot) {
                Set::EMPTY
            } else {
                problem.cards_for(slot + 1)
            };
            let mut later = [f64::from(followers.is_empty()); MOST_PASSES];
            for pass in (1..MOST_PASSES).rev() {
                later[pass - 1] = later[pass]
                    + followers
                        .iter()
                        .map(|next| self.onward[slot + 1][next][pass])
                        .sum::<f64>();
            }
            for card in problem.cards_for(slot) {
                let mut paths = later;
                for next in followers {
                    add_products(
                        &mut paths,
                        self.step(gone, card, next),
                        self.onward[slot + 1][next],
                    );
                }
                self.onward[slot][card] = products(paths, self.own(slot, card));
            }
        }
    }

    /// How often each card is used in each pass, if each foundation draws a path by its weight.
    fn uses(&self, gone: &[[f64; MOST_PASSES]]) -> ByPass {
        let problem = self.problem;
        let mut used = [[0.0; MOST_PASSES]; MAX_CARDS];
        // For each slot in turn, the weight of all paths from the start that fill it so.
        let mut reached = [[[0.0; MOST_PASSES]; MAX_CARDS]; 2];
        let due = problem.slots.due(problem.filled);
        for slot in problem.open() {
            let (now, before) = (slot % 2, (slot + 1) % 2);
            let mut earlier = [0.0; MOST_PASSES];
            let leaders = if due.contains(slot) {
                let all = problem
                    .cards_for(slot)
                    .iter()
                    .flat_map(|card| self.onward[slot][card]);
                earlier[0] = 1.0 / (all.sum::<f64>() + TINY * TINY);
                Set::EMPTY
            } else {
                problem.cards_for(slot - 1)
            };
            for pass in 1..MOST_PASSES {
                earlier[pass] = earlier[pass - 1]
                    + leaders
                        .iter()
                        .map(|last| reached[before][last][pass - 1])
                        .sum::<f64>();
            }
            for card in problem.cards_for(slot) {
                let mut paths = earlier;
                for last in leaders {
                    add_products(
                        &mut paths,
                        self.step(gone, last, card),
                        reached[before][last],
                    );
                }
                add_products(&mut used[card], paths, self.onward[slot][card]);
                reached[now][card] = products(paths, self.own(slot, card));
            }
        }
        used
    }

    /// What a line gains by playing this card in this pass.
    #[inline]
    pub fn gain(&self, card: usize, pass: usize) -> f64 {
        self.weight[card] * self.beliefs[pass].reward
    }

    /// The weight of all paths that go on from the `due` slots with one of the `free` cards, when
    /// the pile holds `pile`.
    #[inline]
    pub fn ahead(&self, due: Set, free: Set, pile: Set, pass: usize) -> f64 {
        let paths = |slot: usize| {
            let with = |card: usize| {
                let onward = &self.onward[slot][card];
                let now = match pile.contains(card) {
                    true => self.covered[pass][(pile >> (card + 1)).len()],
                    false => 1.0,
                };
                now * onward[pass] + onward[pass + 1..].iter().sum::<f64>()
            };
            TINY + (self.problem.cards_for(slot) & free)
                .iter()
                .map(with)
                .sum::<f64>()
        };
        due.iter().map(paths).product()
    }
}

#[inline]
fn products(a: [f64; MOST_PASSES], b: [f64; MOST_PASSES]) -> [f64; MOST_PASSES] {
    std::array::from_fn(|pass| a[pass] * b[pass])
}

#[inline]
fn add_products(sums: &mut [f64; MOST_PASSES], a: [f64; MOST_PASSES], b: [f64; MOST_PASSES]) {
    *sums = std::array::from_fn(|pass| sums[pass] + a[pass] * b[pass]);
}
