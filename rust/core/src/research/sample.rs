//! Positions that agree with what a player sees.

use crate::random::Random;
use crate::rules::sorted;
use crate::{Position, Rank};

/// Keeps the shuffle of `sample(n)` apart from that of deal `n`, which it would otherwise resemble.
const STREAM: u64 = u64::from_le_bytes(*b"a sample");

impl Position {
    /// A position with every card known, drawn uniformly from those that look like this one.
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
        let (view, mut random) = (self.view(), Random::new(seed ^ STREAM));
        let mut unseen: Vec<Rank> = sorted(view.face_down()).collect();
        random.shuffle(&mut unseen);
        match view.suppose(&unseen, random.next_u64()) {
            Some(table) => Self::known(self.game().clone(), table),
            None => self.as_seen(), // the player remembers the stock's order
        }
    }
}
