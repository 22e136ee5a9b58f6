//! The players' calls without limits.

use crate::players::{best_reshuffle, play_out};
use crate::{Chance, Error, Player, Playout, Table, View};

/// Has a player play on until the game is won or no card can be played, reshuffles included.
///
/// ```
/// use sumitaire::{Game, Player, autoplay};
///
/// let table = "short-chain".parse::<Game>()?.deal_table(1);
/// assert!(autoplay(&table, Player::Best)?.won);
/// # Ok::<(), sumitaire::Error>(())
/// ```
///
/// # Errors
///
/// As [`Player::check`].
pub fn autoplay(table: &Table, player: Player) -> Result<Playout, Error> {
    Ok(play_out(table, player)?)
}

/// The chance of winning by playing on to where a reshuffle is worth most, and taking it.
/// `None` if no reshuffle is left.
pub fn reshuffle_chance(view: &View) -> Option<Chance> {
    best_reshuffle(view)
}
