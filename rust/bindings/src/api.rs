//! The JSON API, for the command line and the server.

use pyo3::exceptions::{PyLookupError, PyValueError};
use pyo3::prelude::*;
use sumitaire_api::{Class, Error, Host};

use crate::errors::raise;
use crate::limits::{Bounds, seconds};
use crate::position::PyPosition;
use crate::solve::PySolution;

/// Does the work for a host that heeds Ctrl-C, and gives a search `timeout` seconds by default.
fn hosted<T: Send>(
    py: Python<'_>,
    timeout: Option<&Bound<'_, PyAny>>,
    work: impl FnOnce(Host) -> T + Send,
) -> PyResult<T> {
    Bounds::new(timeout, None)?.run(py, |limits| {
        let mut host = Host::default();
        (host.timeout, host.cancel) = (limits.timeout, limits.cancel);
        work(host)
    })
}

/// Answers a request in JSON, and raises its refusal.
#[pyfunction]
fn call(
    py: Python<'_>,
    method: &str,
    params: &str,
    timeout: Option<&Bound<'_, PyAny>>,
) -> PyResult<String> {
    hosted(py, timeout, |host| {
        sumitaire_api::call(method, params, &host)
    })?
    .map_err(|error| match error.refusal() {
        Some(refusal) => raise(refusal.clone()),
        None if error.class() == Class::NoDeal => PyLookupError::new_err(error.to_string()),
        None => PyValueError::new_err(error.to_string()),
    })
}

/// Answers a server's request with an HTTP status and a body, or None once `patience` is spent.
#[pyfunction]
fn serve(
    py: Python<'_>,
    method: &str,
    params: &str,
    timeout: &Bound<'_, PyAny>,
    max_moves: usize,
    patience: Option<&Bound<'_, PyAny>>,
) -> PyResult<Option<(u16, String)>> {
    let patience = patience.map(|time| seconds("patience", time)).transpose()?;
    let answer = hosted(py, Some(timeout), |mut host| {
        (host.capped, host.max_moves, host.patience) = (true, max_moves, patience);
        sumitaire_api::call(method, params, &host)
    })?;
    Ok(match answer {
        Ok(answer) => Some((200, answer)),
        Err(error) if error.class() == Class::Busy => None,
        Err(error) => Some((
            if error.class() == Class::Internal {
                500
            } else {
                422
            },
            error.to_json(),
        )),
    })
}

/// The body of a refusal that HTTP itself causes, by its status.
#[pyfunction]
fn http_refusal(status: u16, detail: String) -> String {
    let class = match status {
        413 => Class::TooLarge,
        415 => Class::NotJson,
        503 => Class::Busy,
        _ => Class::Request,
    };
    Error::new(class, detail).to_json()
}

/// Answers a JSON-RPC message; a notification gets None.
#[pyfunction]
fn respond(py: Python<'_>, message: &[u8], timeout: &Bound<'_, PyAny>) -> PyResult<Option<String>> {
    hosted(py, Some(timeout), |host| {
        sumitaire_api::respond(message, &host)
    })
}

#[pyfunction]
fn solution_json(
    py: Python<'_>,
    position: &PyPosition,
    solution: &PySolution,
    timeout: Option<&Bound<'_, PyAny>>,
) -> PyResult<String> {
    Bounds::new(timeout, None)?.run(py, |limits| {
        sumitaire_api::solution_json(&position.0, solution.shown(), limits)
    })
}

#[pyfunction]
fn openapi() -> String {
    sumitaire_api::openapi()
}

pub fn register(module: &Bound<'_, PyModule>) -> PyResult<()> {
    module.add("MAX_MESSAGE", sumitaire_api::MAX_MESSAGE)?;
    module.add_function(wrap_pyfunction!(call, module)?)?;
    module.add_function(wrap_pyfunction!(serve, module)?)?;
    module.add_function(wrap_pyfunction!(http_refusal, module)?)?;
    module.add_function(wrap_pyfunction!(respond, module)?)?;
    module.add_function(wrap_pyfunction!(solution_json, module)?)?;
    module.add_function(wrap_pyfunction!(openapi, module)?)
}
