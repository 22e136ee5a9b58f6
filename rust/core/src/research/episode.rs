//! One deal as a learning agent plays it.

use crate::random::Random;
use crate::{Game, Move, Position, Table, View};

/// How an [`Episode`] ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Ending {
    /// Every foundation is complete.
    Won,
    /// No useful move is left.
    Lost,
    /// It has had [`Episode::MOST_STEPS`] steps.
    Truncated,
}

/// A numbered deal in play. It shows only what a player sees.
#[derive(Clone, Copy, Debug)]
pub struct Episode {
    number: u64,
    table: Table,
    steps: u32,
    ending: Option<Ending>,
}

impl Episode {
    /// Transfers and illegal moves could go on for ever, so an episode has at most this many steps.
    pub const MOST_STEPS: u32 = 1000;

    /// Begins [`Game::deal`] with this number.
    pub fn new(game: &Game, number: u64) -> Self {
        Self {
            number,
            table: game.deal_table(number),
            steps: 0,
            ending: None,
        }
    }

    /// Begins the deal that follows this one. Its number is drawn from this one's, since episodes
    /// that began at neighbouring numbers would repeat each other's deals if they counted up.
    #[must_use]
    pub fn following(&self, game: &Game) -> Self {
        Self::new(game, Random::new(!self.number).next_u64())
    }

    /// Goes on with the episode of which these are the [`state`](Self::state).
    pub fn resume(number: u64, table: Table, steps: u32) -> Self {
        let mut episode = Self {
            number,
            table,
            steps,
            ending: None,
        };
        if steps > 0 {
            episode.judge();
        }
        episode
    }

    /// The deal's number, every card, and the steps taken: for saving it, and never for its player.
    pub fn state(&self, game: &Game) -> (u64, Position, u32) {
        let position = Position::known(game.clone(), self.table);
        (self.number, position, self.steps)
    }

    /// How many steps have been taken.
    pub fn steps(&self) -> u32 {
        self.steps
    }

    /// What the player sees.
    #[inline]
    pub fn view(&self) -> View {
        self.table.view()
    }

    /// The same as a position of the episode's game.
    pub fn seen(&self, game: &Game) -> Position {
        Position::seen(game.clone(), self.view())
    }

    /// How it ended, if it has.
    pub fn ending(&self) -> Option<Ending> {
        self.ending
    }

    /// Takes a step, unless the episode has ended, and says whether that step won the game.
    /// An illegal move counts as a step, and changes nothing.
    #[inline]
    pub fn step(&mut self, mv: Move) -> bool {
        if self.ending.is_some() {
            return false;
        }
        _ = self.table.apply(mv);
        self.steps += 1;
        self.judge();
        self.ending == Some(Ending::Won)
    }

    #[inline]
    fn judge(&mut self) {
        self.ending = if self.table.is_won() {
            Some(Ending::Won)
        } else if !self.clearly_goes_on() && self.view().is_stuck() {
            Some(Ending::Lost)
        } else {
            (self.steps >= Self::MOST_STEPS).then_some(Ending::Truncated)
        };
    }

    /// Whether a useful move is plain to see. That is far quicker than listing the moves.
    fn clearly_goes_on(&self) -> bool {
        let table = &self.table;
        let needed = |card| (0..table.foundation_count()).any(|f| table.needs(f) == Some(card));
        !table.stock().is_empty()
            || table.redeals_left() > 0
            || table.stacks().filter_map(<[_]>::last).copied().any(needed)
    }
}
