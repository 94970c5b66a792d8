mod agreement;
mod files;
mod free_plays;
mod referee;
pub(crate) mod scene;
mod secrets;
mod turns;
mod view;

use super::Wooly;
use crate::game::{Configurable, SetSource, Setup, testing};
use crate::input::{InputError, TextFile};

/// `rules` is a list of `KEY=VALUE` with spaces between.
pub(crate) fn setup(set: &str, players: usize, rules: &str) -> Setup {
    let rules: Vec<&str> = rules.split_whitespace().collect();
    testing::setup::<Wooly>(&[set], players, &rules)
}

pub(crate) fn game(set: &str, players: usize, rules: &str) -> Wooly {
    Wooly::build(&setup(set, players, rules)).unwrap()
}

pub(super) fn from_text(text: &str, players: usize, rules: &str) -> Result<Wooly, InputError> {
    let sets = vec![SetSource { file: TextFile::new("mine.toml", text), built_in: false }];
    Wooly::build(&Setup { sets, ..setup("wooly", players, rules) })
}
