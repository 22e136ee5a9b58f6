//! The private extension module, `sumitaire._core`. It converts values and
//! errors, and holds no rules. Each module adds its own names in `register`.

#![forbid(unsafe_code)]

mod api;
mod batch;
mod convert;
mod errors;
mod files;
mod game;
mod limits;
mod line;
mod moves;
mod position;
mod proofs;
mod research;
mod solve;
mod values;
mod vectors;

use pyo3::prelude::*;

#[pymodule]
fn _core(module: &Bound<'_, PyModule>) -> PyResult<()> {
    module.add("__version__", env!("CARGO_PKG_VERSION"))?;
    module.add("CORE_DIGEST", env!("SUMITAIRE_CORE"))?;
    api::register(module)?;
    errors::register(module)?;
    files::register(module)?;
    game::register(module)?;
    limits::register(module)?;
    moves::register(module)?;
    position::register(module)?;
    proofs::register(module)?;
    research::register(module)?;
    solve::register(module)?;
    vectors::register(module)?;
    batch::register(module)?;
    Ok(())
}
