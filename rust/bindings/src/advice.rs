//! Hints, players, reviews and difficulty, as plain tuples. `sumitaire._advice` names their parts.

use std::time::Instant;

use pyo3::exceptions::PyLookupError;
use pyo3::prelude::*;
use pyo3::types::PyTuple;
use sumitaire::{Grade, Limits, Move, Player, Refusal, read};

use crate::errors::raise;
use crate::game::PyGame;
use crate::limits::Bounds;
use crate::moves::PyMove;
use crate::{convert, moves, solve};

type MoveObject = Py<PyMove>;
type HintParts = (
    Option<MoveObject>,
    f64,
    Option<f64>,
    String,
    Vec<(MoveObject, f64)>,
);
type StepParts = (MoveObject, f64, f64, Option<MoveObject>, String);
type ReviewParts = (
    bool,
    f64,
    Vec<StepParts>,
    Vec<usize>,
    Option<usize>,
    Option<String>,
);

fn named<T>(
    value: &Bound<'_, PyAny>,
    what: &str,
    read: fn(&str) -> Result<T, Refusal>,
) -> PyResult<T> {
    read(&convert::text(value, what)?).map_err(raise)
}

fn optional(py: Python<'_>, mv: Option<Move>) -> PyResult<Option<MoveObject>> {
    mv.map(|mv| moves::object(py, mv)).transpose()
}

#[pyfunction]
fn hint(position: &Bound<'_, PyAny>, player: &Bound<'_, PyAny>) -> PyResult<HintParts> {
    let py = position.py();
    let position = solve::position(position)?;
    let (position, player) = (
        &position.get().0,
        named(player, "the player", read::player)?,
    );
    let hint = py
        .detach(|| sumitaire::advise(position, player, &Limits::default()))
        .map_err(raise)?;
    let others = hint
        .alternatives
        .iter()
        .map(|other| Ok((moves::object(py, other.mv)?, other.win_chance)));
    let others = others.collect::<PyResult<_>>()?;
    Ok((
        optional(py, hint.mv)?,
        hint.chance.win_chance,
        hint.chance.error,
        position.explain(&hint.reasons),
        others,
    ))
}

#[pyfunction]
fn reshuffle_chance(position: &Bound<'_, PyAny>) -> PyResult<Option<(f64, Option<f64>)>> {
    let view = solve::position(position)?.get().0.view();
    let chance = position.py().detach(|| sumitaire::reshuffle_chance(&view));
    Ok(chance.map(|chance| (chance.win_chance, chance.error)))
}

#[pyfunction]
fn autoplay<'py>(
    position: &Bound<'py, PyAny>,
    player: &Bound<'py, PyAny>,
) -> PyResult<(bool, Bound<'py, PyTuple>)> {
    let py = position.py();
    let (table, player) = (
        *solve::position(position)?.get().known()?,
        named(player, "the player", read::player)?,
    );
    player.can_play(&table).map_err(raise)?;
    let playout = py.detach(|| sumitaire::autoplay(&table, player).expect("the player can play"));
    Ok((playout.won, moves::tuple(py, &playout.moves)?))
}

#[pyfunction]
fn review(
    start: &Bound<'_, PyAny>,
    moves: &Bound<'_, PyAny>,
    timeout: Option<&Bound<'_, PyAny>>,
) -> PyResult<ReviewParts> {
    let py = start.py();
    let start = solve::position(start)?;
    let (start, played) = (&start.get().0, moves::steps(moves)?);
    let review = Bounds::new(timeout, None)?
        .run(py, |limits| sumitaire::review_game(start, &played, limits))?
        .map_err(raise)?
        .review;
    let rows = played.into_iter().zip(&review.steps).map(|(played, step)| {
        let (played, better) = (Py::new(py, PyMove(played))?, optional(py, step.better)?);
        Ok((
            played,
            step.win_chance,
            step.cost,
            better,
            step.verdict.to_string(),
        ))
    });
    let rows = rows.collect::<PyResult<_>>()?;
    let limit = review.limit.map(|limit| limit.to_string());
    Ok((
        review.won,
        review.start_chance,
        rows,
        review.mistakes,
        review.lost_at,
        limit,
    ))
}

#[pyfunction]
fn difficulty(position: &Bound<'_, PyAny>) -> PyResult<(Option<&'static str>, f32)> {
    let table = *solve::position(position)?.get().known()?;
    let graded = Bounds::default().run(position.py(), |limits| {
        sumitaire::difficulty(&table, limits)
    })?;
    Ok((graded.grade.map(Grade::name), graded.score))
}

#[pyfunction]
fn find_deal(
    game: &Bound<'_, PyGame>,
    grade: Option<&Bound<'_, PyAny>>,
    start: &Bound<'_, PyAny>,
    timeout: Option<&Bound<'_, PyAny>>,
) -> PyResult<u64> {
    let (py, game) = (game.py(), &game.get().0);
    let grade: Option<Grade> = grade
        .map(|grade| named(grade, "the grade", read::grade))
        .transpose()?;
    let (start, bounds) = (convert::deal_number(start)?, Bounds::new(timeout, None)?);
    let began = Instant::now();
    let found = bounds.run(py, |limits| {
        sumitaire::find_deal(game, grade, start, limits)
    })?;
    found.ok_or_else(|| {
        let kind = grade.map_or("winnable", Grade::name);
        let extent = match bounds.timeout.filter(|&timeout| began.elapsed() >= timeout) {
            Some(timeout) => format!("in {} s", timeout.as_secs_f64()),
            None => format!(
                "up to number {}",
                start.saturating_add(sumitaire::DEALS_TRIED - 1)
            ),
        };
        PyLookupError::new_err(format!(
            "no {kind} deal of {game} was found from number {start} {extent}"
        ))
    })
}

pub fn register(module: &Bound<'_, PyModule>) -> PyResult<()> {
    let py = module.py();
    module.add("PLAYERS", PyTuple::new(py, Player::ALL.map(Player::name))?)?;
    module.add("GRADES", PyTuple::new(py, Grade::ALL.map(Grade::name))?)?;
    module.add_function(wrap_pyfunction!(hint, module)?)?;
    module.add_function(wrap_pyfunction!(reshuffle_chance, module)?)?;
    module.add_function(wrap_pyfunction!(autoplay, module)?)?;
    module.add_function(wrap_pyfunction!(review, module)?)?;
    module.add_function(wrap_pyfunction!(difficulty, module)?)?;
    module.add_function(wrap_pyfunction!(find_deal, module)?)
}
