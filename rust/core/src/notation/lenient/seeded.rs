//! A player's name with a seed.

use super::{player, quote, refuse};
use crate::{Error, Player};

/// Reads a player's name and the seed for [`autoplay`](crate::autoplay), which is 0 unless the
/// name is such as `random:7` or `random:seed=7`.
///
/// ```
/// use sumitaire::{Player, read};
///
/// assert_eq!(read::seeded_player("random:7")?, (Player::Random, 7));
/// assert_eq!(read::seeded_player("kings")?, (Player::Kings, 0));
/// # Ok::<(), sumitaire::Error>(())
/// ```
///
/// # Errors
///
/// If there is no such player, it takes no seed, or the seed is no number.
pub fn seeded_player(text: &str) -> Result<(Player, u64), Error> {
    let split = text.split_once(':');
    let Some((Ok(named), seed)) = split.map(|(name, seed)| (player(name), seed.trim())) else {
        return Ok((player(text)?, 0));
    };
    if named != Player::Random {
        refuse!(BadChoice, "only random takes a seed, and {named} does not");
    }
    match seed.strip_prefix("seed=").unwrap_or(seed).parse() {
        Ok(seed) => Ok((named, seed)),
        Err(_) => refuse!(
            BadChoice,
            "a seed is a whole number from 0 to {}, as in random:7, not {}",
            u64::MAX,
            quote(seed)
        ),
    }
}
