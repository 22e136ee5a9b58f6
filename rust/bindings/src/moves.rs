//! `Move` and `parse_moves`.

use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::{PyString, PyTuple, PyType};
use sumitaire::notation::{MAX_MOVES, Step};
use sumitaire::rules::{Area, MAX_FOUNDATIONS, MAX_PILES};
use sumitaire::{ErrorKind, Move};
use sumitaire_reader as read;

use crate::convert;
use crate::errors::{raise, refuse, wrong_type};

/// A move: `Move("s-f2")`, `Move("p3-f4")`, `Move("redeal")`. `str` gives the notation back.
#[pyclass(name = "Move", module = "sumitaire", frozen, eq, hash)]
#[derive(PartialEq, Eq, Hash)]
pub struct PyMove(pub Step);

#[pymethods]
impl PyMove {
    #[new]
    fn new(text: &Bound<'_, PyAny>) -> PyResult<Self> {
        step(text).map(Self)
    }

    /// Where the card comes from, such as ("stock", None) or ("pile", 1). Places count from 1.
    #[getter]
    fn source(&self) -> Spot {
        spot(self.0.to_move().source())
    }

    /// Where the card goes, such as ("pile", 1) or ("foundation", 2). Places count from 1.
    #[getter]
    fn target(&self) -> Spot {
        spot(self.0.to_move().target())
    }

    fn __str__(&self) -> String {
        self.0.to_string()
    }

    fn __repr__(&self) -> String {
        format!("Move('{}')", self.0)
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> (Bound<'py, PyType>, (String,)) {
        (py.get_type::<Self>(), (self.0.to_string(),))
    }
}

type Spot = (&'static str, Option<usize>);

fn spot(area: Area) -> Spot {
    (area.name(), area.number())
}

/// A `Move`, or its text.
pub fn step(value: &Bound<'_, PyAny>) -> PyResult<Step> {
    try_step(value, "a move")?.map_err(raise)
}

fn try_step(value: &Bound<'_, PyAny>, what: &str) -> PyResult<Result<Step, sumitaire::Error>> {
    if let Ok(mv) = value.cast::<PyMove>() {
        Ok(Ok(mv.get().0.clone()))
    } else if value.is_instance_of::<PyString>() {
        Ok(read::step(convert::text(value, "the move")?))
    } else {
        Err(wrong_type(what, "a Move or its text", value))
    }
}

/// A list of moves: its text, or a collection of moves and their texts.
pub fn steps(value: &Bound<'_, PyAny>) -> PyResult<Vec<Step>> {
    if value.is_instance_of::<PyString>() {
        return read::moves(convert::text(value, "a list of moves")?).map_err(raise);
    }
    let items = value
        .try_iter()
        .map_err(|_| wrong_type("the moves", "a list or text", value))?;
    let numbered = |(number, item): (usize, PyResult<_>)| {
        if number > MAX_MOVES {
            return Err(refuse(
                ErrorKind::TooLong,
                format!("a list has at most {MAX_MOVES} moves"),
            ));
        }
        try_step(&item?, &format!("move {number}: a move"))?
            .map_err(|error| raise(error.at(|place| place.step = Some(number))))
    };
    (1..).zip(items).map(numbered).collect()
}

const TARGETS: usize = MAX_FOUNDATIONS;
/// The stock counts twice, for its two kinds of target, and the moves of many cards once.
const SOURCES: usize = MAX_PILES + MAX_FOUNDATIONS + 3;

/// Where a move is kept among the shared objects, if any table can allow it.
fn slot(mv: Move) -> Option<usize> {
    let (first, source, limit, target) = match mv {
        Move::Redeal => (0, 0, 1, 0),
        Move::Deal => (0, 0, 1, 1),
        Move::StockToFoundation(to) => (1, 0, 1, to),
        Move::StockToPile(to) => (2, 0, 1, to),
        Move::ReserveToFoundation(_) => return None,
        Move::Transfer { from, to } => (3, from, MAX_FOUNDATIONS, to),
        Move::PileToFoundation { pile, foundation } => {
            (3 + MAX_FOUNDATIONS, pile, MAX_PILES, foundation)
        }
    };
    let (source, target) = (usize::from(source), usize::from(target));
    (source < limit && target < TARGETS).then_some((first + source) * TARGETS + target)
}

/// The `Move` object for a move. Objects are shared, since making one for each
/// move of a solution would take longer than finding it.
pub fn object(py: Python<'_>, mv: Move) -> PyResult<Py<PyMove>> {
    static SHARED: [PyOnceLock<Py<PyMove>>; SOURCES * TARGETS] =
        [const { PyOnceLock::new() }; SOURCES * TARGETS];
    let make = || Py::new(py, PyMove(mv.into()));
    match slot(mv) {
        Some(slot) => Ok(SHARED[slot].get_or_try_init(py, make)?.clone_ref(py)),
        None => make(),
    }
}

/// Moves as a tuple of `Move` objects.
pub fn tuple<'py>(py: Python<'py>, moves: &[Move]) -> PyResult<Bound<'py, PyTuple>> {
    PyTuple::new(
        py,
        moves
            .iter()
            .map(|&mv| object(py, mv))
            .collect::<PyResult<Vec<_>>>()?,
    )
}

/// Reads a list of moves, in any letter case and with any ordinary separator.
///
/// Raises NotationError with the line and the move that cannot be read.
#[pyfunction]
fn parse_moves<'py>(text: &Bound<'py, PyAny>) -> PyResult<Bound<'py, PyTuple>> {
    let steps = read::moves(convert::text(text, "a list of moves")?).map_err(raise)?;
    PyTuple::new(text.py(), steps.into_iter().map(PyMove))
}

/// The notation of each move in a text or a collection.
#[pyfunction]
fn move_texts(moves: &Bound<'_, PyAny>) -> PyResult<Vec<String>> {
    Ok(steps(moves)?.iter().map(Step::to_string).collect())
}

pub fn register(module: &Bound<'_, PyModule>) -> PyResult<()> {
    module.add_class::<PyMove>()?;
    module.add_function(wrap_pyfunction!(move_texts, module)?)?;
    module.add_function(wrap_pyfunction!(parse_moves, module)?)
}
