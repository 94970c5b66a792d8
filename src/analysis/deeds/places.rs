//! Tiles, and places on them, as a player would point them out.

use super::{COMPASS, side_words};
use crate::carcassonne::deck::KindId;
use crate::carcassonne::figures::Place;
use crate::carcassonne::notation::words::{cloister_word, kind_word};
use crate::carcassonne::state::Laid;
use crate::carcassonne::tiles::{Halves, Mark, PartKind, Shape, Terrain};
use crate::carcassonne::{Carcassonne, Part, State};
use crate::words::distinct;

const CORNERS: [&str; 4] = ["north-east", "south-east", "south-west", "north-west"];
const HALF_SIDES: [&str; 8] = [
    "north-north-west",
    "north-north-east",
    "east-north-east",
    "east-south-east",
    "south-south-east",
    "south-south-west",
    "west-south-west",
    "west-north-west",
];

/// The way that a field's half sides lie from the middle of its tile, taken together.
fn bearing(halves: Halves) -> String {
    const MIDDLES: [(i32, i32); 8] =
        [(-1, 2), (1, 2), (2, 1), (2, -1), (1, -2), (-1, -2), (-2, -1), (-2, 1)];
    let (x, y) =
        halves.iter().map(|half| MIDDLES[half]).fold((0, 0), |a, b| (a.0 + b.0, a.1 + b.1));
    let word = |along: i32, across: i32, [less, more]: [&'static str; 2]| {
        (5 * along.abs() > 2 * across.abs()).then_some(if along > 0 { more } else { less })
    };
    let words = [word(y, x, ["south", "north"]), word(x, y, ["west", "east"])];
    let words: Vec<_> = words.into_iter().flatten().collect();
    if words.is_empty() { "middle".to_owned() } else { words.join("-") }
}

/// "city north" and "road east and west".
fn facing(sides: [Terrain; 4]) -> Vec<String> {
    let terrains = [(Terrain::City, "city"), (Terrain::Road, "road"), (Terrain::River, "river")];
    let words = |(terrain, word)| {
        let reached = sides.map(|side| side == terrain);
        reached.contains(&true).then(|| format!("{word} {}", side_words(reached)))
    };
    terrains.into_iter().filter_map(words).collect()
}

impl Shape {
    /// The names of what is drawn on the tile, apart from its cities, roads and fields.
    pub(crate) fn drawn_marks(&self) -> Vec<&str> {
        let on_pieces = self.pieces.iter().map(|piece| piece.marks.without(Mark::NoCastle));
        let on_pieces = on_pieces.flat_map(|marks| marks.names(&Mark::ON_PIECES));
        let shield = self.pieces.iter().any(|piece| piece.shields > 0).then_some("shield");
        let on_tile = self.marks.without(Mark::Start).names(&Mark::NAMED);
        let own = self.own_marks.iter().map(|own| own.name.as_str());
        let published = on_tile.into_iter().chain(on_pieces).chain(shield);
        distinct(published.map(|name| -> &str { name }).chain(own))
    }
}

impl Carcassonne {
    /// "the tile with city north, road south, geese".
    pub(crate) fn tile_words(&self, kind: KindId) -> String {
        let shape = &self.deck.kind(kind).tile.shape;
        let mut words = facing(shape.sides);
        words.extend(shape.drawn_marks().into_iter().map(str::to_owned));
        if words.is_empty() {
            return "the tile with only grass".to_owned();
        }
        format!("the tile with {}", words.join(", "))
    }

    /// "north city", which tells a place from the others on its tile.
    pub(crate) fn place_name(&self, state: &State, place: Place) -> String {
        match place {
            Place::Part { segment, .. } => {
                let tile = state.tile_of(segment);
                part(self, tile, Part(segment.after(tile.first)))
            }
            Place::Cloister { garden, .. } => cloister_word(garden).to_owned(),
            Place::Tower(_) => "tower".to_owned(),
            Place::Acrobats(_) => "pyramid".to_owned(),
            Place::Castle(_) => "castle".to_owned(),
            Place::Corner(_, corner) => format!("{} corner", CORNERS[corner as usize]),
        }
    }
}

/// " with city north": a rotation is told by its number only if what faces where is not enough.
pub(super) fn rotation(game: &Carcassonne, kind: KindId, rotation: u8) -> String {
    let shape = &game.deck.kind(kind).tile.shape;
    let sides = |rotation| shape.turned(rotation).sides;
    let mut facing = facing(sides(rotation));
    let looks_alike = |other| other != rotation && sides(other) == sides(rotation);
    if (0..shape.distinct_rotations() as u8).any(looks_alike) {
        facing.push(format!("rotation {rotation}"));
    }
    if facing.is_empty() { String::new() } else { format!(" with {}", facing.join(", ")) }
}

/// A city or a road goes by its first side. A field goes by its bearing, or by its first half side
/// if another has the same bearing.
pub(super) fn part(game: &Carcassonne, tile: &Laid, Part(part): Part) -> String {
    let (kind, halves) = game.parts(tile).nth(part.into()).expect("the part is on the tile");
    let fields = game.parts(tile).filter(|&(kind, _)| kind == PartKind::Field);
    let bearings: Vec<String> = fields.map(|(_, halves)| bearing(halves)).collect();
    let own = bearing(halves);
    let side = match kind {
        PartKind::Field if bearings.len() == 1 => return "field".to_owned(),
        PartKind::Field if bearings.iter().filter(|&other| *other == own).count() == 1 => {
            Some(&*own)
        }
        PartKind::Field => halves.iter().next().map(|half| HALF_SIDES[half]),
        PartKind::City | PartKind::Road => halves.sides().next().map(|side| COMPASS[side.index()]),
    };
    format!("{} {}", side.unwrap_or("inner"), kind_word(kind))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_field_is_named_by_where_most_of_it_lies() {
        let of = |halves: &[usize]| {
            bearing(
                halves.iter().map(|&half| Halves::one(half)).fold(Halves::default(), Halves::union),
            )
        };
        let [south_of_a_road, inside_a_bend, outside_it, between_two_cities] =
            [&[3, 4, 5, 6][..], &[5, 6], &[7, 0, 1, 2, 3, 4], &[2, 3, 6, 7]].map(of);
        assert_eq!([south_of_a_road, inside_a_bend], ["south", "south-west"]);
        assert_eq!([outside_it, between_two_cities], ["north-east", "middle"]);
    }
}
