//! The core's errors as Python exceptions.

use pyo3::create_exception;
use pyo3::exceptions::{PyTypeError, PyValueError};
use pyo3::prelude::*;
use sumitaire::Error;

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

/// The exception for an error of the core: `result.map_err(raise)`.
pub fn raise(error: Error) -> PyErr {
    match error {
        Error::Notation(message) => NotationError::new_err(message),
        Error::Position(message) => PositionError::new_err(message),
        Error::IllegalMove { message, prompt } => Python::attach(|py| {
            let error = IllegalMoveError::new_err(message);
            error
                .value(py)
                .setattr("prompt", prompt)
                .err()
                .unwrap_or(error)
        }),
    }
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
    py.get_type::<IllegalMoveError>()
        .setattr("prompt", py.None())?;
    module.add("NotationError", py.get_type::<NotationError>())?;
    module.add("PositionError", py.get_type::<PositionError>())?;
    module.add("IllegalMoveError", py.get_type::<IllegalMoveError>())
}
