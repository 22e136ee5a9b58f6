//! Two-dimensional arrays of ranks, read through the buffer protocol so that NumPy stays optional.

use std::ops::Range;

use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::{PyByteArray, PyBytes, PyMemoryView, PySlice};
use sumitaire::research::Decks;
use sumitaire::rules::MAX_CARDS;
use sumitaire::{ErrorKind, Game, Rank};

use crate::convert;
use crate::errors::{raise, refuse};
use crate::limits::{MAX_DEALS, too_many};
use crate::values::{PyGame, PyPosition};

/// Rows that are copied out of an array at a time, which keeps them in the processor's cache.
const CHUNK: usize = 512;

/// A checked array with a row for each deal of a game.
#[pyclass(name = "DeckArray", module = "sumitaire._core", frozen)]
pub struct DeckArray {
    game: Game,
    view: Py<PyMemoryView>,
    count: usize,
    item: Item,
}

/// How an array stores a whole number.
#[derive(Clone, Copy)]
struct Item {
    size: usize,
    signed: bool,
    big_endian: bool,
}

impl Item {
    /// From a format of Python's `struct` module.
    fn new(format: &str, size: usize) -> Option<Self> {
        let code = format.trim_start_matches(['@', '=', '<', '>', '!']);
        let native = cfg!(target_endian = "big") && !format.starts_with('<');
        (code.len() == 1 && "bBhHiIlLqQnN".contains(code) && [1, 2, 4, 8].contains(&size)).then(
            || Self {
                size,
                signed: code.chars().all(char::is_lowercase),
                big_endian: native || format.starts_with(['>', '!']),
            },
        )
    }

    /// Fills `deck` from a row, or gives the first number that is no rank, with its column.
    fn read(self, row: &[u8], deck: &mut [Rank]) -> Result<(), (usize, i128)> {
        match self.size {
            1 => self.read_sized::<1>(row, deck),
            2 => self.read_sized::<2>(row, deck),
            4 => self.read_sized::<4>(row, deck),
            _ => self.read_sized::<8>(row, deck),
        }
    }

    fn read_sized<const SIZE: usize>(
        self,
        row: &[u8],
        deck: &mut [Rank],
    ) -> Result<(), (usize, i128)> {
        let spare = 64 - 8 * SIZE;
        for (column, (card, bytes)) in deck.iter_mut().zip(row.as_chunks::<SIZE>().0).enumerate() {
            let mut wide = [0; 8];
            wide[..SIZE].copy_from_slice(bytes);
            let value = if self.big_endian {
                u64::from_be_bytes(wide) >> spare
            } else {
                u64::from_le_bytes(wide)
            };
            let shown = || {
                if self.signed {
                    i128::from((value << spare) as i64 >> spare)
                } else {
                    value.into()
                }
            };
            *card = u8::try_from(value)
                .ok()
                .and_then(Rank::new)
                .ok_or_else(|| (column, shown()))?;
        }
        Ok(())
    }
}

/// A data frame has no buffer of its own, so it is asked for a NumPy array.
fn array_of<'py>(deals: &Bound<'py, PyAny>) -> PyResult<Bound<'py, PyAny>> {
    let Some(make) = deals.getattr_opt("__array__")? else {
        return Ok(deals.clone());
    };
    let array = make.call0()?;
    if array.getattr("dtype")?.ne("object")? {
        return Ok(array);
    }
    // Columns that may lack values, such as pandas' Int64, come as Python objects.
    let rows = array.call_method0("tolist")?;
    deals.py().import("numpy")?.call_method1("array", (rows,))
}

impl DeckArray {
    /// `None` if `deals` is no array of two or more dimensions.
    pub fn find(game: &Game, deals: &Bound<'_, PyAny>) -> PyResult<Option<Self>> {
        let shape = deals.getattr_opt("shape")?;
        if shape.is_none_or(|shape| !shape.len().is_ok_and(|dimensions| dimensions >= 2)) {
            return Ok(None);
        }
        let array = array_of(deals)?;
        let view = PyMemoryView::from(&array)?;
        let format: String = view.getattr("format")?.extract()?;
        let item = Item::new(&format, view.getattr("itemsize")?.extract()?).ok_or_else(|| {
            let kind = array
                .getattr("dtype")
                .map_or(format, |dtype| dtype.to_string());
            PyTypeError::new_err(format!(
                "an array of decks holds integers, with none missing, not {kind}"
            ))
        })?;
        let (shape, width): (Vec<usize>, _) =
            (view.getattr("shape")?.extract()?, Decks::new(game).width());
        match shape[..] {
            [count, columns] if columns == width => Ok(Some(Self {
                game: game.clone(),
                view: view.unbind(),
                count,
                item,
            })),
            _ => Err(refuse(
                ErrorKind::WrongCards,
                format!(
                    "an array of decks of {game} has a row of {width} cards for each deal, and this one has the shape {}",
                    view.getattr("shape")?
                ),
            )),
        }
    }

    /// Every deck of the array.
    pub fn all(&self, py: Python<'_>) -> PyResult<Decks> {
        if self.count > MAX_DEALS {
            return Err(too_many());
        }
        let mut decks = Decks::new(&self.game);
        self.append(py, 0..self.count, &mut decks)?;
        Ok(decks)
    }

    fn append(&self, py: Python<'_>, rows: Range<usize>, decks: &mut Decks) -> PyResult<()> {
        let deck = &mut [Rank::default(); MAX_CARDS][..decks.width()];
        for first in rows.clone().step_by(CHUNK) {
            py.check_signals()?;
            let chunk = PySlice::new(py, first as isize, rows.end.min(first + CHUNK) as isize, 1);
            let bytes = self
                .view
                .bind(py)
                .get_item(chunk)?
                .call_method0("tobytes")?;
            let bytes = bytes.cast::<PyBytes>()?.as_bytes();
            for (index, row) in
                (first..).zip(bytes.chunks_exact((deck.len() * self.item.size).max(1)))
            {
                let no_rank = |(column, value)| {
                    sumitaire::Error::new(
                        ErrorKind::NotACard,
                        format!(
                            "a rank is a number from 0 to 13, and column {column} holds {value}"
                        ),
                    )
                };
                let pushed = self
                    .item
                    .read(row, deck)
                    .map_err(no_rank)
                    .and_then(|()| decks.push(deck));
                pushed.map_err(|why| {
                    refuse(
                        why.kind(),
                        format!("row {index} of the decks (counted from 0): {why}"),
                    )
                })?;
            }
        }
        Ok(())
    }
}

#[pymethods]
impl DeckArray {
    /// The array, or None if `deals` is no array of two or more dimensions.
    #[staticmethod]
    fn of(game: &PyGame, deals: &Bound<'_, PyAny>) -> PyResult<Option<Self>> {
        Self::find(&game.0, deals)
    }

    fn __len__(&self) -> usize {
        self.count
    }

    /// The decks in these spans of rows, each a start and a stop.
    fn take(&self, py: Python<'_>, spans: Vec<(usize, usize)>) -> PyResult<PyDecks> {
        let mut decks = Decks::new(&self.game);
        for (start, stop) in spans {
            self.append(py, start..stop.min(self.count), &mut decks)?;
        }
        Ok(PyDecks(decks))
    }
}

/// Decks that have been checked, which can be sent to another process.
#[pyclass(name = "Decks", module = "sumitaire._core", frozen)]
pub struct PyDecks(pub Decks);

#[pymethods]
impl PyDecks {
    #[new]
    fn new(game: &PyGame, ranks: &[u8]) -> PyResult<Self> {
        let mut decks = Decks::new(&game.0);
        for row in ranks.chunks(decks.width().max(1)) {
            let deck: Vec<Rank> = row.iter().copied().filter_map(Rank::new).collect();
            decks.push(&deck).map_err(raise)?;
        }
        Ok(Self(decks))
    }

    /// The decks of these deal numbers.
    #[staticmethod]
    fn numbered(game: &PyGame, numbers: &Bound<'_, PyAny>) -> PyResult<Self> {
        let mut decks = Decks::new(&game.0);
        for (index, number) in numbers.try_iter()?.enumerate() {
            if index >= MAX_DEALS
                || index == 0 && numbers.len().is_ok_and(|count| count > MAX_DEALS)
            {
                return Err(too_many());
            }
            numbers.py().check_signals()?;
            decks.push_numbered(convert::deal_number(&number?)?);
        }
        Ok(Self(decks))
    }

    /// The cards in one deck.
    #[getter]
    fn width(&self) -> usize {
        self.0.width()
    }

    /// A byte for each card.
    fn ranks<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyByteArray>> {
        PyByteArray::new_with(py, self.0.ranks().len(), |bytes| {
            bytes
                .iter_mut()
                .zip(self.0.ranks())
                .for_each(|(byte, card)| *byte = card.get());
            Ok(())
        })
    }

    /// `Position.cards` of every deal, end to end. All are equally long.
    fn cards(&self, py: Python<'_>) -> Vec<u8> {
        py.detach(|| self.0.cards())
    }

    fn __len__(&self) -> usize {
        self.0.count()
    }

    /// Every deal.
    fn positions(&self) -> Vec<PyPosition> {
        (0..self.0.count())
            .map(|index| PyPosition(self.0.position(index)))
            .collect()
    }

    fn __getnewargs__(&self) -> (PyGame, Vec<u8>) {
        (
            PyGame(self.0.game().clone()),
            self.0.ranks().iter().map(|card| card.get()).collect(),
        )
    }
}

/// Refuses deal numbers that are exactly the game's deck, which was then probably meant.
#[pyfunction]
pub fn refuse_a_deck(game: &PyGame, numbers: Vec<Bound<'_, PyAny>>) -> PyResult<()> {
    let deck: PyResult<Vec<Rank>> = numbers.iter().map(convert::rank).collect();
    if !deck.is_ok_and(|deck| Decks::new(&game.0).push(&deck).is_ok()) {
        return Ok(());
    }
    let words = format!(
        "these {} deal numbers are exactly the deck of {}; give one deck as [game.parse(deck)], or deal numbers as [game.deal(n) for n in numbers]",
        numbers.len(),
        game.0
    );
    Err(refuse(ErrorKind::Ambiguous, words))
}

pub fn register(module: &Bound<'_, PyModule>) -> PyResult<()> {
    module.add_class::<DeckArray>()?;
    module.add_class::<PyDecks>()?;
    module.add_function(wrap_pyfunction!(refuse_a_deck, module)?)
}
