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
mod own_marks;
mod properties;
mod records;
mod referee;
mod river;
mod shepherds;
mod special_tiles;
mod table;
mod view;
mod with_rule;

pub(crate) use own_marks::with_random_marks;

use super::Carcassonne;
use crate::game::testing::{self, assert_refused, random_events};
use crate::game::{Configurable, SetSource, Setup};
use crate::input::{InputError, TextFile};

/// Every kind of figure, mark and draw of one edition or the other.
const ALL_2025: [&str; 4] = ["base", "river", "abbot", "sheep-and-shepherds"];
const ALL_2014: [&str; 4] = ["base", "river", "abbot", "hills-and-sheep"];

const EVERY_2014: [&str; 11] = with_every_expansion(ALL_2014, "inns-and-cathedrals");
const EVERY_2025: [&str; 11] = with_every_expansion(ALL_2025, "inns-and-cathedrals-2025");

const fn with_every_expansion(all: [&'static str; 4], inns: &'static str) -> [&'static str; 11] {
    [
        all[0],
        all[1],
        all[2],
        all[3],
        inns,
        "traders-and-builders",
        "princess-and-dragon",
        "under-the-big-top",
        "tower",
        "barn",
        "bridges-castles",
    ]
}

fn setup(sets: &[&str], players: usize, rules: &[&str]) -> Setup {
    testing::setup::<Carcassonne>(sets, players, rules)
}

/// The same and a set `own`, whose name is on the line before `tiles`.
fn with_tiles(sets: &[&str], players: usize, rules: &[&str], tiles: &str) -> Setup {
    let mut setup = setup(sets, players, rules);
    setup.sets.push(own_set(&format!("name = 'own'\n{tiles}")));
    setup
}

/// The base game for two with those.
fn build(sets: &[&str], rules: &[&str], tiles: &str) -> Result<Carcassonne, InputError> {
    Carcassonne::build(&with_tiles(&[&["base"], sets].concat(), 2, rules, tiles))
}

/// The game for two with only the set that has this text.
fn of_text(text: &str) -> Carcassonne {
    Carcassonne::build(&Setup { sets: vec![own_set(text)], ..setup(&[], 2, &[]) }).unwrap()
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

/// So many of those for each mark, which is their id too.
fn marked_tiles(kinds: &[(&str, usize)]) -> String {
    kinds.iter().map(|&(mark, count)| field_tile(mark, count, &[mark])).collect()
}

/// So many tiles that are all city.
fn city_tile(id: &str, count: usize, marks: &[&str]) -> String {
    format!(
        "[[tile]]\nid = '{id}'\ncount = {count}\nedges = 'CCCC'\nroads = []\nfields = []\n\
         marks = {marks:?}\ncities = [{{ edges = ['N', 'E', 'S', 'W'], shields = 0 }}]\n"
    )
}
