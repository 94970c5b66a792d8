//! The part of an experiment that is a training's own.

use std::path::Path;

use serde::Deserialize;
use toml::{Table, Value};

use crate::bots::BotSpec;
use crate::game::{Configurable, MAX_PLAYERS, Setup};
use crate::input::settings::{Domain, ListOf, Real, SpannedTable, Whole};
use crate::input::{Assignment, InputError, TextFile};
use crate::studies::Resolved;
use crate::studies::parameters::{Parameters, read_sets};
use crate::studies::study::top_keys;

const PLAYERS: ListOf<Whole<u8>> = ListOf(MAX_PLAYERS, Whole(2..=MAX_PLAYERS as u8));
const MAX_MIXED: usize = 32;

#[derive(Clone, Debug)]
pub(crate) struct Plan {
    /// `None` is to start from nothing.
    pub(super) bot: Option<BotSpec>,
    /// The rival of the learning curve.
    pub(super) against: BotSpec,
    pub(super) generations: Option<u32>,
    /// The deals of each point of the curve.
    pub(super) test_deals: u32,
    pub(super) learning_rate: Option<f32>,
    pub(super) mix: Vec<Mixed>,
}

/// Another game to train on: one `[[mix]]`.
#[derive(Clone, Debug)]
pub(super) struct Mixed {
    /// Of all games. Its numbers of players divide it evenly.
    pub(super) share: f32,
    /// Where these are empty, it has those of the experiment.
    sets: Vec<String>,
    players: Vec<u8>,
    rules: Vec<Assignment>,
    pub(super) origin: String,
}

#[derive(Deserialize)]
struct Tables {
    #[serde(default)]
    mix: Vec<SpannedTable>,
}

impl Plan {
    pub(crate) const KEYS: &[&str] =
        &["bot", "against", "generations", "test_deals", "learning_rate", "mix"];

    pub(crate) fn new() -> Result<Box<Self>, InputError> {
        let (bot, learning_rate, mix) = Default::default();
        let against = BotSpec::built_in("greedy-1")?;
        Ok(Box::new(Self { bot, against, generations: None, test_deals: 200, learning_rate, mix }))
    }

    pub(crate) fn read(file: &TextFile, folder: &Path) -> Result<Box<Self>, InputError> {
        let mut plan = Self::new()?;
        InputError::collect(top_keys(file)?.iter().map(|given| plan.set(given, folder)))?;
        let tables = file.parse::<Tables>()?.mix;
        plan.mix =
            InputError::collect(tables.iter().map(|table| Mixed::read(table, file, folder)))?;
        let share: f32 = plan.mix.iter().map(|mixed| mixed.share).sum();
        match plan.mix.last().filter(|_| share > 1.0001) {
            Some(last) => {
                let fault =
                    format!("the shares of [[mix]] add up to {share}, which is more than 1");
                Err(InputError::new(fault).at(&last.origin))
            }
            None => Ok(plan),
        }
    }

    /// Takes one of [`KEYS`](Self::KEYS), from a file or from a flag.
    pub(crate) fn set(&mut self, given: &Assignment, folder: &Path) -> Result<(), InputError> {
        let bot = || BotSpec::from_value(&given.value, folder, &given.origin);
        let is_mix =
            |tables: &Vec<Value>| tables.len() <= MAX_MIXED && tables.iter().all(Value::is_table);
        match given.key.as_str() {
            "bot" => self.bot = Some(bot()?),
            "against" => self.against = bot()?,
            "generations" => self.generations = Some(given.read(&Whole(1..=1000))?),
            "test_deals" => self.test_deals = given.read(&Whole(1..=1_000_000))?,
            "learning_rate" => self.learning_rate = Some(given.read(&Real(0.000_001..=0.01))?),
            "mix" if !given.value.as_array().is_some_and(is_mix) => {
                let fault = format!("start each of at most {MAX_MIXED} other games with [[mix]]");
                return Err(InputError::new(fault).at(&given.origin));
            }
            _ => {}
        }
        Ok(())
    }
}

impl Mixed {
    fn read(table: &SpannedTable, file: &TextFile, folder: &Path) -> Result<Self, InputError> {
        let given = Assignment::from_table(table, file);
        let origin = given.first().map_or(&file.name, |first| &first.origin).clone();
        let mut mixed = Self { share: 0.0, sets: vec![], players: vec![], rules: vec![], origin };
        for mut given in given {
            match given.key.as_str() {
                "share" => mixed.share = given.read(&Real(0.001..=1.0))?,
                "sets" => mixed.sets = read_sets(&given, folder)?,
                "players" => mixed.players = given.read(&PLAYERS)?,
                key => {
                    given.key = key.strip_prefix("rules.").unwrap_or(key).to_owned();
                    mixed.rules.push(given);
                }
            }
        }
        let fault = "each [[mix]] needs its `share` of all games, such as 0.2";
        if mixed.share > 0.0 { Ok(mixed) } else { Err(InputError::new(fault).at(&mixed.origin)) }
    }

    /// One game for each of its numbers of players, and its table in a stored experiment.
    pub(super) fn build<G: Configurable>(
        &self,
        parameters: &Parameters,
        resolved: &mut Resolved,
    ) -> Result<(Vec<G>, Table), InputError> {
        let mut setup = parameters.setup::<G>()?;
        if !self.sets.is_empty() {
            setup.sets = parameters.find_sets::<G>(&self.sets, &self.origin)?;
        }
        setup.rules.extend(self.rules.iter().cloned());
        let own = [setup.players as u8];
        let players = if self.players.is_empty() { &own[..] } else { &self.players };
        let build = |&players: &u8| G::build(&Setup { players: players.into(), ..setup.clone() });
        let games = players.iter().map(build).collect::<Result<Vec<_>, _>>()?;
        resolved.depends_on(games[0].tile_fingerprint());
        let mut table: Table = [
            ("share".to_owned(), Real(0.0..=1.0).write(&self.share)),
            ("sets".to_owned(), resolved.store_sets(&setup.sets).into()),
            ("players".to_owned(), players.to_vec().into()),
        ]
        .into_iter()
        .collect();
        table.extend(self.rules.iter().map(|rule| (rule.key.clone(), rule.value.clone())));
        Ok((games, table))
    }
}
