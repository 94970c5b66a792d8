//! Batches of games, stepped without the GIL.

use std::sync::{Mutex, MutexGuard};

use bellwether::binding::{AnyBatch, BatchOptions, Frame, Policy, Series, Start, Stopped};
use numpy::{PyArray1, PyReadonlyArray1};
use pyo3::prelude::*;
use pyo3::types::PyTuple;

use crate::model::{Game, Shape, State};
use crate::signals::{interruptible, load_numpy};
use crate::{IllegalMove, RunError, parsed, refused};

#[pyclass(frozen, module = "bellwether._core")]
pub(crate) struct Batch {
    batch: Mutex<Box<dyn AnyBatch>>,
    /// From flat observations and masks to an array of actions.
    policy: Option<Py<PyAny>>,
}

impl Batch {
    fn lock(&self) -> PyResult<MutexGuard<'_, Box<dyn AnyBatch>>> {
        let fault = "another thread is using this VectorEnv; give each thread its own";
        self.batch.try_lock().map_err(|_| RunError::new_err(fault))
    }

    /// What the policy raises is the result.
    fn advance<'py>(
        &self,
        py: Python<'py>,
        work: impl FnOnce(&mut dyn AnyBatch, Policy<'_>, Stopped<'_>) -> PyResult<Option<Frame>> + Send,
    ) -> PyResult<Bound<'py, PyTuple>> {
        let ask = |py: Python<'_>, cells, masks| {
            let policy = self.policy.as_ref().expect("only a batch with a policy asks it");
            let actions = policy
                .bind(py)
                .call1((PyArray1::from_vec(py, cells), PyArray1::from_vec(py, masks)))?;
            PyResult::Ok(actions.extract::<PyReadonlyArray1<'_, i64>>()?.as_array().to_vec())
        };
        let frame = interruptible(py, |stopped| {
            let mut raised = None;
            let mut policy = |cells, masks| {
                Python::attach(|py| ask(py, cells, masks))
                    .map_err(|exception| raised = Some(exception))
                    .ok()
            };
            let frame = work(&mut **self.lock()?, &mut policy, stopped);
            raised.map_or(frame, Err)
        });
        arrays(py, frame?)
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
    #[expect(clippy::too_many_arguments, reason = "they are those of the Python class")]
    fn new(
        game: &Bound<'_, Game>,
        games: &str,
        shape: Shape,
        threads: &str,
        reward: String,
        autoreset: String,
        opponents: Vec<String>,
        policy: Option<Py<PyAny>>,
        start: Option<PyRef<'_, State>>,
    ) -> PyResult<Self> {
        load_numpy(game.py())?;
        let options = BatchOptions {
            games: parsed(games)?,
            actions: shape.0.into(),
            version: shape.1.into(),
            threads: parsed(threads)?,
            reward,
            autoreset,
            opponents,
            has_policy: policy.is_some(),
            start: start.map(|start| start.0.clone()),
        };
        let batch = game.get().0.clone().batch(&options).map_err(refused)?;
        Ok(Self { batch: Mutex::new(batch), policy })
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
        self.advance(py, |batch, policy, stopped| {
            batch.reset(&starts, policy, stopped).map_err(refused)
        })
    }

    fn step<'py>(
        &self,
        py: Python<'py>,
        actions: PyReadonlyArray1<'py, i64>,
    ) -> PyResult<Bound<'py, PyTuple>> {
        let actions = actions.as_array().to_vec();
        self.advance(py, |batch, policy, stopped| {
            let stepped = batch.step(&actions, policy, stopped);
            stepped.map_err(|fault| IllegalMove::new_err(fault.to_string()))
        })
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
