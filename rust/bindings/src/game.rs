//! `Game`.

use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyMappingProxy, PyString, PyTuple, PyType};
use sumitaire::Game;
use sumitaire::game::OptionValue;
use sumitaire_reader as read;

use crate::convert;
use crate::errors::raise;
use crate::values::{PyGame, PyPosition};

impl PyGame {
    fn build(
        spelling: &str,
        given: &[(&str, &Bound<'_, PyAny>)],
        more: Option<&Bound<'_, PyDict>>,
    ) -> PyResult<Self> {
        let mut options = Vec::new();
        for (name, value) in given {
            options.push((name.to_string(), convert::option(name, value)?));
        }
        for (name, value) in more.into_iter().flatten() {
            let name = convert::text(&name, "an option's name")?;
            options.push((name.into(), convert::option(name, &value)?));
        }
        read::game_with(spelling, &options).map(Self).map_err(raise)
    }
}

fn mapping<'py>(
    py: Python<'py>,
    options: Vec<(&str, OptionValue)>,
) -> PyResult<Bound<'py, PyMappingProxy>> {
    let dict = PyDict::new(py);
    for (name, value) in options {
        match value {
            OptionValue::Number(number) => dict.set_item(name, number),
            OptionValue::Switch(on) => dict.set_item(name, on),
            OptionValue::Word(word) => dict.set_item(name, word),
        }?;
    }
    Ok(PyMappingProxy::new(py, dict.as_mapping()))
}

#[pymethods]
impl PyGame {
    #[new]
    #[pyo3(signature = (spec, /, **options))]
    fn new(spec: &Bound<'_, PyAny>, options: Option<&Bound<'_, PyDict>>) -> PyResult<Self> {
        match spec.cast::<Self>() {
            Ok(game) => Self::build(&game.get().0.to_string(), &[], options),
            Err(_) => Self::build(convert::text(spec, "a game's name")?, &[], options),
        }
    }

    /// A game of your own, from its foundations: each a list of ranks, or text such as "A234".
    ///
    /// `play` is "stock" for Calculation's moves, "rows" for Auld Lang Syne's or "fans" for Short Chain's.
    #[staticmethod]
    #[pyo3(signature = (foundations=None, **options), text_signature = "(foundations=None, *, play='stock', **options)")]
    fn custom(
        foundations: Option<&Bound<'_, PyAny>>,
        options: Option<&Bound<'_, PyDict>>,
    ) -> PyResult<Self> {
        let given = foundations.map(|foundations| ("foundations", foundations));
        Self::build("custom", given.as_slice(), options)
    }

    /// A chain game of your own: "add" or "subtract", each column's first two digits, and its length.
    #[staticmethod]
    #[pyo3(signature = (operation, starts, length, **options))]
    fn chain(
        operation: &Bound<'_, PyAny>,
        starts: &Bound<'_, PyAny>,
        length: &Bound<'_, PyAny>,
        options: Option<&Bound<'_, PyDict>>,
    ) -> PyResult<Self> {
        Self::build(
            "chain",
            &[
                ("operation", operation),
                ("starts", starts),
                ("length", length),
            ],
            options,
        )
    }

    /// The name, without options.
    #[getter]
    fn name(&self) -> &str {
        self.0.name()
    }

    /// What the game is, in one line.
    #[getter]
    fn description(&self) -> &str {
        self.0.description()
    }

    /// The options of play that this game takes, with their values.
    #[getter]
    fn options<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyMappingProxy>> {
        mapping(py, self.0.options())
    }

    /// Every option of play with its value, those that this game fixes included.
    #[getter]
    fn rules<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyMappingProxy>> {
        mapping(py, self.0.all_options())
    }

    /// Whether the game is played with a stock, and not with fans.
    #[getter]
    fn has_stock(&self) -> bool {
        self.0.has_stock()
    }

    /// Whether the foundations are built by an operation.
    #[getter]
    fn is_chain(&self) -> bool {
        self.0.operation().is_some()
    }

    /// "add" or "subtract" in a chain game, else None.
    #[getter]
    fn operation(&self) -> Option<&str> {
        self.0.operation().map(|operation| operation.name())
    }

    /// A rank as a player reads it: "A", "10", "K", or a chain card's digit.
    fn rank_name(&self, rank: &Bound<'_, PyAny>) -> PyResult<&str> {
        Ok(self.0.rank_name(convert::rank(rank)?))
    }

    /// The deal with this number: ours, from 0 to 2**64 - 1, or PySolFC's, as "pysol:617".
    ///
    /// A number gives the same cards on every platform and in every release.
    fn deal(&self, number: &Bound<'_, PyAny>) -> PyResult<PyPosition> {
        if number.is_instance_of::<PyString>() {
            let number = convert::text(number, "the deal number")?;
            return read::numbered(&self.0, number)
                .map(PyPosition)
                .map_err(raise);
        }
        Ok(PyPosition(self.0.deal(convert::deal_number(number)?)))
    }

    /// Reads a deal or a position from text, or a deal from a list of ranks or of fans.
    ///
    /// Raises NotationError if the text cannot be read or could mean two things,
    /// and PositionError if the cards cannot lie so in this game.
    fn parse(&self, text: &Bound<'_, PyAny>) -> PyResult<PyPosition> {
        read::listed(&self.0, &convert::cards(text, "a deal or position")?)
            .map(PyPosition)
            .map_err(raise)
    }

    fn __str__(&self) -> String {
        self.0.to_string()
    }

    fn __repr__(&self) -> String {
        format!("Game('{}')", self.0)
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> (Bound<'py, PyType>, (String,)) {
        (py.get_type::<Self>(), (self.0.to_string(),))
    }
}

/// The built-in games, with their default options.
#[pyfunction]
fn games(py: Python<'_>) -> PyResult<Bound<'_, PyTuple>> {
    PyTuple::new(py, Game::builtins().map(PyGame).collect::<Vec<_>>())
}

/// Our deal number as an int, or PySolFC's as "pysol:617" or "pysol:ms617".
#[pyfunction]
fn deal_number<'py>(number: &Bound<'py, PyAny>) -> PyResult<Bound<'py, PyAny>> {
    let py = number.py();
    if !number.is_instance_of::<PyString>() {
        return convert::deal_number(number)?.into_bound_py_any(py);
    }
    let number = read::deal_number(convert::text(number, "the deal number")?).map_err(raise)?;
    match number.ours() {
        Some(ours) => ours.into_bound_py_any(py),
        None => number.to_string().into_bound_py_any(py),
    }
}

pub fn register(module: &Bound<'_, PyModule>) -> PyResult<()> {
    module.add_class::<PyGame>()?;
    module.add_function(wrap_pyfunction!(deal_number, module)?)?;
    module.add_function(wrap_pyfunction!(games, module)?)
}
