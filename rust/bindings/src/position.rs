//! `Position`.

use pyo3::prelude::*;
use pyo3::types::{PyString, PyTuple, PyType};
use sumitaire::Rank;
use sumitaire_reader as read;

use crate::errors::raise;
use crate::values::{PyGame, PyPosition};
use crate::{convert, limits, moves};

impl PyPosition {
    fn each_foundation(&self) -> std::ops::Range<usize> {
        0..self.0.layout().foundation_count()
    }
}

fn nested<'py, 'a>(
    py: Python<'py>,
    lists: impl Iterator<Item = &'a [Rank]>,
) -> PyResult<Bound<'py, PyTuple>> {
    PyTuple::new(
        py,
        lists
            .map(|cards| convert::ranks(py, cards))
            .collect::<PyResult<Vec<_>>>()?,
    )
}

#[pymethods]
impl PyPosition {
    #[new]
    fn new(text: &Bound<'_, PyAny>) -> PyResult<Self> {
        read::position(convert::text(text, "a position")?)
            .map(Self)
            .map_err(raise)
    }

    /// The game being played.
    #[getter]
    fn game(&self) -> PyGame {
        PyGame(self.0.game().clone())
    }

    /// The whole sequence of each foundation.
    #[getter]
    fn sequences<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        nested(
            py,
            self.each_foundation().map(|f| self.0.layout().sequence(f)),
        )
    }

    /// The cards on each foundation.
    #[getter]
    fn foundations<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        nested(py, self.each_foundation().map(|f| self.0.layout().built(f)))
    }

    /// The rank that each foundation takes next, or None where it is complete.
    #[getter]
    fn needs<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        PyTuple::new(
            py,
            self.each_foundation()
                .map(|f| self.0.layout().needs(f).map(Rank::get)),
        )
    }

    /// For each column of a chain game, the sum that gives its next card ("9 + 7"), or None.
    #[getter]
    fn sums<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        PyTuple::new(py, self.each_foundation().map(|f| self.0.sum(f)))
    }

    /// The piles or fans, each with its bottom card first.
    #[getter]
    fn piles<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        nested(py, self.0.layout().piles())
    }

    /// The reserve, bottom card first. It is empty in a game without one.
    #[getter]
    fn reserve<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        PyTuple::new(py, self.0.layout().reserve().iter().map(|card| card.get()))
    }

    /// The stock, next card first. Raises PositionError if its order is left out.
    #[getter]
    fn stock<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        convert::ranks(py, self.known()?.stock())
    }

    /// The stock's top card, or None if there is none or it has yet to be named with `turn`.
    #[getter]
    fn face_up(&self) -> Option<u8> {
        self.0.view().face_up().map(Rank::get)
    }

    /// How many cards are in the stock, the face-up one included.
    #[getter]
    fn stock_size(&self) -> usize {
        self.0.view().stock_len()
    }

    /// The ranks that are face down in the stock, lowest first.
    #[getter]
    fn unseen<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        let counts = self.0.view().face_down();
        let cards =
            Rank::all().flat_map(|rank| std::iter::repeat_n(rank, counts[rank.index()].into()));
        convert::ranks(py, &cards.collect::<Vec<_>>())
    }

    /// Whether every card is known, as `solve` needs.
    #[getter]
    fn order_known(&self) -> bool {
        self.0.table().is_some()
    }

    /// How many reshuffles are left.
    #[getter]
    fn redeals_left(&self) -> u8 {
        self.0.layout().redeals_left()
    }

    /// Whether every foundation is complete.
    #[getter]
    fn is_won(&self) -> bool {
        self.0.is_won()
    }

    /// The stock or the fans, in the notation of a deal.
    #[getter]
    fn cards(&self) -> String {
        self.0.cards()
    }

    /// The same table as a player sees it: without the stock's order or the coming reshuffle.
    fn view(&self) -> Self {
        Self(self.0.as_seen())
    }

    /// A position with every card known, drawn uniformly from those that agree with the view.
    fn sample(&self, seed: &Bound<'_, PyAny>) -> PyResult<Self> {
        Ok(Self(self.0.sample(limits::whole(
            "seed",
            seed,
            0,
            u64::MAX.into(),
        )?)))
    }

    /// The legal moves.
    fn moves<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        moves::tuple(py, &self.0.moves())
    }

    /// The position after a move, given as a Move or its text. Raises IllegalMoveError.
    fn play(&self, r#move: &Bound<'_, PyAny>) -> PyResult<Self> {
        self.0
            .play_step(&moves::step(r#move)?)
            .map(Self)
            .map_err(raise)
    }

    /// The position after a reshuffle of real cards, given the new fans as text or lists.
    fn redeal(&self, fans: &Bound<'_, PyAny>) -> PyResult<Self> {
        read::listed_redeal(&self.0, &convert::cards(fans, "the new fans")?)
            .map(Self)
            .map_err(raise)
    }

    /// Names the stock's next card, where its order is left out and no card is face up.
    fn turn(&self, rank: &Bound<'_, PyAny>) -> PyResult<Self> {
        let card = if rank.is_instance_of::<PyString>() {
            read::card(self.0.game(), convert::text(rank, "the card")?).map_err(raise)?
        } else {
            convert::rank(rank)?
        };
        self.0.turn(card).map(Self).map_err(raise)
    }

    /// A legal move as an instruction: "Put the 7 from pile 2 on foundation 3".
    fn describe(&self, r#move: &Bound<'_, PyAny>) -> PyResult<String> {
        self.0
            .describe(moves::step(r#move)?.to_move())
            .map_err(raise)
    }

    /// This position and the one after each move. An error says which move was illegal.
    fn _replay(&self, moves: &Bound<'_, PyAny>) -> PyResult<Vec<Self>> {
        let positions = self.0.replay(&moves::steps(moves)?).map_err(raise)?;
        Ok(positions.into_iter().map(Self).collect())
    }

    /// The position as aligned lines of ASCII, a foundation or a pile to a line.
    fn table(&self) -> String {
        read::table(&self.0)
    }

    fn __str__(&self) -> String {
        self.0.to_string()
    }

    fn __repr__(&self) -> String {
        format!("Position('{}')", self.0)
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> (Bound<'py, PyType>, (String,)) {
        (py.get_type::<Self>(), (self.0.to_string(),))
    }
}

pub fn register(module: &Bound<'_, PyModule>) -> PyResult<()> {
    module.add_class::<PyPosition>()
}
