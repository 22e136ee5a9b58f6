//! Limits given from Python, and long calls that let go of the interpreter yet heed Ctrl-C.

use std::cell::{Cell, RefCell};
use std::num::NonZeroUsize;
use std::time::{Duration, Instant};

use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::PyBool;
use sumitaire::Limits;

use crate::convert::{integer, shown};
use crate::errors::wrong_type;

const MAX_THREADS: i128 = 1024;
/// Looking for signals needs the interpreter, so it is not done more often than this.
const SIGNAL_INTERVAL: Duration = Duration::from_millis(40);

/// The most deals in one call, which bounds its memory.
pub const MAX_DEALS: usize = 1 << 24;

pub fn too_many() -> PyErr {
    PyValueError::new_err(format!(
        "one call takes a range or list of at most {MAX_DEALS} deals"
    ))
}

/// A length of time from seconds. `name` is the argument's.
pub fn seconds(name: &str, value: &Bound<'_, PyAny>) -> PyResult<Duration> {
    let number = integer(value)
        .map(|whole| whole as f64)
        .or_else(|| value.extract().ok());
    let number = number
        .filter(|_| !value.is_instance_of::<PyBool>())
        .ok_or_else(|| wrong_type(name, "a number of seconds", value))?;
    Limits::seconds(number).ok_or_else(|| {
        PyValueError::new_err(format!(
            "{name} is a number of seconds from 0 up, not {number}"
        ))
    })
}

/// An int within bounds. `name` is the argument's.
pub fn whole(name: &str, value: &Bound<'_, PyAny>, least: i128, most: i128) -> PyResult<u64> {
    match integer(value).ok_or_else(|| wrong_type(name, "an int", value))? {
        number if (least..=most).contains(&number) => Ok(number as u64),
        number => Err(PyValueError::new_err(format!(
            "{name} is a whole number from {least} to {most}, not {}",
            shown(number)
        ))),
    }
}

/// `threads=`, which is every core if left out.
pub fn threads(value: Option<&Bound<'_, PyAny>>) -> PyResult<NonZeroUsize> {
    let count = match value {
        Some(value) => NonZeroUsize::new(whole("threads", value, 1, MAX_THREADS)? as usize),
        None => std::thread::available_parallelism().ok(),
    };
    Ok(count.unwrap_or(NonZeroUsize::MIN))
}

type Given<'a, 'py> = Option<&'a Bound<'py, PyAny>>;

fn checked(timeout: Given, max_nodes: Given) -> PyResult<(Option<Duration>, Option<u64>)> {
    let timeout = timeout.map(|value| seconds("timeout", value));
    let max_nodes = max_nodes.map(|value| whole("max_nodes", value, 0, u64::MAX.into()));
    Ok((timeout.transpose()?, max_nodes.transpose()?))
}

/// `timeout=` and `max_nodes=` as every call checks them, and as plain numbers that JSON can hold.
#[pyfunction]
#[pyo3(signature = (timeout, max_nodes=None))]
fn limits(timeout: Given, max_nodes: Given) -> PyResult<(Option<f64>, Option<u64>)> {
    let (time, max_nodes) = checked(timeout, max_nodes)?;
    // A saved analysis compares its timeout, which must not be rounded to nanoseconds.
    let given = timeout.and_then(|value| value.extract::<f64>().ok());
    let seconds = given.filter(|&seconds| seconds < Duration::MAX.as_secs_f64());
    Ok((seconds.or(time.map(|time| time.as_secs_f64())), max_nodes))
}

/// Runs `work` without the interpreter, under limits whose cancel hook looks for signals.
/// Raises what a signal's handler raised.
pub fn run<T: Send>(
    py: Python<'_>,
    timeout: Given,
    max_nodes: Given,
    work: impl FnOnce(&Limits) -> T + Send,
) -> PyResult<T> {
    let (timeout, max_nodes) = checked(timeout, max_nodes)?;
    py.detach(|| {
        let (looked, raised) = (Cell::new(None), RefCell::new(None));
        let cancel = || {
            let now = Instant::now();
            let last = looked.get().unwrap_or(now);
            let due = now - last >= SIGNAL_INTERVAL && raised.borrow().is_none();
            if due {
                raised.replace(Python::try_attach(|py| py.check_signals().err()).flatten());
            }
            looked.set(Some(if due { Instant::now() } else { last }));
            raised.borrow().is_some()
        };
        let result = work(&Limits {
            timeout,
            max_nodes,
            cancel: Some(&cancel),
        });
        raised.take().map_or(Ok(result), Err)
    })
}

pub fn register(module: &Bound<'_, PyModule>) -> PyResult<()> {
    module.add_function(wrap_pyfunction!(limits, module)?)
}
