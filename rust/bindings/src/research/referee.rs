//! `Referee`: the table at which a user's own player sits.

use pyo3::prelude::*;
use pyo3::types::PyTuple;
use sumitaire::ErrorKind;
use sumitaire::notation::Step;
use sumitaire::research::Referee;

use crate::errors::{raise, refuse};
use crate::moves;
use crate::values::PyPosition;

/// Holds the cards, shows a player what a person would see, and says when the game is over.
#[pyclass(name = "Referee", module = "sumitaire._core")]
pub struct PyReferee(Referee);

#[pymethods]
impl PyReferee {
    #[new]
    fn new(start: &Bound<'_, PyAny>) -> PyResult<Self> {
        Referee::new(&PyPosition::of(start)?.0)
            .map(Self)
            .map_err(raise)
    }

    /// What the player sees, or None once the game is over.
    fn view(&self) -> Option<PyPosition> {
        self.0.view().map(PyPosition)
    }

    fn play(&mut self, r#move: &Bound<'_, PyAny>) -> PyResult<()> {
        let step = moves::step(r#move)?;
        if step != Step::from(step.to_move()) {
            let words = format!("{step} is illegal: a player does not choose which cards turn up");
            return Err(refuse(ErrorKind::NotAllowed, words));
        }
        self.0.play(step.to_move()).map_err(raise)
    }

    /// Whether the game is won, and its moves.
    fn result<'py>(&self, py: Python<'py>) -> PyResult<(bool, Bound<'py, PyTuple>)> {
        Ok((self.0.is_won(), moves::tuple(py, self.0.moves())?))
    }
}
