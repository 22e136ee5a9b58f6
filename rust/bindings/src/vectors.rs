//! The choice of vector instructions, for the benchmark.

use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use sumitaire::solver::Vectors;

/// Makes every solver use the named vector instructions, and gives the name of those in use.
#[pyfunction]
#[pyo3(signature = (name=None))]
fn vectors(name: Option<&str>) -> PyResult<String> {
    if let Some(name) = name {
        let names: Vec<_> = Vectors::available()
            .iter()
            .map(Vectors::to_string)
            .collect();
        let Some(index) = names.iter().position(|known| known == name) else {
            let names = names.join(", ");
            return Err(PyValueError::new_err(format!(
                "this processor's vectors are {names}, not {name:?}"
            )));
        };
        Vectors::available()[index].choose();
    }
    Ok(Vectors::chosen().to_string())
}

pub fn register(module: &Bound<'_, PyModule>) -> PyResult<()> {
    module.add_function(wrap_pyfunction!(vectors, module)?)
}
