//! One game of a record file: the keys that every game has, around those of the game itself.

use std::path::{Component, Path, PathBuf};

use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::{Map, Value};

use super::{Fault, Keys, Notation, Replay};
use crate::game::{Event, Game, Next, SetSource, Setup};
use crate::input::{Assignment, InputError, same_name};
use crate::migrate;

/// Several times what every rule and the copies of every tile take.
const MAX_RULES_BYTES: usize = 32_000;
/// The keys, of any game, for what happens after the last of the `turns`.
const AFTER_TURNS: [&str; 4] = ["ransom_last", "discarded_last", "animal_last", "pending"];
const SHARED_KEYS: [&str; 13] = [
    "format",
    "game",
    "sets",
    "tile_hash",
    "rules",
    "players",
    "source",
    "deal",
    "seats",
    "forfeit",
    "play",
    "unfinished",
    "final",
];

/// The keys that say which game is played. All the records of a match share them.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub(crate) struct Heading {
    format: u32,
    pub(crate) game: String,
    pub(crate) sets: Vec<String>,
    /// Of the tiles in play, if a set is a user's file, which may change.
    #[serde(skip_serializing_if = "Option::is_none")]
    tile_hash: Option<String>,
    #[serde(skip_serializing_if = "Map::is_empty")]
    pub(crate) rules: Map<String, Value>,
    pub(crate) players: usize,
}

/// Where a recorded game came from. None of it is verified.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub(crate) struct Origin {
    /// Who scored the game.
    pub(crate) source: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) deal: Option<u64>,
    /// The name of the player in each seat.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub(crate) seats: Vec<String>,
    /// The seat that gave up the game, counted from 0.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) forfeit: Option<usize>,
}

#[derive(Serialize)]
struct Written<'a, Play, Resumption> {
    #[serde(flatten)]
    heading: &'a Heading,
    #[serde(flatten)]
    origin: &'a Origin,
    #[serde(rename = "play", skip_serializing_if = "Option::is_none")]
    resumption: Option<Resumption>,
    #[serde(flatten)]
    play: Play,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    unfinished: bool,
    #[serde(rename = "final", skip_serializing_if = "Option::is_none")]
    final_scores: Option<Vec<i32>>,
}

impl Heading {
    /// For records of `game`, which was built from `sets`, in a file in `folder`.
    pub(crate) fn new<G: Notation>(game: &G, sets: &[SetSource], folder: &Path) -> Self {
        let name = |set: &SetSource| {
            if set.built_in {
                set.file.name.clone()
            } else {
                path_from(folder, Path::new(&set.file.name))
            }
        };
        let changed = game.changed_rules().into_iter();
        Self {
            format: migrate::RECORD.0,
            game: G::NAME.to_owned(),
            sets: sets.iter().map(name).collect(),
            tile_hash: sets.iter().any(|set| !set.built_in).then(|| tile_hash(game)),
            rules: changed.map(|rule| (rule.key, serde_json::json!(rule.value))).collect(),
            players: game.players(),
        }
    }

    pub(crate) fn has_tile_hash(&self) -> bool {
        self.tile_hash.is_some()
    }

    /// The same rules and players, whatever tiles these `sets` have.
    pub(crate) fn with_sets(&self, sets: &[String]) -> Self {
        Self { sets: sets.to_vec(), tile_hash: None, ..self.clone() }
    }

    /// The record of `events`, as one line with its line end.
    pub(crate) fn write<G: Notation>(
        &self,
        game: &G,
        origin: &Origin,
        events: &[Event<G>],
    ) -> String {
        self.write_resumable(game, origin, None::<()>, events)
    }

    /// The same, with what `bellwether play` needs to go on with the game.
    pub(crate) fn write_resumable<G: Notation>(
        &self,
        game: &G,
        origin: &Origin,
        resumption: Option<impl Serialize>,
        events: &[Event<G>],
    ) -> String {
        let mut state = game.start().clone();
        events.iter().for_each(|event| event.apply(game, &mut state));
        let final_scores = final_scores(game, &state);
        let play = game.write_play(events);
        let unfinished = final_scores.is_none();
        let written = Written { heading: self, origin, resumption, play, unfinished, final_scores };
        serde_json::to_string(&written).expect("every key of a record is a string") + "\n"
    }

    /// The game described, for a record file in `folder`.
    pub(crate) fn build<G: Notation>(&self, folder: &Path) -> Result<G, InputError> {
        if !same_name(&self.game, G::NAME) {
            return Err(InputError::new(format!("the game is `{}`, not `{}`", self.game, G::NAME)));
        }
        let mut setup = Setup::new::<G>(&self.sets, folder, self.players)?;
        for (key, value) in &self.rules {
            let value = toml::Value::try_from(value)
                .map_err(|_| InputError::new(format!("in `rules`: `{key}` cannot be {value}")))?;
            setup.rules.extend(Assignment::flatten(key, &value, "in `rules`"));
        }
        let game = G::rebuild(&setup)?;
        if self.tile_hash.as_ref().is_some_and(|recorded| *recorded != tile_hash(&game)) {
            return Err(InputError::new(format!(
                "the tiles or marks of {} are no longer those that this game was played with; put them \
                 back, or take `tile_hash` out of the record to try it on today's",
                self.sets.join(", ")
            )));
        }
        Ok(game)
    }
}

fn tile_hash(game: &impl Notation) -> String {
    format!("{:08x}", crc32fast::hash(game.tile_fingerprint().as_bytes()))
}

fn final_scores<G: Game>(game: &G, state: &G::State) -> Option<Vec<i32>> {
    (game.next(state) == Next::Over).then(|| game.outcome(state).listed(game.players()))
}

/// The way from `folder` to `file`, with `/` between its steps on every system.
fn path_from(folder: &Path, file: &Path) -> String {
    let real = |path: &Path| Path::new(".").join(path).canonicalize().unwrap_or(path.to_owned());
    // The file keeps its own name, since a link to it may be all that ends in `.toml`.
    let target = real(file.parent().unwrap_or(file)).join(file.file_name().unwrap_or_default());
    let folder = real(folder);
    let shared = folder.components().zip(target.components()).take_while(|(a, b)| a == b).count();
    let path: PathBuf = if shared == 0 {
        // It is on another drive, where its real path would begin with `\\?\`.
        std::path::absolute(file).unwrap_or(target)
    } else {
        let up = folder.components().skip(shared).map(|_| Component::ParentDir);
        up.chain(target.components().skip(shared)).collect()
    };
    path.display().to_string().replace(std::path::MAIN_SEPARATOR, "/")
}

/// Which records may stop before the game does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Ending {
    /// Those that say `"unfinished":true`.
    AsStated,
    Anywhere,
}

/// A record whose moves have not been verified yet.
#[derive(Clone, Debug)]
pub(crate) struct Record {
    pub(crate) heading: Heading,
    pub(crate) origin: Origin,
    keys: Map<String, Value>,
}

impl Record {
    pub(crate) fn parse(text: &str) -> Result<Self, Fault> {
        Self::from_json(Self::json_of_one(text)?)
    }

    /// One game, which may be alone in a list.
    pub(crate) fn json_of_one(text: &str) -> Result<Value, Fault> {
        match super::json::parse(text, 1)? {
            Value::Array(mut games) if games.len() == 1 => Ok(games.remove(0)),
            Value::Array(games) => {
                Err(format!("expected one game, not a list of {}", games.len()).into())
            }
            game => Ok(game),
        }
    }

    pub(crate) fn from_json(value: Value) -> Result<Self, Fault> {
        let Value::Object(mut object) = value else {
            let hint = "; a list of games cannot follow games that are in no list";
            let hint = if value.is_array() { hint } else { "" };
            return Err(format!("expected a JSON object{hint}").into());
        };
        migrate::record(&mut object);
        let keys = Keys(&object);
        if keys.value("rules").is_some_and(|rules| rules.to_string().len() > MAX_RULES_BYTES) {
            return Err(format!("`rules` is past the limit of {MAX_RULES_BYTES} bytes").into());
        }
        let format: u32 = keys.need("format")?;
        migrate::RECORD.check(i64::from(format))?;
        let heading = Heading {
            format,
            game: keys.need("game")?,
            sets: keys.need("sets")?,
            tile_hash: keys.get("tile_hash")?,
            rules: keys.get("rules")?.unwrap_or_default(),
            players: keys.need("players")?,
        };
        let origin = Origin {
            source: keys.get("source")?.unwrap_or_default(),
            deal: keys.get("deal")?,
            seats: keys.get("seats")?.unwrap_or_default(),
            forfeit: keys.get("forfeit")?,
        };
        let players = heading.players;
        let named = origin.seats.len();
        if named != 0 && named != players {
            return Err(format!("`seats` has {named} names for {players} players").into());
        }
        if let Some(seat) = origin.forfeit.filter(|&seat| seat >= players) {
            return Err(format!("`forfeit` is {seat}, but {players} seats count from 0").into());
        }
        Ok(Self { heading, origin, keys: object })
    }

    /// What [`Heading::write_resumable`] has added, if it wrote this record.
    pub(crate) fn resumption<T: DeserializeOwned>(&self) -> Result<Option<T>, Fault> {
        Ok(Keys(&self.keys).get("play")?)
    }

    /// Verifies every move and check. `game` must be the one that the heading builds.
    pub(crate) fn replay<G: Notation>(&self, game: &G, ending: Ending) -> Result<Replay<G>, Fault> {
        let keys = Keys(&self.keys).only(&[&SHARED_KEYS[..], G::PLAY_KEYS].concat())?;
        let replay = game.read_play(keys)?;
        let unfinished = keys.get("unfinished")?.unwrap_or(false);
        let stops = format!("the record stops after turn {}, before the game ends", replay.turns());
        let fault = match final_scores(game, &replay.state) {
            Some(_) if unfinished => "`unfinished` is true, but the game is over".to_owned(),
            Some(scores) => return Ok(keys.check("final", &scores).map(|()| replay)?),
            None if ending == Ending::Anywhere => return Ok(replay),
            None if keys.value("final").is_some() => format!("{stops}, yet it has `final` scores"),
            None if unfinished => return Ok(replay),
            None => format!("{stops}, and does not say `\"unfinished\":true`"),
        };
        Err(fault.into())
    }

    /// The whole turns before `fault`, which [`Self::replay`] gave, unless even the deal is wrong.
    pub(crate) fn replay_before<G: Notation>(&self, game: &G, fault: &Fault) -> Option<Replay<G>> {
        let mut keys = self.keys.clone();
        if let Some(turn) = fault.turn {
            let (_, turns) = keys.iter_mut().find(|(key, _)| same_name(key, "turns"))?;
            turns.as_array_mut()?.truncate(turn - 1);
        } else if let Ok(replay) = game.read_play(Keys(&keys)) {
            return Some(replay);
        }
        keys.retain(|key, _| !AFTER_TURNS.iter().any(|after| same_name(after, key)));
        game.read_play(Keys(&keys)).ok()
    }
}
