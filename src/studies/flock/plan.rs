//! The part of an experiment that is the flock study's own.

use std::path::Path;

use crate::bots::BotSpec;
use crate::bots::flock_rule::{FlockRule, FlockRules, Model, RuleOfThumb};
use crate::game::MAX_PLAYERS;
use crate::input::settings::{Domain, ListOf, OneOf, Switch, Whole};
use crate::input::{Assignment, InputError, TextFile};
use crate::studies::study::top_keys;
use crate::studies::{Resolved, TimeLimits};

const MAPS: OneOf<'_, bool> = OneOf(&[("coarse", false), ("full", true)]);
const FORKS: OneOf<'_, bool> = OneOf(&[("short", true), ("whole", false)]);
const PLAYERS: ListOf<Whole<u8>> = ListOf(MAX_PLAYERS, Whole(2..=MAX_PLAYERS as u8));

#[derive(Clone, Debug)]
pub(crate) struct Plan {
    pub(super) bot: BotSpec,
    /// `None` is `bot` itself, with its own flock rule.
    pub(super) against: Option<BotSpec>,
    /// The highest threshold tried.
    pub(super) up_to: u16,
    /// The most rounds that narrow the best thresholds down. `None` leaves it to the deals.
    pub(super) narrowing: Option<u8>,
    pub(super) full_map: bool,
    /// Whether it plays forks of flock choices and nothing else.
    pub(super) map_only: bool,
    pub(super) short_forks: bool,
    /// Further numbers of players to fork.
    pub(super) also_players: Vec<u8>,
    /// Whether the next two are fitted afresh.
    pub(crate) fit: bool,
    pub(super) policy: FlockRule,
    pub(super) short_rule: RuleOfThumb,
    pub(super) limits: TimeLimits,
}

impl Plan {
    pub(crate) const KEYS: &[&str] = &[
        "bot",
        "against",
        "up_to",
        "narrowing",
        "map",
        "map_only",
        "forks",
        "also_players",
        "fit",
        "policy",
        "short_rule",
        TimeLimits::MOVE,
        TimeLimits::START,
    ];

    pub(crate) fn new() -> Result<Box<Self>, InputError> {
        Ok(Box::new(Self {
            bot: BotSpec::built_in("learned")?,
            against: None,
            up_to: 16,
            narrowing: None,
            full_map: false,
            map_only: false,
            short_forks: true,
            also_players: Vec::new(),
            fit: false,
            policy: FlockRule::Fitted(Model::shipped().policy()),
            short_rule: Model::shipped().rule,
            limits: TimeLimits::default(),
        }))
    }

    pub(crate) fn read(file: &TextFile, folder: &Path) -> Result<Box<Self>, InputError> {
        let mut plan = Self::new()?;
        let given = top_keys(file)?;
        InputError::collect(given.iter().map(|given| plan.set(given, folder)))?;
        let unused =
            given.iter().filter(|given| plan.fit && (given.is("policy") || given.is("short_rule")));
        InputError::any(unused.map(|given| {
            InputError::new(format!("`{}` has no effect with `fit = true`", given.key))
                .at(&given.origin)
        }))?;
        Ok(plan)
    }

    /// Takes one of [`KEYS`](Self::KEYS), from a file or from a flag.
    pub(crate) fn set(&mut self, given: &Assignment, folder: &Path) -> Result<(), InputError> {
        let bot = || BotSpec::from_value(&given.value, folder, &given.origin);
        let refuse = |name: &str| {
            let fault =
                format!("`{}` must be \"{name}\", or the list in a fit's {name}.toml", given.key);
            Err(InputError::new(fault).at(&given.origin))
        };
        match (given.key.as_str(), FlockRules.read(&given.value)) {
            ("bot", _) => self.bot = bot()?,
            ("against", _) => self.against = Some(bot()?),
            ("up_to", _) => self.up_to = given.read(&Whole(2..=64))?,
            ("map", _) => self.full_map = given.read(&MAPS)?,
            ("narrowing", _) => self.narrowing = Some(given.read(&Whole(0..=100))?),
            ("map_only", _) => self.map_only = given.read(&Switch)?,
            ("forks", _) => self.short_forks = given.read(&FORKS)?,
            ("also_players", _) => self.also_players = given.read(&PLAYERS)?,
            ("fit", _) => self.fit = given.read(&Switch)?,
            ("policy", Some(policy @ FlockRule::Fitted(_))) => self.policy = policy,
            ("policy", _) => return refuse("fitted"),
            ("short_rule", Some(FlockRule::RuleOfThumb(rule))) => self.short_rule = rule,
            ("short_rule", _) => return refuse("rule"),
            _ => self.limits.set(given)?,
        }
        Ok(())
    }

    pub(super) fn has_choices(&self) -> bool {
        self.full_map && !self.map_only
    }

    /// Adds all its keys but the bots.
    pub(super) fn store(&self, resolved: Resolved) -> Resolved {
        let resolved = resolved
            .with("up_to", i64::from(self.up_to))
            .with("narrowing", i64::from(self.narrowing.unwrap_or(0)))
            .with("map", MAPS.write(&self.full_map))
            .with("map_only", self.map_only)
            .with("forks", FORKS.write(&self.short_forks))
            .with("also_players", PLAYERS.write(&self.also_players))
            .with("fit", self.fit);
        if self.fit {
            return resolved;
        }
        resolved
            .with("policy", FlockRules.write(&self.policy))
            .with("short_rule", FlockRules.write(&FlockRule::RuleOfThumb(self.short_rule)))
    }
}
