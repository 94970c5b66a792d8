//! An experiment with nothing left to defaults, as a results folder stores it.

use std::collections::BTreeMap;

use toml::{Table, Value};

use super::parameters::Parameters;
use crate::bots::{Evaluated, NetworkName, Profile};
use crate::game::{Configurable, SetSource, Setup};
use crate::games::phrases;
use crate::input::settings::{Setting, fingerprint};
use crate::migrate;
use crate::store::files::short_hash;
use crate::store::{Definition, ENGINE_REVISION, EXPERIMENT_FILE, kept_sets};

/// Keys that say what is reported of the games, not how they are played or tallied.
const REPORT_KEYS: [&str; 3] = ["rows", "title", "tolerance"];
/// Keys that are no part of an identity. Tiles and rules count by their fingerprints, and the pile
/// check only adds a stage.
const UNHASHED_KEYS: [&str; 6] = ["deals", "most_deals", "sets", "tiles", "rules", "pile_check"];
/// Keys whose value is a bot, or a list of them.
const BOT_KEYS: [&str; 3] = ["bots", "bot", "against"];

#[derive(Clone, Debug, Default)]
pub(crate) struct Resolved {
    /// The keys of `experiment.toml`.
    pub(crate) table: Table,
    /// The user's tile files, by their paths inside the results folder.
    pub(crate) files: Vec<(String, String)>,
    /// The texts of the built-in sets in play, by name.
    pub(crate) built_in_sets: BTreeMap<String, String>,
    /// The networks of its bots, by the names of their files.
    pub(crate) networks: BTreeMap<String, String>,
    /// Those of them that play.
    pub(crate) playing: Vec<NetworkName>,
    pub(crate) has_time_budgets: bool,
    /// The names of the outside bots whose first forfeit would stop the run.
    pub(crate) outside_bots: Vec<String>,
    pub(crate) game: AboutGame,
    /// What decides the results but is not in `table`: tile contents, say.
    fingerprints: Vec<String>,
}

/// What a report says of the game that a study starts from.
#[derive(Clone, Debug, Default)]
pub(crate) struct AboutGame {
    pub(crate) name: &'static str,
    pub(crate) players: usize,
    pub(crate) sets: Vec<SetSource>,
    /// Those that differ from the published ones.
    pub(crate) changed_rules: Vec<Setting>,
    /// All of the above in one phrase.
    pub(crate) description: String,
    pub(crate) caveats: Vec<String>,
}

impl AboutGame {
    pub(crate) fn of<G: Configurable>(game: &G) -> Self {
        Self {
            name: G::NAME,
            players: game.players(),
            sets: game.sets().to_vec(),
            changed_rules: game.changed_rules(),
            description: phrases::game(game),
            caveats: game.caveats(),
        }
    }
}

impl Resolved {
    /// The keys that every study has. `study` is the value of that key.
    pub(crate) fn new<G: Configurable>(
        study: &str,
        parameters: &Parameters,
        setup: &Setup,
        game: &G,
        deals: u64,
    ) -> Self {
        let fingerprints = vec![game.tile_fingerprint(), fingerprint(game.rules())];
        let mut resolved = Self { fingerprints, game: AboutGame::of(game), ..Self::default() };
        let sets = resolved.store_sets(&setup.sets);
        let rules: Table = game.rules().into_iter().map(|rule| (rule.key, rule.value)).collect();
        resolved
            .with("study", study)
            .with("game", G::NAME)
            .with("sets", sets)
            .with("players", setup.players as i64)
            .with("deals", deals as i64)
            .with("seed", parameters.seed as i64)
            .with("rules", rules)
    }

    /// Adds one of a study's own keys.
    pub(crate) fn with(mut self, key: &str, value: impl Into<Value>) -> Self {
        self.table.insert(key.to_owned(), value.into());
        self
    }

    /// Adds under `key` a bot that plays.
    pub(crate) fn with_bot<G: Evaluated>(mut self, key: &str, bot: &Profile<G>) -> Self {
        self.seat(bot);
        self.with(key, bot.resolved())
    }

    /// Notes all that results must keep and say of a bot that plays.
    pub(crate) fn seat<G: Evaluated>(&mut self, bot: &Profile<G>) {
        self.has_time_budgets |= !bot.repeats();
        self.keep_network(bot);
        let name = bot.network().map(|network| NetworkName::of(&network));
        let is_new = name.as_ref().is_some_and(|name| !self.playing.contains(name));
        self.playing.extend(name.filter(|_| is_new));
    }

    /// Keeps the file that the stored settings of a learned bot name.
    pub(crate) fn keep_network<G: Evaluated>(&mut self, bot: &Profile<G>) {
        self.networks.extend(bot.network_file());
    }

    /// Makes `text` part of the identity.
    pub(crate) fn depends_on(&mut self, text: String) {
        self.fingerprints.push(text);
    }

    /// The value of a `sets` key. Each set's file is kept, so that the folder stands alone.
    pub(crate) fn store_sets(&mut self, sets: &[SetSource]) -> Vec<String> {
        let store = |set: &SetSource| {
            if set.built_in {
                self.built_in_sets.insert(set.file.name.clone(), set.file.text.clone());
                return set.file.name.clone();
            }
            let known = self.files.iter().position(|(_, text)| *text == set.file.text);
            let place = known.unwrap_or_else(|| {
                let name = format!("sets/{}.toml", self.files.len() + 1);
                self.files.push((name, set.file.text.clone()));
                self.files.len() - 1
            });
            self.files[place].0.clone()
        };
        sets.iter().map(store).collect()
    }

    /// What a results folder keeps of it. The identity is a hash of all that decides how a deal is
    /// played, so neither the number of deals nor paths are in it.
    pub(crate) fn definition(&self) -> Definition {
        let mut files = self.networks.clone();
        files.extend(self.files.iter().cloned());
        let mut hashes = Table::new();
        for (name, text) in &self.built_in_sets {
            files.insert(kept_sets::path_of_copy(name), text.clone());
            hashes.insert(name.clone(), kept_sets::hash(text).into());
        }
        let table = self.clone().with(kept_sets::KEY, hashes).table;
        let text = migrate::EXPERIMENT.heading() + &table.to_string();
        files.insert(EXPERIMENT_FILE.to_owned(), text);
        Definition::new(self.hash_without(&REPORT_KEYS), files)
    }

    /// Such a bot may play differently with nothing changed that its command names.
    pub(crate) fn has_outside_bots(&self) -> bool {
        bots_in(&mut self.table.clone()).any(|bot| !bot.contains_key("algorithm"))
    }

    fn hash_without(&self, keys: &[&str]) -> String {
        let mut table = self.table.clone();
        table.retain(|key, _| !UNHASHED_KEYS.contains(&key) && !keys.contains(&key));
        bots_in(&mut table).for_each(|bot| bot.retain(|key, _| key != "directory"));
        let whole = serde_json::json!([ENGINE_REVISION, table, self.fingerprints]);
        short_hash(whole.to_string())
    }

    /// The name of its folder under `results/local`.
    pub(crate) fn folder_name(&self) -> String {
        let study = self.table.get("study").and_then(Value::as_str).unwrap_or_default();
        format!("{study}-{}", self.hash_without(&[]))
    }
}

fn bots_in(experiment: &mut Table) -> impl Iterator<Item = &mut Table> {
    let values = experiment.iter_mut().filter(|(key, _)| BOT_KEYS.contains(&key.as_str()));
    let bots = values.flat_map(|(_, value)| match value {
        Value::Array(bots) => &mut bots[..],
        bot => std::slice::from_mut(bot),
    });
    bots.filter_map(Value::as_table_mut)
}
