//! A game whose moves are chosen outside this crate.

use rustc_hash::FxHashMap;

use crate::notation::MAX_MOVES;
use crate::{Error, Layout, Move, Position};

/// Holds the cards, shows a player what a person would see, and says when the game is over.
///
/// ```
/// use sumitaire::research::Referee;
/// use sumitaire::Game;
///
/// let mut referee = Referee::new(&"calculation".parse::<Game>()?.deal(7))?;
/// while let Some(view) = referee.view() {
///     referee.play(view.moves()[0])?;
/// }
/// assert!(!referee.is_won());
/// # Ok::<(), sumitaire::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Referee {
    position: Position,
    moves: Vec<Move>,
    /// How often transfers have led to each layout. No other move can be undone.
    visits: FxHashMap<Layout, u32>,
    circling: bool,
}

impl Referee {
    /// A player that comes to one position this often is going round in circles. One that draws
    /// lots may come back a few times, and still find its way out.
    pub const MOST_VISITS: u32 = 50;

    /// Begins a game, or goes on with one.
    ///
    /// # Errors
    ///
    /// If the stock's order is left out.
    pub fn new(start: &Position) -> Result<Self, Error> {
        start.known_table()?;
        Ok(Self {
            position: start.clone(),
            moves: Vec::new(),
            visits: FxHashMap::default(),
            circling: false,
        })
    }

    /// What the player sees, or `None` if the game is over: it is won, no useful move is left, the
    /// player goes round in circles, or it has made [`MAX_MOVES`] moves.
    pub fn view(&self) -> Option<Position> {
        let stopped = self.circling || self.moves.len() >= MAX_MOVES;
        let over = stopped || self.is_won() || self.position.view().is_stuck();
        (!over).then(|| self.position.as_seen())
    }

    /// Plays the player's move.
    ///
    /// # Errors
    ///
    /// If it is illegal. Nothing has changed then.
    pub fn play(&mut self, mv: Move) -> Result<(), Error> {
        self.position = self.position.play(mv)?;
        self.moves.push(mv);
        if matches!(mv, Move::Transfer { .. }) {
            let visits = self.visits.entry(*self.position.layout()).or_default();
            *visits += 1;
            self.circling |= *visits >= Self::MOST_VISITS;
        } else {
            self.visits.clear();
        }
        Ok(())
    }

    /// Whether every foundation is complete.
    pub fn is_won(&self) -> bool {
        self.position.is_won()
    }

    /// The moves so far.
    pub fn moves(&self) -> &[Move] {
        &self.moves
    }
}
