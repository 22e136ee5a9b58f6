//! One stage of temporal-difference learning.
//!
//! It goes in rounds. Two threads play games with the network as the round found it, while a third
//! learns from the rounds before. Each has its own random stream, so the result is the same on any
//! number of cores.

use std::collections::VecDeque;
use std::thread;

use super::descent::Descent;
use super::family;
use super::self_play::{Sample, play};
use crate::Game;
use crate::players::learned::features::Features;
use crate::players::learned::network::Network;
use crate::players::learned::planner::Width;
use crate::players::learned::pool::Restarts;
use crate::random::Random;

const BATCH: usize = 512;
/// How many recent tables are kept to learn from, and how often each is, on average. Their targets
/// come from older networks, so a long memory makes learning many times slower.
const MEMORY: usize = 50_000;
const REUSE: usize = 4;

/// Where the games of a round come from.
#[derive(Clone, Copy)]
pub(super) enum Source {
    Named(&'static str),
    OneOf(&'static [&'static str]),
    /// Games drawn at random, with from so many cards to so many.
    Drawn(usize, usize),
}

pub(super) struct Stage {
    /// How many games of each source a thread plays in a round.
    pub games: &'static [(usize, Source)],
    pub rounds: usize,
    pub width: Width,
    pub restarts: Restarts,
    /// The learning rate at the start and at the end.
    pub rates: (f32, f32),
}

impl Source {
    pub fn game(self, random: &mut Random) -> Game {
        match self {
            Self::Named(spelling) => spelling.parse().expect("the trainer's spellings are valid"),
            Self::OneOf(names) => Self::Named(names[random.below(names.len())]).game(random),
            Self::Drawn(least, most) => family::with_stock(random, least..=most),
        }
    }
}

impl Stage {
    /// Trains `network`, and gives the share of each source's games that were won.
    pub fn train(&self, network: &mut Network, random: &mut Random) -> Vec<f32> {
        let (mut descent, mut memory) = (Box::new(Descent::new()), VecDeque::new());
        let (mut wins, mut fresh) = (vec![0.0; self.games.len()], 0);
        for round in 0..self.rounds {
            let progress = round as f32 / self.rounds as f32;
            let rate = self.rates.0 + (self.rates.1 - self.rates.0) * progress;
            network.round();
            let player = &network.clone();
            let played = thread::scope(|scope| {
                let seeds = [random.next_u64(), random.next_u64()];
                let threads = seeds.map(|seed| scope.spawn(move || self.play(player, seed)));
                for _ in 0..fresh * REUSE / BATCH {
                    learn(&mut descent, network, &memory, random);
                    descent.step(network, rate);
                }
                threads.map(|thread| thread.join().expect("a game does not panic"))
            });
            fresh = 0;
            for (samples, won) in played {
                fresh += samples.len();
                memory.extend(samples);
                wins.iter_mut().zip(won).for_each(|(sum, won)| *sum += won);
            }
            memory.drain(..memory.len().saturating_sub(MEMORY));
        }
        network.round();
        let turns = 2.0 * self.rounds as f32;
        wins.iter().map(|wins| wins / turns).collect()
    }

    /// One thread's games of a round, and the share of each source's that were won.
    fn play(&self, network: &Network, seed: u64) -> (Vec<Sample>, Vec<f32>) {
        let (random, mut samples) = (&mut Random::new(seed), Vec::new());
        let share = |&(count, source): &(usize, Source)| {
            let won = (0..count).filter(|_| {
                let table = source.game(random).deal_table(super::number(random));
                play(
                    &table,
                    (network, self.width, self.restarts),
                    random,
                    &mut samples,
                )
            });
            won.count() as f32 / count as f32
        };
        let wins = self.games.iter().map(share).collect();
        (samples, wins)
    }
}

/// Adds up the gradient of one batch.
fn learn(descent: &mut Descent, network: &Network, memory: &VecDeque<Sample>, random: &mut Random) {
    let (narrow, wide) = (&mut Features::new(), &mut Features::new());
    for _ in 0..BATCH {
        match &memory[random.below(memory.len())] {
            Sample::Narrow(setting, table, risk) => {
                descent.observe(network, (setting, table), *risk, narrow);
            }
            Sample::Wide(setting, table, risk) => {
                descent.observe(network, (setting, table), *risk, wide);
            }
        }
    }
}
