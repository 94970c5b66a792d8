//! The flags that several commands share.

use std::ffi::OsStr;
use std::path::Path;

use clap::builder::{StringValueParser, TypedValueParser, ValueParserFactory};
use clap::{Arg, Args, Command};

use crate::input::settings::{Domain, Whole};
use crate::input::{Assignment, InputError, same_name};
use crate::studies::Parameters;

/// Reads a flag as the key of its field's name, so that it is checked as that key of a file is.
#[derive(Clone)]
pub(crate) struct FlagParser;

impl TypedValueParser for FlagParser {
    type Value = Assignment;

    fn parse_ref(
        &self,
        command: &Command,
        flag: Option<&Arg>,
        text: &OsStr,
    ) -> Result<Assignment, clap::Error> {
        let text = StringValueParser::new().parse_ref(command, flag, text)?;
        let value = text.parse().map_or_else(|_| text.into(), toml::Value::Integer);
        let key = flag.map_or("", |flag| flag.get_id().as_str());
        Ok(Assignment::new(key, value, &format!("--{}", key.replace('_', "-"))))
    }
}

impl ValueParserFactory for Assignment {
    type Parser = FlagParser;

    fn value_parser() -> FlagParser {
        FlagParser
    }
}

/// Which game is played.
#[derive(Args)]
#[command(next_help_heading = "Game")]
pub(super) struct GameOptions {
    /// carcassonne (default) or wooly
    #[arg(long, value_name = "NAME")]
    game: Option<Assignment>,
    /// Tile sets: names or .toml paths [default: base,sheep-and-shepherds, or wooly]
    #[arg(long, value_name = "A,B")]
    sets: Option<Assignment>,
    /// Seats at the table [default: 2]
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    players: Option<Assignment>,
    /// Change a rule; may be repeated (see `list rules`)
    #[arg(long = "rule", value_name = "KEY=VALUE")]
    rules: Vec<String>,
}

impl GameOptions {
    /// Flags win over what the experiment already says.
    pub(super) fn apply(&self, parameters: &mut Parameters) -> Result<(), InputError> {
        set_flags(parameters, &[&self.game, &self.sets, &self.players])?;
        let rules = self.rules.iter().map(|rule| Assignment::parse(rule, "--rule"));
        parameters.rules.extend(InputError::collect(rules)?);
        Ok(())
    }
}

pub(super) fn set_flags(
    parameters: &mut Parameters,
    flags: &[&Option<Assignment>],
) -> Result<(), InputError> {
    let given = flags.iter().copied().flatten();
    InputError::collect(given.map(|flag| parameters.set(flag, Path::new("")))).map(drop)
}

/// A flag whose value may be a list without its brackets.
pub(super) fn list(key: &str, text: Option<String>) -> Result<Option<Assignment>, InputError> {
    let origin = format!("--{}", key.replace('_', "-"));
    text.map(|text| Assignment::parse(&format!("{key}={text}"), &origin)).transpose()
}

/// The value of a flag if it is given, once it is checked.
pub(super) fn checked<D: Domain>(
    flag: &Option<Assignment>,
    domain: &D,
) -> Result<Option<D::Item>, InputError> {
    flag.as_ref().map(|flag| flag.read(domain)).transpose()
}

pub(super) fn threads(flag: &Option<Assignment>) -> Result<Option<usize>, InputError> {
    Ok(checked(flag, &Whole(1..=1024_u16))?.map(usize::from))
}

/// Whether a `--seed` asks for a fresh one.
pub(super) fn is_random(seed: &Assignment) -> bool {
    seed.value.as_str().is_some_and(|seed| same_name(seed, "random"))
}

/// How long an outside bot may think in a study that one forfeit stops.
#[derive(Args)]
pub(super) struct TimeLimitOptions {
    /// The time that an exec: bot may take over a move [default: 5]
    #[arg(long, value_name = "SECONDS", allow_negative_numbers = true)]
    pub(super) move_timeout: Option<Assignment>,
    /// The time that an exec: bot may take to start [default: 60, or --move-timeout plus 5]
    #[arg(long, value_name = "SECONDS", allow_negative_numbers = true)]
    pub(super) start_timeout: Option<Assignment>,
}
