//! Their pointers to cells, features and meeples, in the words of a record.

use serde::Deserialize;

use crate::carcassonne::tiles::HALF_NAMES;
use crate::grid::Side;
use crate::import::{cell, not_played};

const HALVES: [&str; 8] = ["NL", "NR", "EL", "ER", "SL", "SR", "WL", "WR"];
/// They give the whole of its split side to one of its two cities.
const SPLIT_TILE: &str = "HS/CC!.v";

/// A feature of a tile as it lies.
#[derive(Deserialize)]
pub(super) struct Pointer<'a> {
    position: [i16; 2],
    feature: &'a str,
    pub(super) location: &'a str,
}

/// A meeple where it stands.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Standing<'a> {
    #[serde(borrow)]
    pub(super) feature_pointer: Pointer<'a>,
    pub(super) meeple_id: &'a str,
}

/// A tile on the table.
pub(super) struct Laid {
    pub(super) at: [i32; 2],
    pub(super) id: &'static str,
    /// Theirs.
    pub(super) quarter_turns: u8,
}

pub(super) fn cell_words([x, y]: [i32; 2]) -> String {
    format!("{x},{y}")
}

/// The seat and our word for the figure of an id such as `0.small.3`.
pub(super) fn meeple(id: &str) -> Result<(&str, &'static str), String> {
    let mut parts = id.split('.');
    let seat = parts.next().unwrap_or_default();
    let figure = match parts.next().unwrap_or(id) {
        "small" => "meeple",
        "big" => "big-meeple",
        other => {
            let alike = ["abbot", "ringmaster", "builder", "pig", "shepherd", "barn"];
            let found = alike.into_iter().find(|known| *known == other);
            found.ok_or_else(|| not_played(&format!("the figure `{other}`")))?
        }
    };
    Ok((seat, figure))
}

/// The side of `from` on which `to` lies.
pub(super) fn side_towards(from: [i32; 2], to: [i32; 2]) -> Option<&'static str> {
    let step = [to[0] - from[0], to[1] - from[1]];
    let place = [[0, 1], [1, 0], [0, -1], [-1, 0]].iter().position(|known| *known == step);
    place.map(|place| Side::NAMES[place])
}

impl Pointer<'_> {
    pub(super) fn at(&self) -> [i32; 2] {
        cell(self.position)
    }

    /// Whether it is a place that is always written with its cell.
    pub(super) fn needs_cell(&self) -> bool {
        ["Tower", "Acrobats"].contains(&self.feature)
    }

    /// As `city:N`. `table` has the tile that it is on.
    pub(super) fn place(&self, table: &[Laid]) -> Result<String, String> {
        let Self { feature, location, .. } = *self;
        let unknown = || format!("`{location}` is no place of a {feature}");
        let tile = table.iter().find(|tile| tile.at == self.at() && tile.id == SPLIT_TILE);
        let split = tile.map(|tile| Side::NAMES[usize::from(tile.quarter_turns)]);
        let is_reached = |side: &&str| match location.strip_prefix('_') {
            Some(all_but) => all_but != *side,
            None => location.contains(side),
        };
        let side = Side::NAMES.into_iter().filter(is_reached).find(|side| Some(*side) != split);
        let half = HALVES.iter().position(|half| location.split('.').next() == Some(half));
        Ok(match feature {
            "City" | "Castle" => format!("city:{}", side.ok_or_else(unknown)?),
            "Road" => format!("road:{}", side.ok_or_else(unknown)?),
            "Field" if location == "I" => "field:inner".to_owned(),
            "Field" => format!("field:{}", HALF_NAMES[half.ok_or_else(unknown)?]),
            "Monastery" | "Garden" | "Tower" | "Acrobats" => feature.to_lowercase(),
            _ => return Err(not_played(&format!("the feature `{feature}`"))),
        })
    }

    /// As `-1,2 city:N`.
    pub(super) fn cell_and_place(&self, table: &[Laid]) -> Result<String, String> {
        Ok(format!("{} {}", cell_words(self.at()), self.place(table)?))
    }

    /// Their barn stands on the north-west corner of its cell. This is that corner of `tile`.
    pub(super) fn corner_of(&self, tile: [i32; 2]) -> Result<&'static str, String> {
        match [self.at()[0] - tile[0], tile[1] - self.at()[1]] {
            [0, 0] => Ok("corner:NW"),
            [1, 0] => Ok("corner:NE"),
            [0, 1] => Ok("corner:SW"),
            [1, 1] => Ok("corner:SE"),
            _ => Err("the barn is on no corner of the new tile".to_owned()),
        }
    }
}
