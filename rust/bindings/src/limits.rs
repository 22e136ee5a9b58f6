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

/// `timeout=` and `max_nodes=`, checked.
#[derive(Clone, Copy, Default)]
pub struct Bounds {
    pub timeout: Option<Duration>,
    pub max_nodes: Option<u64>,
}

/// A length of time from seconds. `name` is the argument's.
pub fn seconds(name: &str, value: &Bound<'_, PyAny>) -> PyResult<Duration> {
    let number = integer(value)
        .map(|whole| whole as f64)
        .or_else(|| value.extract().ok());
    match number.filter(|_| !value.is_instance_of::<PyBool>()) {
        Some(number) if number >= 0.0 => {
            Ok(Duration::try_from_secs_f64(number).unwrap_or(Duration::MAX))
        }
        Some(number) => Err(PyValueError::new_err(format!(
            "{name} is a number of seconds from 0 up, not {number}"
        ))),
        None => Err(wrong_type(name, "a number of seconds", value)),
    }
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

impl Bounds {
    pub fn new(
        timeout: Option<&Bound<'_, PyAny>>,
        max_nodes: Option<&Bound<'_, PyAny>>,
    ) -> PyResult<Self> {
        Ok(Self {
            timeout: timeout.map(|value| seconds("timeout", value)).transpose()?,
            max_nodes: max_nodes
                .map(|value| whole("max_nodes", value, 0, u64::MAX.into()))
                .transpose()?,
        })
    }

    /// Runs `work` without the interpreter, under limits whose cancel hook looks for signals.
    /// Raises what a signal's handler raised.
    pub fn run<T: Send>(
        self,
        py: Python<'_>,
        work: impl FnOnce(&Limits) -> T + Send,
    ) -> PyResult<T> {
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
                timeout: self.timeout,
                max_nodes: self.max_nodes,
                cancel: Some(&cancel),
            });
            raised.take().map_or(Ok(result), Err)
        })
    }
}
