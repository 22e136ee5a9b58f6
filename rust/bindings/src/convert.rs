//! Python values as the core's, with errors that name the cause.

use pyo3::exceptions::PyOverflowError;
use pyo3::prelude::*;
use pyo3::types::{PyBool, PyByteArray, PyBytes, PyDict, PyFrozenSet, PySet, PyString, PyTuple};
use sumitaire::Rank;

use crate::errors::{NotationError, wrong_type};

/// The most items that are taken from a list of cards, which may be an endless iterator.
const MAX_ITEMS: usize = 256;

/// The contents of a `str`. `what` names the argument in an error.
pub fn text<'a>(value: &'a Bound<'_, PyAny>, what: &str) -> PyResult<&'a str> {
    let string = value
        .cast::<PyString>()
        .map_err(|_| wrong_type(what, "text (str)", value))?;
    string.to_str().map_err(|_| {
        NotationError::new_err(format!("{what} holds a lone surrogate, which is no character; it was probably read in the wrong encoding"))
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
        NotationError::new_err(format!(
            "a deal number is a whole number from 0 to {}, not {}",
            u64::MAX,
            shown(number)
        ))
    })
}

/// A rank, from an int.
pub fn rank(value: &Bound<'_, PyAny>) -> PyResult<Rank> {
    let number = integer(value).ok_or_else(|| wrong_type("a rank", "an int", value))?;
    let rank = u8::try_from(number).ok().and_then(Rank::new);
    rank.ok_or_else(|| {
        NotationError::new_err(format!(
            "a rank is a number from 0 to 13, not {}",
            shown(number)
        ))
    })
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
        return Err(NotationError::new_err(format!(
            "a list of cards has at most {MAX_ITEMS} items"
        )));
    }
    Ok(Some(items))
}

/// One item of a list of cards. Court cards become letters, which no game reads as two digits.
fn card_text(value: &Bound<'_, PyAny>) -> PyResult<String> {
    if value.is_instance_of::<PyString>() {
        return text(value, "a card").map(String::from);
    }
    Ok(char::from(b"0123456789TJQK"[rank(value)?.index()]).into())
}

fn joined<'py>(
    items: &[Bound<'py, PyAny>],
    mark: &str,
    each: impl Fn(&Bound<'py, PyAny>) -> PyResult<String>,
) -> PyResult<String> {
    let mut joined = String::new();
    for (i, item) in items.iter().enumerate() {
        joined.extend([if i > 0 { mark } else { "" }, &each(item)?]);
        if joined.len() > sumitaire::MAX_TEXT {
            return Err(NotationError::new_err(format!(
                "the cards take more than {} bytes",
                sumitaire::MAX_TEXT
            )));
        }
    }
    Ok(joined)
}

/// Text as it is; a list of cards, or of lists of cards, as the text that means the same.
pub fn cards_text(value: &Bound<'_, PyAny>, what: &str) -> PyResult<String> {
    match items(value)? {
        Some(list) => joined(&list, ", ", |item| match items(item)? {
            Some(pile) => Ok(format!("[{}]", joined(&pile, ", ", card_text)?)),
            None => card_text(item),
        }),
        None if value.is_instance_of::<PyString>() => text(value, what).map(String::from),
        None => Err(wrong_type(what, "text (str) or a list of cards", value)),
    }
}

/// The value of a game's option, as it is spelled.
pub fn option_text(name: &str, value: &Bound<'_, PyAny>) -> PyResult<String> {
    let what = format!("the option {}", name.escape_debug());
    let plain = |value: &Bound<'_, PyAny>| match (value.cast::<PyBool>(), integer(value)) {
        (Ok(switch), _) => Ok(if switch.is_true() { "on" } else { "off" }.into()),
        (_, Some(number)) => Ok(shown(number)),
        _ if value.is_instance_of::<PyString>() => text(value, &what).map(String::from),
        _ => Err(wrong_type(&what, "an int, a bool or text", value)),
    };
    match items(value)? {
        Some(list) if matches!(name, "foundations" | "starts" | "steps") => {
            joined(&list, "/", |item| match items(item)? {
                Some(cards) if name != "steps" => joined(&cards, " ", card_text),
                None if name == "foundations" && !item.is_instance_of::<PyString>() => Err(
                    wrong_type("each foundation", "a list of cards or text", item),
                ),
                _ => plain(item),
            })
        }
        _ => plain(value),
    }
}
