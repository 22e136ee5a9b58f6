//! The loop over deals behind analysis and the benchmark.

use std::time::Duration;

use web_time::Instant;

use crate::advice::Difficulty;
use crate::research::Decks;
use crate::{Error, Game, Limits, Move, Player, Solver, Table, Verdict, autoplay, difficulty};

/// Some deals of one game, in order.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Deals {
    /// Deal numbers at equal steps.
    Range {
        /// The first number.
        first: u64,
        /// What each number adds to the last. It wraps round, so a falling range has a large one.
        step: u64,
        /// How many deals there are.
        count: usize,
    },
    /// Tables at any point of a game.
    Tables(Vec<Table>),
    /// Orderings of the game's deck.
    Decks(Decks),
}

impl Deals {
    /// How many deals there are.
    pub fn count(&self) -> usize {
        match self {
            Self::Range { count, .. } => *count,
            Self::Tables(tables) => tables.len(),
            Self::Decks(decks) => decks.count(),
        }
    }

    /// The deal at `index`, which is below [`Deals::count`].
    pub fn table(&self, game: &Game, index: usize) -> Table {
        match self {
            Self::Range { first, step, .. } => {
                game.deal_table(first.wrapping_add(step.wrapping_mul(index as u64)))
            }
            Self::Tables(tables) => tables[index],
            Self::Decks(decks) => decks.table(index),
        }
    }
}

/// What is wanted for each deal, beyond its verdict and nodes. The default wants nothing more.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct Survey {
    /// Who plays each deal.
    pub player: Option<Player>,
    /// The player's seed, as for [`autoplay`].
    pub seed: u64,
    /// Whether winnable deals are graded.
    pub difficulty: bool,
    /// Whether moves are kept.
    pub moves: bool,
    /// Whether each deal is timed.
    pub timed: bool,
}

/// What a [`Survey`] found out about one deal.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Finding {
    /// The solver's verdict.
    pub verdict: Verdict,
    /// The solver's effort.
    pub nodes: u64,
    /// How long all of it took, or zero if that was not wanted.
    pub time: Duration,
    /// If wanted, the player's moves, or else the solver's.
    pub moves: Box<[Move]>,
    /// Whether there was a player, and it won.
    pub won: bool,
    /// If wanted, how hard a winnable deal is.
    pub difficulty: Option<Difficulty>,
}

impl Survey {
    /// Checks that the player can play the game.
    ///
    /// # Errors
    ///
    /// As [`Player::check`].
    pub fn check(&self, game: &Game) -> Result<(), Error> {
        self.player
            .map_or(Ok(()), |player| player.check(game.blank()))
    }

    /// Looks at one deal of a game that passed [`Survey::check`]. It suits [`crate::solver::in_parallel`].
    pub fn find(&self, table: &Table, solver: &mut Solver, limits: &Limits) -> Finding {
        let began = self.timed.then(Instant::now);
        let solution = solver.solve(table, limits);
        let goes_on = || !limits.cancel.is_some_and(|cancel| cancel());
        let player = self.player.filter(|_| goes_on());
        // The timeout is the solver's. A game that it broke off would be neither won nor lost.
        let unhurried = Limits {
            timeout: None,
            ..*limits
        };
        let playout = player.and_then(|player| autoplay(table, player, self.seed, &unhurried).ok());
        let gradable = self.difficulty && solution.verdict == Verdict::Winnable && goes_on();
        let graded = gradable.then(|| difficulty(table, &unhurried));
        let (won, moves) = playout.map_or((false, solution.moves), |game| (game.won, game.moves));
        Finding {
            verdict: solution.verdict,
            nodes: solution.nodes,
            time: began.map_or(Duration::ZERO, |began| began.elapsed()),
            moves: if self.moves { moves.into() } else { [].into() },
            won,
            difficulty: graded.filter(|graded| graded.grade.is_some()),
        }
    }
}
