//! Python values as the core's, with errors that name the cause.

use pyo3::exceptions::{PyOverflowError, PyTypeError};
use pyo3::prelude::*;
use pyo3::types::{PyBool, PyByteArray, PyBytes, PyDict, PyFrozenSet, PySet, PyString, PyTuple};
use sumitaire::{ErrorKind, Rank};
use sumitaire_reader::{self as read, MAX_TEXT, Value};

use crate::errors::{raise, refuse, wrong_type};

/// The most items that are taken from a list of cards, which may be an endless iterator.
const MAX_ITEMS: usize = 256;

/// The contents of a `str`. `what` names the argument in an error.
pub fn text<'a>(value: &'a Bound<'_, PyAny>, what: &str) -> PyResult<&'a str> {
    let string = value
        .cast::<PyString>()
        .map_err(|_| wrong_type(what, "text (str)", value))?;
    string.to_str().map_err(|_| {
        refuse(ErrorKind::Unreadable, format!("{what} holds a lone surrogate, which is no character; it was probably read in the wrong encoding"))
    })
}

/// An `int`, or anything with `__index__` but a `bool`. One beyond 128 bits saturates.
pub fn integer(value: &Bound<'_, PyAny>) -> Option<i128> {
    if value.is_instance_of::<PyBool>() {
        return None;
    }
    match value
        .extract::<u64>()
        .map(i128::from)
        .or_else(|_| value.extract())
    {
        Ok(number) => Some(number),
        Err(error) => error
            .is_instance_of::<PyOverflowError>(value.py())
            .then_some(i128::MAX),
    }
}

/// A number from [`integer`], for an error message.
pub fn shown(number: i128) -> String {
    if number == i128::MAX {
        "a number of 39 digits or more".into()
    } else {
        number.to_string()
    }
}

/// A deal's number, from 0 to 2**64 - 1.
pub fn deal_number(value: &Bound<'_, PyAny>) -> PyResult<u64> {
    let number =
        integer(value).ok_or_else(|| wrong_type("a deal number", "an int or text", value))?;
    u64::try_from(number).map_err(|_| {
        refuse(
            ErrorKind::BadNumber,
            format!(
                "a deal number is a whole number from 0 to {}, not {}",
                u64::MAX,
                shown(number)
            ),
        )
    })
}

/// A rank, from an int.
pub fn rank(value: &Bound<'_, PyAny>) -> PyResult<Rank> {
    let number = integer(value).ok_or_else(|| wrong_type("a rank", "an int", value))?;
    read::rank(number).map_err(raise)
}

/// Ranks as a tuple of ints.
pub fn ranks<'py>(py: Python<'py>, cards: &[Rank]) -> PyResult<Bound<'py, PyTuple>> {
    PyTuple::new(py, cards.iter().map(|card| card.get()))
}

/// The items of an ordered collection, unless `value` is text or no collection.
fn items<'py>(value: &Bound<'py, PyAny>) -> PyResult<Option<Vec<Bound<'py, PyAny>>>> {
    let unfit = value.is_instance_of::<PyString>()
        || value.is_instance_of::<PyBytes>()
        || value.is_instance_of::<PyByteArray>()
        || value.is_instance_of::<PyDict>()
        || value.is_instance_of::<PySet>()
        || value.is_instance_of::<PyFrozenSet>();
    let (false, Ok(iterator)) = (unfit, value.try_iter()) else {
        return Ok(None);
    };
    let items = iterator.take(MAX_ITEMS + 1).collect::<PyResult<Vec<_>>>()?;
    if items.len() > MAX_ITEMS {
        return Err(refuse(
            ErrorKind::TooLong,
            format!("a list of cards has at most {MAX_ITEMS} items"),
        ));
    }
    Ok(Some(items))
}

/// A number or a text, or lists of them that are nested at most `depth` deep. Its texts may take
/// `room` bytes, since a list may repeat a huge one many times.
fn nested(value: &Bound<'_, PyAny>, depth: usize, room: &mut usize) -> PyResult<Option<Value>> {
    if value.is_instance_of::<PyString>() {
        let text = text(value, "the text")?;
        let too_long = || format!("a text has at most {MAX_TEXT} bytes");
        *room = room
            .checked_sub(text.len())
            .ok_or_else(|| refuse(ErrorKind::TooLong, too_long()))?;
        return Ok(Some(Value::Text(text.into())));
    }
    if let Some(number) = integer(value) {
        return Ok(Some(Value::Number(number)));
    }
    let Some(list) = items(value)?.filter(|_| depth > 0) else {
        return Ok(None);
    };
    let item =
        |item| nested(item, depth - 1, room)?.ok_or_else(|| wrong_type("a rank", "an int", item));
    Ok(Some(Value::List(
        list.iter().map(item).collect::<PyResult<_>>()?,
    )))
}

/// Text, a list of cards, or a list of fans.
pub fn cards(value: &Bound<'_, PyAny>, what: &str) -> PyResult<Value> {
    nested(value, 2, &mut { MAX_TEXT })?
        .filter(|cards| !matches!(cards, Value::Number(_)))
        .ok_or_else(|| wrong_type(what, "text (str) or a list of cards", value))
}

/// The value of a game's option.
pub fn option(name: &str, value: &Bound<'_, PyAny>) -> PyResult<Value> {
    if let Ok(switch) = value.cast::<PyBool>() {
        return Ok(Value::Text(
            if switch.is_true() { "on" } else { "off" }.into(),
        ));
    }
    let depth = match name {
        "foundations" | "starts" => 2,
        _ => usize::from(name == "steps"),
    };
    let is_number = |item: &Value| matches!(item, Value::Number(_));
    match nested(value, depth, &mut { MAX_TEXT })? {
        Some(Value::List(list)) if name == "foundations" && list.iter().any(is_number) => Err(
            PyTypeError::new_err("each foundation must be a list of cards or text, not int"),
        ),
        option => option.ok_or_else(|| {
            let what = format!("the option {}", name.escape_debug());
            wrong_type(&what, "an int, a bool or text", value)
        }),
    }
}
