//! Positions as arrays, and games as examples.

use std::sync::Mutex;

use bellwether::binding::positions::AnyPositions;
use bellwether::binding::{AnyMaker, Data, DataOptions, Examples, Stopped};
use numpy::PyArray1;
use pyo3::prelude::*;
use pyo3::types::PyTuple;

use crate::model::{Game, Shape, State};
use crate::signals::{interruptible, load_numpy};
use crate::{RunError, parsed, refused};

/// A tuple of flat arrays.
macro_rules! arrays {
    ($py:ident: $($vector:expr),+) => {{
        load_numpy($py)?;
        ($(PyArray1::from_vec($py, $vector),)+).into_pyobject($py)
    }};
}

#[pyclass(frozen, module = "bellwether._core")]
pub(crate) struct Positions(pub(crate) Box<dyn AnyPositions>);

#[pymethods]
impl Positions {
    fn seats<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyArray1<i8>>> {
        load_numpy(py)?;
        Ok(PyArray1::from_vec(py, py.detach(|| self.0.seats())))
    }

    fn observe<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        let [cells, masks] = py.detach(|| self.0.observe());
        arrays!(py: cells, masks)
    }

    fn board<'py>(&self, py: Python<'py>) -> PyResult<(Vec<String>, Bound<'py, PyTuple>)> {
        let board = py.detach(|| self.0.board());
        let arrays =
            arrays!(py: board.cells, board.places, board.positions, board.edges, board.targets)?;
        Ok((board.columns, arrays))
    }

    fn inputs<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        let inputs = py.detach(|| self.0.inputs());
        arrays!(py: inputs.things, inputs.kinds, inputs.positions, inputs.globals, inputs.baselines)
    }

    fn forecast<'py>(&self, py: Python<'py>, bot: &str) -> PyResult<Bound<'py, PyTuple>> {
        let forecast = interruptible(py, |stopped| self.0.forecast(bot, stopped).map_err(refused));
        let [margins, wins] = forecast?;
        arrays!(py: margins, wins)
    }
}

#[pyclass(frozen, module = "bellwether._core")]
pub(crate) struct Maker(Mutex<Box<dyn AnyMaker>>);

fn examples(py: Python<'_>, made: Examples) -> PyResult<(Positions, Bound<'_, PyTuple>)> {
    Ok((Positions(made.positions), arrays!(py: made.games, made.margins, made.wins)?))
}

impl Maker {
    fn make<'py>(
        &self,
        py: Python<'py>,
        work: impl FnOnce(&mut dyn AnyMaker, Stopped<'_>) -> Option<Data> + Send,
    ) -> PyResult<Bound<'py, PyTuple>> {
        let data = interruptible(py, |stopped| {
            let fault = |_| RunError::new_err("another thread is making these batches");
            Ok(work(&mut **self.0.try_lock().map_err(fault)?, stopped))
        })?;
        let choices = arrays!(py: data.actions, data.values)?;
        (examples(py, data.decisions)?, choices, examples(py, data.turns)?).into_pyobject(py)
    }
}

#[pymethods]
impl Maker {
    #[new]
    fn new(
        game: &Game,
        shape: Shape,
        bot: Option<String>,
        explore: &str,
        threads: &str,
    ) -> PyResult<Self> {
        let options = DataOptions { bot, explore: parsed(explore)?, threads: parsed(threads)? };
        let maker = game.0.clone().maker(game.layout(shape)?, &options);
        Ok(Self(Mutex::new(maker.map_err(refused)?)))
    }

    fn play<'py>(
        &self,
        py: Python<'py>,
        seed: u64,
        first: u64,
        games: usize,
    ) -> PyResult<Bound<'py, PyTuple>> {
        self.make(py, |maker, stopped| maker.play(seed, first, games, stopped))
    }

    fn replay<'py>(
        &self,
        py: Python<'py>,
        games: Vec<PyRef<'py, State>>,
    ) -> PyResult<Bound<'py, PyTuple>> {
        let games: Vec<_> = games.iter().map(|game| game.0.clone()).collect();
        self.make(py, |maker, stopped| maker.replay(&games, stopped))
    }
}
