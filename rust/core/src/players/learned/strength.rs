//! How hard the learned players think. Search can save no more than is at risk, so a player thinks
//! harder the more its game is in doubt.

use super::planner::{Foresight, Width};
use super::pool::Restarts;
use crate::View;
use crate::players::endgame::{MOST_NODES as ALL, size};

/// The search for one card.
#[derive(Clone, Copy, Debug)]
pub(super) struct Thought {
    /// It is for tables with lower log-odds than these.
    below: f32,
    pub width: Width,
    pub foresight: Option<Foresight>,
    /// The nodes for solving the rest of the game exactly, by its size.
    endgame: &'static [usize],
}

impl Thought {
    pub fn endgame(&self, view: &View) -> Option<usize> {
        self.endgame.get(size(view)).copied()
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Strength {
    /// The lightest first.
    thoughts: &'static [Thought],
    pub(super) restarts: Restarts,
    /// The least work of the [playouts](super::playouts) behind a hint's chance.
    pub(super) playouts: u64,
}

/// The nodes for the endgames of a game that is in real doubt.
const DOUBTFUL_ENDGAMES: &[usize] = &[ALL, ALL, ALL, ALL, ALL, ALL, 100_000, 50_000, 30_000];

const fn plain(below: f32, kept: usize, expanded: usize) -> Thought {
    Thought {
        below,
        width: Width::new(kept, expanded),
        foresight: None,
        endgame: &[],
    }
}

impl Strength {
    pub const FAST: Self = Self {
        thoughts: &[plain(f32::INFINITY, 1, 0), plain(5.0, 1, 1)],
        restarts: Restarts::new(0.0, 6.0),
        playouts: 500_000,
    };
    pub const BEST: Self = Self {
        thoughts: &[
            Thought {
                endgame: &[ALL; 6],
                ..plain(f32::INFINITY, 2, 1)
            },
            Thought {
                endgame: &[ALL; 6],
                ..plain(11.5, 5, 2)
            },
            Thought {
                foresight: Some(Foresight {
                    plans: 2,
                    margin: 0.3,
                    polish: Width::new(12, 1),
                    width: Width::new(2, 0),
                }),
                endgame: &[ALL, ALL, ALL, ALL, ALL, ALL, 20_000],
                ..plain(9.5, 12, 4)
            },
            Thought {
                foresight: Some(Foresight {
                    plans: 3,
                    margin: 0.4,
                    polish: Width::new(24, 3),
                    width: Width::new(6, 1),
                }),
                endgame: DOUBTFUL_ENDGAMES,
                ..plain(7.5, 24, 8)
            },
            Thought {
                foresight: Some(Foresight {
                    plans: 4,
                    margin: 0.4,
                    polish: Width::new(32, 4),
                    width: Width::new(8, 1),
                }),
                endgame: DOUBTFUL_ENDGAMES,
                ..plain(4.0, 40, 14)
            },
        ],
        restarts: Restarts::new(24.0, 100.0),
        playouts: 2_200_000,
    };

    pub(super) fn at(self, log_odds: f32) -> &'static Thought {
        let needed = self
            .thoughts
            .iter()
            .rfind(|thought| log_odds < thought.below);
        needed.unwrap_or(&self.thoughts[0])
    }

    /// The hardest search. A hint makes it whatever the risk, since it rates every move.
    pub(super) fn utmost(self) -> &'static Thought {
        self.at(f32::NEG_INFINITY)
    }
}
