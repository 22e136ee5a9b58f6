//! The players' calls without limits.

use crate::{
    Chance, Error, Limits, Played, Player, Playout, Table, View, play_out, reshuffle_within,
};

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
    let Played { won, moves, .. } = play_out(table, player, 0, &Limits::default())?;
    Ok(Playout { won, moves })
}

/// The chance of winning by playing on to where a reshuffle is worth most, and taking it.
/// `None` if no reshuffle is left.
pub fn reshuffle_chance(view: &View) -> Option<Chance> {
    reshuffle_within(view, &Limits::default()).ok()?
}
