//! Tile sets: the files, and the checked shapes that they describe.

mod file;
mod geometry;
mod letters;
mod shape;

pub(crate) use file::{Provenance, Tile, TileSet};
pub(crate) use geometry::MAX_SHIELDS;
pub(crate) use letters::ids_of_letter;
pub(crate) use shape::{HALF_NAMES, Halves, Marks, PartKind, Piece, Shape};
pub use shape::{Mark, Terrain};

/// Name and text of each built-in set.
pub(crate) const BUILT_IN: &[(&str, &str)] = &[
    ("base", include_str!("base.toml")),
    ("sheep-and-shepherds", include_str!("sheep-and-shepherds.toml")),
    ("river", include_str!("river.toml")),
    ("abbot", include_str!("abbot.toml")),
    ("hills-and-sheep", include_str!("hills-and-sheep.toml")),
];

/// Expansions that the Sheep & Shepherds rules mention and that are not implemented.
const NOT_PLAYED: [(u8, &[&str]); 7] = [
    (2, &["traders-and-builders"]),
    (3, &["dragon-and-fairy", "princess-and-dragon"]),
    (4, &["towers-and-thieves", "tower"]),
    (6, &["jousts-and-crests", "count-king-and-robber"]),
    (7, &["siege-and-defense", "catapult"]),
    (8, &["castles-and-bridges", "bridges-castles-and-bazaars"]),
    (10, &["circus-and-artists", "under-the-big-top"]),
];

/// The message for a set that names one of those expansions, by title or by number.
pub(crate) fn why_not_played(set: &str) -> Option<String> {
    let typed = set.to_lowercase().replace('&', " and ");
    let words: Vec<&str> = typed.split(|c: char| !c.is_alphanumeric()).collect();
    let squeeze = |words: &[&str]| words.iter().filter(|&&word| word != "the").copied().collect();
    let typed: String = squeeze(&words);
    let (number, _) = NOT_PLAYED.iter().find(|(number, titles)| {
        typed.trim_start_matches("expansion").trim_start_matches("exp") == number.to_string()
            || titles.iter().any(|title| squeeze(&title.split('-').collect::<Vec<_>>()) == typed)
    })?;
    let played: Vec<&str> = BUILT_IN.iter().map(|set| set.0).collect();
    Some(format!(
        "`{set}` is expansion {number}, which Bellwether does not play; it plays {}",
        played.join(", ")
    ))
}
