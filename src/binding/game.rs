//! A game's fixed part, made from arguments, from a record or from a pickle.

use std::path::{Path, PathBuf};
use std::sync::atomic::AtomicBool;
use std::sync::{Arc, Mutex, PoisonError};

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value, json};

use super::batch::{AnyBatch, Batch, BatchOptions};
use super::observation::Layout;
use super::position::{AnyPosition, Position};
use super::{Bound, argument};
use crate::bots::{BotSpec, BuiltInBot, Profile};
use crate::game::notation::{Fault, Heading, Record, RecordFile};
use crate::game::{Configurable, SetSource, Setup};
use crate::games::{GameKind, with_game};
use crate::input::{Assignment, InputError, TextFile};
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
    /// At the first decision of the deal of `seed`.
    fn start(self: Arc<Self>, seed: u64) -> Box<dyn AnyPosition>;
    /// The position that [`AnyPosition::pack`] wrote.
    fn unpack(self: Arc<Self>, packed: &str) -> Result<Box<dyn AnyPosition>, InputError>;
    /// The columns of its observations.
    fn layout(&self, actions: &Value) -> Result<Layout, InputError>;
    /// Games to step together.
    fn batch(self: Arc<Self>, options: &BatchOptions) -> Result<Box<dyn AnyBatch>, InputError>;
}

/// What all the positions of one game share.
pub(super) struct SharedGame<G: Bound> {
    pub(super) game: Arc<G>,
    /// What the paths of its tile files are relative to: the current folder when it was made.
    folder: PathBuf,
    /// Building a bot takes far longer than its move, so those not in use wait here.
    idle_bots: Mutex<Vec<NamedBot<G>>>,
}

pub(super) struct NamedBot<G: Bound> {
    name: String,
    pub(super) bot: BuiltInBot<G>,
    /// Ends its search, if it searches.
    pub(super) stop: Option<Arc<AtomicBool>>,
}

impl<G: Bound> NamedBot<G> {
    fn new(game: &G, name: &str) -> Result<Self, InputError> {
        let profile = Profile::new(&BotSpec::parse(name, Path::new(""))?)?;
        let stop = Arc::<AtomicBool>::default();
        let bot = BuiltInBot::new(game, &profile, stop.clone());
        Ok(Self { name: name.to_owned(), bot, stop: profile.searches().then_some(stop) })
    }
}

impl<G: Bound> SharedGame<G> {
    pub(super) fn new(game: G) -> Arc<Self> {
        let has_files = game.sets().iter().any(|set| !set.built_in);
        let folder = std::env::current_dir().ok().filter(|_| has_files);
        Self::made_in(game, folder.unwrap_or_default())
    }

    fn made_in(game: G, folder: PathBuf) -> Arc<Self> {
        Arc::new(Self { game: Arc::new(game), folder, idle_bots: Mutex::default() })
    }

    pub(super) fn with_bot<T>(
        &self,
        name: &str,
        ask: impl FnOnce(&mut NamedBot<G>) -> T,
    ) -> Result<T, InputError> {
        let idle = || self.idle_bots.lock().unwrap_or_else(PoisonError::into_inner);
        let found = idle().extract_if(.., |bot| bot.name == name).next();
        let mut bot = match found {
            Some(bot) => bot,
            None => NamedBot::new(&*self.game, name)?,
        };
        let answer = ask(&mut bot);
        idle().push(bot);
        Ok(answer)
    }

    /// For its records in a file in `folder`.
    pub(super) fn heading(&self, folder: &Path) -> Heading {
        let mut sets = self.game.sets().to_vec();
        for set in sets.iter_mut().filter(|set| !set.built_in) {
            set.file.name = self.folder.join(&set.file.name).display().to_string();
        }
        Heading::new(&*self.game, &sets, folder)
    }

    fn changed_rules(&self) -> Map<String, Value> {
        self.game.changed_rules().into_iter().map(|rule| (rule.key, json!(rule.value))).collect()
    }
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
        let rules = self.game.rules().into_iter().map(|rule| (rule.key, json!(rule.value)));
        json!({
            "game": G::NAME,
            "sets": Value::from_iter(self.game.sets().iter().map(|set| set.file.name.as_str())),
            "rules": Value::from_iter(rules),
            "changed": self.changed_rules(),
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
            rules: self.changed_rules(),
            sets: self.game.sets().iter().map(set).collect(),
            folder: self.folder.display().to_string(),
        };
        json!(packed).to_string()
    }

    fn identity(&self) -> String {
        json!([G::NAME, self.players(), self.changed_rules(), self.game.tile_fingerprint()])
            .to_string()
    }

    fn start(self: Arc<Self>, seed: u64) -> Box<dyn AnyPosition> {
        Box::new(Position::start(self, seed))
    }

    fn unpack(self: Arc<Self>, packed: &str) -> Result<Box<dyn AnyPosition>, InputError> {
        Ok(Box::new(Position::unpack(self, packed)?))
    }

    fn layout(&self, actions: &Value) -> Result<Layout, InputError> {
        Layout::of(&*self.game, actions)
    }

    fn batch(self: Arc<Self>, options: &BatchOptions) -> Result<Box<dyn AnyBatch>, InputError> {
        Ok(Box::new(Batch::new(self, options)?))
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
    Ok(rules.iter().flat_map(|it| Assignment::flatten(&it.key, &it.value, "in `rules`")).collect())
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
    Assignment::new("game", name, "in the heading").read(&GameKind::NAMES)
}

pub(super) fn disagreement(fault: Fault) -> InputError {
    InputError::new(fault.to_string())
}

/// The position that a record reaches. What it has not drawn is shuffled by `seed`.
pub fn read_record(text: &str, seed: u64) -> Result<Box<dyn AnyPosition>, InputError> {
    let record = Record::parse(text.trim_start_matches('\u{feff}')).map_err(disagreement)?;
    RecordReader::default().read(&record, Path::new(""), seed)
}

/// The games of a file, read as they are asked for.
pub type Records = Box<dyn Iterator<Item = Result<Box<dyn AnyPosition>, InputError>> + Send>;

/// The same as [`read_record`], for each game of a file.
pub fn read_records(path: &Path, seed: u64) -> Result<Records, InputError> {
    let file = RecordFile::open(path)?;
    let (folder, mut reader) = (file.folder().to_owned(), RecordReader::default());
    Ok(Box::new(file.map(move |line| {
        let line = line?;
        let record = line.record().map_err(disagreement);
        let position = record.and_then(|record| reader.read(&record, &folder, seed));
        position.map_err(|fault| fault.at(&line.place))
    })))
}

/// Keeps the game of the last record, since building one takes far longer than reading a record.
#[derive(Default)]
struct RecordReader(Option<(Heading, Arc<dyn std::any::Any + Send + Sync>)>);

impl RecordReader {
    fn read(
        &mut self,
        record: &Record,
        folder: &Path,
        seed: u64,
    ) -> Result<Box<dyn AnyPosition>, InputError> {
        with_game!(kind_of(&record.heading.game)?, G => {
            let last = self.0.take().filter(|(heading, _)| *heading == record.heading);
            let shared = match last.and_then(|(_, shared)| shared.downcast().ok()) {
                Some(shared) => shared,
                None => SharedGame::new(record.heading.build::<G>(folder)?),
            };
            self.0 = Some((record.heading.clone(), shared.clone()));
            Ok(Box::new(Position::of_record(shared, record, seed)?))
        })
    }
}
