//! The built-in bots, and what a bot of format 1 takes from the first release.

use super::flock_rule::{FlockRule, FlockRules, Policy};
use crate::input::settings::Domain;
use crate::input::{Assignment, InputError, TextFile, same_name, unknown};
use crate::network::EXTENSION;

macro_rules! roster {
    ($($name:literal),*) => { &[$(($name, include_str!(concat!("../../bots/", $name, ".toml")))),*] };
}

/// Name and text of each built-in bot.
const ROSTER: &[(&str, &str)] = roster![
    "random",
    "greedy",
    "mcts",
    "mcts-strong",
    "mcts-plain",
    "learned",
    "learned-full",
    "learned-mcts",
    "timid",
    "bold",
    "no-shepherd",
    "greedy-1",
    "mcts-1"
];

/// The key by which a stored bot names the fit behind `flock = "rule"` and `"fitted"`.
pub(super) const FLOCK_FIT: &str = "flock_fit";
/// How many fits have been shipped. A refit adds one, and keeps the last one's numbers here.
pub(super) const FITS: u8 = 2;

/// What `flock = "rule"` stood for in the first release.
const FIRST_RULE: &str = "['rule', 1000, 1, 2, 3, 3, 7, 13]";

pub(super) fn names() -> impl Iterator<Item = &'static str> {
    ROSTER.iter().map(|(name, _)| *name)
}

pub(super) fn file(name: &str) -> Result<TextFile, InputError> {
    match ROSTER.iter().find(|(known, _)| same_name(known, name)) {
        Some((name, text)) => Ok(TextFile::new(name, text)),
        None if name.ends_with(EXTENSION) => Err(InputError::new(format!(
            "`{name}` is a network, not a bot; `learned:network={name}` plays by it"
        ))),
        None if name.contains([' ', '.', '/']) => Err(InputError::new(format!(
            "unknown bot `{name}`; a bot file ends in .toml, and a program is named as in \
             'exec:python3 bot.py' (`bellwether list protocol` says more)"
        ))),
        None => Err(unknown("bot", name, names())),
    }
}

/// `setting`, with the numbers of an earlier `fit` in place of a word that stands for the latest.
pub(super) fn under_fit(fit: u8, setting: &Assignment) -> Assignment {
    let is_earlier = setting.is("flock") && fit < FITS;
    let word = setting.value.as_str().filter(|_| is_earlier).unwrap_or_default();
    let value = match word {
        _ if same_name(word, "rule") => FIRST_RULE.parse().expect("it is a TOML list"),
        _ if same_name(word, "fitted") => {
            FlockRules.write(&FlockRule::Fitted(Policy::FIRST_RELEASED))
        }
        _ => setting.value.clone(),
    };
    Assignment { value, ..setting.clone() }
}
