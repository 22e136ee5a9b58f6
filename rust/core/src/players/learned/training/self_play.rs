//! Temporal-difference learning from the network's own games.

use std::collections::VecDeque;

use super::descent::Descent;
use super::fraction;
use crate::model::Labels;
use crate::model::words::Narrow;
use crate::players::learned::features::Setting;
use crate::players::learned::judge::{Judge, WON};
use crate::players::learned::network::{Network, chance};
use crate::players::learned::planner::{Planner, Width};
use crate::random::Random;

const BATCH: usize = 512;
/// How many recent tables are kept to learn from.
const MEMORY: usize = 600_000;

/// One stretch of training.
pub(super) struct Stage {
    /// Games take these in turn.
    pub settings: Vec<Setting<Narrow>>,
    pub games: usize,
    pub width: Width,
    /// The learning rate at the start and at the end.
    pub rates: (f32, f32),
    /// How often each table is learned from, on average.
    pub reuse: usize,
    /// A game starts with up to this many cards on each foundation. Short games can be won by a
    /// network that knows nothing yet.
    pub head_start: usize,
    /// The share of moves that are drawn from the runners-up, so that poor tables are seen too.
    pub exploration: f32,
    /// The share of games with a spell of careless moves, since hints are asked for after those too.
    pub careless: f32,
    /// How much of a target comes from later in the game, against the very next table.
    pub lambda: f32,
}

struct Sample {
    table: Labels<Narrow>,
    setting: usize,
    risk: f32,
}

/// Plays one game, adds its tables to `memory`, and says whether it was won.
fn play(
    stage: &Stage,
    index: usize,
    network: &Network,
    random: &mut Random,
    memory: &mut VecDeque<Sample>,
) -> bool {
    let setting = &stage.settings[index];
    let slots = &setting.slots;
    let laid_out = random.below(stage.head_start + 1);
    let start = Labels::new(slots, slots.filled(|_| laid_out));
    let mut stock: Vec<u8> = start.undealt.iter().map(|slot| slots.rank[slot]).collect();
    random.shuffle(&mut stock);

    let mut planner = Planner::new(Judge::new(setting, network));
    let mut pool = vec![start];
    // Each table, the best log-odds on offer when it was chosen, and whether it was the best.
    let mut history = vec![(start, 0.0, true)];
    let first = random.below(2) * random.below(stock.len() * 3 / 4);
    let length = usize::from(fraction(random) < stage.careless) * random.below(4 * setting.piles);
    let spell = first..first + if first == 0 { length } else { length / 2 };
    for (turn, &rank) in stock.iter().enumerate() {
        let best = planner.search(&pool, usize::from(rank), stage.width);
        let (most, margin) = if spell.contains(&turn) {
            (1 + random.below(setting.piles + 1), (best + 2.0).max(0.0))
        } else if fraction(random) < stage.exploration {
            (2 + random.below(3), 4.0)
        } else {
            (1, 0.0)
        };
        let Some(choice) = planner.choices(most, margin, stage.width.kept).pop() else {
            break;
        };
        let on_policy = choice.plan.value >= best;
        pool = planner.hold_back(choice, stage.width).pool;
        history.push((pool[0].settled(slots, setting.piles), best, on_policy));
    }
    let won = history.len() > stock.len();
    let mut risk = f32::from(u8::from(!won));
    for &(table, best, on_policy) in history.iter().rev() {
        if !table.undealt.is_empty() {
            memory.push_back(Sample {
                table,
                setting: index,
                risk,
            });
        }
        let estimate = if best >= WON { 0.0 } else { chance(-best) };
        risk = if on_policy {
            stage.lambda * risk + (1.0 - stage.lambda) * estimate
        } else {
            estimate
        };
    }
    won
}

/// Trains `network`, and tells `report` the games played and the recent share won, now and then.
pub(super) fn train(
    network: &mut Network,
    stage: &Stage,
    random: &mut Random,
    mut report: impl FnMut(&Network, usize, f32),
) {
    let mut descent = Box::new(Descent::new());
    let mut memory = VecDeque::new();
    let (mut owed, mut wins) = (0, 0);
    let period = stage.games.div_ceil(10);
    for game in 1..=stage.games {
        let known = memory.len();
        wins += usize::from(play(
            stage,
            game % stage.settings.len(),
            network,
            random,
            &mut memory,
        ));
        if memory.len() > MEMORY / 10 {
            owed += (memory.len() - known) * stage.reuse;
        }
        memory.drain(..memory.len().saturating_sub(MEMORY));
        while owed >= BATCH {
            owed -= BATCH;
            for _ in 0..BATCH {
                let sample = &memory[random.below(memory.len())];
                descent.observe(
                    network,
                    &stage.settings[sample.setting],
                    &sample.table,
                    sample.risk,
                );
            }
            let progress = game as f32 / stage.games as f32;
            descent.step(
                network,
                stage.rates.0 + (stage.rates.1 - stage.rates.0) * progress,
            );
        }
        if game % period == 0 {
            report(network, game, wins as f32 / period as f32);
            wins = 0;
        }
    }
}
