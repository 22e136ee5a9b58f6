//! Makes the built-in weights from a seed, in stages that each start from the one before.
//!
//! Only deal numbers from 2⁶³ up are used, so lower numbers are fair tests.

mod calibration;
mod check;
mod descent;
mod family;
mod self_play;
mod stage;
mod trials;

pub use crate::players::fit::Fitted;
pub use check::{Sizes, check};
pub use family::Kind;
#[cfg(test)]
pub(crate) use family::game as draw_game;

use super::network::Network;
use super::planner::Width;
use super::pool::Restarts;
use crate::random::Random;
use stage::Source::{self, Drawn, Named};
use stage::Stage;

const TWO_DECKS: &[&str] = &[
    "frog",
    "fly",
    "imaginary-thirteen",
    "numerica-two-decks",
    "s-patience",
];
/// Small games can be won by a network that knows nothing yet.
const SMALL: &[(usize, Source)] = &[(100, Drawn(6, 20)), (100, Drawn(16, 36))];
const ALL: &[(usize, Source)] = &[
    (32, Named("calculation:piles=3,start=empty")),
    (8, Named("calculation:piles=3")),
    (12, Named("calculation")),
    (16, Named("calculation:start=empty")),
    (16, Named("sir-tommy")),
    (2, Named("sir-tommy:piles=3")),
    (2, Named("calculation:piles=2")),
    (30, Drawn(6, 24)),
    (20, Drawn(20, 44)),
    (8, Drawn(40, 64)),
    (1, Drawn(60, 104)),
    (1, Source::OneOf(TWO_DECKS)),
];

/// The same, with more of the full-sized games that are in doubt.
const DOUBTFUL: &[(usize, Source)] = &[
    (30, Named("calculation:piles=3,start=empty")),
    (5, Named("calculation:piles=3")),
    (10, Named("calculation")),
    (14, Named("calculation:start=empty")),
    (32, Named("sir-tommy")),
    (2, Named("sir-tommy:piles=3")),
    (1, Named("calculation:piles=2")),
    (24, Drawn(6, 24)),
    (16, Drawn(20, 44)),
    (6, Drawn(40, 64)),
    (1, Drawn(60, 104)),
    (1, Source::OneOf(TWO_DECKS)),
];

const fn stage(
    games: &'static [(usize, Source)],
    rounds: usize,
    width: Width,
    rates: (f32, f32),
) -> Stage {
    Stage {
        games,
        rounds,
        width,
        restarts: Restarts::new(0.0, 0.0),
        rates,
    }
}

const STAGES: &[Stage] = &[
    stage(SMALL, 60, Width::new(1, 1), (15e-4, 15e-4)),
    stage(ALL, 500, Width::new(2, 1), (15e-4, 10e-4)),
    stage(ALL, 600, Width::new(3, 1), (10e-4, 8e-4)),
    stage(ALL, 600, Width::new(3, 1), (8e-4, 6e-4)),
    stage(ALL, 600, Width::new(4, 1), (6e-4, 5e-4)),
    stage(ALL, 600, Width::new(4, 1), (5e-4, 4e-4)),
    stage(ALL, 600, Width::new(4, 1), (4e-4, 3e-4)),
    stage(ALL, 800, Width::new(4, 1), (3e-4, 2e-4)),
    stage(ALL, 800, Width::new(5, 2), (2e-4, 1e-4)),
    stage(ALL, 600, Width::new(6, 2), (10e-5, 4e-5)),
    stage(ALL, 400, Width::new(6, 2), (4e-5, 0.0)),
    // Fresh starts double the cost of a game, but show what a table is worth with its best labels.
    Stage {
        restarts: Restarts::new(3.0, 10.0),
        ..stage(DOUBTFUL, 700, Width::new(5, 2), (12e-5, 0.0))
    },
];

/// How many stages of learning there are.
pub const STAGE_COUNT: usize = STAGES.len();

/// A uniform number from 0 up to 1.
fn fraction(random: &mut Random) -> f32 {
    (random.next_u64() >> 40) as f32 / (1 << 24) as f32
}

/// A deal number that no test uses.
fn number(random: &mut Random) -> u64 {
    random.next_u64() | 1 << 63
}

/// Runs a stage on what the one before it gave, which is nothing for the first. Gives the weights,
/// and the share that it won of each kind of game. `None` if `before` is not from a stage.
pub fn learn(seed: u64, stage: usize, before: &[u8]) -> Option<(Vec<u8>, Vec<f32>)> {
    let random = &mut Random::new(Random::new(seed).next_u64().wrapping_add(stage as u64));
    let mut network = match stage {
        0 => descent::random_network(random),
        _ => Network::from_bytes(before)?,
    };
    let wins = STAGES.get(stage)?.train(&mut network, random);
    Some((network.to_bytes(), wins))
}

/// Fits one kind of estimate to games with the `network` that the last stage gave.
/// `None` if it is not one, or if this process has already played with another.
pub fn fit(seed: u64, kind: Fitted, network: &[u8]) -> Option<Vec<u8>> {
    let given = Network::from_bytes(network)?;
    let random = &mut Random::new(Random::new(seed).next_u64().wrapping_sub(1 + kind as u64));
    let playing = super::NETWORK.get_or_init(|| given.clone());
    (playing.to_bytes() == given.to_bytes()).then(|| calibration::fit(kind, random))
}
