//! Deal numbers as people type them.

use super::normalise::normalise;
use super::{quote, refuse};
use crate::game::PySolNumber;
use crate::{Game, Position, Refusal};

/// The longest deal number that is read, in bytes.
const MAX_NUMBER: usize = 256;

/// The deal with a number given as text: ours, as `7` or `1,000,000`, or
/// PySolFC's, as `pysol:617` or `pysol:ms617`.
///
/// ```
/// let game: sumitaire::Game = "calculation".parse()?;
/// assert_eq!(game.deal_named("7")?, game.deal(7));
/// assert!(game.deal_named("pysol:1")?.cards().starts_with("J29J5"));
/// # Ok::<(), sumitaire::Error>(())
/// ```
///
/// # Errors
///
/// If the number is unreadable or out of range, or PySolFC lacks this game.
pub fn numbered(game: &Game, number: &str) -> Result<Position, Refusal> {
    if number.len() > MAX_NUMBER {
        refuse!(
            BadNumber,
            "a deal number has at most 20 digits, unlike {}",
            quote(number)
        );
    }
    let text = normalise(number).trim().to_ascii_lowercase();
    let ours = text.trim_start_matches('#').trim_start();
    let theirs = text.strip_prefix("pysolfc").or(text.strip_prefix("pysol"));
    if let Some(theirs) = theirs.or(ours.starts_with("ms").then_some(ours)) {
        return pysol(game, theirs.trim_start().trim_start_matches(':'));
    }
    // Marks may part thousands, but nothing else: "1,5" and "1.000" are not deals 15 and 1000.
    let groups: Vec<&str> = ours.split([',', '_', ' ']).collect();
    let grouped = groups[1..].iter().all(|group| group.len() == 3)
        && (groups.len() == 1 || (1..=3).contains(&groups[0].len()));
    let digits = groups.concat();
    let twenty = digits.len() == 20 && digits.bytes().all(|byte| byte.is_ascii_digit());
    match digits.parse() {
        Ok(number) if grouped && !(twenty && digits.starts_with('0')) => Ok(game.deal(number)),
        Ok(number) if grouped => refuse!(
            BadNumber,
            "{digits} could be our deal or PySolFC's; write {number} or pysol:{digits}"
        ),
        _ => refuse!(
            BadNumber,
            "a deal number is a whole number from 0 to {}, not {}; for PySolFC's, write pysol:{}",
            u64::MAX,
            quote(number.trim()),
            if twenty { &digits } else { "617" }
        ),
    }
}

fn pysol(game: &Game, text: &str) -> Result<Position, Refusal> {
    let bare = text.replace(|c: char| c.is_whitespace() || "#-_.,".contains(c), "");
    let digits = bare.strip_prefix("ms").unwrap_or(&bare);
    let number = digits.parse().ok().filter(|_| !digits.starts_with('+'));
    let Some(number) = number.and_then(|number| PySolNumber::new(number, digits != bare)) else {
        refuse!(
            BadNumber,
            "PySolFC's game numbers are 1 up to twenty digits, or ms1 to ms{}, not {}",
            PySolNumber::LAST_MICROSOFT,
            quote(text.trim())
        )
    };
    match game.pysol_deal(number) {
        Some(deal) => Ok(deal),
        None => refuse!(
            BadNumber,
            "PySolFC has no deals of {game}; it has calculation, hopscotch, sir-tommy and one234, each with its usual start"
        ),
    }
}
