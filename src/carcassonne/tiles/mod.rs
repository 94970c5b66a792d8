//! Tile sets: the files, and the checked shapes that they describe.

mod editing;
mod field_plans;
mod fields;
mod file;
mod flat;
mod geometry;
mod letters;
mod own_marks;
mod rim;
mod shape;
mod writing;

use crate::input::{TextFile, same_name};
pub(crate) use field_plans::{Cause, FieldPlan};
pub(crate) use file::{Provenance, Tile, TileSet};
pub(crate) use geometry::MAX_SHIELDS;
pub(crate) use letters::ids_of_letter;
pub(crate) use own_marks::OwnMark;
pub(crate) use shape::{HALF_NAMES, Halves, Marks, PartKind, Piece, Shape};
pub use shape::{Mark, Terrain};

/// Name and text of each built-in set.
pub(crate) const BUILT_IN: &[(&str, &str)] = &[
    ("base", include_str!("base.toml")),
    ("sheep-and-shepherds", include_str!("sheep-and-shepherds.toml")),
    ("river", include_str!("river.toml")),
    ("river-2014", include_str!("river-2014.toml")),
    ("abbot", include_str!("abbot.toml")),
    ("hills-and-sheep", include_str!("hills-and-sheep.toml")),
    ("inns-and-cathedrals", include_str!("inns-and-cathedrals.toml")),
    ("inns-and-cathedrals-2025", include_str!("inns-and-cathedrals-2025.toml")),
    ("traders-and-builders", include_str!("traders-and-builders.toml")),
    ("princess-and-dragon", include_str!("princess-and-dragon.toml")),
    ("under-the-big-top", include_str!("under-the-big-top.toml")),
    ("tower", include_str!("tower.toml")),
    ("barn", include_str!("barn.toml")),
    ("bridges-castles", include_str!("bridges-castles.toml")),
];

/// The expansions that the Sheep & Shepherds rules mention by number: the titles of their 2025
/// remakes, whose rules could not be read, and the set of the earlier edition if there is one.
const REMAKES: [(u8, &[&str], Option<&str>); 7] = [
    (2, &["traders-and-builders-2025"], Some("traders-and-builders")),
    (3, &["dragon-and-fairy"], Some("princess-and-dragon")),
    (4, &["towers-and-thieves", "tower-2025"], Some("tower")),
    (6, &["jousts-and-crests", "count-king-and-robber"], None),
    (7, &["siege-and-defense", "catapult"], None),
    (8, &["castles-and-bridges"], Some("bridges-castles")),
    (10, &["circus-and-artists"], Some("under-the-big-top")),
];

/// The message for a set that names one of those, by title or by number.
pub(crate) fn why_not_played(set: &str) -> Option<String> {
    let squeeze = |title: &str| -> String {
        let title = title.to_lowercase().replace('&', " and ");
        title.split(|c: char| !c.is_alphanumeric()).filter(|&word| word != "the").collect()
    };
    let typed = squeeze(set);
    if typed == squeeze("abbey-and-mayor") {
        return Some(format!("of `{set}` Bellwether plays only the barn: take the set `barn`"));
    }
    let (number, _, earlier) = REMAKES.iter().find(|(number, titles, _)| {
        typed.trim_start_matches("expansion").trim_start_matches("exp") == number.to_string()
            || titles.iter().any(|title| {
                let title = squeeze(title);
                title == typed || title + "2025" == typed
            })
    })?;
    Some(match earlier {
        Some(earlier) => format!(
            "`{set}` is expansion {number} of the 2025 edition, which Bellwether does not play \
             because its rules could not be read; it plays the earlier edition, `{earlier}`"
        ),
        None => {
            let names: Vec<_> = BUILT_IN.iter().map(|set| set.0).collect();
            format!(
                "`{set}` is expansion {number}, which Bellwether does not play in any edition; it plays {}",
                names.join(", ")
            )
        }
    })
}

/// The built-in set that has a tile with this id.
pub(crate) fn set_with_tile(id: &str) -> Option<&'static str> {
    let has_it = |(name, text): &&(&str, &str)| {
        let set = TileSet::read(&TextFile::new(name, text));
        set.is_ok_and(|set| set.tiles.iter().any(|tile| same_name(&tile.id, id)))
    };
    BUILT_IN.iter().find(has_it).map(|set| set.0)
}
