//! Corrects the network's chance at a doubtful table, by playing on from it in drawn orders.
//!
//! In an unusual game the network may be wrong by twenty points, but its errors fade as the game is
//! decided. A few playouts are enough to show that, because the *luck* of each card is taken out: the
//! chance after the card that came, less the mean chance over the cards that could have come. Luck
//! averages to nothing however wrong the chances are.

use super::planner::{Planner, Width};
use crate::model::Labels;
use crate::model::words::Word;
use crate::players::fit::{Guess, chance};
use crate::players::{endgame, simple};
use crate::random::Random;
use crate::{Clock, View};

/// The search for each card of a playout, and for each card that could have come in its place.
const PLAY: Width = Width::new(8, 3);
const LOOK: Width = Width::new(1, 0);
/// Further from even than these log-odds, the network is seldom off by a point.
const DOUBTFUL: f32 = 4.2;
/// A playout ends at these log-odds, and no nearer to where it started than `MARGIN`.
const DECIDED: f32 = 3.0;
const MARGIN: f32 = 1.0;
const MOST_PLAYOUTS: usize = 64;
/// Playouts that disagree get up to so many times the work, until their mean has this standard error.
const MOST_WORK: u64 = 11;
const ERROR: f32 = 0.035;
/// The standard deviation that they are taken to have at an even chance, before they show their own.
const SPREAD: f32 = 0.14;

/// The chance at which one playout ends, less its luck. `None` if `search` stops it.
fn earned<W: Word>(
    planner: &mut Planner<W>,
    (start, log_odds): (&[Labels<W>], f32),
    random: &mut Random,
    search: &Clock<'_>,
) -> Option<f32> {
    let open = (log_odds - MARGIN).min(-DECIDED)..(log_odds + MARGIN).max(DECIDED);
    let (mut pool, mut luck) = (start.to_vec(), 0.0);
    while !search.is_stopped() {
        let undealt = pool[0].undealt;
        let slot = undealt.iter().nth(random.below(undealt.len()))?;
        let card = usize::from(planner.judge.setting.slots.rank[slot]);
        for (rank, share, log_odds) in planner.next_cards(&pool, LOOK) {
            luck += (f32::from(rank == card) - share) * chance(log_odds);
        }
        let log_odds = planner.search(&pool, card, PLAY);
        if !open.contains(&log_odds) {
            return Some(chance(log_odds) - luck);
        }
        pool = planner.decide(PLAY, None)?.pool;
    }
    None
}

/// What the playouts make of a pool in which the known cards of `view` have been played, and to which
/// the network gives `log_odds`. They get at least so much `work` at an even chance, and less at others.
/// `None` if the table is not in doubt, or so small that its chance will be worked out exactly.
pub(super) fn guess<W: Word>(
    planner: &mut Planner<W>,
    view: &View,
    (pool, log_odds): (&[Labels<W>], f32),
    work: u64,
    search: &Clock<'_>,
) -> Option<Guess> {
    if log_odds.abs() > DOUBTFUL || endgame::size(view) <= 6 {
        return None;
    }
    let doubt = 2.0 * (chance(log_odds) * chance(-log_odds)).sqrt();
    let (start, least) = (planner.judge.work, (work as f32 * doubt) as u64);
    let (random, mut all) = (&mut Random::new(simple::seed(view)), Vec::new());
    let mean = loop {
        all.push(earned(planner, (pool, log_odds), random, search)?);
        let (games, spent) = (all.len() as f32, planner.judge.work - start);
        let mean = all.iter().sum::<f32>() / games;
        let squares: f32 = all.iter().map(|one| (one - mean) * (one - mean)).sum();
        let variance = (squares + SPREAD * SPREAD * doubt * doubt) / (games * games);
        let is_known = spent >= least && variance <= ERROR * ERROR;
        if is_known || spent >= MOST_WORK * least || all.len() == MOST_PLAYOUTS {
            break mean;
        }
    };
    Some(Guess::played(view, log_odds, mean, all.len()))
}

#[cfg(test)]
mod tests {
    use crate::model::words::Narrow;
    use crate::players::endgame::{Endgame, MOST_NODES, size};
    use crate::players::learned::{self, Strength};
    use crate::{Game, Limits};

    #[test]
    fn playouts_bring_a_chance_nearer_to_the_exact_one() {
        let clock = &Limits::default().start();
        let [mut unplayed, mut played] = [0.0; 2];
        for rows in [
            "12345/54321",
            "1234/2413/31",
            "123123/3212",
            "12345/12345",
            "1122/2121/33",
        ] {
            let game: Game = format!("custom:foundations={rows},piles=1")
                .parse()
                .unwrap();
            for view in (0..4).map(|number| game.deal_table(number).view()) {
                assert!(size(&view) > 6);
                let exact = Endgame::<Narrow>::new(&view, MOST_NODES, clock)
                    .unwrap()
                    .chance(None)
                    .unwrap();
                unplayed += (learned::chance::<Narrow>(&view, clock) - exact).powi(2);
                played +=
                    (learned::rate_moves::<Narrow>(&view, Strength::BEST, clock).0 - exact).powi(2);
            }
        }
        assert!(played < unplayed / 2.0, "{played} for {unplayed}");
    }
}
