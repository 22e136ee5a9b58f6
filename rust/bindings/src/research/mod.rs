//! Decks as arrays, the referee of a user's player, and the environments.

pub mod decks;
mod episodes;
mod referee;

use pyo3::prelude::*;

pub fn register(module: &Bound<'_, PyModule>) -> PyResult<()> {
    decks::register(module)?;
    module.add_class::<episodes::Episodes>()?;
    module.add_class::<referee::PyReferee>()
}
