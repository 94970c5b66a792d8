//! The setup screen: what it offers, and the plan that its form stands for.
//!
//! A page names no file and no program of its own. It can pick those of the command line, and
//! the tile files of the folder.

use std::path::Path;

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::Plan;
use super::prompt::Hosted;
use super::seats::person_named;
use super::shelf::{SavedGame, TileFile};
use super::storage::IS_IN_BROWSER;
use crate::bots::{BotSpec, LEARNED};
use crate::game::{Configurable, Setup};
use crate::games::{GameKind, with_game};
use crate::input::{Assignment, InputError, names_toml_file, unknown};
use crate::studies::{Parameters, SEEDS};
use crate::viewer::{PERSON, as_typed};
use crate::words::distinct;

/// The bots to offer first, in order of strength.
const LEVELS: [(&str, &str); 5] = [
    ("random", "very easy"),
    ("greedy-1", "easy"),
    ("greedy", "medium"),
    ("learned", "hard"),
    ("learned-mcts", "very hard"),
];
const ORIGIN: &str = "in the setup";

#[derive(Clone, Deserialize, Serialize)]
pub(super) struct Form {
    game: String,
    pub(super) sets: Vec<String>,
    seats: Vec<String>,
    /// Each as `KEY=VALUE`.
    rules: Vec<String>,
    table: bool,
    /// Empty for a fresh deal.
    pub(super) seed: String,
}

impl Form {
    pub(super) fn of(plan: &Plan) -> Self {
        let Parameters { game, sets, rules, players, .. } = &plan.parameters;
        let usual = with_game!(game, G => G::DEFAULT_SETS).iter().map(|&name| name.to_owned());
        let seat = |seat| if seat == 0 || plan.table { PERSON } else { LEARNED }.to_owned();
        Self {
            game: plan.game_name().to_owned(),
            sets: sets.as_ref().map_or_else(|| usual.collect(), |(names, _)| names.clone()),
            seats: if plan.seats.is_empty() {
                (0..*players).map(seat).collect()
            } else {
                plan.seats.clone()
            },
            rules: rules
                .iter()
                .map(|rule| format!("{}={}", rule.key, as_typed(&rule.value)))
                .collect(),
            table: plan.table,
            seed: plan.seed.map(|seed| seed.to_string()).unwrap_or_default(),
        }
    }
}

pub(super) struct Offer {
    /// What the screen starts from.
    pub(super) form: Form,
    /// These two are as they were when the folder was last looked at.
    pub(super) saved: Vec<SavedGame>,
    pub(super) tile_files: Vec<TileFile>,
    /// The sets and seats that the command line has named.
    given: Form,
}

impl Offer {
    pub(super) fn new(plan: &Plan) -> Result<Self, InputError> {
        with_game!(plan.parameters.game, G => plan.build::<G>().map(drop))?;
        let given = Form::of(plan);
        Ok(Self { form: given.clone(), saved: Vec::new(), tile_files: Vec::new(), given })
    }

    pub(super) fn json(&self) -> Result<Value, InputError> {
        let game = |&(_, kind): &(_, GameKind)| with_game!(kind, G => game::<G>(self));
        Ok(json!({
            "games": InputError::collect(GameKind::NAMES.0.iter().map(game))?,
            "form": self.form,
            "saved": self.saved,
            "isInBrowser": IS_IN_BROWSER,
        }))
    }

    /// The tile files for the game of this name.
    fn own_sets(&self, game: &str) -> Vec<String> {
        let given =
            self.given.sets.iter().filter(|set| self.given.game == game && names_toml_file(set));
        let found = self.tile_files.iter().filter(|file| Plan::name_of(file.kind) == game);
        distinct(given.chain(found.map(|file| &file.path)).cloned())
    }

    pub(super) fn has_set(&self, set: &str) -> bool {
        let found = self.tile_files.iter().map(|file| &file.path);
        found.chain(&self.given.sets).any(|offered| offered == set)
    }

    /// The `name` in its file, of which a game can have only one set.
    pub(super) fn name_of_set(&self, set: &str) -> String {
        let known = self.tile_files.iter().find(|file| file.path == set).cloned();
        let read = || names_toml_file(set).then(|| TileFile::read(Path::new(set)).ok())?;
        known.or_else(read).map_or_else(|| set.to_owned(), |file| file.name)
    }

    /// A game of the screen's seats, with one set put among its sets by `add`. If they do not go
    /// together, it is put among those that the game needs.
    pub(super) fn plan_to_try(
        &self,
        kind: GameKind,
        add: impl Fn(&[String]) -> Vec<String>,
    ) -> Result<Plan, InputError> {
        let mut usual = Plan::default();
        usual.parameters.game = kind;
        let usual = Form::of(&usual);
        let form = if self.form.game == usual.game { &self.form } else { &usual };
        let needed = &usual.sets[..usize::from(with_game!(kind, G => G::MIXES_SETS))];
        let checked = |form: Form| {
            let plan = self.plan(&form)?;
            with_game!(kind, G => plan.build::<G>().map(drop)).map(|()| plan)
        };
        checked(Form { sets: add(&form.sets), table: false, ..form.clone() })
            .or_else(|_| checked(Form { sets: add(needed), ..usual.clone() }))
    }

    pub(super) fn plan(&self, form: &Form) -> Result<Plan, InputError> {
        let is_foreign = |set: &&String| names_toml_file(set.trim()) && !self.has_set(set);
        if let Some(set) = form.sets.iter().find(is_foreign) {
            return Err(InputError::new(format!("the file `{set}` must be named with --sets")));
        }
        let roster: Vec<_> = BotSpec::roster()?.into_iter().map(|bot| bot.name).collect();
        let is_offered = |seat: &&String| {
            person_named(seat).is_some() || roster.contains(seat) || self.given.seats.contains(seat)
        };
        if let Some(seat) = form.seats.iter().find(|seat| !is_offered(seat)) {
            let fault = unknown("bot", seat, &roster);
            return Err(InputError::new(format!("{fault}; any other must be named with --seat")));
        }
        let mut parameters = Parameters::default();
        parameters.set(&Assignment::new("game", form.game.as_str(), ORIGIN), Path::new(""))?;
        let players = Assignment::new("players", form.seats.len() as i64, ORIGIN);
        parameters.set(&players, Path::new(""))?;
        parameters.sets = Some((form.sets.clone(), ORIGIN.to_owned()));
        let rules = form.rules.iter().map(|rule| Assignment::parse(rule, ORIGIN));
        parameters.rules = InputError::collect(rules)?;
        let seed = Some(form.seed.trim()).filter(|seed| !seed.is_empty());
        let seed =
            seed.map(|seed| Assignment::new("seed", seed, ORIGIN).read(&SEEDS)).transpose()?;
        let seed = seed.map(i64::unsigned_abs);
        Ok(Plan { parameters, seats: form.seats.clone(), table: form.table, seed })
    }
}

fn entry(name: &str, about: &str) -> Value {
    json!({ "name": name, "about": about })
}

/// Those that play the game of this name, with the levels first.
fn bots(game: &str, given: &Form) -> Result<Vec<Value>, InputError> {
    let mut roster = BotSpec::roster()?;
    roster.retain(|bot| bot.game.is_none_or(|own| own == game));
    let level = |bot: &BotSpec| LEVELS.iter().position(|level| level.0 == bot.name);
    roster.sort_by_key(|bot| level(bot).unwrap_or(LEVELS.len()));
    let listed = |bot: &BotSpec| json!({ "name": bot.name, "about": bot.about, "level": level(bot).map(|at| LEVELS[at].1) });
    let mut bots: Vec<Value> = roster.iter().map(listed).collect();
    for seat in given.seats.iter().filter(|seat| person_named(seat).is_none()) {
        if bots.iter().all(|bot| bot["name"] != **seat) {
            bots.push(entry(seat, "Named on the command line."));
        }
    }
    Ok(bots)
}

fn game<G: Hosted>(offer: &Offer) -> Result<Value, InputError> {
    let built_in = |&(name, text): &(&str, &str)| {
        let headline = text.lines().next().unwrap_or_default().replace("# ", "");
        let has_tiles = text.contains("[[tile]]");
        json!({ "name": name, "about": headline, "family": name, "hasTiles": has_tiles })
    };
    let own = |set: String| {
        let family = offer.name_of_set(&set);
        let about = if G::SETS.iter().any(|(name, _)| *name == family) {
            match offer.tile_files.iter().find(|file| file.path == set).map(|file| file.doubts) {
                Some(0) | None => format!("Your own version of {family}."),
                Some(doubts) => {
                    format!("Your own version of {family}, with {doubts} still to check.")
                }
            }
        } else {
            "Your own tile file.".to_owned()
        };
        json!({ "name": set, "about": about, "family": family, "hasTiles": true, "isOwn": true })
    };
    let own = offer.own_sets(G::NAME).into_iter().map(own);
    let sets: Vec<Value> = G::SETS.iter().map(built_in).chain(own).collect();
    let usual = G::build(&Setup::new::<G>(G::DEFAULT_SETS, Path::new(""), 2)?)?;
    let rules = usual.rules().into_iter().map(|rule| {
        let about = format!("{} It is {}.", rule.about, rule.expected);
        json!({ "key": rule.key, "usual": as_typed(&rule.default), "about": about })
    });
    Ok(json!({
        "name": G::NAME,
        "title": G::TITLE,
        "sets": sets,
        "usualSets": G::DEFAULT_SETS,
        "mixesSets": G::MIXES_SETS,
        "bots": bots(G::NAME, &offer.given)?,
        "rules": rules.collect::<Value>(),
        "seats": (G::SEATS[..G::MOST_PLAYERS].iter().map(|(name, colour)| {
            json!({ "name": name, "colour": colour })
        })).collect::<Value>(),
        "hasTable": G::TABLE_SOURCE.is_some(),
    }))
}
