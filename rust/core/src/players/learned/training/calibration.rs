//! Fits stated chances to what happens when the best player plays on.

use crate::players::learned::judge::{Judge, LOST, WON};
use crate::players::learned::network::{CALIBRATION, Lanes, Network, calibration_terms};
use crate::players::learned::planner::Planner;
use crate::players::learned::{Strength, play_with, pool, setting_of};
use crate::players::{Seat, search::Search};
use crate::{Game, Move, Random};

/// One game in four opens with up to this many cards thrown on any pile, as hints are also asked
/// for after poor play, and good play alone seldom shows a doubtful table.
const CARELESS_CARDS: usize = 14;
const TURNS_PER_SAMPLE: usize = 8;

/// Plays `count` games, and sets the calibration row by logistic regression.
pub(super) fn fit(network: &mut Network, games: &[Game], count: usize, random: &mut Random) {
    // Raw log-odds, cards undealt, and whether the game was won.
    let mut samples: Vec<(f32, usize, f32)> = Vec::new();
    for game in games.iter().cycle().take(count) {
        let mut table = game.deal_table(random.next_u64() | 1 << 63);
        let careless = usize::from(random.below(4) == 0) * random.below(CARELESS_CARDS + 1);
        for _ in 0..careless.min(table.stock().len()) {
            let _ = table.apply(Move::StockToPile(random.below(table.pile_count()) as u8));
        }
        let start = table.view();
        let (mut seat, search) = (Seat::new(&table), Search::new());
        let setting = setting_of(&start);
        let mut planner = Planner::new(Judge::new(&setting, network));
        play_with(&mut planner, &mut seat, Strength::BEST, &search);
        let mut turns = vec![start];
        for &step in &seat.moves {
            table.apply(step).expect("the planner's moves are legal");
            if !matches!(step, Move::PileToFoundation { .. }) {
                turns.push(table.view());
            }
        }
        let won = f32::from(u8::from(table.is_won()));
        // A hint has no memory of the game, and now and then misses the player's labelling. So
        // each table is valued afresh, as a hint values it.
        for view in turns.iter().filter(|_| random.below(TURNS_PER_SAMPLE) == 0) {
            let Some(card) = view.face_up() else { continue };
            let pool = pool::from_view(&mut planner, view, &search);
            let value = planner.search(&pool, card.get().into(), Strength::BEST.width);
            if LOST < value && value < WON {
                samples.push((value, view.stock_len() - 1, won));
            }
        }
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
