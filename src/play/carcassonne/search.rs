//! Table mode: the words that a tile is found by.

use crate::carcassonne::tiles::{PartKind, Terrain, Tile, ids_of_letter};
use crate::grid::Side;

/// Each line is what people call one thing. A tile that has one of its words has them all.
const SYNONYMS: [&[&str]; 12] = [
    &["end", "dead"],
    &["bend", "curve", "curved", "turn", "corner"],
    &["junction", "crossing", "crossroads", "intersection", "fork", "village"],
    &["monastery", "cloister", "church", "chapel", "abbey"],
    &["city", "town", "castle"],
    &["road", "street", "path"],
    &["field", "grass", "meadow", "farm"],
    &["river", "water"],
    &["shield", "pennant", "banner", "crest"],
    &["geese", "goose"],
    &["vineyard", "grapes"],
    &["garden", "flowers"],
];

/// Its id, its letter, its sides from any side on, and what it shows.
pub(super) fn words(tile: &Tile) -> Vec<String> {
    let mut shown = tile.shape.drawn_marks();
    shown.extend(tile.shape.sides.map(|side| terrain_word(side).0));
    shown.extend(road_words(tile));
    let synonyms = SYNONYMS.iter().filter(|line| line.iter().any(|word| shown.contains(word)));
    let synonyms = synonyms.flat_map(|line| line.iter().copied());
    let names = tile.id.split('-').chain([&*tile.id]).chain(shown.iter().copied()).chain(synonyms);
    let mut letters = ('a'..='x').map(String::from);
    let letter = letters.find(|letter| ids_of_letter(letter).contains(&&*tile.id));
    let sides =
        |turn| tile.shape.turned(turn).sides.iter().map(|&side| terrain_word(side).1).collect();
    let mut words: Vec<String> =
        names.map(str::to_lowercase).chain(letter).chain((0..4).map(sides)).collect();
    words.extend(counts(tile));
    words.sort();
    words.dedup();
    words
}

/// "2-roads" and "1-cities", by its sides and by its separate parts.
fn counts(tile: &Tile) -> impl Iterator<Item = String> {
    let kinds =
        [(Terrain::Road, PartKind::Road, "roads"), (Terrain::City, PartKind::City, "cities")];
    kinds.into_iter().flat_map(|(terrain, kind, noun)| {
        let sides = tile.shape.sides.iter().filter(|&&side| side == terrain).count();
        let parts = tile.shape.pieces.iter().filter(|piece| piece.kind == kind).count();
        [sides, parts].map(|count| format!("{count}-{noun}"))
    })
}

/// The way that its roads and its river run.
fn road_words(tile: &Tile) -> Vec<&'static str> {
    let roads = tile.shape.pieces.iter().filter(|piece| piece.kind == PartKind::Road);
    let mut lines: Vec<Vec<Side>> = roads.map(|road| road.halves.sides().collect()).collect();
    lines.push(tile.shape.river_sides().collect());
    let course = |sides: &Vec<Side>| match sides[..] {
        [from, to] if from == to.opposite() => Some("straight"),
        [_, _] => Some("bend"),
        _ => None,
    };
    let ending = match tile.shape.sides.iter().filter(|&&side| side == Terrain::Road).count() {
        0 | 2 => None,
        1 => Some("end"),
        _ => Some("junction"),
    };
    lines.iter().filter_map(course).chain(ending).collect()
}

/// With the letter that a tile file writes.
fn terrain_word(terrain: Terrain) -> (&'static str, char) {
    match terrain {
        Terrain::Field => ("field", 'f'),
        Terrain::Road => ("road", 'r'),
        Terrain::City => ("city", 'c'),
        Terrain::River => ("river", 'w'),
    }
}
