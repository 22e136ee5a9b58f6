//! Hints, players, reviews and difficulty, as dicts. `sumitaire._advice` makes classes of them.

use pyo3::exceptions::{PyLookupError, PyTimeoutError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::{PyBool, PyTuple};
use sumitaire::advice::{Grade, Wanted};
use sumitaire::rules::Area;
use sumitaire::{Limit, Move, Player, Position};
use sumitaire_reader as read;

use crate::errors::{raise, wrong_type};
use crate::game::PyGame;
use crate::limits::Bounds;
use crate::moves::PyMove;
use crate::{convert, moves, solve};

type Object<'py> = Bound<'py, PyAny>;
type MoveObject = Py<PyMove>;

#[derive(IntoPyObject)]
struct Reason {
    kind: &'static str,
    text: String,
    cards: Vec<(u8, &'static str, Option<usize>, Option<usize>)>,
    places: Vec<(&'static str, Option<usize>)>,
    numbers: Vec<usize>,
}

/// The text of some reasons, and each of them.
type Explanation = (String, Vec<Reason>);

fn explanation(position: &Position, reasons: &[sumitaire::advice::Reason]) -> Explanation {
    let place = |area: &Area| (area.name(), area.number());
    let card = |card: &sumitaire::advice::Card| {
        (
            card.rank.get(),
            card.area.name(),
            card.area.number(),
            card.height,
        )
    };
    let reason = |reason: &sumitaire::advice::Reason| Reason {
        kind: reason.kind().name(),
        text: position.explain(std::slice::from_ref(reason)),
        cards: reason.cards().iter().map(card).collect(),
        places: reason.places().iter().map(place).collect(),
        numbers: reason.numbers().to_vec(),
    };
    (
        position.explain(reasons),
        reasons.iter().map(reason).collect(),
    )
}

fn named<T>(
    value: &Object<'_>,
    what: &str,
    read: fn(&str) -> Result<T, sumitaire::Error>,
) -> PyResult<T> {
    read(convert::text(value, what)?).map_err(raise)
}

fn optional(py: Python<'_>, mv: Option<Move>) -> PyResult<Option<MoveObject>> {
    mv.map(|mv| moves::object(py, mv)).transpose()
}

fn word(limit: Option<Limit>) -> Option<String> {
    limit.map(|limit| limit.to_string())
}

#[derive(IntoPyObject)]
struct Hint {
    #[pyo3(item("move"))]
    mv: Option<MoveObject>,
    win_chance: f64,
    error: Option<f64>,
    why: Explanation,
    alternatives: Vec<(MoveObject, f64, Explanation)>,
    plan: Vec<Vec<Vec<usize>>>,
    limit: Option<String>,
}

#[pyfunction]
fn hint(
    position: &Object<'_>,
    player: &Object<'_>,
    timeout: Option<&Object<'_>>,
) -> PyResult<Hint> {
    let py = position.py();
    let position = solve::position(position)?;
    let (position, player) = (
        &position.get().0,
        named(player, "the player", read::player)?,
    );
    let advice =
        Bounds::new(timeout, None)?.run(py, |limits| sumitaire::hint(position, player, limits))?;
    let mut advice = advice.map_err(raise)?;
    advice
        .plan
        .iter_mut()
        .flatten()
        .flatten()
        .for_each(|foundation| *foundation += 1);
    let other = |other: &sumitaire::advice::Alternative| {
        Ok((
            moves::object(py, other.mv)?,
            other.win_chance,
            explanation(position, &other.reasons),
        ))
    };
    Ok(Hint {
        mv: optional(py, advice.mv)?,
        win_chance: advice.chance.win_chance,
        error: advice.chance.error,
        why: explanation(position, &advice.reasons),
        alternatives: advice
            .alternatives
            .iter()
            .map(other)
            .collect::<PyResult<_>>()?,
        plan: advice.plan,
        limit: word(advice.limit),
    })
}

#[pyfunction]
fn reshuffle_chance(
    position: &Object<'_>,
    timeout: Option<&Object<'_>>,
) -> PyResult<Option<(f64, Option<f64>)>> {
    let view = solve::position(position)?.get().0.view();
    let chance = Bounds::new(timeout, None)?.run(position.py(), |limits| {
        sumitaire::players::reshuffle_chance(&view, limits)
    })?;
    let chance = chance.map_err(|_| {
        PyTimeoutError::new_err("the time ran out before the reshuffle's chance was known")
    })?;
    Ok(chance.map(|chance| (chance.win_chance, chance.error)))
}

#[pyfunction]
fn autoplay<'py>(
    position: &Object<'py>,
    player: &Object<'py>,
    timeout: Option<&Object<'py>>,
) -> PyResult<(bool, Bound<'py, PyTuple>, Option<String>)> {
    let py = position.py();
    let table = *solve::position(position)?.get().known()?;
    let (player, seed) = named(player, "the player", read::seeded_player)?;
    let played = Bounds::new(timeout, None)?.run(py, |limits| {
        sumitaire::autoplay(&table, player, seed, limits)
    })?;
    let played = played.map_err(raise)?;
    Ok((
        played.won,
        moves::tuple(py, &played.moves)?,
        word(played.limit),
    ))
}

type Step = (
    MoveObject,
    f64,
    f64,
    Option<MoveObject>,
    String,
    Explanation,
);

#[derive(IntoPyObject)]
struct Review {
    won: bool,
    start_chance: f64,
    steps: Vec<Step>,
    mistakes: Vec<usize>,
    lost_at: Option<usize>,
    limit: Option<String>,
    hindsight: Option<(usize, Option<MoveObject>, Explanation)>,
}

#[pyfunction]
fn review(
    start: &Object<'_>,
    moves: &Object<'_>,
    timeout: Option<&Object<'_>>,
) -> PyResult<Review> {
    let py = start.py();
    let start = solve::position(start)?;
    let (start, played) = (&start.get().0, moves::steps(moves)?);
    let whole =
        Bounds::new(timeout, None)?.run(py, |limits| sumitaire::review(start, &played, limits))?;
    let review = whole.map_err(raise)?;
    let (reasons, positions) = (&review.reasons, &review.positions);
    let step = |(index, played)| {
        let step: sumitaire::advice::ReviewedMove = review.steps[index];
        let why = explanation(&positions[index], &reasons[index] as &Vec<_>);
        Ok((
            Py::new(py, PyMove(played))?,
            step.win_chance,
            step.cost,
            optional(py, step.better)?,
            step.verdict.to_string(),
            why,
        ))
    };
    let hindsight = review.hindsight.as_ref().map(|found| {
        let why = explanation(&positions[found.number.saturating_sub(1)], &found.reasons);
        PyResult::Ok((found.number, optional(py, found.saving_move)?, why))
    });
    Ok(Review {
        won: review.won,
        start_chance: review.start_chance,
        steps: played
            .into_iter()
            .enumerate()
            .map(step)
            .collect::<PyResult<_>>()?,
        mistakes: review.mistakes.clone(),
        lost_at: review.lost_at,
        limit: word(review.limit),
        hindsight: hindsight.transpose()?,
    })
}

#[pyfunction]
fn difficulty(
    position: &Object<'_>,
    timeout: Option<&Object<'_>>,
) -> PyResult<(Option<&'static str>, f32, Option<String>)> {
    let table = *solve::position(position)?.get().known()?;
    let graded = Bounds::new(timeout, None)?.run(position.py(), |limits| {
        sumitaire::difficulty(&table, limits)
    })?;
    Ok((
        graded.grade.map(Grade::name),
        graded.score,
        word(graded.limit),
    ))
}

#[pyfunction]
fn find_deal(
    game: &Bound<'_, PyGame>,
    grade: Option<&Object<'_>>,
    max_score: Option<&Object<'_>>,
    start: &Object<'_>,
    timeout: Option<&Object<'_>>,
) -> PyResult<u64> {
    let (py, game) = (game.py(), &game.get().0);
    let grade = grade
        .map(|grade| named(grade, "the grade", read::grade))
        .transpose()?;
    let number = |value: &Object<'_>| {
        let number = value
            .extract::<f64>()
            .ok()
            .filter(|_| !value.is_instance_of::<PyBool>());
        number.ok_or_else(|| wrong_type("max_score", "a number", value))
    };
    let max_score = max_score.map(number).transpose()?;
    let wanted = Wanted::new(grade, max_score).ok_or_else(|| {
        PyValueError::new_err(format!(
            "max_score is a number from 0 to 1, not {}",
            max_score.unwrap_or_default()
        ))
    })?;
    let start = convert::deal_number(start)?;
    let found = Bounds::new(timeout, None)?.run(py, |limits| {
        sumitaire::advice::find_deal(game, wanted, start, limits)
    })?;
    found.map_err(|none| PyLookupError::new_err(none.to_string()))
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
