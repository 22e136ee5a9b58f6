//! Fits stated chances to what happens when the best player plays on, and checks them.

use super::trials::{CARELESS, Past, Trial, trials};
use crate::model::words::Narrow;
use crate::players::learned::judge::{Judge, LOST, WON};
use crate::players::learned::lanes::Lanes;
use crate::players::learned::network::{CALIBRATION, Network, calibration_terms};
use crate::players::learned::planner::Planner;
use crate::players::learned::rating::{ahead, choose};
use crate::players::learned::{Strength, network_for, pool, setting_of};
use crate::players::rated::Ratings;
use crate::random::Random;
use crate::{Game, Limits, Player, View};

/// Sets the calibration row by logistic regression, on up to `most` trials for each band.
pub(super) fn fit(network: &mut Network, games: &[Game], most: usize, random: &mut Random) {
    let search = Limits::default().start();
    let log_odds = |view: &View| {
        let setting = setting_of::<Narrow>(view);
        let mut planner = Planner::new(Judge::new(&setting, network));
        let pool = pool::from_view(&mut planner, view, &search);
        let choice = choose(&mut planner, &pool, view, Strength::BEST)?;
        let value = ahead(&mut planner, &choice.pool);
        (LOST < value && value < WON).then(|| (network.calibrated(value, view).into(), value))
    };
    let pasts = [&CARELESS[..], &[(Player::Fast, false); 3]].concat();
    let samples = Vec::from_iter(
        trials(network, (games, &pasts), most, random, log_odds)
            .into_iter()
            .flatten(),
    );

    // Gradient descent with momentum. The slight pull towards zero holds terms that the games say
    // little about.
    network.rows[CALIBRATION] = Lanes::ZERO;
    let mut velocity = Lanes::ZERO;
    for _ in 0..2_000 {
        let mut gradient = network.rows[CALIBRATION].scaled(0.5);
        for (value, Trial { view, earned, .. }) in &samples {
            let error = network.calibrated(*value, view) - earned;
            let terms = calibration_terms(*value, view);
            gradient
                .0
                .iter_mut()
                .zip(terms)
                .for_each(|(sum, term)| *sum += error * term);
        }
        velocity = velocity
            .scaled(0.95)
            .plus(&gradient.scaled(-4.0 / (samples.len() + 1000) as f32));
        network.rows[CALIBRATION] = network.rows[CALIBRATION].plus(&velocity);
    }
}

/// Compares the chances that hints state with how [`Player::Best`] goes on to do, in a line for each
/// band of ten points. The game must have a stock that is played once, a card at a time.
///
/// The tables come from that player's own games, or from `careless` ones. Each band has up to `most`.
pub fn check(game: &Game, careless: bool, most: usize, seed: u64) -> Vec<String> {
    let network = network_for(&setting_of::<Narrow>(&game.deal_table(0).view()));
    let pasts: &[Past] = if careless {
        &CARELESS
    } else {
        &[(Player::Best, false)]
    };
    let stated = |view: &View| {
        let hint = Ratings::new(view, Player::Best, &mut Limits::default().start());
        // A proved loss would only flatter the lowest band.
        Some((hint.chance.win_chance, hint.chance.win_chance)).filter(|chance| chance.0 > 0.0)
    };
    let games = std::slice::from_ref(game);
    let bands = trials(
        network,
        (games, pasts),
        most,
        &mut Random::new(seed),
        stated,
    );
    let line = |band: &Vec<(f64, Trial)>| {
        let count = band.len() as f64;
        let points = |of: &dyn Fn(f64, &Trial) -> f64| {
            band.iter()
                .map(|(stated, trial)| 100.0 * of(*stated, trial))
                .sum::<f64>()
                / count
        };
        let miss = |stated, trial: &Trial| f64::from(trial.earned) - stated;
        let spread =
            100.0 * points(&|stated, trial| miss(stated, trial).powi(2)) - points(&miss).powi(2);
        format!(
            "{count:5} tables: stated {:5.1}%, won {:5.1}%; without luck, {:+.1} points from stated (standard error {:.1})",
            points(&|stated, _| stated),
            points(&|_, trial| trial.won.into()),
            points(&miss),
            (spread / count).sqrt(),
        )
    };
    bands
        .iter()
        .filter(|band| !band.is_empty())
        .map(line)
        .collect()
}
