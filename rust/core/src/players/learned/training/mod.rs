//! Rebuilds the built-in weights from a seed. Learning shuffles its own games from one long
//! random stream, and calibration uses deal numbers from 2⁶³ up, so lower numbers are fair tests.

mod calibration;
mod descent;
mod self_play;
mod trials;

use super::features::Setting;
use super::network::Network;
use super::planner::Width;
use super::setting_of;
use crate::Game;
use crate::model::words::Narrow;
use crate::random::Random;
pub use calibration::check;
use self_play::{Stage, train};

/// The files in `weights/`, in the order in which the functions here take and give their contents.
pub const FILES: [&str; 3] = ["four-piles.bin", "three-piles.bin", "general.bin"];

const FOUR_PILES: &[&str] = &["calculation", "calculation:start=empty"];
const THREE_PILES: &[&str] = &["calculation:piles=3,start=empty", "calculation:piles=3"];
const GENERAL: &[&str] = &[
    "sir-tommy",
    "calculation:piles=2",
    "sir-tommy:piles=3",
    "calculation:piles=5",
    "custom:foundations=A23456789TJQK/2468TQA3579JK,play=stock,piles=2",
    "sir-tommy",
    "calculation:piles=2,start=empty",
    "sir-tommy:piles=5",
    "custom:foundations=A2345678/87654321/2468A357/36A47258/48372615/52741638,play=stock,piles=4",
    "sir-tommy:piles=2",
    "custom:foundations=A23456789/369258A47/987654321,play=stock,piles=3",
    "sir-tommy:piles=6",
    "custom:foundations=A234/4321/2413,play=stock,piles=1",
    "calculation:piles=7",
    "sir-tommy:piles=8",
];

fn games(spellings: &[&str]) -> Vec<Game> {
    spellings
        .iter()
        .map(|spelling| spelling.parse().expect("the spellings above are valid"))
        .collect()
}

fn settings(spellings: &[&str]) -> Vec<Setting<Narrow>> {
    games(spellings)
        .iter()
        .map(|game| setting_of(&game.deal_table(0).view()))
        .collect()
}

/// A uniform number from 0 up to 1.
fn fraction(random: &mut Random) -> f32 {
    (random.next_u64() >> 40) as f32 / (1 << 24) as f32
}

/// The usual stretch of training.
fn stage(spellings: &[&str], games: f64) -> Stage {
    Stage {
        settings: settings(spellings),
        games: games.ceil() as usize,
        width: Width::new(4, 1),
        rates: (9e-4, 2e-5),
        reuse: 4,
        head_start: 1,
        exploration: 0.03,
        careless: 0.35,
        lambda: 0.4,
    }
}

/// Learns the three networks from nothing, with `scale` times the usual number of games.
pub fn learn(seed: u64, scale: f64, report: &mut dyn FnMut(String)) -> [Vec<u8>; 3] {
    let mut random = Random::new(seed);
    let mut network = descent::random_network(&mut random);
    for (name, games, head_start) in [("short games", 20e3, 8), ("whole games", 50e3, 1)] {
        let stage = Stage {
            width: Width::new(1, 1),
            head_start,
            ..stage(THREE_PILES, games * scale)
        };
        train(&mut network, &stage, &mut random, |_, games, won| {
            report(progress(name, games, won))
        });
    }
    specialise(
        [(); 3].map(|()| network.clone()),
        &mut random,
        1.5 * scale,
        report,
    )
}

/// Trains networks further. `None` if the weights are not from [`learn`].
pub fn refine(
    weights: [Vec<u8>; 3],
    seed: u64,
    scale: f64,
    report: &mut dyn FnMut(String),
) -> Option<[Vec<u8>; 3]> {
    let [four, three, general] = weights.map(|bytes| Network::from_bytes(&bytes));
    Some(specialise(
        [four?, three?, general?],
        &mut Random::new(seed),
        scale,
        report,
    ))
}

/// Trains each network on its own games.
fn specialise(
    mut networks: [Network; 3],
    random: &mut Random,
    scale: f64,
    report: &mut dyn FnMut(String),
) -> [Vec<u8>; 3] {
    let games = [FOUR_PILES, THREE_PILES, GENERAL];
    for ((network, spellings), name) in networks.iter_mut().zip(games).zip(FILES) {
        let stage = stage(spellings, 300e3 * scale);
        train(network, &stage, random, |_, games, won| {
            report(progress(name, games, won))
        });
    }
    networks.map(|network| network.to_bytes())
}

fn progress(name: &str, games: usize, won: f32) -> String {
    format!("{name}: {games} games, {:.1}% won", 100.0 * won)
}

/// Fits each network's stated chances to games of the best player. `None` if the weights are not
/// from [`learn`].
pub fn calibrate(weights: [Vec<u8>; 3], seed: u64, scale: f64) -> Option<[Vec<u8>; 3]> {
    let mut random = Random::new(!seed);
    let mut fit = |bytes: &[u8], spellings, count: f64| {
        let mut network = Network::from_bytes(bytes)?;
        calibration::fit(
            &mut network,
            &games(spellings),
            (count * scale).ceil() as usize,
            &mut random,
        );
        Some(network.to_bytes())
    };
    Some([
        fit(&weights[0], FOUR_PILES, 400.0)?,
        fit(&weights[1], THREE_PILES, 600.0)?,
        fit(&weights[2], GENERAL, 200.0)?,
    ])
}
