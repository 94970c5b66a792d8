//! Moves as Python's own objects, made without any text between.

use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::{PyDict, PyList, PyMapping, PyType};
use pythonize::{PythonizeMappingType, PythonizeTypes, PythonizeUnnamedMappingAdapter, Pythonizer};

/// Makes each object a `Move`.
pub(crate) struct Moves;

pub(crate) fn as_moves(py: Python<'_>) -> Pythonizer<'_, Moves> {
    Pythonizer::custom::<Moves>(py)
}

impl PythonizeTypes for Moves {
    type Map = Self;
    type NamedMap = PythonizeUnnamedMappingAdapter<Self>;
    type List = PyList;
}

impl PythonizeMappingType for Moves {
    type Builder<'py> = Bound<'py, PyDict>;

    fn builder(py: Python<'_>, _len: Option<usize>) -> PyResult<Self::Builder<'_>> {
        static MOVE: PyOnceLock<Py<PyType>> = PyOnceLock::new();
        Ok(MOVE.import(py, "bellwether.model", "Move")?.call0()?.cast_into()?)
    }

    fn push_item<'py>(
        builder: &mut Self::Builder<'py>,
        key: Bound<'py, PyAny>,
        value: Bound<'py, PyAny>,
    ) -> PyResult<()> {
        builder.set_item(key, value)
    }

    fn finish<'py>(builder: Self::Builder<'py>) -> PyResult<Bound<'py, PyMapping>> {
        Ok(builder.into_mapping())
    }
}
