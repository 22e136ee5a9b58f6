//! The core's errors as Python exceptions.

use pyo3::create_exception;
use pyo3::exceptions::{PyTypeError, PyValueError};
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::PyDict;
use sumitaire::ErrorKind;
use sumitaire::error::{ErrorClass, Place};

create_exception!(
    sumitaire,
    NotationError,
    PyValueError,
    "Text that cannot be read, or that names no game, deal or move."
);
create_exception!(
    sumitaire,
    PositionError,
    PyValueError,
    "Cards that can be read but cannot lie so in this game."
);
create_exception!(
    sumitaire,
    IllegalMoveError,
    PyValueError,
    "A move that the rules forbid.\n\nIn a chain game, `prompt` is the sum to try again, without its answer; otherwise it is None."
);

/// The exception for a refusal of the core: `result.map_err(raise)`.
pub fn raise(refusal: sumitaire::Error) -> PyErr {
    let error = match refusal.kind().class() {
        ErrorClass::Notation => NotationError::new_err(refusal.to_string()),
        ErrorClass::Position => PositionError::new_err(refusal.to_string()),
        ErrorClass::IllegalMove => IllegalMoveError::new_err(refusal.to_string()),
    };
    Python::attach(|py| {
        let value = error.value(py);
        value.setattr("kind", refusal.kind().name())?;
        value.setattr("place", place(py, refusal.place())?)?;
        value.setattr("reason", refusal.reason())?;
        value.setattr("prompt", refusal.prompt())
    })
    .err()
    .unwrap_or(error)
}

/// The exception for a Python value that cannot become one of the core's.
pub fn refuse(kind: ErrorKind, words: String) -> PyErr {
    raise(sumitaire::Error::new(kind, words))
}

const PLACE: [&str; 5] = ["line", "move", "foundation", "pile", "card"];

/// The named tuple `Place`.
fn place_type(py: Python<'_>) -> PyResult<&Bound<'_, PyAny>> {
    static TYPE: PyOnceLock<Py<PyAny>> = PyOnceLock::new();
    let make = || {
        let options = PyDict::new(py);
        options.set_item("module", "sumitaire")?;
        options.set_item("defaults", PLACE.map(|_| py.None()))?;
        let class = py.import("collections")?.call_method(
            "namedtuple",
            ("Place", PLACE),
            Some(&options),
        )?;
        class.setattr(
            "__doc__",
            "Where in the input an error is. Each part counts from 1, or is None.",
        )?;
        PyResult::Ok(class.unbind())
    };
    Ok(TYPE.get_or_try_init(py, make)?.bind(py))
}

fn place(py: Python<'_>, place: Place) -> PyResult<Bound<'_, PyAny>> {
    place_type(py)?.call1((
        place.line,
        place.step,
        place.foundation,
        place.pile,
        place.card,
    ))
}

/// `a move must be a Move or its text, not int`.
pub fn wrong_type(what: &str, expected: &str, given: &Bound<'_, PyAny>) -> PyErr {
    match given.get_type().name() {
        Ok(name) => PyTypeError::new_err(format!("{what} must be {expected}, not {name}")),
        Err(error) => error,
    }
}

pub fn register(module: &Bound<'_, PyModule>) -> PyResult<()> {
    let py = module.py();
    let classes = [
        (py.get_type::<NotationError>(), ErrorKind::Unreadable),
        (py.get_type::<PositionError>(), ErrorKind::Impossible),
        (py.get_type::<IllegalMoveError>(), ErrorKind::NotAllowed),
    ];
    // An error that is made from a message alone has these.
    for (class, kind) in classes {
        class.setattr("kind", kind.name())?;
        class.setattr("place", place(py, Place::default())?)?;
        class.setattr("reason", py.None())?;
        class.setattr("prompt", py.None())?;
        module.add(class.name()?, &class)?;
    }
    module.add("Place", place_type(py)?)
}
