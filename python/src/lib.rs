//! `bellwether._core`: `bellwether::binding` for Python. Most values cross as JSON text. The package
//! around it has the names, defaults and documentation that users see.

mod batch;
mod data;
mod model;
mod moves;
mod signals;
mod study;

use std::ffi::OsString;
use std::path::PathBuf;

use bellwether::binding;
use pyo3::prelude::*;
use serde_json::Value;

pyo3::import_exception!(bellwether.errors, InputError);
pyo3::import_exception!(bellwether.errors, IllegalMove);
pyo3::import_exception!(bellwether.errors, RunError);

fn refused(fault: bellwether::InputError) -> PyErr {
    InputError::new_err(fault.to_string())
}

fn parsed(text: &str) -> PyResult<Value> {
    serde_json::from_str(text).map_err(|fault| InputError::new_err(format!("bad value: {fault}")))
}

#[pyfunction]
fn main(py: Python<'_>, launcher: Vec<PathBuf>, arguments: Vec<OsString>) -> u8 {
    py.detach(|| binding::run_as_program(launcher, arguments))
}

#[pymodule]
fn _core(module: &Bound<'_, PyModule>) -> PyResult<()> {
    module.add("VERSION", env!("CARGO_PKG_VERSION"))?;
    module.add("OBSERVATION_VERSION", binding::OBSERVATION_VERSION)?;
    module.add_class::<model::Game>()?;
    module.add_class::<model::State>()?;
    module.add_class::<model::Records>()?;
    module.add_class::<data::Positions>()?;
    module.add_class::<data::Maker>()?;
    module.add_class::<batch::Batch>()?;
    module.add_function(wrap_pyfunction!(study::run_study, module)?)?;
    module.add_function(wrap_pyfunction!(main, module)?)
}
