//! Chances of winning.

/// A chance of winning, and how well it is known.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Chance {
    /// From 0 to 1.
    pub win_chance: f64,
    /// The standard error of a sampled chance: 0 if it is exact, and `None` for a model's estimate.
    pub error: Option<f64>,
}

impl Chance {
    pub(crate) const WON: Self = Self::exact(1.0);
    pub(crate) const LOST: Self = Self::exact(0.0);

    pub(crate) const fn exact(win_chance: f64) -> Self {
        Self {
            win_chance,
            error: Some(0.0),
        }
    }

    pub(crate) fn is_exact(self) -> bool {
        self.error == Some(0.0)
    }

    pub(crate) const fn estimate(win_chance: f64) -> Self {
        Self {
            win_chance,
            error: None,
        }
    }

    /// For cards that the search left open: halfway from what they are worth if lost, to a win.
    pub(crate) const fn undecided(if_lost: f64) -> Self {
        Self::estimate((1.0 + if_lost) / 2.0)
    }
}
