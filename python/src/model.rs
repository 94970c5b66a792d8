//! Games, their states and their records.

use std::path::PathBuf;
use std::sync::{Arc, Mutex, PoisonError};

use bellwether::binding::{self, AnyGame, Layout, chance, position, positions};
use bellwether::{Seat, Session};
use numpy::PyArray1;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyList};
use pythonize::Pythonizer;
use serde_json::{Value, json};

use crate::data::Positions;
use crate::moves::as_moves;
use crate::signals::{interruptible, load_numpy};
use crate::{IllegalMove, parsed, refused};

type Names = Vec<&'static str>;
/// The length of the mask, and the version of the columns.
pub(crate) type Shape = (i64, i64);
type Cells<'py> = Bound<'py, PyArray1<i8>>;

#[pyclass(frozen, module = "bellwether._core")]
pub(crate) struct Game(pub(crate) Arc<dyn AnyGame>);

impl Game {
    pub(crate) fn layout(&self, (actions, version): Shape) -> PyResult<Layout> {
        self.0.layout(&actions.into(), &version.into()).map_err(refused)
    }
}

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

    fn columns(&self, actions: &str, version: &str) -> PyResult<(Names, Names, Names, Shape)> {
        let layout = self.0.layout(&parsed(actions)?, &parsed(version)?).map_err(refused)?;
        Ok((
            layout.table,
            layout.seat,
            layout.action,
            (layout.actions as i64, layout.version.into()),
        ))
    }

    fn start(&self, seed: u64, draws: bool) -> State {
        State(self.0.clone().start(seed, draws))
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

    fn layout(&self, shape: Shape) -> PyResult<Layout> {
        self.game().layout(shape)
    }

    fn by_move<'py>(
        &self,
        py: Python<'py>,
        (places, values): position::Values,
    ) -> PyResult<Bound<'py, PyDict>> {
        let moves = position::moves_at(&self.0, &places, as_moves(py))?.cast_into::<PyList>()?;
        let by_move = PyDict::new(py);
        moves.iter().zip(values).try_for_each(|(choice, value)| by_move.set_item(choice, value))?;
        Ok(by_move)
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

    fn moves<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        Ok(position::moves(&self.0, as_moves(py))?)
    }

    fn play(&mut self, choice: &str, draws: bool) -> PyResult<()> {
        position::play(&mut self.0, &parsed(choice)?, draws).map_err(illegal)
    }

    fn is_waiting(&self) -> bool {
        chance::is_waiting(&self.0)
    }

    fn draws(&self) -> String {
        json!(chance::draws(&self.0)).to_string()
    }

    fn draw(&mut self, chosen: Option<&str>) -> PyResult<()> {
        chance::draw(&mut self.0, chosen.map(parsed).transpose()?.as_ref()).map_err(illegal)
    }

    fn key(&self) -> String {
        chance::key(&self.0)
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

    fn view<'py>(&self, py: Python<'py>, seat: i64) -> PyResult<Bound<'py, PyAny>> {
        Ok(position::view(&self.0, self.seat(seat)?, Pythonizer::new(py))?)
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

    fn bot_values<'py>(&self, py: Python<'py>, bot: &str) -> PyResult<Bound<'py, PyDict>> {
        let values = interruptible(py, |stopped| {
            position::bot_values(&self.0, bot, stopped).map_err(refused)
        })?;
        self.by_move(py, values)
    }

    /// `value` takes positions and their number, and gives a list.
    fn judged_values<'py>(
        &self,
        py: Python<'py>,
        bot: &str,
        shape: Shape,
        value: Py<PyAny>,
    ) -> PyResult<Bound<'py, PyDict>> {
        let layout = self.layout(shape)?;
        let mut raised = None;
        let values = py.detach(|| {
            position::judged_values(&self.0, bot, &layout, &mut |positions, count| {
                let margins = Python::attach(|py| {
                    value.call1(py, (Positions(positions), count))?.extract(py)
                });
                margins.map_err(|exception| raised = Some(exception)).ok()
            })
        });
        raised.map_or(Ok(()), Err)?;
        self.by_move(py, values.map_err(refused)?)
    }

    fn positions(&self, shape: Shape, seat: i64, path: Vec<i64>) -> PyResult<Positions> {
        let seen = positions::of_session(&self.0, &self.layout(shape)?, self.seat(seat)?, &path);
        seen.map(Positions).map_err(illegal)
    }

    fn actions_for(&self, shape: Shape, choice: &str) -> PyResult<Vec<usize>> {
        position::actions_for(&self.0, &self.layout(shape)?, &parsed(choice)?).map_err(illegal)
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
        shape: Shape,
        seat: i64,
        path: Vec<i64>,
    ) -> PyResult<(Cells<'py>, Cells<'py>)> {
        load_numpy(py)?;
        let seen = position::observe(&self.0, &self.layout(shape)?, self.seat(seat)?, &path);
        let [cells, mask] = seen.map_err(illegal)?;
        Ok((PyArray1::from_vec(py, cells), PyArray1::from_vec(py, mask)))
    }

    fn narrowed(&self, shape: Shape, path: Vec<i64>) -> PyResult<String> {
        let moves = position::narrowed(&self.0, &self.layout(shape)?, &path).map_err(illegal)?;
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
