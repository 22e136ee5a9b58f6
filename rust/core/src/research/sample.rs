//! Positions that agree with what a player sees.

use crate::Position;
use crate::random::Random;

/// Keeps the shuffle of `sample(n)` apart from that of deal `n`, which it would otherwise resemble.
const STREAM: u64 = u64::from_le_bytes(*b"a sample");

impl Position {
    /// A position with every card known, drawn uniformly from those that look like this one.
    /// Cards that the view knows stay where they are.
    /// Only the view and the seed decide it. A coming reshuffle is drawn anew too.
    ///
    /// ```
    /// let start = "calculation".parse::<sumitaire::Game>()?.deal(7);
    /// assert_eq!(start.sample(1), start.as_seen().sample(1));
    /// assert_eq!(start.sample(1).view(), start.view());
    /// assert_ne!(start.sample(1), start.sample(2));
    /// # Ok::<(), sumitaire::Error>(())
    /// ```
    #[must_use]
    pub fn sample(&self, seed: u64) -> Self {
        let table = self.view().draw(&mut Random::new(seed ^ STREAM));
        Self::known(self.game().clone(), table)
    }
}
