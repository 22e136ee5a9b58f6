//! Certificates, reasons for a loss, best lines and rare losses, as plain tuples.

use std::collections::HashMap;
use std::path::PathBuf;

use pyo3::exceptions::{PyTimeoutError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::PyTuple;
use sumitaire::lines::Objective;
use sumitaire::rare::{Level, LossRate, RareRun};
use sumitaire::{Limit, Limits};
use sumitaire_checker as checker;
use sumitaire_prover::NoProof;

use crate::game::PyGame;
use crate::limits::Bounds;
use crate::moves;
use crate::position::PyPosition;
use crate::solve;

type Object<'py> = Bound<'py, PyAny>;

/// The files of a certificate, by name.
#[pyfunction]
fn prove(position: &Object, timeout: Option<&Object>) -> PyResult<HashMap<&'static str, String>> {
    let py = position.py();
    let position = solve::position(position)?;
    let position = position.get();
    position.known()?;
    let files = Bounds::new(timeout, None)?
        .run(py, |limits| sumitaire_prover::prove(&position.0, limits))?;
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
    match Bounds::default().run(py, check)? {
        Ok(position) => Ok((Some(PyPosition(position)), None)),
        Err(why) if why.is_bad_input() => Err(PyValueError::new_err(format!(
            "{}: {why}",
            folder.display()
        ))),
        Err(why) => Ok((None, Some(why.to_string()))),
    }
}

type Reason = (&'static str, String, Vec<(u8, Option<u8>, u8)>);

#[pyfunction]
fn why_lost(position: &Object) -> PyResult<Option<Reason>> {
    let py = position.py();
    let position = solve::position(position)?;
    let (table, game) = (position.get().known()?, position.get().0.game());
    Ok(py
        .detach(|| sumitaire::proofs::why_lost(table))
        .map(|reason| {
            let cards = reason.cards.iter();
            let cards =
                cards.map(|card| (card.rank.get(), card.pile.map(|pile| pile + 1), card.index));
            (reason.kind.name(), reason.sentence(game), cards.collect())
        }))
}

/// The same cards under PySolFC's moves, where those differ.
#[pyfunction]
fn with_pysolfc_moves(position: &PyPosition) -> Option<PyPosition> {
    position.0.with_pysolfc_moves().map(PyPosition)
}

#[pyfunction]
fn optimize<'py>(
    position: &Object<'py>,
    objective: &Object,
    timeout: Option<&Object>,
    max_nodes: Option<&Object>,
) -> PyResult<(Bound<'py, PyTuple>, usize, bool, Object<'py>)> {
    let py = position.py();
    let position = solve::position(position)?;
    let table = position.get().known()?;
    let objective = match objective.extract() {
        Ok("moves") => Objective::Moves,
        Ok("score") => Objective::Score,
        _ => {
            let words = format!(
                "the objective is 'moves' or 'score', not {}",
                objective.repr()?
            );
            return Err(PyValueError::new_err(words));
        }
    };
    let best = Bounds::new(timeout, max_nodes)?.run(py, |limits| {
        sumitaire::lines::optimize(table, objective, limits)
    })?;
    let verdict = solve::verdict(py, best.verdict)?.clone();
    Ok((
        moves::tuple(py, &best.moves)?,
        best.score,
        best.optimal,
        verdict,
    ))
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
    let run = Bounds::new(Some(timeout), None)?.run(timeout.py(), |limits| {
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
    module.add_function(wrap_pyfunction!(why_lost, module)?)?;
    module.add_function(wrap_pyfunction!(with_pysolfc_moves, module)?)?;
    module.add_function(wrap_pyfunction!(optimize, module)?)?;
    module.add_function(wrap_pyfunction!(rare_run, module)?)?;
    module.add_function(wrap_pyfunction!(loss_rate, module)?)
}
