//! Deal numbers as people type them.

use super::pysol;
use crate::error::{quote, unreadable};
use crate::notation::normalise;
use crate::{Error, Game, Position};

/// The longest deal number that is read, in bytes.
const MAX_NUMBER: usize = 256;

impl Game {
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
    /// [`Error::Notation`] if the number is unreadable or out of range, or PySolFC lacks this game.
    pub fn deal_named(&self, number: &str) -> Result<Position, Error> {
        if number.len() > MAX_NUMBER {
            unreadable!(
                "a deal number has at most 20 digits, unlike {}",
                quote(number)
            );
        }
        let text = normalise(number).trim().to_ascii_lowercase();
        let ours = text.trim_start_matches('#').trim_start();
        let theirs = text.strip_prefix("pysolfc").or(text.strip_prefix("pysol"));
        if let Some(theirs) = theirs.or(ours.starts_with("ms").then_some(ours)) {
            let cards = pysol::deal(self, theirs.trim_start().trim_start_matches(':'))?;
            return Ok(Position::known(self.clone(), self.lay_out(&cards)));
        }
        // Marks may part thousands, but nothing else: "1,5" and "1.000" are not deals 15 and 1000.
        let groups: Vec<&str> = ours.split([',', '_', ' ']).collect();
        let grouped = groups[1..].iter().all(|group| group.len() == 3)
            && (groups.len() == 1 || (1..=3).contains(&groups[0].len()));
        let digits = groups.concat();
        let twenty = digits.len() == 20 && digits.bytes().all(|byte| byte.is_ascii_digit());
        match digits.parse() {
            Ok(number) if grouped && !(twenty && digits.starts_with('0')) => Ok(self.deal(number)),
            Ok(number) if grouped => unreadable!(
                "{digits} could be our deal or PySolFC's; write {number} or pysol:{digits}"
            ),
            _ => unreadable!(
                "a deal number is a whole number from 0 to {}, not {}; for PySolFC's, write pysol:{}",
                u64::MAX,
                quote(number.trim()),
                if twenty { &digits } else { "617" }
            ),
        }
    }
}
