//! The built-in bots, and what a bot of format 1 takes from the first release.

use toml::Value;

use crate::input::{Assignment, InputError, TextFile, same_name, unknown};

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
    "timid",
    "bold",
    "no-shepherd",
    "greedy-1",
    "mcts-1"
];

/// The values of `flock` that stand for fitted numbers, with those of the first release.
const FIRST_FITS: [(&str, &str); 2] = [
    ("rule", "['rule', 1000, 1, 2, 3, 3, 7, 13]"),
    (
        "fitted",
        "['fitted', 0.0308, -0.4269, -0.059, 0.2255, -0.8592, 0.0264, -3.4186, -0.0104, -0.0995, \
         1.3823, 0.5961, -0.046]",
    ),
];

pub(super) fn names() -> impl Iterator<Item = &'static str> {
    ROSTER.iter().map(|(name, _)| *name)
}

pub(super) fn file(name: &str) -> Result<TextFile, InputError> {
    match ROSTER.iter().find(|(known, _)| same_name(known, name)) {
        Some((name, text)) => Ok(TextFile::new(name, text)),
        None if name.contains([' ', '.', '/']) => Err(InputError::new(format!(
            "unknown bot `{name}`; a bot file ends in .toml, and a program is named as in \
             'exec:python3 bot.py' (`bellwether list protocol` says more)"
        ))),
        None => Err(unknown("bot", name, names())),
    }
}

/// What `setting` meant in the first release, in words that no refit changes.
pub(super) fn as_first_released(setting: &Assignment) -> Assignment {
    let word = setting.value.as_str().filter(|_| setting.is("flock")).unwrap_or_default();
    let fit = FIRST_FITS.iter().find(|(name, _)| same_name(name, word));
    let numbers = fit.map(|(_, numbers)| numbers.parse::<Value>().expect("it is a TOML list"));
    Assignment { value: numbers.unwrap_or_else(|| setting.value.clone()), ..setting.clone() }
}
