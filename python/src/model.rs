//! Games, their states and their records.

use std::path::PathBuf;
use std::sync::{Arc, Mutex, PoisonError};

use bellwether::Seat;
use bellwether::binding::{self, AnyGame, AnyPosition};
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
pub(crate) struct State(pub(crate) Box<dyn AnyPosition>);

fn illegal(fault: bellwether::InputError) -> PyErr {
    IllegalMove::new_err(fault.to_string())
}

impl State {
    fn layout(&self, actions: usize) -> PyResult<binding::Layout> {
        self.0.game().layout(&actions.into()).map_err(refused)
    }
}

#[pymethods]
impl State {
    #[staticmethod]
    fn from_record(text: &str, seed: u64) -> PyResult<Self> {
        binding::read_record(text, seed).map(Self).map_err(refused)
    }

    fn game(&self) -> Game {
        Game(self.0.game())
    }

    fn to_move(&self) -> Option<usize> {
        self.0.to_move()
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
        self.0.play(&parsed(choice)?).map_err(illegal)
    }

    fn play_forced(&mut self) -> PyResult<()> {
        while let Some(choice) = self.0.forced_move() {
            self.0.play(&choice).map_err(illegal)?;
        }
        Ok(())
    }

    fn index_of(&self, choice: &str) -> PyResult<usize> {
        self.0.index_of(&parsed(choice)?).map_err(illegal)
    }

    fn copy(&self) -> Self {
        Self(self.0.boxed())
    }

    fn view(&self, seat: i64) -> PyResult<String> {
        Ok(self.0.view(seat).map_err(refused)?.to_string())
    }

    fn events(&self, seat: i64) -> PyResult<String> {
        Ok(Value::from(self.0.events(seat).map_err(refused)?).to_string())
    }

    fn redeal(&self, seat: i64, seed: u64) -> PyResult<Self> {
        self.0.redeal(seat, seed).map(Self).map_err(refused)
    }

    fn bot_move(&self, py: Python<'_>, bot: &str) -> PyResult<String> {
        Ok(interruptible(py, |stopped| self.0.bot_move(bot, stopped).map_err(refused))?.to_string())
    }

    fn bot_values(&self, py: Python<'_>, bot: &str) -> PyResult<String> {
        Ok(json!(py.detach(|| self.0.bot_values(bot)).map_err(refused)?).to_string())
    }

    fn record(&self, folder: PathBuf) -> String {
        self.0.record(&folder)
    }

    fn pack(&self) -> String {
        self.0.pack()
    }

    fn picture(&self) -> String {
        self.0.picture()
    }

    fn observe<'py>(
        &self,
        py: Python<'py>,
        actions: usize,
        seat: i64,
        path: Vec<i64>,
    ) -> PyResult<(Cells<'py>, Cells<'py>)> {
        load_numpy(py)?;
        let [cells, mask] = self.0.observe(&self.layout(actions)?, seat, &path).map_err(refused)?;
        Ok((PyArray1::from_vec(py, cells), PyArray1::from_vec(py, mask)))
    }

    fn narrowed(&self, actions: usize, path: Vec<i64>) -> PyResult<String> {
        let moves = self.0.narrowed(&self.layout(actions)?, &path).map_err(illegal)?;
        Ok(Value::from(moves).to_string())
    }

    fn returns(&self, reward: &str) -> PyResult<Vec<f32>> {
        self.0.returns(reward).map_err(refused)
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
