//! The JSON API, for Python's own functions, the command line and the server.

use pyo3::exceptions::{PyKeyboardInterrupt, PyLookupError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::PyTuple;
use sumitaire::Player;
use sumitaire::advice::Grade;
use sumitaire::solver::in_parallel;
use sumitaire_api::{Class, Error, Host};

use crate::errors;
use crate::limits::{self, seconds};
use crate::values::PyPosition;

/// Does the work for a host that heeds Ctrl-C, and gives a search `timeout` seconds by default.
fn hosted<T: Send>(
    py: Python<'_>,
    timeout: Option<&Bound<'_, PyAny>>,
    work: impl FnOnce(Host) -> T + Send,
) -> PyResult<T> {
    limits::run(py, timeout, None, |limits| {
        let mut host = Host::default();
        (host.timeout, host.cancel) = (limits.timeout, limits.cancel);
        work(host)
    })
}

fn raise(error: Error) -> PyErr {
    match error.refusal() {
        Some(refusal) => errors::raise(refusal.clone()),
        None if error.class() == Class::NoDeal => PyLookupError::new_err(error.to_string()),
        None => PyValueError::new_err(error.to_string()),
    }
}

/// Answers a request in JSON, with no limit but the request's own, and raises its refusal.
#[pyfunction]
fn call(py: Python<'_>, method: &str, params: &str) -> PyResult<String> {
    hosted(py, None, |host| sumitaire_api::call(method, params, &host))?.map_err(raise)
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

/// The answer of `solve` for each position, on several threads. Beside each stands whether it came
/// from PySolFC.
#[pyfunction]
fn solve_json(
    py: Python<'_>,
    positions: Vec<(Py<PyPosition>, bool)>,
    threads: Option<&Bound<'_, PyAny>>,
    timeout: Option<&Bound<'_, PyAny>>,
    max_nodes: Option<&Bound<'_, PyAny>>,
) -> PyResult<Vec<String>> {
    let threads = limits::threads(threads)?;
    let answers = limits::run(py, timeout, max_nodes, |limits| {
        in_parallel(
            positions.len(),
            threads,
            limits,
            None,
            |index, _, limits| {
                let (position, from_pysolfc) = &positions[index];
                sumitaire_api::solve_json(&position.get().0, *from_pysolfc, limits)
            },
        )
    })?;
    let answers = answers.ok_or_else(|| PyKeyboardInterrupt::new_err(()))?;
    answers
        .into_iter()
        .map(|answer| answer.map_err(raise))
        .collect()
}

#[pyfunction]
fn loss_reason_json(position: &Bound<'_, PyAny>) -> PyResult<String> {
    let (py, position) = (position.py(), PyPosition::of(position)?);
    position.known()?;
    Ok(py.detach(|| sumitaire_api::loss_reason_json(&position.0)))
}

#[pyfunction]
fn pysolfc_json(
    py: Python<'_>,
    position: &PyPosition,
    from_pysolfc: bool,
    timeout: Option<&Bound<'_, PyAny>>,
) -> PyResult<String> {
    limits::run(py, timeout, None, |limits| {
        sumitaire_api::pysolfc_json(&position.0, from_pysolfc, limits)
    })
}

#[pyfunction]
fn openapi() -> String {
    sumitaire_api::openapi()
}

pub fn register(module: &Bound<'_, PyModule>) -> PyResult<()> {
    let py = module.py();
    module.add("PLAYERS", PyTuple::new(py, Player::ALL.map(Player::name))?)?;
    module.add("GRADES", PyTuple::new(py, Grade::ALL.map(Grade::name))?)?;
    module.add("MAX_MESSAGE", sumitaire_api::MAX_MESSAGE)?;
    module.add_function(wrap_pyfunction!(call, module)?)?;
    module.add_function(wrap_pyfunction!(serve, module)?)?;
    module.add_function(wrap_pyfunction!(http_refusal, module)?)?;
    module.add_function(wrap_pyfunction!(respond, module)?)?;
    module.add_function(wrap_pyfunction!(solve_json, module)?)?;
    module.add_function(wrap_pyfunction!(loss_reason_json, module)?)?;
    module.add_function(wrap_pyfunction!(pysolfc_json, module)?)?;
    module.add_function(wrap_pyfunction!(openapi, module)?)
}
