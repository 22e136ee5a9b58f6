//! `solve`, `solve_many`, `solve_moves` and `Solution`.

use std::hash::{Hash, Hasher};

use pyo3::exceptions::{PyKeyboardInterrupt, PyTimeoutError, PyTypeError, PyValueError};
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::{IntoPyDict, PyDict, PyList, PyRange, PyTuple, PyType};
use sumitaire::research::Deals;
use sumitaire::solver::in_parallel;
use sumitaire::{Limit, Move, Solution, Table, Verdict};

use crate::limits;
use crate::line::Line;
use crate::research::decks::{DeckArray, refuse_a_deck};
use crate::values::{PyGame, PyPosition};
use crate::{batch, moves};

const VERDICTS: [Verdict; 3] = [Verdict::Winnable, Verdict::Unwinnable, Verdict::Unknown];
const LIMITS: [Limit; 4] = [Limit::Timeout, Limit::MaxNodes, Limit::Memory, Limit::Fault];

/// The `StrEnum` of verdicts.
fn verdict_type(py: Python<'_>) -> PyResult<&Bound<'_, PyAny>> {
    static TYPE: PyOnceLock<Py<PyAny>> = PyOnceLock::new();
    let make = || {
        let names = VERDICTS.map(|verdict| verdict.to_string().to_uppercase());
        let options = [("module", "sumitaire")].into_py_dict(py)?;
        let class =
            py.import("enum")?
                .call_method("StrEnum", ("Verdict", names), Some(&options))?;
        class.setattr(
            "__doc__",
            "Whether a position can be won. `UNKNOWN` means that a limit stopped the search.",
        )?;
        PyResult::Ok(class.unbind())
    };
    Ok(TYPE.get_or_try_init(py, make)?.bind(py))
}

/// The member of `Verdict`.
fn verdict<'py>(py: Python<'py>, verdict: Verdict) -> PyResult<&'py Bound<'py, PyAny>> {
    static MEMBERS: [PyOnceLock<Py<PyAny>>; 3] = [const { PyOnceLock::new() }; 3];
    let find = || {
        verdict_type(py)?
            .call1((verdict.to_string(),))
            .map(Bound::unbind)
    };
    Ok(MEMBERS[verdict as usize]
        .get_or_try_init(py, find)?
        .bind(py))
}

/// What the solver found: a win with its moves, a proof of loss, or the limit that stopped it.
#[pyclass(name = "Solution", module = "sumitaire", frozen, eq, hash)]
pub struct PySolution {
    verdict: Verdict,
    line: Line,
    nodes: u64,
    limit: Option<Limit>,
}

impl PySolution {
    fn new(table: &Table, found: Solution) -> Self {
        Self::with(found, |moves| Line::natural(table, moves))
    }

    fn with(found: Solution, line: impl FnOnce(Vec<Move>) -> Line) -> Self {
        Self {
            verdict: found.verdict,
            line: line(found.moves),
            nodes: found.nodes,
            limit: found.limit,
        }
    }

    fn shown(&self) -> Solution {
        Solution {
            verdict: self.verdict,
            moves: self.line.moves(),
            nodes: self.nodes,
            limit: self.limit,
        }
    }
}

impl From<Solution> for PySolution {
    fn from(found: Solution) -> Self {
        Self::with(found, Line::from)
    }
}

impl PartialEq for PySolution {
    fn eq(&self, other: &Self) -> bool {
        self.shown() == other.shown()
    }
}

impl Hash for PySolution {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.shown().hash(state);
    }
}

type Parts<'py> = (String, Bound<'py, PyTuple>, u64, Option<String>);

#[pymethods]
impl PySolution {
    /// Whether the position can be won.
    #[getter]
    fn verdict<'py>(&self, py: Python<'py>) -> PyResult<&'py Bound<'py, PyAny>> {
        verdict(py, self.verdict)
    }

    /// The moves that win; none unless the verdict is winnable.
    #[getter]
    fn moves<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        moves::tuple(py, &self.line.moves())
    }

    /// The effort spent, which is the same on every machine.
    #[getter]
    fn nodes(&self) -> u64 {
        self.nodes
    }

    /// What left the verdict unknown: "timeout", "max_nodes", "memory" or "fault". Otherwise None.
    #[getter]
    fn limit(&self) -> Option<String> {
        self.limit.map(|limit| limit.to_string())
    }

    fn __repr__(&self) -> String {
        let detail = match (self.verdict, self.limit) {
            (_, Some(limit)) => format!(", stopped by {limit}"),
            (Verdict::Winnable, _) => format!(" in {} moves", self.line.moves().len()),
            _ => String::new(),
        };
        format!("<Solution: {}{detail}, {} nodes>", self.verdict, self.nodes)
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<(Bound<'py, PyAny>, Parts<'py>)> {
        let parts = (
            self.verdict.to_string(),
            self.moves(py)?,
            self.nodes,
            self.limit(),
        );
        Ok((py.get_type::<Self>().getattr("_restore")?, parts))
    }

    #[classmethod]
    fn _restore(
        _: &Bound<'_, PyType>,
        verdict: &str,
        moves: Vec<Bound<'_, PyAny>>,
        nodes: u64,
        limit: Option<&str>,
    ) -> PyResult<Self> {
        let verdict = VERDICTS
            .into_iter()
            .find(|known| known.to_string() == verdict);
        Ok(Self::from(Solution {
            verdict: verdict.ok_or_else(|| {
                PyValueError::new_err("a pickled solution has an unknown verdict")
            })?,
            moves: moves
                .iter()
                .map(|step| Ok(moves::step(step)?.to_move()))
                .collect::<PyResult<_>>()?,
            nodes,
            limit: LIMITS
                .into_iter()
                .find(|known| Some(known.to_string().as_str()) == limit),
        }))
    }
}

/// Decides a position with every card known, and without a reshuffle.
///
/// With neither `timeout` (seconds) nor `max_nodes`, a limit of a few minutes' nodes applies.
/// Raises PositionError if the position leaves the stock's order out.
#[pyfunction]
#[pyo3(signature = (position, *, timeout=None, max_nodes=None))]
fn solve(
    position: &Bound<'_, PyAny>,
    timeout: Option<&Bound<'_, PyAny>>,
    max_nodes: Option<&Bound<'_, PyAny>>,
) -> PyResult<PySolution> {
    let table = PyPosition::of(position)?.known()?;
    limits::run(position.py(), timeout, max_nodes, |limits| {
        PySolution::new(table, sumitaire::solve(table, limits))
    })
}

/// Solves positions on `threads` threads (every core by default), and answers in the order given.
///
/// With a `game`, they may also be deal numbers, or a 2-D array with a deck in each row.
/// The limits apply to each position.
#[pyfunction]
#[pyo3(signature = (positions, *, game=None, threads=None, timeout=None, max_nodes=None))]
fn solve_many(
    positions: &Bound<'_, PyAny>,
    game: Option<&Bound<'_, PyAny>>,
    threads: Option<&Bound<'_, PyAny>>,
    timeout: Option<&Bound<'_, PyAny>>,
    max_nodes: Option<&Bound<'_, PyAny>>,
) -> PyResult<Vec<PySolution>> {
    let (py, threads) = (positions.py(), limits::threads(threads)?);
    let solutions = if let Some(game) = game {
        let game = py
            .get_type::<PyGame>()
            .call1((game,))?
            .cast_into::<PyGame>()?;
        let (deals, game) = (deals_of(game.get(), positions)?, &game.get().0);
        limits::run(py, timeout, max_nodes, |limits| {
            in_parallel(
                deals.count(),
                threads,
                limits,
                None,
                |index, solver, limits| {
                    let table = deals.table(game, index);
                    PySolution::new(&table, solver.solve(&table, limits))
                },
            )
        })?
    } else if positions.hasattr("ndim")? && positions.getattr("ndim")?.eq(2)? {
        return Err(PyTypeError::new_err(
            "an array of decks needs its game: give game=",
        ));
    } else {
        let checked = |item: PyResult<_>| {
            item.and_then(|item| PyPosition::of(&item).map(drop).map(|()| item))
        };
        let positions = positions
            .try_iter()?
            .map(checked)
            .collect::<PyResult<Vec<_>>>()?;
        let tables = positions
            .iter()
            .map(|position| PyPosition::of(position)?.known())
            .collect::<PyResult<Vec<_>>>()?;
        limits::run(py, timeout, max_nodes, |limits| {
            in_parallel(
                tables.len(),
                threads,
                limits,
                None,
                |index, solver, limits| {
                    PySolution::new(tables[index], solver.solve(tables[index], limits))
                },
            )
        })?
    };
    solutions.ok_or_else(|| PyKeyboardInterrupt::new_err(()))
}

/// Deals from any collection or iterator of them.
fn deals_of(game: &PyGame, given: &Bound<'_, PyAny>) -> PyResult<Deals> {
    if given.is_instance_of::<PyRange>() || DeckArray::find(&game.0, given)?.is_some() {
        return batch::read_deals(&game.0, given);
    }
    let items = given.try_iter()?.take(limits::MAX_DEALS + 1);
    let listed = PyList::new(given.py(), items.collect::<PyResult<Vec<_>>>()?)?;
    refuse_a_deck(game, listed.iter().collect())?;
    batch::read_deals(&game.0, &listed)
}

/// Decides the position after each legal move, and gives a dict from the moves to their solutions.
///
/// `timeout` (seconds) bounds the whole call, and `max_nodes` each search.
/// Raises PositionError if the position leaves the stock's order out.
#[pyfunction]
#[pyo3(signature = (position, *, timeout=None, max_nodes=None))]
fn solve_moves<'py>(
    position: &Bound<'py, PyAny>,
    timeout: Option<&Bound<'_, PyAny>>,
    max_nodes: Option<&Bound<'_, PyAny>>,
) -> PyResult<Bound<'py, PyDict>> {
    let (py, table) = (position.py(), PyPosition::of(position)?.known()?);
    let found = limits::run(py, timeout, max_nodes, |limits| {
        sumitaire::research::solve_moves(table, limits)
    })?;
    let solutions = PyDict::new(py);
    for (mv, solution) in found {
        solutions.set_item(moves::object(py, mv)?, PySolution::from(solution))?;
    }
    Ok(solutions)
}

/// The chance of a win with a reshuffle and its standard error, or None if no reshuffle is left.
#[pyfunction]
fn reshuffle_chance(
    position: &Bound<'_, PyAny>,
    timeout: Option<&Bound<'_, PyAny>>,
) -> PyResult<Option<(f64, Option<f64>)>> {
    let view = PyPosition::of(position)?.0.view();
    let chance = limits::run(position.py(), timeout, None, |limits| {
        sumitaire::players::reshuffle_chance(&view, limits)
    })?;
    let chance = chance.map_err(|_| {
        PyTimeoutError::new_err("the time ran out before the reshuffle's chance was known")
    })?;
    Ok(chance.map(|chance| (chance.win_chance, chance.error)))
}

pub fn register(module: &Bound<'_, PyModule>) -> PyResult<()> {
    module.add("Verdict", verdict_type(module.py())?)?;
    module.add_class::<PySolution>()?;
    module.add_function(wrap_pyfunction!(solve, module)?)?;
    module.add_function(wrap_pyfunction!(reshuffle_chance, module)?)?;
    module.add_function(wrap_pyfunction!(solve_moves, module)?)?;
    module.add_function(wrap_pyfunction!(solve_many, module)?)
}
