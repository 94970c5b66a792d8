//! Batches of games, stepped without the GIL.

use std::cell::{Cell, RefCell};
use std::sync::Mutex;
use std::time::{Duration, Instant};

use bellwether::binding::{AnyBatch, BatchOptions, Frame};
use numpy::{PyArray1, PyReadonlyArray1};
use pyo3::prelude::*;
use pyo3::types::PyTuple;

use crate::model::{Game, State};
use crate::{IllegalMove, RunError, parsed, refused};

/// How long a step may run before it takes the GIL to look for Ctrl-C.
const BETWEEN_SIGNALS: Duration = Duration::from_millis(100);

#[pyclass(frozen, module = "bellwether._core")]
pub(crate) struct Batch(Mutex<Box<dyn AnyBatch>>);

fn in_use<T>(_: T) -> PyErr {
    RunError::new_err("another thread is using this VectorEnv; give each thread its own")
}

impl Batch {
    fn sweep<'py>(
        &self,
        py: Python<'py>,
        work: impl FnOnce(&mut dyn AnyBatch, &dyn Fn() -> bool) -> PyResult<Option<Frame>> + Send,
    ) -> PyResult<Bound<'py, PyTuple>> {
        let frame = py.detach(|| {
            let (looked, signal) = (Cell::new(Instant::now()), RefCell::new(Ok(())));
            let stopped = || {
                if looked.get().elapsed() > BETWEEN_SIGNALS {
                    *signal.borrow_mut() = Python::attach(|py| py.check_signals());
                    looked.set(Instant::now());
                }
                signal.borrow().is_err()
            };
            let frame = work(&mut **self.0.try_lock().map_err(in_use)?, &stopped)?;
            signal.into_inner().map(|()| frame.unwrap_or_default())
        })?;
        let arrays = (
            PyArray1::from_vec(py, frame.observations),
            PyArray1::from_vec(py, frame.masks),
            PyArray1::from_vec(py, frame.seats),
            PyArray1::from_vec(py, frame.ended),
            PyArray1::from_vec(py, frame.rewards),
            PyArray1::from_vec(py, frame.scores),
        );
        arrays.into_pyobject(py)
    }
}

#[pymethods]
impl Batch {
    #[new]
    fn new(
        game: &Game,
        games: &str,
        actions: usize,
        threads: &str,
        reward: String,
        opponents: Vec<String>,
    ) -> PyResult<Self> {
        let (games, actions, threads) = (parsed(games)?, actions.into(), parsed(threads)?);
        let options = BatchOptions { games, actions, threads, reward, opponents };
        Ok(Self(Mutex::new(game.0.clone().batch(&options).map_err(refused)?)))
    }

    fn reset<'py>(&self, py: Python<'py>, seed: u64) -> PyResult<Bound<'py, PyTuple>> {
        self.sweep(py, |batch, stopped| batch.reset(seed, stopped).map_err(refused))
    }

    fn step<'py>(
        &self,
        py: Python<'py>,
        actions: PyReadonlyArray1<'py, i64>,
    ) -> PyResult<Bound<'py, PyTuple>> {
        let actions = actions.as_array().to_vec();
        self.sweep(py, |batch, stopped| {
            batch.step(&actions, stopped).map_err(|fault| IllegalMove::new_err(fault.to_string()))
        })
    }

    fn state(&self, game: i64) -> PyResult<State> {
        self.0.try_lock().map_err(in_use)?.position(game).map(State).map_err(refused)
    }
}
