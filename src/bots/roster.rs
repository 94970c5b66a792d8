//! The built-in bots.

use crate::input::{InputError, TextFile, same_name, unknown};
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
