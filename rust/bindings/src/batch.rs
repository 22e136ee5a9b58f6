//! `run_batch`: the loop over deals behind analysis and the benchmark, with results as columns.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use pyo3::exceptions::PyKeyboardInterrupt;
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyDict, PyRange, PyString};
use sumitaire::notation::write_moves;
use sumitaire::research::{Deals, Finding, Survey};
use sumitaire::solver::in_parallel;
use sumitaire::{ErrorKind, Game, Limits};
use sumitaire_reader as read;

use crate::convert;
use crate::errors::{raise, refuse};
use crate::files;
use crate::limits::{self, MAX_DEALS, too_many};
use crate::research::decks::{DeckArray, PyDecks};
use crate::values::{PyGame, PyPosition};

/// Stops a `run_batch` from any thread.
#[pyclass(module = "sumitaire._core", frozen)]
#[derive(Default)]
struct Cancel(AtomicBool);

#[pymethods]
impl Cancel {
    #[new]
    fn new() -> Self {
        Self::default()
    }

    /// Makes each call that was given this object raise KeyboardInterrupt.
    fn set(&self) {
        self.0.store(true, Relaxed);
    }

    fn is_set(&self) -> bool {
        self.0.load(Relaxed)
    }
}

/// Deal numbers, positions, their texts, or decks.
pub fn read_deals(game: &Game, deals: &Bound<'_, PyAny>) -> PyResult<Deals> {
    if let Some(array) = DeckArray::find(game, deals)? {
        return array.all(deals.py()).map(Deals::Decks);
    }
    let count = deals
        .len()
        .ok()
        .filter(|&count| count <= MAX_DEALS)
        .ok_or_else(too_many)?;
    if let Ok(decks) = deals.cast::<PyDecks>() {
        return Ok(Deals::Decks(decks.get().0.clone()));
    }
    if deals.is_instance_of::<PyRange>() && count > 1 {
        let number = |index: usize| convert::deal_number(&deals.get_item(index)?);
        let (first, second, _last) = (number(0)?, number(1)?, number(count - 1)?);
        let step = second.wrapping_sub(first);
        return Ok(Deals::Range { first, step, count });
    }
    let table = |deal: Bound<'_, PyAny>| match deal.cast::<PyPosition>() {
        Ok(position) if position.get().0.game() != game => Err(refuse(
            ErrorKind::WrongGame,
            format!(
                "a position of {} is among the deals of {game}",
                position.get().0.game()
            ),
        )),
        Ok(position) => position.get().known().copied(),
        Err(_) if deal.is_instance_of::<PyString>() => files::named(game, &deal)?
            .known_table()
            .copied()
            .map_err(raise),
        Err(_) => Ok(game.deal_table(convert::deal_number(&deal)?)),
    };
    let tables = deals.try_iter()?.take(count).map(|deal| table(deal?));
    tables.collect::<PyResult<_>>().map(Deals::Tables)
}

fn columns<'py>(py: Python<'py>, survey: Survey, rows: &[Finding]) -> PyResult<Bound<'py, PyDict>> {
    let columns = PyDict::new(py);
    columns.set_item("verdict", column(py, rows, |row| [row.verdict as u8])?)?;
    columns.set_item("nodes", column(py, rows, |row| row.nodes.to_ne_bytes())?)?;
    if survey.player.is_some() {
        columns.set_item("won", column(py, rows, |row| [row.won.into()])?)?;
    }
    if survey.difficulty {
        let grade = |row: &Finding| Some(row.difficulty?.grade? as u8);
        let score = |row: &Finding| row.difficulty.map_or(f32::NAN, |graded| graded.score);
        columns.set_item(
            "grade",
            column(py, rows, |row| [grade(row).unwrap_or(u8::MAX)])?,
        )?;
        columns.set_item(
            "difficulty",
            column(py, rows, |row| score(row).to_ne_bytes())?,
        )?;
    }
    if survey.timed {
        let nanos = |row: &Finding| (row.time.as_nanos() as u64).to_ne_bytes();
        columns.set_item("nanos", column(py, rows, nanos)?)?;
    }
    if survey.moves {
        // These are the two buffers of an Arrow array of texts.
        let moves: usize = rows.iter().map(|row| row.moves.len()).sum();
        let (mut ends, mut text) = (0_i32.to_ne_bytes().to_vec(), Vec::with_capacity(6 * moves));
        for row in rows {
            write_moves(&row.moves, b" ", &mut text);
            ends.extend(i32::try_from(text.len())?.to_ne_bytes());
        }
        columns.set_item("moves", (PyBytes::new(py, &ends), PyBytes::new(py, &text)))?;
    }
    Ok(columns)
}

fn column<'py, const WIDTH: usize>(
    py: Python<'py>,
    rows: &[Finding],
    cell: impl Fn(&Finding) -> [u8; WIDTH],
) -> PyResult<Bound<'py, PyBytes>> {
    PyBytes::new_with(py, rows.len() * WIDTH, |bytes| {
        bytes
            .as_chunks_mut()
            .0
            .iter_mut()
            .zip(rows)
            .for_each(|(bytes, row)| *bytes = cell(row));
        Ok(())
    })
}

/// Solves a batch of deals. After `budget` seconds it begins no more, and gives the first ones.
#[pyfunction]
#[pyo3(signature = (game, deals, *, threads=None, player=None, timeout=None, max_nodes=None, moves=false, difficulty=false, timed=false, cancel=None, budget=None))]
#[expect(
    clippy::too_many_arguments,
    reason = "they are Python's keyword arguments"
)]
fn run_batch<'py>(
    game: &PyGame,
    deals: &Bound<'py, PyAny>,
    threads: Option<&Bound<'py, PyAny>>,
    player: Option<&str>,
    timeout: Option<&Bound<'py, PyAny>>,
    max_nodes: Option<&Bound<'py, PyAny>>,
    moves: bool,
    difficulty: bool,
    timed: bool,
    cancel: Option<&Cancel>,
    budget: Option<&Bound<'py, PyAny>>,
) -> PyResult<Bound<'py, PyDict>> {
    let (py, game) = (deals.py(), &game.0);
    let deals = read_deals(game, deals)?;
    let threads = threads.map_or(Ok(std::num::NonZeroUsize::MIN), |threads| {
        limits::threads(Some(threads))
    })?;
    let budget = budget
        .map(|budget| limits::seconds("budget", budget))
        .transpose()?;
    let mut survey = Survey::default();
    if let Some((player, seed)) = player.map(read::seeded_player).transpose().map_err(raise)? {
        (survey.player, survey.seed) = (Some(player), seed);
    }
    (survey.difficulty, survey.moves, survey.timed) = (difficulty, moves, timed);
    survey.check(game).map_err(raise)?;
    let rows = limits::run(py, timeout, max_nodes, |limits| {
        let stop = || {
            cancel.is_some_and(|cancel| cancel.0.load(Relaxed))
                || limits.cancel.is_some_and(|signalled| signalled())
        };
        let limits = Limits {
            cancel: Some(&stop),
            ..*limits
        };
        in_parallel(
            deals.count(),
            threads,
            &limits,
            budget,
            |index, solver, limits| survey.find(&deals.table(game, index), solver, limits),
        )
    })?;
    columns(
        py,
        survey,
        &rows.ok_or_else(|| PyKeyboardInterrupt::new_err(()))?,
    )
}

pub fn register(module: &Bound<'_, PyModule>) -> PyResult<()> {
    module.add_class::<Cancel>()?;
    module.add_function(wrap_pyfunction!(run_batch, module)?)
}
