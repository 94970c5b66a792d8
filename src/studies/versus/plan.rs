//! The part of an experiment that is a match's own.

use std::path::Path;

use serde::Deserialize;
use toml::Spanned;

use crate::bots::{BotSpec, Timeouts};
use crate::input::settings::{Domain, ListOf, Real, Switch, settings};
use crate::input::{Assignment, InputError, Settings, TextFile};
use crate::stats::{MAX_ENTRANTS, Sprt};
use crate::studies::study::top_keys;

/// The default time to start, in seconds: enough to load a large library from a network disk.
const START_TIMEOUT: f64 = 60.0;
/// By default a bot also has at least so many seconds more to start than to move.
const START_BEYOND_A_MOVE: f32 = 5.0;
const SECONDS: Real = Real(0.01..=3600.0);

#[derive(Clone, Debug, Default)]
pub(crate) struct Plan {
    pub(super) bots: Vec<BotSpec>,
    pub(super) terms: Terms,
}

settings! {
    /// How a match is played, whoever plays it.
    pub(crate) struct Terms {
        /// Whether only the tables that include the first bot are played.
        gauntlet: bool = false, Switch;
        /// The seconds that an outside bot may take over a move.
        move_timeout: f32 = 5.0, SECONDS;
        /// The seconds that it may take to start, and again over the first move of a process.
        start_timeout: Option<f32> = None, Optional(SECONDS);
        /// Whether the match stops as soon as the sequential test is decided.
        sprt: bool = false, Switch;
        /// The lower and upper bound on the first bot's lead.
        sprt_elo: Vec<f32> = vec![0.0, 20.0], ListOf(2, Real(-1000.0..=1000.0));
        /// The chances of wrongly accepting the upper and the lower bound.
        sprt_errors: Vec<f32> = vec![0.05, 0.05], ListOf(2, Real(0.0..=0.5));
    }
}

/// A setting whose default depends on another.
struct Optional<D>(D);

impl<D: Domain> Domain for Optional<D> {
    type Item = Option<D::Item>;

    fn read(&self, value: &toml::Value) -> Option<Self::Item> {
        self.0.read(value).map(Some)
    }

    fn write(&self, item: &Self::Item) -> toml::Value {
        item.as_ref().map_or("default".into(), |item| self.0.write(item))
    }

    fn expected(&self) -> String {
        self.0.expected()
    }
}

#[derive(Deserialize)]
struct PlanFile {
    bots: Vec<Spanned<toml::Value>>,
}

impl Plan {
    pub(crate) const KEYS: &[&str] =
        &["bots", "gauntlet", "move_timeout", "start_timeout", "sprt", "sprt_elo", "sprt_errors"];

    pub(crate) fn new(bots: Vec<BotSpec>, given: &[Assignment]) -> Result<Self, InputError> {
        let mut terms = Terms::from_assignments("key", given)?;
        for setting in given.iter().filter(|setting| setting.key.starts_with("sprt_")) {
            // Each is checked among the defaults, so that a fault is laid at the right door.
            let alone = Terms::from_assignments("key", std::slice::from_ref(setting))?;
            alone.test(2).map_err(|fault| fault.at(&setting.origin))?;
            terms.sprt |= !given.iter().any(|setting| setting.is("sprt"));
        }
        Ok(Self { bots, terms })
    }

    /// Whether it lists one outside program twice, however its command is spelt.
    pub(super) fn is_one_program(&self) -> bool {
        let [one, other] = &self.bots[..] else { return false };
        let programs = one.program.as_ref().zip(other.program.as_ref());
        programs.is_some_and(|(one, other)| one.is_same_as(other))
    }

    /// To be asked before the bots are read, which takes time.
    pub(crate) fn check_count(bots: usize) -> Result<(), InputError> {
        let fault =
            || InputError::new(format!("a match takes 1 to {MAX_ENTRANTS} bots, not {bots}"));
        if (1..=MAX_ENTRANTS).contains(&bots) { Ok(()) } else { Err(fault()) }
    }

    pub(crate) fn read(file: &TextFile, folder: &Path) -> Result<Self, InputError> {
        let read = |bot: &Spanned<toml::Value>| {
            BotSpec::from_value(bot.get_ref(), folder, &file.place(bot.span()))
        };
        let bots = file.parse::<PlanFile>()?.bots;
        Self::check_count(bots.len()).map_err(|fault| fault.at(&file.name))?;
        let bots = InputError::collect(bots.iter().map(read))?;
        let mut given = top_keys(file)?;
        given.retain(|given| Self::KEYS[1..].contains(&given.key.as_str()));
        Self::new(bots, &given)
    }
}

impl Terms {
    pub(super) fn test(&self, players: usize) -> Result<Sprt, InputError> {
        let pair = |numbers: &[f32], example: &str| match *numbers {
            [first, second] => Ok([first, second].map(as_typed)),
            _ => Err(InputError::new(format!("expected two numbers, such as {example}"))),
        };
        Sprt::new(pair(&self.sprt_elo, "0,20")?, pair(&self.sprt_errors, "0.05,0.05")?, players)
    }

    pub(crate) fn timeouts(&self) -> Timeouts {
        let start = self.start_timeout.map_or(self.default_start_timeout(), as_typed);
        Timeouts { start, each_move: as_typed(self.move_timeout) }
    }

    fn default_start_timeout(&self) -> f64 {
        as_typed(self.move_timeout + START_BEYOND_A_MOVE).max(START_TIMEOUT)
    }

    /// The keys that bear on this match, so that the others stay out of its identity.
    pub(crate) fn in_force(
        &self,
        outside_bots: bool,
    ) -> impl Iterator<Item = (String, toml::Value)> {
        let bears = move |key: &str| match key {
            "gauntlet" => self.gauntlet,
            "move_timeout" => outside_bots,
            "start_timeout" => {
                outside_bots && self.timeouts().start != self.default_start_timeout()
            }
            _ => self.sprt,
        };
        let settings = self.list().into_iter().filter(move |setting| bears(&setting.key));
        settings.map(|setting| (setting.key, setting.value))
    }
}

/// 0.05, not the 0.05000000074 that widening it gives.
fn as_typed(number: f32) -> f64 {
    Real(number..=number).write(&number).as_float().unwrap_or(number.into())
}
