//! `finish`: the rest of a game, once it needs no more thought.

use std::collections::HashSet;

use schemars::JsonSchema;
use serde::Serialize;
use sumitaire::rules::Area;
use sumitaire::{Move, Table};

use crate::fields::texts;
use crate::request::position_request;
use crate::{Error, Work};

/// An ending with more tables than this is not called plain.
const MOST_TABLES: usize = 5_000;

position_request! {
    /// A position that may be near its end.
    FinishRequest {}
}

/// The end of a game, if it is plain.
#[derive(Serialize, JsonSchema)]
pub(crate) struct Finish {
    /// Moves that win; null while the stock has cards, or a choice is left that could lose.
    moves: Option<Vec<String>>,
}

pub(crate) fn finish(request: FinishRequest, work: &Work<'_>) -> Result<Finish, Error> {
    let position = request.line(work)?.end()?;
    let table = position.table().filter(|table| table.stock().is_empty());
    let is_plain = |table: &&Table| is_plain(table, &mut HashSet::new());
    let moves = table.filter(is_plain).map(|&(mut table)| {
        let next = || {
            let mv = *obvious(&table).first()?;
            table.apply(mv).ok().map(|()| mv)
        };
        texts(&std::iter::from_fn(next).collect::<Vec<_>>())
    });
    Ok(Finish { moves })
}

/// What a player does without thinking: put up a card that fits one foundation, which no other
/// card fits. If there is no such card, any that fits.
fn obvious(table: &Table) -> Vec<Move> {
    let is_foundation = |area| matches!(area, Area::Foundation(_));
    let goes_up = |mv: &Move| is_foundation(mv.target()) && !is_foundation(mv.source());
    let moves: Vec<Move> = table.moves().into_iter().filter(goes_up).collect();
    let is_sole = |mv: &&Move| {
        let shares = |other: &&Move| other.source() == mv.source() || other.target() == mv.target();
        moves.iter().filter(shares).count() == 1
    };
    moves
        .iter()
        .find(is_sole)
        .map_or(moves.clone(), |&mv| vec![mv])
}

/// Whether [`obvious`] moves win, whichever of them are chosen. The first that does not ends the
/// search, so a table that is `seen` again is plain.
fn is_plain(table: &Table, seen: &mut HashSet<Table>) -> bool {
    if table.is_won() || !seen.insert(*table) {
        return true;
    }
    let moves = obvious(table);
    !moves.is_empty()
        && seen.len() <= MOST_TABLES
        && moves.iter().all(|&mv| {
            let mut next = *table;
            next.apply(mv).is_ok() && is_plain(&next, seen)
        })
}
