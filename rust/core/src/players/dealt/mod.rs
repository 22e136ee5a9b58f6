//! Games whose stock is dealt in rows, or gone through in several passes.
//!
//! While cards are hidden, moves are compared by [`trials`]: each is tried on many orders of the
//! unseen cards, and the game is played on by [`habit`]. Once every card has been seen, which is
//! after the first pass at the latest, the solver's moves are played.

mod habit;
mod trials;

pub(crate) use habit::careless;

use super::rated::{Grounds, Rated, Ratings};
use super::search::Effort;
use super::seat::Seat;
use crate::model::blocked::{PROOF_NODES, is_hopeless};
use crate::{Chance, Clock, Move, Table, Verdict, View};
use habit::habit;
use trials::Trials;

/// Plays until the game is won, no move is left, or `search` is stopped.
pub(super) fn play(seat: &mut Seat, search: &mut Clock<'_>, effort: Effort) {
    while !search.is_stopped() {
        let view = seat.view();
        if let Some(table) = view.decided() {
            let line = search.solve(&table, effort.table_nodes).moves;
            line.into_iter().for_each(|mv| seat.play(mv));
            return seat.follow(|view| {
                habit(view, &view.moves(), view.face_up()).filter(|_| !search.is_stopped())
            });
        }
        seat.play(choose(&view, search, effort).expect("a stock with hidden cards can be played"));
    }
}

/// Rates every move of a game that is not yet won.
pub(super) fn rate(view: &View, search: &mut Clock<'_>, effort: Effort) -> Ratings {
    let moves = view.moves();
    let unturned = view.rules().turns_cards() && view.face_up().is_none() && view.stock_len() > 0;
    let mut ratings = match view.decided() {
        Some(table) => solved(&table, search, effort),
        None if is_blocked(view) => alike(view, Chance::LOST, Grounds::Blocked),
        None => {
            let advised = choose(view, search, effort);
            let mut trials = Trials::new(view, search, effort);
            let mut after = |mv| trials.tally(mv).chance(view, view.stock_len());
            let chance = after(advised);
            let mut rated: Vec<Rated> = Vec::new();
            for &mv in &moves {
                let own = match rated.iter().find(|rated| view.are_alike(rated.mv, mv)) {
                    Some(twin) => twin.chance,
                    None if Some(mv) == advised => chance,
                    None => after(Some(mv)),
                };
                // The advised move was chosen with care, so one that seems better is only lucky.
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
    };
    // With real cards, the next one has to be named before it can be played.
    ratings.moves.retain(|rated| moves.contains(&rated.mv));
    ratings.advised = ratings.advised.filter(|mv| moves.contains(mv));
    if unturned && ratings.advised.is_none() && ratings.chance != Chance::LOST {
        ratings.grounds = Grounds::Unturned;
    }
    ratings
}

/// What the fit makes the hint's chance from, unless that chance is exact.
#[cfg(any(test, feature = "train"))]
pub(super) fn guess(view: &View, search: &mut Clock<'_>) -> Option<super::fit::Guess> {
    (view.decided().is_none() && !is_blocked(view)).then(|| {
        let advised = choose(view, search, Effort::BEST);
        let tally = Trials::new(view, search, Effort::BEST).tally(advised);
        tally.guess(view, view.stock_len())
    })
}

fn is_blocked(view: &View) -> bool {
    view.redeals_left() == 0 && is_hopeless(view, &mut { PROOF_NODES })
}

/// The move to play while cards are hidden. `None` if the next card should be turned first.
fn choose(view: &View, search: &mut Clock<'_>, effort: Effort) -> Option<Move> {
    let mut moves = view.moves();
    moves.retain(|mv| !mv.is_transfer());
    if view.rules().turns_cards() && view.stack_count() == 1 && view.peeked().is_empty() {
        return choose_with_one_pile(view, search, effort);
    }
    if view.rules().turns_cards() && view.face_up().is_none() {
        return None;
    }
    if moves.len() > 1 && is_blocked(view) {
        return habit(view, &moves, view.face_up());
    }
    Trials::new(view, search, effort).best(&moves)
}

/// With real cards, the next one covers the pile as it is turned. So the player decides about the
/// pile's top card without looking at the stock's, and its wins could be had at a real table.
fn choose_with_one_pile(view: &View, search: &mut Clock<'_>, effort: Effort) -> Option<Move> {
    const TURN: Move = Move::StockToPile(0);
    let mut from_pile = |unturned: &View| {
        let mut moves = unturned.moves();
        moves.retain(|mv| !mv.is_transfer());
        moves.extend((unturned.stock_len() > 0).then_some(TURN));
        let best = Trials::new(unturned, search, effort).best(&moves);
        best.filter(|mv| matches!(mv, Move::PileToFoundation { .. }))
    };
    from_pile(&view.turned_back()).or_else(|| {
        let mut after = *view;
        after.apply(TURN).ok()?;
        match from_pile(&after) {
            Some(Move::PileToFoundation { foundation, .. }) => {
                Some(Move::StockToFoundation(foundation))
            }
            _ => Some(TURN),
        }
    })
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

fn solved(table: &Table, search: &mut Clock<'_>, effort: Effort) -> Ratings {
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
