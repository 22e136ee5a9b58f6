//! `run_batch`: the loop over deals behind analysis and the benchmark, with results as columns.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Instant;

use pyo3::exceptions::{PyKeyboardInterrupt, PyValueError};
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyDict, PyRange};
use sumitaire::{Game, Grade, Limits, Move, Player, Solver, Table, Verdict, autoplay, in_parallel};

use crate::convert;
use crate::errors::raise;
use crate::game::PyGame;
use crate::limits::{self, Bounds};
use crate::position::PyPosition;

/// The most deals in one call, which bounds its memory.
const MAX_DEALS: usize = 1 << 24;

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
}

enum Deals {
    /// The step wraps round, so a falling range is a large one.
    Range {
        first: u64,
        step: u64,
        count: usize,
    },
    List(Vec<Table>),
}

impl Deals {
    fn read(game: &Game, deals: &Bound<'_, PyAny>) -> PyResult<Self> {
        let count = deals.len().ok().filter(|&count| count <= MAX_DEALS);
        let count = count.ok_or_else(|| {
            PyValueError::new_err(format!(
                "a batch is a range or list of at most {MAX_DEALS} deals"
            ))
        })?;
        if deals.is_instance_of::<PyRange>() && count > 1 {
            let number = |index: usize| convert::deal_number(&deals.get_item(index)?);
            let (first, second, _last) = (number(0)?, number(1)?, number(count - 1)?);
            return Ok(Self::Range {
                first,
                step: second.wrapping_sub(first),
                count,
            });
        }
        let table = |deal: Bound<'_, PyAny>| match deal.cast::<PyPosition>() {
            Ok(position) => position.get().known().copied(),
            Err(_) => Ok(game.deal_table(convert::deal_number(&deal)?)),
        };
        deals
            .try_iter()?
            .take(count)
            .map(|deal| table(deal?))
            .collect::<PyResult<_>>()
            .map(Self::List)
    }

    fn count(&self) -> usize {
        match self {
            Self::Range { count, .. } => *count,
            Self::List(tables) => tables.len(),
        }
    }

    /// Checks that the player can play the game, and each position that was given.
    fn admit(&self, game: &Game, player: Player) -> Result<Player, sumitaire::Error> {
        player.check(&game.deal_table(0))?;
        if let Self::List(tables) = self {
            tables.iter().try_for_each(|table| player.check(table))?;
        }
        Ok(player)
    }

    fn table(&self, game: &Game, index: usize) -> Table {
        match self {
            Self::Range { first, step, .. } => {
                game.deal_table(first.wrapping_add(step.wrapping_mul(index as u64)))
            }
            Self::List(tables) => tables[index],
        }
    }
}

/// What is wanted for each deal, beyond its verdict and nodes.
struct Wanted {
    player: Option<Player>,
    difficulty: bool,
    moves: bool,
    timed: bool,
}

struct Row {
    verdict: Verdict,
    nodes: u64,
    nanos: u64,
    moves: Option<Box<str>>,
    won: bool,
    grade: Option<Grade>,
    score: f32,
}

fn text(moves: &[Move]) -> Box<str> {
    moves
        .iter()
        .map(Move::to_string)
        .collect::<Vec<_>>()
        .join(" ")
        .into()
}

impl Wanted {
    fn row(&self, table: &Table, solver: &mut Solver, limits: &Limits) -> Row {
        let began = self.timed.then(Instant::now);
        let solution = solver.solve(table, limits);
        let goes_on = || !limits.cancel.is_some_and(|cancel| cancel());
        let playout = self
            .player
            .filter(|_| goes_on())
            .and_then(|player| autoplay(table, player).ok());
        let gradable = self.difficulty && solution.verdict == Verdict::Winnable && goes_on();
        let graded = gradable
            .then(|| sumitaire::difficulty(table, limits))
            .filter(|graded| graded.grade.is_some());
        let moves = playout
            .as_ref()
            .map_or(&solution.moves, |playout| &playout.moves);
        Row {
            verdict: solution.verdict,
            nodes: solution.nodes,
            nanos: began.map_or(0, |began| began.elapsed().as_nanos() as u64),
            moves: self.moves.then(|| text(moves)),
            won: playout.is_some_and(|playout| playout.won),
            grade: graded.and_then(|graded| graded.grade),
            score: graded.map_or(f32::NAN, |graded| graded.score),
        }
    }

    fn columns<'py>(&self, py: Python<'py>, rows: &[Row]) -> PyResult<Bound<'py, PyDict>> {
        let columns = PyDict::new(py);
        columns.set_item("verdict", column(py, rows, |row| [row.verdict as u8])?)?;
        columns.set_item("nodes", column(py, rows, |row| row.nodes.to_ne_bytes())?)?;
        if self.player.is_some() {
            columns.set_item("won", column(py, rows, |row| [row.won.into()])?)?;
        }
        if self.difficulty {
            let grade = |row: &Row| [row.grade.map_or(u8::MAX, |grade| grade as u8)];
            columns.set_item("grade", column(py, rows, grade)?)?;
            columns.set_item(
                "difficulty",
                column(py, rows, |row| row.score.to_ne_bytes())?,
            )?;
        }
        if self.timed {
            columns.set_item("nanos", column(py, rows, |row| row.nanos.to_ne_bytes())?)?;
        }
        if self.moves {
            columns.set_item(
                "moves",
                rows.iter()
                    .map(|row| row.moves.as_deref())
                    .collect::<Vec<_>>(),
            )?;
        }
        Ok(columns)
    }
}

fn column<'py, const WIDTH: usize>(
    py: Python<'py>,
    rows: &[Row],
    cell: impl Fn(&Row) -> [u8; WIDTH],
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
    let deals = Deals::read(game, deals)?;
    let threads = threads.map_or(Ok(std::num::NonZeroUsize::MIN), |threads| {
        limits::threads(Some(threads))
    })?;
    let budget = budget
        .map(|budget| limits::seconds("budget", budget))
        .transpose()?;
    let player = player
        .map(|name| deals.admit(game, name.parse()?))
        .transpose()
        .map_err(raise)?;
    let wanted = Wanted {
        player,
        difficulty,
        moves,
        timed,
    };
    let rows = Bounds::new(timeout, max_nodes)?.run(py, |limits| {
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
            |index, solver, limits| wanted.row(&deals.table(game, index), solver, limits),
        )
    })?;
    wanted.columns(py, &rows.ok_or_else(|| PyKeyboardInterrupt::new_err(()))?)
}

pub fn register(module: &Bound<'_, PyModule>) -> PyResult<()> {
    module.add_class::<Cancel>()?;
    module.add_function(wrap_pyfunction!(run_batch, module)?)
}
