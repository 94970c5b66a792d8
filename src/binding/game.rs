//! A game's fixed part, made from arguments, from a record or from a pickle.

use std::path::Path;
use std::sync::{Arc, Mutex, PoisonError};

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value, json};

use super::batch::{AnyBatch, Batch, BatchOptions};
use super::data::{AnyMaker, DataOptions, Maker};
use super::observation::Layout;
use super::{Bound, argument, position};
use crate::bots::{GameInProgress, SharedGame};
use crate::game::notation::{Record, RecordFile};
use crate::game::{Configurable, SetSource, Setup};
use crate::games::{GameKind, LastGame, Session, with_game};
use crate::input::{Assignment, InputError, Setting, TextFile, names_toml_file};
use crate::studies::Parameters;

/// Rules, tiles and the number of players, of either game.
pub trait AnyGame: Send + Sync {
    /// The number of seats.
    fn players(&self) -> usize;
    /// An object with the `game`, its `sets`, all `rules`, and the `changed` ones.
    fn describe(&self) -> Value;
    /// The tiles by id, as the protocol gives them.
    fn tiles(&self) -> Value;
    /// For [`unpack_game`]. It holds the text of the user's tile files.
    fn pack(&self) -> String;
    /// The same for two games that play alike, wherever their tiles came from.
    fn identity(&self) -> String;
    /// At the first decision of the deal of `seed`, or unless it `draws` before its first draw.
    fn start(self: Arc<Self>, seed: u64, draws: bool) -> Session;
    /// The position that [`position::pack`] wrote.
    fn unpack(self: Arc<Self>, packed: &str) -> Result<Session, InputError>;
    /// The columns of its observations.
    fn layout(&self, actions: &Value, version: &Value) -> Result<Layout, InputError>;
    /// Games to step together.
    fn batch(self: Arc<Self>, options: &BatchOptions) -> Result<Box<dyn AnyBatch>, InputError>;
    /// What turns its games into examples.
    fn maker(
        self: Arc<Self>,
        layout: Layout,
        options: &DataOptions,
    ) -> Result<Box<dyn AnyMaker>, InputError>;
}

fn rules_json(rules: Vec<Setting>) -> Map<String, Value> {
    rules.into_iter().map(|rule| (rule.key, json!(rule.value))).collect()
}

#[derive(Deserialize, Serialize)]
struct PackedGame {
    game: String,
    players: usize,
    rules: Map<String, Value>,
    /// The name of each, and its text unless it is built in.
    sets: Vec<(String, Option<String>)>,
    #[serde(default, skip_serializing_if = "String::is_empty")]
    folder: String,
}

impl PackedGame {
    fn setup<G: Configurable>(&self) -> Result<Setup, InputError> {
        let set = |(name, text): &(String, Option<String>)| match text {
            Some(text) => Ok(SetSource { file: TextFile::new(name, text), built_in: false }),
            None => SetSource::find::<G>(name, Path::new("")),
        };
        let sets = InputError::collect(self.sets.iter().map(set))?;
        let rules = assignments(&self.rules)?;
        Ok(Setup { sets, players: self.players, rules, pair_decks: false })
    }
}

impl<G: Bound> AnyGame for SharedGame<G> {
    fn players(&self) -> usize {
        self.game.players()
    }

    fn describe(&self) -> Value {
        json!({
            "game": G::NAME,
            "sets": self.game.sets().iter().map(|set| set.file.name.as_str()).collect::<Value>(),
            "rules": rules_json(self.game.rules()),
            "changed": rules_json(self.game.changed_rules()),
            "marks": self.game.marks_json().unwrap_or_else(|| json!([])),
        })
    }

    fn tiles(&self) -> Value {
        self.game.tiles_json()
    }

    fn pack(&self) -> String {
        let set = |SetSource { file, built_in }: &SetSource| {
            (file.name.clone(), (!built_in).then(|| file.text.clone()))
        };
        let packed = PackedGame {
            game: G::NAME.into(),
            players: self.game.players(),
            rules: rules_json(self.game.changed_rules()),
            sets: self.game.sets().iter().map(set).collect(),
            folder: self.folder.display().to_string(),
        };
        json!(packed).to_string()
    }

    fn identity(&self) -> String {
        let rules = rules_json(self.game.changed_rules());
        json!([G::NAME, self.players(), rules, self.game.tile_fingerprint()]).to_string()
    }

    fn start(self: Arc<Self>, seed: u64, draws: bool) -> Session {
        if draws {
            G::hide(position::after(self, &[], seed))
        } else {
            G::hide(GameInProgress::resume(self, seed, &[]))
        }
    }

    fn unpack(self: Arc<Self>, packed: &str) -> Result<Session, InputError> {
        position::unpack(self, packed)
    }

    fn layout(&self, actions: &Value, version: &Value) -> Result<Layout, InputError> {
        Layout::of(&self.game, actions, version)
    }

    fn batch(self: Arc<Self>, options: &BatchOptions) -> Result<Box<dyn AnyBatch>, InputError> {
        Ok(Box::new(Batch::new(self, options)?))
    }

    fn maker(
        self: Arc<Self>,
        layout: Layout,
        options: &DataOptions,
    ) -> Result<Box<dyn AnyMaker>, InputError> {
        Ok(Box::new(Maker::new(self, layout, options)?))
    }
}

/// Lays keyword arguments over `parameters`. One that is null is left as it is.
pub(super) fn apply(arguments: &Value, parameters: &mut Parameters) -> Result<(), InputError> {
    let given = arguments.as_object().into_iter().flatten().filter(|(_, value)| !value.is_null());
    for (key, value) in given {
        match value {
            Value::Object(rules) if key == "rules" => parameters.rules.extend(assignments(rules)?),
            _ if key == "rules" => {
                return Err(InputError::new(format!("`rules` must be a dict, not {value}")));
            }
            _ => parameters.set(&argument(key, value)?, Path::new(""))?,
        }
    }
    Ok(())
}

fn assignments(rules: &Map<String, Value>) -> Result<Vec<Assignment>, InputError> {
    let rules = InputError::collect(rules.iter().map(|(key, value)| argument(key, value)))?;
    Ok(rules
        .iter()
        .flat_map(|rule| Assignment::flatten(&rule.key, &rule.value, "in `rules`"))
        .collect())
}

/// From an object with any of `game`, `sets`, `players` and `rules`.
pub fn game(arguments: &Value) -> Result<Arc<dyn AnyGame>, InputError> {
    let mut parameters = Parameters::default();
    apply(arguments, &mut parameters)?;
    with_game!(parameters.game, G => Ok(SharedGame::new(G::build(&parameters.setup::<G>()?)?)))
}

/// The game that [`AnyGame::pack`] wrote.
pub fn unpack_game(packed: &str) -> Result<Arc<dyn AnyGame>, InputError> {
    let packed: PackedGame = unpacked(packed)?;
    with_game!(kind_of(&packed.game)?, G => {
        Ok(SharedGame::made_in(G::rebuild(&packed.setup::<G>()?)?, packed.folder.into()))
    })
}

/// Makes the game that [`AnyGame::pack`] wrote that of `parameters`.
pub(super) fn adopt(packed: &str, parameters: &mut Parameters) -> Result<(), InputError> {
    let packed: PackedGame = unpacked(packed)?;
    let kind = kind_of(&packed.game)?;
    parameters.adopt(kind, with_game!(kind, G => packed.setup::<G>()?), "argument");
    Ok(())
}

pub(super) fn unpacked<'a, T: Deserialize<'a>>(packed: &'a str) -> Result<T, InputError> {
    let fault = |error| InputError::new(format!("not a pickle of this version: {error}"));
    serde_json::from_str(packed).map_err(fault)
}

fn kind_of(name: &str) -> Result<GameKind, InputError> {
    GameKind::named(name, "in the heading")
}

/// The position that a record reaches. What it has not drawn is shuffled by `seed`.
pub fn read_record(text: &str, seed: u64) -> Result<Session, InputError> {
    let record = crate::import::parse(text.trim_start_matches('\u{feff}'))?;
    // A user's tile file may have changed since the last call.
    if record.heading.sets.iter().any(|set| names_toml_file(set.trim())) {
        return read(&record, Path::new(""), seed, &mut LastGame::default());
    }
    static LAST: Mutex<LastGame> = Mutex::new(LastGame::NONE);
    read(&record, Path::new(""), seed, &mut LAST.lock().unwrap_or_else(PoisonError::into_inner))
}

/// The games of a file, read as they are asked for.
pub type Records = Box<dyn Iterator<Item = Result<Session, InputError>> + Send>;

/// The same as [`read_record`], for each game of a file.
pub fn read_records(path: &Path, seed: u64) -> Result<Records, InputError> {
    let file = RecordFile::open(path)?;
    let folder = file.folder().to_owned();
    let mut last = LastGame::default();
    Ok(Box::new(file.map(move |line| {
        let line = line?;
        let record = crate::import::record(&line).map_err(InputError::from);
        let position = record.and_then(|record| read(&record, &folder, seed, &mut last));
        position.map_err(|fault| fault.at(&line.place))
    })))
}

fn read(
    record: &Record,
    folder: &Path,
    seed: u64,
    last: &mut LastGame,
) -> Result<Session, InputError> {
    with_game!(kind_of(&record.heading.game)?, G => {
        position::of_record(last.or_build::<G>(&record.heading, folder)?, record, seed)
    })
}
