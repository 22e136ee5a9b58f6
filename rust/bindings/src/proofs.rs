//! Certificates and rare losses, as plain tuples.

use std::collections::HashMap;
use std::path::PathBuf;

use pyo3::exceptions::{PyTimeoutError, PyValueError};
use pyo3::prelude::*;
use sumitaire::rare::{Level, LossRate, RareRun};
use sumitaire::{Limit, Limits};
use sumitaire_checker as checker;
use sumitaire_prover::NoProof;

use crate::limits;
use crate::values::{PyGame, PyPosition};

type Object<'py> = Bound<'py, PyAny>;

/// The files of a certificate, by name.
#[pyfunction]
fn prove(position: &Object, timeout: Option<&Object>) -> PyResult<HashMap<&'static str, String>> {
    let (py, position) = (position.py(), PyPosition::of(position)?);
    position.known()?;
    let files = limits::run(py, timeout, None, |limits| {
        sumitaire_prover::prove(&position.0, limits)
    })?;
    files.map(HashMap::from_iter).map_err(|why| match why {
        NoProof::Limit(Limit::Timeout) => PyTimeoutError::new_err(why.to_string()),
        _ => PyValueError::new_err(why.to_string()),
    })
}

/// The position that is proved lost, or else why the evidence does not hold.
#[pyfunction]
fn check(py: Python<'_>, folder: PathBuf) -> PyResult<(Option<PyPosition>, Option<String>)> {
    let check =
        |limits: &Limits| sumitaire_prover::check(&folder, limits.cancel.unwrap_or(&|| false));
    match limits::run(py, None, None, check)? {
        Ok(position) => Ok((Some(PyPosition(position)), None)),
        Err(why) if why.is_bad_input() => Err(PyValueError::new_err(format!(
            "{}: {why}",
            folder.display()
        ))),
        Err(why) => Ok((None, Some(why.to_string()))),
    }
}

type Levels = Vec<(f64, u64, u64, u64)>;

fn plain(levels: &[Level], examples: Vec<sumitaire::Position>) -> (Levels, Vec<PyPosition>) {
    let levels = levels
        .iter()
        .map(|level| (level.share, level.solved, level.lost, level.unknown));
    (
        levels.collect(),
        examples.into_iter().map(PyPosition).collect(),
    )
}

/// One run's levels and examples, or None if the time ran out or `stop()` became true.
#[pyfunction]
fn rare_run(
    game: &PyGame,
    seed: u64,
    effort: u64,
    timeout: &Object,
    stop: Option<Py<PyAny>>,
) -> PyResult<Option<(Levels, Vec<PyPosition>)>> {
    let run = limits::run(timeout.py(), Some(timeout), None, |limits| {
        let asked = std::cell::Cell::new(std::time::Instant::now());
        let says_stop = |stop: &Py<PyAny>| {
            asked.set(std::time::Instant::now());
            Python::try_attach(|py| stop.call0(py)?.is_truthy(py))
                .is_none_or(|answer| answer.unwrap_or(true))
        };
        let cancel = || {
            limits.cancel.is_some_and(|signalled| signalled())
                || asked.get().elapsed().as_millis() >= 25 && stop.as_ref().is_some_and(says_stop)
        };
        sumitaire::rare::rare_run(
            &game.0,
            seed,
            effort,
            &Limits {
                cancel: Some(&cancel),
                ..*limits
            },
        )
    })?;
    Ok(run.ok().map(|run| plain(&run.levels, run.examples)))
}

type Estimate = (f64, (f64, f64), (Levels, Vec<PyPosition>));

#[pyfunction]
fn loss_rate(runs: Vec<(Levels, Vec<Bound<'_, PyPosition>>)>) -> Estimate {
    let level = |(share, solved, lost, unknown)| Level {
        share,
        solved,
        lost,
        unknown,
    };
    let run = |(levels, examples): (Levels, Vec<Bound<'_, PyPosition>>)| RareRun {
        levels: levels.into_iter().map(level).collect(),
        examples: examples
            .iter()
            .map(|example| example.get().0.clone())
            .collect(),
    };
    let losses = LossRate::of(&runs.into_iter().map(run).collect::<Vec<_>>());
    (
        losses.rate,
        losses.interval,
        plain(&losses.levels, losses.examples),
    )
}

pub fn register(module: &Bound<'_, PyModule>) -> PyResult<()> {
    let lists = checker::LISTS.map(|(name, _)| name);
    module.add(
        "EVIDENCE_FILES",
        [&[checker::FORMULA, checker::PROOF][..], &lists].concat(),
    )?;
    module.add_function(wrap_pyfunction!(prove, module)?)?;
    module.add_function(wrap_pyfunction!(check, module)?)?;
    module.add_function(wrap_pyfunction!(rare_run, module)?)?;
    module.add_function(wrap_pyfunction!(loss_rate, module)?)
}
