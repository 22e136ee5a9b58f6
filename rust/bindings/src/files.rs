//! Files of deals, and the short names under which an analysis keeps listed deals.

use std::io::{self, Read};
use std::sync::Mutex;

use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyString, PyTuple};
use sumitaire::{Error, ErrorKind, Game, Position};
use sumitaire_reader as read;
use sumitaire_reader::file::{self, Entry, Failure};

use crate::convert;
use crate::errors::{raise, refuse};
use crate::values::{PyGame, PyPosition};

/// The `read` method of a binary stream.
struct Stream(Py<PyAny>);

impl Read for Stream {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        Python::attach(|py| {
            py.check_signals()?;
            let bytes = self.0.bind(py).call1((buffer.len(),))?;
            let mut bytes = bytes.cast::<PyBytes>().map_err(PyErr::from)?.as_bytes();
            bytes.read(buffer)
        })
    }
}

fn failed(failure: Failure) -> PyErr {
    match failure {
        Failure::Io(error) => error.into(),
        Failure::Refused(error) => raise(error),
    }
}

/// The entries of a file, each as its line, label, number, position and error.
#[pyclass(module = "sumitaire._core", frozen)]
struct DealFile(Mutex<file::Deals>);

impl DealFile {
    fn next(&self) -> PyResult<Option<Entry>> {
        let busy = |_| {
            refuse(
                ErrorKind::Unreadable,
                "the file is being read already".into(),
            )
        };
        Ok(self.0.try_lock().map_err(busy)?.next().transpose()?)
    }
}

#[pymethods]
impl DealFile {
    #[new]
    fn new(game: &PyGame, read: Py<PyAny>) -> PyResult<Self> {
        let deals = file::Deals::open(&game.0, Stream(read)).map_err(failed)?;
        Ok(Self(Mutex::new(deals)))
    }

    /// What the user should know of how the file is read.
    #[getter]
    fn note(&self) -> Option<String> {
        self.0.try_lock().ok()?.note.clone()
    }

    /// The start and the moves of a saved game.
    #[getter]
    fn played(&self) -> Option<(PyPosition, Vec<String>)> {
        let played = self.0.try_lock().ok()?.played.clone()?;
        let moves = played.moves.iter().map(ToString::to_string).collect();
        Some((PyPosition(played.start), moves))
    }

    fn __iter__(this: Py<Self>) -> Py<Self> {
        this
    }

    fn __next__<'py>(&self, py: Python<'py>) -> PyResult<Option<Bound<'py, PyTuple>>> {
        let Some(Entry {
            line,
            label,
            number,
            deal,
            ..
        }) = self.next()?
        else {
            return Ok(None);
        };
        let error = deal.as_ref().err().map(|error| {
            let raised = raise(error.clone()).into_value(py);
            // The entry has its own line, so only another needs saying.
            if error.place().line == Some(line) {
                let words = error.clone().at(|place| place.line = None).to_string();
                raised.setattr(py, "args", (words,))?;
            }
            PyResult::Ok(raised)
        });
        let entry = (
            line,
            label,
            number,
            deal.ok().map(PyPosition),
            error.transpose()?,
        );
        entry.into_pyobject(py).map(Some)
    }

    /// The names, lines and labels of up to `count` good deals. `reject` hears of each bad one.
    /// Last comes Python's `ascii` of a list of their rows, on which stored digests depend.
    fn names<'py>(
        &self,
        count: usize,
        reject: &Bound<'py, PyAny>,
    ) -> PyResult<Bound<'py, PyTuple>> {
        let (py, mut rows) = (reject.py(), String::new());
        let (mut names, mut lines, mut labels) = (Vec::new(), Vec::new(), Vec::new());
        while names.len() < count
            && let Some(entry) = self.next()?
        {
            let (line, label) = (entry.line, entry.label);
            let name = match (entry.number, entry.deal.and_then(|deal| name(&deal))) {
                (Some(number), Ok(_)) => number.into_bound_py_any(py)?,
                (None, Ok(name)) => name.into_bound_py_any(py)?,
                (_, Err(error)) => {
                    reject.call1((error.at(|at| at.line = at.line.or(Some(line))).to_string(),))?;
                    continue;
                }
            };
            let label = label.into_bound_py_any(py)?;
            rows.push_str(if names.is_empty() { "(" } else { ", (" });
            push_ascii(&mut rows, &name)?;
            rows.extend([", ", &line.to_string(), ", "]);
            push_ascii(&mut rows, &label)?;
            rows.push(')');
            names.push(name);
            lines.push(line);
            labels.push(label);
        }
        (names, lines, labels, format!("[{rows}]").into_bytes()).into_pyobject(py)
    }
}

/// Adds what Python's `ascii` gives, without the call for the values that are common.
fn push_ascii(text: &mut String, value: &Bound<'_, PyAny>) -> PyResult<()> {
    let is_plain = |own: &&str| {
        own.bytes().fold(true, |all, byte| {
            all & matches!(byte, b' '..=b'&' | b'('..=b'[' | b']'..=b'~')
        })
    };
    match value
        .cast::<PyString>()
        .map(|own| own.to_str().ok().filter(is_plain))
    {
        Ok(Some(own)) => text.extend(["'", own, "'"]),
        Ok(None) => text.push_str(
            &value
                .py()
                .import("builtins")?
                .call_method1("ascii", (value,))?
                .to_string(),
        ),
        Err(_) if value.is_none() => text.push_str("None"),
        Err(_) => text.push_str(&value.to_string()),
    }
    Ok(())
}

/// The shortest text that reads back as this position.
fn name(position: &Position) -> Result<String, Error> {
    let (game, table) = (position.game(), position.known_table()?);
    let mut cards = Vec::with_capacity(game.deck().len());
    cards.extend((0..game.steps().len()).map(|f| table.sequence(f)[0]));
    if game.rules().reserve > 0 && !game.starts_laid() {
        cards.extend((0..table.foundation_count()).flat_map(|f| table.built(f)));
    }
    cards.extend(table.reserve());
    table.piles().for_each(|pile| cards.extend(pile));
    cards.extend(table.stock());
    match game.deal_cards(&cards) {
        Ok(deal) if deal == *position => Ok(position.cards()),
        _ => Ok(position.to_string()),
    }
}

/// The position of a listed deal that is given as text.
pub fn named(game: &Game, text: &Bound<'_, PyAny>) -> PyResult<Position> {
    let read = read::numbered_or_cards(game, convert::text(text, "a deal")?);
    Ok(read.map_err(raise)?.0)
}

/// The shortest name of a deal that is given as a number, text, a list of cards or a position.
#[pyfunction]
fn deal_name<'py>(game: &PyGame, deal: &Bound<'py, PyAny>) -> PyResult<Bound<'py, PyAny>> {
    let (py, game) = (deal.py(), &game.0);
    let (position, number) = if let Ok(position) = deal.cast::<PyPosition>() {
        (position.get().0.clone(), None)
    } else if deal.is_instance_of::<PyString>() {
        read::numbered_or_cards(game, convert::text(deal, "a deal")?).map_err(raise)?
    } else if deal.len().is_ok() {
        (
            read::listed(game, &convert::cards(deal, "a deal")?).map_err(raise)?,
            None,
        )
    } else {
        return convert::deal_number(deal)?.into_bound_py_any(py);
    };
    if position.game() != game {
        let words = format!(
            "a position of {} is among the deals of {game}",
            position.game()
        );
        return Err(refuse(ErrorKind::WrongGame, words));
    }
    match number.map(|number| number.ours().ok_or(number)) {
        Some(Ok(ours)) => ours.into_bound_py_any(py),
        Some(Err(theirs)) => theirs.to_string().into_bound_py_any(py),
        None => name(&position).map_err(raise)?.into_bound_py_any(py),
    }
}

/// The first and the last deal of a text such as "1..1000", or None if it is no range.
#[pyfunction]
fn deal_range(text: &Bound<'_, PyString>) -> PyResult<Option<[String; 2]>> {
    let range = read::deal_range(&text.to_string_lossy()).map_err(raise)?;
    Ok(range.map(|ends| ends.map(|end| end.to_string())))
}

/// The whole of a text file.
#[pyfunction]
fn file_text(read: Py<PyAny>) -> PyResult<String> {
    file::text(Stream(read)).map_err(failed)
}

pub fn register(module: &Bound<'_, PyModule>) -> PyResult<()> {
    module.add("MAX_UNPACKED", file::MAX_UNPACKED)?;
    module.add_class::<DealFile>()?;
    module.add_function(wrap_pyfunction!(deal_name, module)?)?;
    module.add_function(wrap_pyfunction!(deal_range, module)?)?;
    module.add_function(wrap_pyfunction!(file_text, module)?)
}
