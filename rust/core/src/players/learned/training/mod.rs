//! Rebuilds the built-in weights from a seed. Learning shuffles its own games from one long
//! random stream, and calibration uses deal numbers from 2⁶³ up, so lower numbers are fair tests.

mod calibration;
mod descent;
mod self_play;

use super::features::Setting;
use super::network::Network;
use super::planner::Width;
use super::setting_of;
use crate::{Game, Random};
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

fn settings(spellings: &[&str]) -> Vec<Setting> {
    games(spellings)
        .iter()
        .map(|game| setting_of(&game.deal_table(0).view()))
        .collect()
}

/// A uniform number from 0 up to 1.
fn fraction(random: &mut Random) -> f32 {
    (random.next_u64() >> 40) as f32 / (1 << 24) as f32
}

/// Learns the three networks, with `scale` times the usual number of games.
pub fn learn(seed: u64, scale: f64, report: &mut dyn FnMut(String)) -> [Vec<u8>; 3] {
    let mut random = Random::new(seed);
    let mut three = descent::random_network(&mut random);
    let stage = |spellings, games: f64, kept, head_start, exploration| Stage {
        settings: settings(spellings),
        games: (games * scale).ceil() as usize,
        width: Width {
            kept,
            expanded: kept,
        },
        rates: (1.5e-3, 2e-5),
        reuse: 3,
        head_start,
        exploration,
    };
    let mut run = |name: &str, network: &mut Network, stage: Stage| {
        train(network, &stage, &mut random, |games, won| {
            report(format!("{name}: {games} games, {:.1}% won", 100.0 * won))
        });
    };
    run(
        "short games",
        &mut three,
        stage(THREE_PILES, 20e3, 1, 8, 0.01),
    );
    run(
        "three piles, narrow",
        &mut three,
        stage(THREE_PILES, 50e3, 1, 1, 0.01),
    );
    let (mut four, mut general) = (three.clone(), three.clone());
    run(
        "three piles",
        &mut three,
        stage(THREE_PILES, 60e3, 2, 1, 0.01),
    );
    run(
        "four piles",
        &mut four,
        stage(FOUR_PILES, 150e3, 1, 1, 0.04),
    );
    run("general", &mut general, stage(GENERAL, 50e3, 1, 2, 0.02));
    [four, three, general].map(|network| network.to_bytes())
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
        fit(&weights[0], FOUR_PILES, 1.5e3)?,
        fit(&weights[1], THREE_PILES, 4e3)?,
        fit(&weights[2], GENERAL, 1e3)?,
    ])
}
