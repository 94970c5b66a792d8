mod agreement;
mod files;
mod free_plays;
mod referee;
pub(crate) mod scene;
mod secrets;
mod turns;
mod view;

use std::path::Path;

use super::Wooly;
use crate::game::{Configurable, SetSource, Setup};
use crate::input::{Assignment, InputError, TextFile};

/// `rules` is a list of `KEY=VALUE` with spaces between.
pub(crate) fn setup(set: &str, players: usize, rules: &str) -> Setup {
    let mut setup = Setup::new::<Wooly>(&[set], Path::new(""), players).unwrap();
    let rules = rules.split_whitespace().map(|rule| Assignment::parse(rule, "--rule").unwrap());
    setup.rules = rules.collect();
    setup
}

pub(crate) fn game(set: &str, players: usize, rules: &str) -> Wooly {
    Wooly::build(&setup(set, players, rules)).unwrap()
}

pub(super) fn from_text(text: &str, players: usize, rules: &str) -> Result<Wooly, InputError> {
    let sets = vec![SetSource { file: TextFile::new("mine.toml", text), built_in: false }];
    Wooly::build(&Setup { sets, ..setup("wooly", players, rules) })
}
