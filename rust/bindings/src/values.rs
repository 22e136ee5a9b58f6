//! The two classes that every module passes round. Their methods are in `game` and `position`.

use pyo3::prelude::*;
use sumitaire::{Game, Position, Table};

use crate::errors::{raise, wrong_type};

/// A game with its options: `Game("calculation:piles=3")` or `Game("calculation", piles=3)`.
///
/// Raises NotationError for an unknown game or option, or a value out of range.
#[pyclass(name = "Game", module = "sumitaire", frozen, eq, hash)]
#[derive(PartialEq, Eq, Hash)]
pub struct PyGame(pub Game);

/// A game and its cards. `Position(text)` reads the line that `str(position)` gives.
///
/// Raises NotationError if the text cannot be read, and PositionError if the cards cannot lie so.
#[pyclass(name = "Position", module = "sumitaire", frozen, eq, hash)]
#[derive(PartialEq, Eq, Hash)]
pub struct PyPosition(pub Position);

impl PyPosition {
    /// The value as a `Position`, or a `TypeError` that says where to get one.
    pub fn of<'a>(value: &'a Bound<'_, PyAny>) -> PyResult<&'a Self> {
        let expected = "a Position (see Game.deal and Game.parse)";
        let position = value.cast::<Self>().map(Bound::get);
        position.map_err(|_| wrong_type("a position", expected, value))
    }

    /// Every card, or a `PositionError` if the stock's order is left out.
    pub fn known(&self) -> PyResult<&Table> {
        self.0.known_table().map_err(raise)
    }
}
