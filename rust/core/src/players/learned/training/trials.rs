//! Trials of stated chances: tables as people reach them, each played out by the best player.
//!
//! Wins and losses alone would need tens of thousands of games to show an error of one point. So
//! the *luck* of each card is taken out: the chance after the card that came, less the mean chance
//! over the cards that could have come. Luck averages to nothing however wrong the chances are.

use crate::model::blocked::{PROOF_NODES, is_hopeless};
use crate::model::words::Narrow;
use crate::players::endgame::{Endgame, MOST_NODES, face_down};
use crate::players::learned::judge::{Judge, LOST};
use crate::players::learned::network::Network;
use crate::players::learned::planner::Planner;
use crate::players::learned::rating::AHEAD;
use crate::players::learned::{Strength, play_with, pool, setting_of};
use crate::players::seat::Seat;
use crate::random::Random;
use crate::rules::sorted;
use crate::{Game, Limits, Move, Player, Rank, Table, View, autoplay};

/// From this many cards face down, the best player is perfect.
const PERFECT: usize = 5;
const TABLES_PER_GAME: usize = 12;
/// Tables that look safer than this at a glance, in log-odds, belong to the highest band.
const SAFE: f32 = 3.0;

/// A way to reach a table: a player's moves, and then perhaps some cards thrown on any pile.
pub(super) type Past = (Player, bool);
pub(super) const CARELESS: [Past; 4] = [
    (Player::Fast, true),
    (Player::Kings, true),
    (Player::Kings, false),
    (Player::Greedy, false),
];

/// One table, and how its game went.
pub(super) struct Trial {
    pub view: View,
    pub won: bool,
    /// 1 for a win and 0 for a loss, less the luck of the cards.
    pub earned: f32,
}

/// Plays out up to `most` tables for each band of ten points, from at most `8 * most` games.
/// `judge` gives a table's chance, and what to keep with its trial.
pub(super) fn trials<T>(
    network: &Network,
    (games, pasts): (&[Game], &[Past]),
    most: usize,
    random: &mut Random,
    judge: impl Fn(&View) -> Option<(f64, T)>,
) -> [Vec<(T, Trial)>; 10] {
    let mut bands: [Vec<_>; 10] = Default::default();
    for game in games.iter().cycle().take(8 * most) {
        if bands.iter().all(|band| band.len() == most) {
            break;
        }
        for view in tables(game, pasts[random.below(pasts.len())], random) {
            if (bands[9].len() < most || glance(network, &view) < SAFE)
                && let Some((chance, kept)) = judge(&view)
                && let band = &mut bands[((chance * 10.0) as usize).min(9)]
                && band.len() < most
            {
                band.extend(play_on(network, view, random).map(|trial| (kept, trial)));
            }
        }
    }
    bands
}

/// The log-odds after a short search, which are seldom too high.
fn glance(network: &Network, view: &View) -> f32 {
    let setting = setting_of::<Narrow>(view);
    let mut planner = Planner::new(Judge::new(&setting, network));
    let start = Vec::from_iter(pool::draw(view, 5_000).next());
    let pool = planner.improve(&start, pool::CLIMB);
    view.face_up()
        .map_or(LOST, |card| planner.search(&pool, card.index(), AHEAD))
}

/// Some tables from one game that are not plainly lost. Its number is beyond those that tests use.
fn tables(game: &Game, (player, careless): Past, random: &mut Random) -> Vec<View> {
    let start = game.deal_table(random.next_u64() | 1 << 63);
    let played = autoplay(&start, player, 0, &Limits::default());
    let (moves, piles) = (
        played.map_or(Vec::new(), |played| played.moves),
        start.pile_count(),
    );
    let reach = |_| {
        let (mut table, made) = (start, random.below(moves.len() + 1));
        let thrown = usize::from(careless) * random.below(3 * piles);
        let throws = (0..thrown).map(|_| Move::StockToPile(random.below(piles) as u8));
        let mut line = moves[..made].iter().copied().chain(throws);
        line.try_for_each(|mv| table.apply(mv)).ok()?;
        Some(table.view())
            .filter(|view| face_down(view) > PERFECT && !is_hopeless(view, &mut { PROOF_NODES }))
    };
    (0..TABLES_PER_GAME).filter_map(reach).collect()
}

/// Has the best player play on from a view, with the face-down cards in a drawn order.
fn play_on(network: &Network, view: View, random: &mut Random) -> Option<Trial> {
    let mut cards: Vec<Rank> = sorted(view.face_down()).collect();
    random.shuffle(&mut cards);
    let mut table: Table = view.suppose(&cards, 0)?;
    let (setting, search) = (setting_of::<Narrow>(&view), Limits::default().start());
    let (mut seat, mut luck) = (Seat::new(&table), 0.0);
    let mut planner = Planner::new(Judge::new(&setting, network));
    play_with(
        &mut planner,
        &mut seat,
        Strength::BEST,
        &search,
        |planner, pool, view| {
            let Some(card) = view.face_up().filter(|_| face_down(view) >= PERFECT) else {
                return;
            };
            for (rank, share, log_odds) in planner.next_cards(pool, AHEAD) {
                luck +=
                    (f32::from(rank == card.index()) - share) * network.calibrated(log_odds, view);
            }
        },
    );
    // An endgame is played only until the stock is spent.
    let won = seat.view().stock_len() == 0 && !is_hopeless(&seat.view(), &mut { PROOF_NODES });
    // The luck of the last cards is the result, less their exact chance.
    let endgame = seat.moves.iter().find_map(|&mv| {
        table.apply(mv).ok()?;
        Some(table.view()).filter(|view| face_down(view) <= PERFECT)
    });
    let exact =
        endgame.and_then(|view| Endgame::<Narrow>::new(&view, MOST_NODES, &search)?.chance(None));
    let earned = exact.map_or(f32::from(won), |chance| chance as f32) - luck;
    Some(Trial { view, won, earned })
}
