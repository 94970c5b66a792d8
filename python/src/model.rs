//! Games, their states and their records.

use std::path::PathBuf;
use std::sync::{Arc, Mutex, PoisonError};

use bellwether::binding::{self, AnyGame, position};
use bellwether::{Seat, Session};
use numpy::PyArray1;
use pyo3::prelude::*;
use serde_json::{Value, json};

use crate::signals::{interruptible, load_numpy};
use crate::{IllegalMove, parsed, refused};

type Names = Vec<&'static str>;
type Cells<'py> = Bound<'py, PyArray1<i8>>;

#[pyclass(frozen, module = "bellwether._core")]
pub(crate) struct Game(pub(crate) Arc<dyn AnyGame>);

#[pymethods]
impl Game {
    #[new]
    fn new(arguments: &str) -> PyResult<Self> {
        binding::game(&parsed(arguments)?).map(Self).map_err(refused)
    }

    #[staticmethod]
    fn unpack(packed: &str) -> PyResult<Self> {
        binding::unpack_game(packed).map(Self).map_err(refused)
    }

    fn pack(&self) -> String {
        self.0.pack()
    }

    fn identity(&self) -> String {
        self.0.identity()
    }

    fn players(&self) -> usize {
        self.0.players()
    }

    fn describe(&self) -> String {
        self.0.describe().to_string()
    }

    fn tiles(&self) -> String {
        self.0.tiles().to_string()
    }

    fn columns(&self, actions: &str) -> PyResult<(Names, Names, Names, usize)> {
        let layout = self.0.layout(&parsed(actions)?).map_err(refused)?;
        Ok((layout.table.into(), layout.seat.into(), layout.action.into(), layout.actions))
    }

    fn start(&self, seed: u64) -> State {
        State(self.0.clone().start(seed))
    }

    fn unpack_state(&self, packed: &str) -> PyResult<State> {
        self.0.clone().unpack(packed).map(State).map_err(refused)
    }
}

#[pyclass(module = "bellwether._core")]
pub(crate) struct State(pub(crate) Session);

fn illegal(fault: bellwether::InputError) -> PyErr {
    IllegalMove::new_err(fault.to_string())
}

impl State {
    fn seat(&self, seat: i64) -> PyResult<Seat> {
        position::seat(&self.0, seat).map_err(refused)
    }

    fn layout(&self, actions: usize) -> PyResult<binding::Layout> {
        position::game(&self.0).layout(&actions.into()).map_err(refused)
    }
}

#[pymethods]
impl State {
    #[staticmethod]
    fn from_record(text: &str, seed: u64) -> PyResult<Self> {
        binding::read_record(text, seed).map(Self).map_err(refused)
    }

    fn game(&self) -> Game {
        Game(position::game(&self.0))
    }

    fn to_move(&self) -> Option<usize> {
        self.0.to_move().map(Seat::index)
    }

    fn scores(&self) -> Vec<i32> {
        let scores = self.0.outcome().scores;
        Seat::all(self.0.players()).map(|seat| scores[seat]).collect()
    }

    fn winners(&self) -> Vec<usize> {
        self.0.outcome().winners.iter().map(Seat::index).collect()
    }

    fn moves(&self) -> String {
        Value::from(self.0.moves()).to_string()
    }

    fn play(&mut self, choice: &str) -> PyResult<()> {
        position::play(&mut self.0, &parsed(choice)?).map_err(illegal)
    }

    fn play_forced(&mut self) {
        position::play_forced(&mut self.0);
    }

    fn index_of(&self, choice: &str) -> PyResult<usize> {
        position::index_of(&self.0, &parsed(choice)?).map_err(illegal)
    }

    fn copy(&self) -> Self {
        Self(self.0.clone())
    }

    fn view(&self, seat: i64) -> PyResult<String> {
        Ok(self.0.view(self.seat(seat)?).map_err(refused)?.to_string())
    }

    fn events(&self, seat: i64) -> PyResult<String> {
        Ok(Value::from(self.0.events(self.seat(seat)?, 0).map_err(refused)?).to_string())
    }

    fn redeal(&self, seat: i64, seed: u64) -> PyResult<Self> {
        Ok(Self(position::redeal(&self.0, self.seat(seat)?, seed)))
    }

    fn bot_move(&self, py: Python<'_>, bot: &str) -> PyResult<String> {
        Ok(interruptible(py, |stopped| position::bot_move(&self.0, bot, stopped).map_err(refused))?
            .to_string())
    }

    fn bot_values(&self, py: Python<'_>, bot: &str) -> PyResult<String> {
        let values = interruptible(py, |stopped| {
            position::bot_values(&self.0, bot, stopped).map_err(refused)
        })?;
        Ok(json!(values).to_string())
    }

    fn record(&self, folder: PathBuf) -> String {
        position::record(&self.0, &folder)
    }

    fn pack(&self) -> String {
        position::pack(&self.0)
    }

    fn picture(&self) -> String {
        position::picture(&self.0)
    }

    fn observe<'py>(
        &self,
        py: Python<'py>,
        actions: usize,
        seat: i64,
        path: Vec<i64>,
    ) -> PyResult<(Cells<'py>, Cells<'py>)> {
        load_numpy(py)?;
        let seen = position::observe(&self.0, &self.layout(actions)?, self.seat(seat)?, &path);
        let [cells, mask] = seen.map_err(refused)?;
        Ok((PyArray1::from_vec(py, cells), PyArray1::from_vec(py, mask)))
    }

    fn narrowed(&self, actions: usize, path: Vec<i64>) -> PyResult<String> {
        let moves = position::narrowed(&self.0, &self.layout(actions)?, &path).map_err(illegal)?;
        Ok(Value::from(moves).to_string())
    }

    fn returns(&self, reward: &str) -> PyResult<Vec<f32>> {
        position::returns(&self.0, reward).map_err(refused)
    }
}

#[pyclass(frozen, module = "bellwether._core")]
pub(crate) struct Records(Mutex<binding::Records>);

#[pymethods]
impl Records {
    #[new]
    fn new(path: PathBuf, seed: u64) -> PyResult<Self> {
        Ok(Self(Mutex::new(binding::read_records(&path, seed).map_err(refused)?)))
    }

    fn read(&self) -> PyResult<Option<State>> {
        let next = self.0.lock().unwrap_or_else(PoisonError::into_inner).next();
        Ok(next.transpose().map_err(refused)?.map(State))
    }
}
