//! The rules, held to worked examples, a second referee and games scored by others.

mod abbot;
mod base;
mod deals;
mod events;
mod expansions;
mod fields;
mod hills_and_sheep;
mod house_rules;
mod idle;
mod largest;
mod letters;
mod loader;
mod mixes;
mod properties;
mod records;
mod referee;
mod river;
mod shepherds;
mod special_tiles;
mod table;
mod view;
mod with_rule;

use std::path::Path;

use super::Carcassonne;
use crate::game::testing::random_events;
use crate::game::{Configurable, SetSource, Setup};
use crate::input::{Assignment, TextFile};

/// Every kind of figure, mark and draw of one edition or the other.
const ALL_2025: [&str; 4] = ["base", "river", "abbot", "sheep-and-shepherds"];
const ALL_2014: [&str; 4] = ["base", "river", "abbot", "hills-and-sheep"];

/// The same with every expansion.
const EVERY_2014: [&str; 11] = [
    "base",
    "river",
    "abbot",
    "hills-and-sheep",
    "inns-and-cathedrals",
    "traders-and-builders",
    "princess-and-dragon",
    "under-the-big-top",
    "tower",
    "barn",
    "bridges-castles",
];

const EVERY_2025: [&str; 11] = [
    "base",
    "river",
    "abbot",
    "sheep-and-shepherds",
    "inns-and-cathedrals-2025",
    "traders-and-builders",
    "princess-and-dragon",
    "under-the-big-top",
    "tower",
    "barn",
    "bridges-castles",
];

/// `rules` are written `KEY=VALUE`.
fn setup(sets: &[&str], players: usize, rules: &[&str]) -> Setup {
    let mut setup = Setup::new::<Carcassonne>(sets, Path::new(""), players).unwrap();
    setup.rules = rules.iter().map(|rule| Assignment::parse(rule, "--rule").unwrap()).collect();
    setup
}

fn game(sets: &[&str], players: usize, rules: &[&str]) -> Carcassonne {
    Carcassonne::build(&setup(sets, players, rules)).unwrap()
}

fn own_set(text: &str) -> SetSource {
    SetSource { file: TextFile::new("own.toml", text), built_in: false }
}

/// A built-in set's figures and rules, without its tiles.
fn without_tiles(set: &str) -> SetSource {
    own_set(setup(&[set], 2, &[]).sets[0].file.text.split("\n[[tile]]").next().unwrap())
}

/// So many copies of a tile that is all field.
fn field_tile(id: &str, count: usize, marks: &[&str]) -> String {
    format!(
        r#"[[tile]]
        id = "{id}"
        count = {count}
        edges = "FFFF"
        cities = []
        roads = []
        fields = [{{ halves = ["NW", "NE", "EN", "ES", "SE", "SW", "WS", "WN"], cities = [] }}]
        marks = {marks:?}
        "#
    )
}
