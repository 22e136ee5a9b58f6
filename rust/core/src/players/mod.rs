//! Players. Each is handed a [`View`], so none can know the stock's order or the coming reshuffle.
//!
//! All are deterministic: where one draws lots, the seed follows from what it sees.

mod ceiling;
pub(crate) mod dealt;
mod endgame;
mod exits;
mod expectation;
mod fit;
pub(crate) mod kings;
pub(crate) mod learned;
pub(crate) mod open;
mod outlook;
mod purposes;
pub(crate) mod rated;
pub(crate) mod rating;
pub(crate) mod reshuffle;
pub(crate) mod search;
pub(crate) mod seat;
pub(crate) mod simple;
mod stops;
#[cfg(test)]
mod tests;
mod transfers;
mod uses;

#[cfg(any(test, feature = "train"))]
pub use learned::training;

use std::fmt;

use crate::error::Cause;
use crate::model::words::{Word, by_width};
use crate::{Chance, Clock, Error, Layout, Limit, Limits, Move, Table, View};
use kings::Kings;
use learned::Strength;
use search::Effort;
use seat::Seat;

/// A way of playing that sees only what a person at the table sees.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Player {
    /// The strongest: a learned value with a stock, and exact search with open fans.
    #[default]
    Best,
    /// The same method with far less search.
    Fast,
    /// A human expert's method: sequences built backwards, and one pile kept for the kings.
    Kings,
    /// Plays every card that fits as soon as it does.
    Greedy,
    /// Draws lots among the moves.
    Random,
}

impl Player {
    /// Every player, the strongest first.
    pub const ALL: [Self; 5] = [
        Self::Best,
        Self::Fast,
        Self::Kings,
        Self::Greedy,
        Self::Random,
    ];

    /// The name in lower case, as `FromStr` reads it.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Best => "best",
            Self::Fast => "fast",
            Self::Kings => "kings",
            Self::Greedy => "greedy",
            Self::Random => "random",
        }
    }

    /// Checks that the player can play this kind of table.
    ///
    /// # Errors
    ///
    /// For [`Player::Kings`], unless a stock is played once, a card at a time.
    pub fn check(self, table: &Layout) -> Result<(), Error> {
        match self {
            Self::Kings if table.rules().has_fans() => Err(Cause::KingsWithoutStock.into()),
            Self::Kings if !table.rules().turns_once() => Err(Cause::KingsWithOtherStock.into()),
            _ => Ok(()),
        }
    }

    pub(crate) fn strength(self) -> (Strength, Effort) {
        match self {
            Self::Fast => (Strength::FAST, Effort::FAST),
            _ => (Strength::BEST, Effort::BEST),
        }
    }
}

impl fmt::Display for Player {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

/// A game played as far as its limits allowed.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Playout {
    /// Whether the moves end in a win.
    pub won: bool,
    /// The moves, each legal in its turn.
    pub moves: Vec<Move>,
    /// What stopped the player. Such a game is unfinished, and must not be counted as lost.
    pub limit: Option<Limit>,
}

/// Has a player play on until the game is won or no card can be played, reshuffles included.
///
/// Each `seed` gives [`Player::Random`] other lots, and the other players ignore it. The timeout and
/// the cancel hook of `limits` bound the whole game. Its node limit is not used, since a player
/// counts its own work.
///
/// ```
/// use sumitaire::{Game, Limit, Limits, Player, autoplay};
///
/// let table = "calculation".parse::<Game>()?.deal_table(1);
/// let limits = Limits { cancel: Some(&|| true), ..Limits::default() };
/// assert_eq!(autoplay(&table, Player::Best, 0, &limits)?.limit, Some(Limit::Cancelled));
/// assert!(autoplay(&table, Player::Best, 0, &Limits::default())?.won);
/// # Ok::<(), sumitaire::Error>(())
/// ```
///
/// # Errors
///
/// As [`Player::check`].
pub fn autoplay(
    table: &Table,
    player: Player,
    seed: u64,
    limits: &Limits<'_>,
) -> Result<Playout, Error> {
    player.check(table)?;
    let (mut seat, search) = (Seat::new(table), limits.start());
    let (strength, effort) = player.strength();
    match player {
        Player::Best | Player::Fast => match table.rules() {
            rules if rules.turns_once() => {
                by_width!(table, W => play_stock::<W>(&mut seat, &search, strength, effort))
            }
            rules if rules.has_fans() => {
                by_width!(table, W => open::play::<W>(&mut seat, &search, effort))
            }
            _ => dealt::play(&mut seat, &search, effort),
        },
        Player::Kings => by_width!(table, W => {
            let mut kings = Kings::<W>::new(&seat.view());
            seat.follow_within(&search, |view| kings.choose(view));
        }),
        Player::Greedy => seat.follow_within(&search, simple::greedy),
        Player::Random => seat.follow_within(&search, |view| simple::random_with(view, seed)),
    }
    let won = seat.is_won();
    Ok(Playout {
        won,
        moves: seat.moves,
        limit: search.limit().filter(|_| !won),
    })
}

/// The chance of winning by playing on to where a reshuffle is worth most, and taking it.
/// `None` if no reshuffle is left. The node limit of `limits` is not used.
///
/// # Errors
///
/// The timeout or the cancel hook, if it ended the work.
pub fn reshuffle_chance(view: &View, limits: &Limits<'_>) -> Result<Option<Chance>, Limit> {
    if view.reshuffles_left() == 0 {
        return Ok(None);
    }
    let search = limits.start();
    let chance =
        by_width!(view, W => open::Open::<W>::new(view, Effort::BEST).reshuffle_chance(&search));
    search.limit().map_or(Ok(chance), Err)
}

fn play_stock<W: Word>(seat: &mut Seat, search: &Clock<'_>, strength: Strength, effort: Effort) {
    learned::play::<W>(seat, strength, search, |_, _, _| {});
    finish_stock::<W>(seat, search, strength, effort);
}

/// Plays on from where the learned player stopped.
fn finish_stock<W: Word>(seat: &mut Seat, search: &Clock<'_>, strength: Strength, effort: Effort) {
    while let Some((transfer, _)) = transfers::rescue::<W>(&seat.view(), search) {
        seat.play(transfer);
        learned::play::<W>(seat, strength, search, |_, _, _| {});
    }
    if seat.is_won() {
        return;
    }
    // The learned player sees no win, but the solver may still find one for the last cards.
    seat.follow_within(search, |view| {
        simple::greedy(view).filter(|_| view.decided().is_none())
    });
    if let Some(table) = seat.view().decided() {
        let line = search.solve(&table, effort.move_nodes).moves;
        line.into_iter().for_each(|mv| seat.play(mv));
    }
    seat.follow_within(search, simple::greedy);
}
