//! Batches of games, stepped without the GIL.

use std::sync::{Mutex, MutexGuard};

use bellwether::binding::{AnyBatch, BatchOptions, Frame, Series, Start};
use numpy::{PyArray1, PyReadonlyArray1};
use pyo3::prelude::*;
use pyo3::types::PyTuple;

use crate::model::{Game, State};
use crate::signals::{interruptible, load_numpy};
use crate::{IllegalMove, RunError, parsed, refused};

#[pyclass(frozen, module = "bellwether._core")]
pub(crate) struct Batch(Mutex<Box<dyn AnyBatch>>);

impl Batch {
    fn lock(&self) -> PyResult<MutexGuard<'_, Box<dyn AnyBatch>>> {
        let fault = "another thread is using this VectorEnv; give each thread its own";
        self.0.try_lock().map_err(|_| RunError::new_err(fault))
    }
}

fn arrays(py: Python<'_>, frame: Frame) -> PyResult<Bound<'_, PyTuple>> {
    let arrays = (
        PyArray1::from_vec(py, frame.observations),
        PyArray1::from_vec(py, frame.masks),
        PyArray1::from_vec(py, frame.seats),
        PyArray1::from_vec(py, frame.actors),
        PyArray1::from_vec(py, frame.earned),
        PyArray1::from_vec(py, frame.ended),
        PyArray1::from_vec(py, frame.rewards),
        PyArray1::from_vec(py, frame.scores),
        PyArray1::from_vec(py, frame.last_seen),
    );
    arrays.into_pyobject(py)
}

#[pymethods]
impl Batch {
    #[new]
    fn new(
        game: &Bound<'_, Game>,
        games: &str,
        actions: usize,
        threads: &str,
        reward: String,
        autoreset: String,
        opponents: Vec<String>,
    ) -> PyResult<Self> {
        load_numpy(game.py())?;
        let options = BatchOptions {
            games: parsed(games)?,
            actions: actions.into(),
            threads: parsed(threads)?,
            reward,
            autoreset,
            opponents,
        };
        Ok(Self(Mutex::new(game.get().0.clone().batch(&options).map_err(refused)?)))
    }

    /// Starts each game in `mask`: on its new series if it is given one, and else on its next deal.
    fn reset<'py>(
        &self,
        py: Python<'py>,
        series: Vec<Option<Series>>,
        mask: Vec<bool>,
    ) -> PyResult<Bound<'py, PyTuple>> {
        let start = |(series, is_reset): (Option<Series>, bool)| {
            if is_reset { series.map_or(Start::NextDeal, Start::Series) } else { Start::Keep }
        };
        let starts: Vec<Start> = series.into_iter().zip(mask).map(start).collect();
        let frame =
            interruptible(py, |stopped| self.lock()?.reset(&starts, stopped).map_err(refused));
        arrays(py, frame?)
    }

    fn step<'py>(
        &self,
        py: Python<'py>,
        actions: PyReadonlyArray1<'py, i64>,
    ) -> PyResult<Bound<'py, PyTuple>> {
        let actions = actions.as_array().to_vec();
        let frame = interruptible(py, |stopped| {
            let stepped = self.lock()?.step(&actions, stopped);
            stepped.map_err(|fault| IllegalMove::new_err(fault.to_string()))
        });
        arrays(py, frame?)
    }

    fn state(&self, game: i64) -> PyResult<State> {
        self.lock()?.position(game).map(State).map_err(refused)
    }

    fn pack(&self, py: Python<'_>) -> PyResult<String> {
        interruptible(py, |stopped| Ok(self.lock()?.pack(stopped)))
    }

    fn unpack(&self, py: Python<'_>, packed: &str) -> PyResult<()> {
        interruptible(py, |stopped| self.lock()?.unpack(packed, stopped).map_err(refused))
    }
}
