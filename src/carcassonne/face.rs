//! A tile as it lies, compiled into tables.

use std::ops::Range;

use super::feature::Feature;
use super::tiles::{Marks, PartKind, Shape};
use crate::grid::{Edges, Side, SideSet, TILE_SEGMENTS};

/// The parts of a tile that reach one side.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Border {
    /// The city or field of each half, clockwise.
    pub(crate) halves: [u8; 2],
    pub(crate) road: Option<u8>,
}

/// A set of the places where parts cross a tile's border: the eight half sides, then the four roads.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Ports(u16);

impl Ports {
    /// Twelve are used; sixteen spare a bounds check.
    pub(crate) const COUNT: usize = 16;

    /// The ports of a side: its halves, clockwise, and its road.
    #[inline(always)]
    pub(crate) fn numbers(side: Side) -> [usize; 3] {
        [2 * side.index(), 2 * side.index() + 1, 8 + side.index()]
    }

    #[inline(always)]
    pub(crate) fn with_if(self, wanted: bool, port: usize) -> Self {
        Self(self.0 | u16::from(wanted) << port)
    }

    #[inline(always)]
    pub(crate) fn with_side(self, side: Side) -> Self {
        Self::numbers(side).into_iter().fold(self, |ports, port| ports.with_if(true, port))
    }

    #[inline(always)]
    pub(crate) fn common(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }

    /// Leaves out those of the second halves in `repeats` whose first half is in the set too.
    #[inline(always)]
    pub(crate) fn without_repeats(self, repeats: Self) -> Self {
        Self(self.0 & !(repeats.0 & self.0 << 1))
    }

    #[inline(always)]
    pub(crate) fn len(self) -> u32 {
        self.0.count_ones()
    }

    #[inline(always)]
    pub(crate) fn iter(self) -> impl Iterator<Item = usize> {
        crate::grid::bits(self.0.into()).map(|port| port % Self::COUNT)
    }
}

/// One rotation of one tile. A part is a piece's place in its [`Shape`].
#[derive(Clone, Debug)]
pub(crate) struct Face {
    /// Each part as a feature of its own.
    pub(crate) features: [Feature; TILE_SEGMENTS],
    /// For each field, the cities it borders, a bit for each part.
    pub(crate) bordered_cities: [u8; TILE_SEGMENTS],
    /// The same in one word: bit `8 * field + city`.
    pub(crate) field_city_pairs: u64,
    /// Where each part crosses the border.
    pub(crate) ports: [Ports; TILE_SEGMENTS],
    pub(crate) sides: [SideSet; TILE_SEGMENTS],
    borders: [Border; 4],
    pub(crate) edges: Edges,
    first_road: u8,
    first_field: u8,
    pub(crate) parts: u8,
    pub(crate) marks: Marks,
}

impl Face {
    pub(super) fn new(shape: &Shape) -> Self {
        let before = |kind| shape.pieces.iter().filter(|piece| piece.kind < kind).count() as u8;
        let mut face = Self {
            features: Default::default(),
            bordered_cities: Default::default(),
            field_city_pairs: 0,
            ports: Default::default(),
            sides: Default::default(),
            borders: Default::default(),
            edges: shape.edges(),
            first_road: before(PartKind::Road),
            first_field: before(PartKind::Field),
            parts: shape.pieces.len() as u8,
            marks: shape.marks,
        };
        for (part, piece) in shape.pieces.iter().enumerate() {
            face.features[part] = Feature::of(piece);
            face.bordered_cities[part] = piece.borders;
            for half in piece.halves.iter() {
                let (side, border) = (Side::ALL[half / 2], &mut face.borders[half / 2]);
                let port = if piece.kind == PartKind::Road {
                    border.road = Some(part as u8);
                    Ports::numbers(side)[2]
                } else {
                    border.halves[half % 2] = part as u8;
                    half
                };
                face.ports[part] = face.ports[part].with_if(true, port);
                face.sides[part] = face.sides[part].with(side);
            }
        }
        face.field_city_pairs = u64::from_le_bytes(face.bordered_cities);
        face
    }

    #[inline(always)]
    pub(crate) fn border(&self, side: Side) -> Border {
        self.borders[side.index()]
    }

    #[inline(always)]
    pub(crate) fn kind(&self, part: u8) -> PartKind {
        if part >= self.first_field {
            PartKind::Field
        } else if part >= self.first_road {
            PartKind::Road
        } else {
            PartKind::City
        }
    }

    #[inline(always)]
    pub(crate) fn cities(&self) -> Range<u8> {
        0..self.first_road
    }

    #[inline(always)]
    pub(crate) fn cities_and_roads(&self) -> Range<u8> {
        0..self.first_field
    }

    #[inline(always)]
    pub(crate) fn fields(&self) -> Range<u8> {
        self.first_field..self.parts
    }
}
