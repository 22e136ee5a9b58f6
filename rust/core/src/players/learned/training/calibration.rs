//! Fits stated chances to what happens when the best player plays on.

use crate::players::learned::judge::{Judge, LOST, WON};
use crate::players::learned::lanes::Lanes;
use crate::players::learned::network::{CALIBRATION, Network, calibration_terms};
use crate::players::learned::planner::Planner;
use crate::players::learned::rating::ahead;
use crate::players::learned::{Strength, play_with, setting_of};
use crate::players::search::Search;
use crate::players::{Seat, blocked};
use crate::{Game, Limits, Move, Random, Table};

const TURNS_PER_SAMPLE: usize = 3;

/// A deal after some quick play and then some cards thrown on any pile. Hints are also asked for
/// after poor play, and good play alone seldom shows a doubtful table.
fn spoiled(
    planner: &mut Planner,
    mut table: Table,
    search: &Search<'_>,
    random: &mut Random,
) -> Table {
    let mut seat = Seat::new(&table);
    play_with(planner, &mut seat, Strength::FAST, search, |_, _| {});
    let played = random.below(2) * random.below(seat.moves.len() / 2);
    let thrown = random.below(table.pile_count().pow(2) + 1) / if played > 0 { 2 } else { 1 };
    let piles = table.pile_count();
    let throws = (0..thrown).map(|_| Move::StockToPile(random.below(piles) as u8));
    for mv in seat.moves[..played].iter().copied().chain(throws) {
        // The stock of a small game may run out.
        let _ = table.apply(mv);
    }
    table
}

/// Plays `count` games, and sets the calibration row by logistic regression.
pub(super) fn fit(network: &mut Network, games: &[Game], count: usize, random: &mut Random) {
    // Raw log-odds, cards undealt, and whether the game was won.
    let mut samples: Vec<(f32, usize, f32)> = Vec::new();
    let search = Search::within(&Limits::default());
    for game in games.iter().cycle().take(count) {
        let deal = game.deal_table(random.next_u64() | 1 << 63);
        let setting = setting_of(&deal.view());
        let mut planner = Planner::new(Judge::new(&setting, network));
        let mut seat = Seat::new(&spoiled(&mut planner, deal, &search, random));
        if blocked::are_blocked(&seat.view()) {
            continue;
        }
        let mut values = Vec::new();
        play_with(
            &mut planner,
            &mut seat,
            Strength::BEST,
            &search,
            |planner, pool| {
                if random.below(TURNS_PER_SAMPLE) == 0 {
                    values.push((ahead(planner, pool), pool[0].undealt.len()));
                }
            },
        );
        // An endgame is played only until the stock is spent.
        let won = seat.view().stock_len() == 0 && !blocked::are_blocked(&seat.view());
        let open = values
            .into_iter()
            .filter(|&(value, _)| LOST < value && value < WON);
        samples.extend(open.map(|(value, undealt)| (value, undealt, f32::from(u8::from(won)))));
    }

    // Gradient descent with momentum. The slight pull towards zero holds terms that the games say
    // little about.
    network.rows[CALIBRATION] = Lanes::ZERO;
    let mut velocity = Lanes::ZERO;
    for _ in 0..600 {
        let mut gradient = network.rows[CALIBRATION].scaled(5.0);
        for &(value, undealt, won) in &samples {
            let error = network.calibrated(value, undealt) - won;
            gradient
                .0
                .iter_mut()
                .zip(calibration_terms(value, undealt))
                .for_each(|(sum, term)| *sum += error * term);
        }
        velocity = velocity
            .scaled(0.95)
            .plus(&gradient.scaled(-4.0 / (samples.len() + 1000) as f32));
        network.rows[CALIBRATION] = network.rows[CALIBRATION].plus(&velocity);
    }
}
