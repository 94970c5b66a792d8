//! The setup screen: what it offers, and the plan that its form stands for.
//!
//! A page names no file and no program of its own. It can pick those of the command line.

use std::path::Path;

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::Plan;
use super::prompt::Hosted;
use super::seats::person_named;
use super::unfinished::Unfinished;
use crate::bots::{BotSpec, LEARNED};
use crate::game::{Configurable, Setup};
use crate::games::{GameKind, with_game};
use crate::input::{Assignment, InputError, names_toml_file, unknown};
use crate::studies::{Parameters, SEEDS};
use crate::viewer::{PERSON, as_typed};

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
    sets: Vec<String>,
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

#[derive(Serialize)]
pub(super) struct Offer {
    games: Vec<Value>,
    /// What the screen starts from.
    pub(super) form: Form,
    /// The games to go on with, as they were when the screen was last opened.
    pub(super) unfinished: Vec<Unfinished>,
    /// The sets and seats that the command line has named.
    #[serde(skip)]
    given: Form,
}

impl Offer {
    pub(super) fn new(plan: &Plan) -> Result<Self, InputError> {
        with_game!(plan.parameters.game, G => plan.build::<G>().map(drop))?;
        let given = Form::of(plan);
        let games =
            GameKind::NAMES.0.iter().map(|(_, kind)| with_game!(kind, G => game::<G>(&given)));
        let games = InputError::collect(games)?;
        Ok(Self { games, form: given.clone(), unfinished: Vec::new(), given })
    }

    pub(super) fn plan(&self, form: &Form) -> Result<Plan, InputError> {
        let is_foreign =
            |set: &&String| names_toml_file(set.trim()) && !self.given.sets.contains(set);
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

fn game<G: Hosted>(given: &Form) -> Result<Value, InputError> {
    let headline = |text: &'static str| text.lines().next().unwrap_or_default().replace("# ", "");
    let mut sets: Vec<_> =
        G::SETS.iter().map(|(name, text)| entry(name, &headline(text))).collect();
    let own = given.sets.iter().filter(|set| given.game == G::NAME && names_toml_file(set));
    sets.extend(own.map(|set| entry(set, "Your own tile file.")));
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
        "bots": bots(G::NAME, given)?,
        "rules": rules.collect::<Value>(),
        "seats": (G::SEATS[..G::MOST_PLAYERS].iter().map(|(name, colour)| {
            json!({ "name": name, "colour": colour })
        })).collect::<Value>(),
        "hasTable": G::TABLE_SOURCE.is_some(),
    }))
}
