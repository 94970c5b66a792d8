//! The flags that several commands share.

use std::hash::{BuildHasher, RandomState};
use std::path::{Path, PathBuf};

use clap::Args;

use super::output_options::OutputOptions;
use crate::input::settings::{Domain, Whole};
use crate::input::{Assignment, InputError, same_name};
use crate::studies::{Parameters, TimeLimits};

/// Which game is played.
#[derive(Args)]
#[command(next_help_heading = "Game")]
pub(super) struct GameOptions {
    /// carcassonne (default) or wooly
    #[arg(long, value_name = "NAME")]
    game: Option<String>,
    /// Tile sets: names or .toml paths [default: base,sheep-and-shepherds, or wooly]
    #[arg(long, value_name = "A,B")]
    sets: Option<String>,
    /// Seats at the table [default: 2]
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    players: Option<String>,
    /// Change a rule; may be repeated (see `list rules`)
    #[arg(long = "rule", value_name = "KEY=VALUE")]
    rules: Vec<String>,
}

impl GameOptions {
    /// Flags win over what the experiment already says.
    pub(super) fn apply(&self, parameters: &mut Parameters) -> Result<(), InputError> {
        set_flags(
            parameters,
            [("game", &self.game), ("sets", &self.sets), ("players", &self.players)],
        )?;
        let rules = self.rules.iter().map(|rule| Assignment::parse(rule, "--rule"));
        parameters.rules.extend(InputError::collect(rules)?);
        Ok(())
    }
}

fn set_flags<const N: usize>(
    parameters: &mut Parameters,
    flags: [(&str, &Option<String>); N],
) -> Result<(), InputError> {
    let given = flags.into_iter().filter_map(|(key, text)| Some(flag(key, text.as_ref()?)));
    InputError::collect(given.map(|flag| parameters.set(&flag, Path::new("")))).map(drop)
}

/// The value of `--key`, for checking against a domain.
pub(super) fn flag(key: &str, text: &str) -> Assignment {
    let value = text.parse().map_or_else(|_| text.into(), toml::Value::Integer);
    Assignment::new(key, value, &format!("--{key}"))
}

/// The keys of an experiment that flags stand for, each with its flag's text if that was given.
pub(super) fn as_keys(flags: &[(&str, Option<&str>)]) -> Result<Vec<Assignment>, InputError> {
    InputError::collect(flags.iter().filter_map(|&(key, text)| {
        let origin = format!("--{}", key.replace('_', "-"));
        Some(Assignment::parse(&format!("{key}={}", text?), &origin))
    }))
}

/// The value of `--key` if it is given, once it is checked.
pub(super) fn checked<D: Domain>(
    key: &str,
    text: &Option<String>,
    domain: &D,
) -> Result<Option<D::Item>, InputError> {
    text.as_ref().map(|text| flag(key, text).read(domain)).transpose()
}

pub(super) fn threads(text: &Option<String>) -> Result<Option<usize>, InputError> {
    Ok(checked("threads", text, &Whole(1..=1024_u16))?.map(usize::from))
}

/// How long an outside bot may think in a study that one forfeit stops.
#[derive(Args)]
pub(super) struct TimeLimitOptions {
    /// The time that an exec: bot may take over a move [default: 5]
    #[arg(long, value_name = "SECONDS", allow_negative_numbers = true)]
    move_timeout: Option<String>,
    /// The time that an exec: bot may take to start [default: 60, or --move-timeout plus 5]
    #[arg(long, value_name = "SECONDS", allow_negative_numbers = true)]
    start_timeout: Option<String>,
}

impl TimeLimitOptions {
    pub(super) fn given(&self) -> Result<Vec<Assignment>, InputError> {
        as_keys(&[
            (TimeLimits::MOVE, self.move_timeout.as_deref()),
            (TimeLimits::START, self.start_timeout.as_deref()),
        ])
    }
}

/// How much is played, and where the results go.
#[derive(Args)]
#[command(next_help_heading = "Run")]
pub(super) struct RunOptions {
    /// Deals to play in each stage: 1000000, 1_000_000, 1e6 or 1M
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    deals: Option<String>,
    /// A number, or `random` [default: 1]
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    seed: Option<String>,
    /// Threads to play on; the results do not depend on it [default: all cores]
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    threads: Option<String>,
    /// The results folder [default: a folder under results/local]
    #[arg(long, value_name = "DIR")]
    pub(super) out: Option<PathBuf>,
    #[command(flatten)]
    pub(super) output: OutputOptions,
}

impl RunOptions {
    pub(super) fn apply(&self, parameters: &mut Parameters) -> Result<(), InputError> {
        // Short enough to retype, and exact in any JSON reader.
        let fresh = || (RandomState::new().hash_one(()) % 1_000_000_000_000).to_string();
        let seed = if self.draws_seed() { Some(fresh()) } else { self.seed.clone() };
        set_flags(parameters, [("deals", &self.deals), ("seed", &seed)])
    }

    /// Whether the same command would play other deals next time.
    pub(super) fn draws_seed(&self) -> bool {
        self.seed.as_ref().is_some_and(|seed| same_name(seed, "random"))
    }

    pub(super) fn threads(&self) -> Result<Option<usize>, InputError> {
        threads(&self.threads)
    }
}
