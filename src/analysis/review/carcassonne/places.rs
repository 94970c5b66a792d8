//! Tiles, and places on them, as a player would point them out.

use super::super::words::{distinct, side_words};
use super::{named, noun};
use crate::carcassonne::deck::KindId;
use crate::carcassonne::figures::{Figure, FigureKind, Place};
use crate::carcassonne::moves::Spot;
use crate::carcassonne::state::Laid;
use crate::carcassonne::tiles::{Halves, Mark, Shape, Terrain};
use crate::carcassonne::{Carcassonne, Part, State};
use crate::grid::Cell;

/// The way that a field's half sides lie from the middle of its tile, taken together.
pub(super) fn bearing(halves: Halves) -> String {
    const MIDDLES: [(i32, i32); 8] =
        [(-1, 2), (1, 2), (2, 1), (2, -1), (1, -2), (-1, -2), (-2, -1), (-2, 1)];
    let (x, y) = halves.iter().map(|it| MIDDLES[it]).fold((0, 0), |a, b| (a.0 + b.0, a.1 + b.1));
    let word = |along: i32, across: i32, [less, more]: [&'static str; 2]| {
        (5 * along.abs() > 2 * across.abs()).then_some(if along > 0 { more } else { less })
    };
    let words = [word(y, x, ["south", "north"]), word(x, y, ["west", "east"])];
    match Vec::from_iter(words.into_iter().flatten()) {
        words if words.is_empty() => "middle".to_owned(),
        words => words.join("-"),
    }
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
    pub(crate) fn drawn_marks(&self) -> Vec<&'static str> {
        let on_pieces = self.pieces.iter().map(|piece| piece.marks.without(Mark::NoCastle));
        let on_pieces = on_pieces.flat_map(|marks| marks.names(&Mark::ON_PIECES));
        let shield = self.pieces.iter().any(|piece| piece.shields > 0).then_some("shield");
        let on_tile = self.marks.without(Mark::Start).names(&Mark::NAMED);
        distinct(on_tile.into_iter().chain(on_pieces).chain(shield))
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

    /// "the meeple on the north road at (1, 2)". Only acrobats can share a place with their like.
    pub(super) fn standing(&self, state: &State, figure: &Figure) -> String {
        let cell = state.cell_of(figure);
        let place = match figure.place {
            Place::Part { segment, .. } => {
                let tile = state.tile_of(segment);
                self.place(tile, Part(segment.after(tile.first)))
            }
            Place::Acrobats(_) => {
                return format!("an acrobat of player {} at {cell}", figure.seat.index() + 1);
            }
            Place::Cloister { garden: true, .. } => "garden".to_owned(),
            Place::Cloister { .. } => "monastery".to_owned(),
            Place::Tower(_) => "tower".to_owned(),
            Place::Castle(_) => "castle".to_owned(),
            Place::Corner(..) => "corner".to_owned(),
        };
        format!("the {} on the {place} at {cell}", noun(figure.kind))
    }

    /// A rotation is told by what faces where, and by its number only if that is not enough.
    pub(super) fn laying(&self, state: &State, cell: Cell, rotation: u8) -> String {
        let shape = &self.deck.kind(state.turn.drawn).tile.shape;
        let sides = |rotation| shape.turned(rotation).sides;
        let mut facing = facing(sides(rotation));
        let looks_alike = |other| other != rotation && sides(other) == sides(rotation);
        if (0..shape.distinct_rotations() as u8).any(looks_alike) {
            facing.push(format!("rotation {rotation}"));
        }
        let facing =
            if facing.is_empty() { String::new() } else { format!(" with {}", facing.join(", ")) };
        format!("lay the tile at {cell}{facing}")
    }

    pub(super) fn placing(&self, state: &State, kind: FigureKind, spot: Spot) -> String {
        format!("put {} on the {}", named(kind), self.spot_name(state, spot))
    }

    /// "north city", on the tile that a figure is to go on.
    pub(crate) fn spot_name(&self, state: &State, spot: Spot) -> String {
        let is_garden = self.deck.face(state.target().face).marks.has(Mark::Garden);
        match spot {
            Spot::Part(part) => self.place(&state.target(), part),
            Spot::Cloister if is_garden => "garden".to_owned(),
            Spot::Cloister => "monastery".to_owned(),
        }
    }

    /// "south field", if that tells it from the tile's other fields.
    fn field(&self, tile: &Laid, part: u8) -> Option<String> {
        let id = tile.face;
        let shape = self.deck.kind(id.kind()).tile.shape.turned(id.rotation());
        let fields = self.deck.face(id).fields();
        let of = |part: u8| bearing(shape.pieces[usize::from(part)].halves);
        match fields.contains(&part).then(|| of(part))? {
            _ if fields.len() == 1 => Some("field".to_owned()),
            own if fields.filter(|&it| of(it) == own).count() == 1 => Some(format!("{own} field")),
            _ => None,
        }
    }

    /// "north city", from a record's `city:N`.
    pub(super) fn place(&self, tile: &Laid, Part(part): Part) -> String {
        if let Some(field) = self.field(tile, part) {
            return field;
        }
        let words = self.place_words(tile, part);
        let (kind, side) = words.split_once(':').unwrap_or((&words, ""));
        let side = match side {
            "N" => "north",
            "E" => "east",
            "S" => "south",
            "W" => "west",
            "NW" => "north-north-west",
            "NE" => "north-north-east",
            "EN" => "east-north-east",
            "ES" => "east-south-east",
            "SE" => "south-south-east",
            "SW" => "south-south-west",
            "WS" => "west-south-west",
            "WN" => "west-north-west",
            other => other,
        };
        format!("{side} {kind}")
    }
}
