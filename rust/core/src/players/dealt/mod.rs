//! Games whose stock is dealt in rows, or gone through in several passes.
//!
//! While cards are hidden, moves are compared by [`trials`], and at last by their [`ends`]. Once
//! every card has been seen, which is after the first pass at the latest, the solver's moves are
//! played. Such games are quick enough for a chance to be a [`sample`] of them.

mod abreast;
mod chooser;
mod ends;
mod habit;
mod sample;
mod stack;
mod trials;
mod work;

pub(crate) use habit::careless;

use super::rated::{Grounds, Rated, Ratings};
use super::search::Effort;
use super::seat::Seat;
use crate::model::blocked::{PROOF_NODES, is_hopeless};
use crate::{Chance, Clock, Move, Table, Verdict, View};
use chooser::Chooser;
use habit::habit;
use sample::Aim;

/// The standard errors that are aimed for: in the advised move's chance, and in the others'.
const ADVISED_ERROR: f64 = 0.014;
const OTHER_ERROR: f64 = 0.028;
/// The nodes for the advised move's chance, in times those for a known table. The others share as many.
const SAMPLE_TABLES: u64 = 8;

/// Plays until the game is won, no move is left, or `search` is stopped.
pub(super) fn play(seat: &mut Seat, search: &Clock<'_>, effort: Effort) {
    let mut chooser = Chooser::new(effort, search);
    seat.follow_within(search, |view| {
        let is_open = !view.is_decided() && !is_blocked(view);
        is_open.then(|| chooser.choose(view))?
    });
    if let Some(table) = seat.view().decided() {
        let line = search.solve(&table, effort.table_nodes).moves;
        line.into_iter().for_each(|mv| seat.play(mv));
    }
    seat.follow_within(search, |view| habit(view, &view.moves(), view.face_up()));
}

/// Rates every move of a game that is not yet won.
pub(super) fn rate(view: &View, search: &Clock<'_>, effort: Effort) -> Ratings {
    let moves = view.moves();
    let unturned = view.rules().turns_cards() && view.face_up().is_none() && view.stock_len() > 0;
    let mut ratings = match view.decided() {
        Some(table) => solved(&table, search, effort),
        None if is_blocked(view) => alike(view, Chance::LOST, Grounds::Blocked),
        None => sampled(view, search, effort),
    };
    // With real cards, the next one has to be named before it can be played.
    ratings.moves.retain(|rated| moves.contains(&rated.mv));
    ratings.advised = ratings.advised.filter(|mv| moves.contains(mv));
    if unturned && ratings.advised.is_none() && ratings.chance != Chance::LOST {
        ratings.grounds = Grounds::Unturned;
    }
    ratings
}

fn is_blocked(view: &View) -> bool {
    view.redeals_left() == 0 && is_hopeless(view, &mut { PROOF_NODES })
}

fn sampled(view: &View, search: &Clock<'_>, effort: Effort) -> Ratings {
    let (moves, chooser) = (view.moves(), &mut Chooser::new(effort, search));
    let (advised, nodes) = (chooser.choose(view), SAMPLE_TABLES * effort.table_nodes);
    let aim = Aim {
        expected: 0.5,
        error: ADVISED_ERROR,
        nodes,
    };
    let chance = sample::chance(chooser, view, advised, aim);
    // Each other move may take a third of what they have left, and has a small share in any case.
    let (end, least) = (
        chooser.work.spent + nodes,
        nodes / (4 * moves.len() as u64 + 1),
    );
    let aim = |spent: u64| Aim {
        expected: chance.win_chance,
        error: OTHER_ERROR,
        nodes: least.max(end.saturating_sub(spent) / 3),
    };
    let mut rated: Vec<Rated> = Vec::new();
    for &mv in &moves {
        let own = match rated.iter().find(|rated| view.are_alike(rated.mv, mv)) {
            Some(twin) => twin.chance,
            None if Some(mv) == advised || mv.is_transfer() => chance,
            None => sample::chance(chooser, view, Some(mv), aim(chooser.work.spent)),
        };
        // A move that seems better than the advised one is most likely only lucky.
        let win_chance = own.win_chance.min(chance.win_chance);
        rated.push((mv, Chance { win_chance, ..own }).into());
    }
    Ratings {
        advised,
        chance,
        moves: rated,
        grounds: Grounds::Sampled,
    }
}

/// For a table where no move is better than another.
fn alike(view: &View, chance: Chance, grounds: Grounds) -> Ratings {
    Ratings::alike(
        view,
        habit(view, &view.moves(), view.face_up()),
        chance,
        grounds,
    )
}

fn solved(table: &Table, search: &Clock<'_>, effort: Effort) -> Ratings {
    let solution = search.solve(table, effort.table_nodes);
    let Some(&advised) = solution.moves.first() else {
        return match solution.verdict {
            Verdict::Unwinnable => alike(&table.view(), Chance::LOST, Grounds::Lost),
            _ => alike(&table.view(), Chance::estimate(0.0), Grounds::Bleak),
        };
    };
    let rate = |&mv: &Move| {
        let mut after = *table;
        after.apply(mv).expect("the move was listed as legal");
        let verdict = (mv != advised).then(|| search.solve(&after, effort.table_nodes / 8).verdict);
        let chance = match verdict {
            None | Some(Verdict::Winnable) => Chance::WON,
            Some(Verdict::Unwinnable) => Chance::LOST,
            Some(Verdict::Unknown) => Chance::undecided(0.0),
        };
        Rated::from((mv, chance))
    };
    Ratings {
        advised: Some(advised),
        chance: Chance::WON,
        moves: table.moves().iter().map(rate).collect(),
        grounds: Grounds::Certain,
    }
}
