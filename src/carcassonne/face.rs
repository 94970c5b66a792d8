//! A tile as it lies, compiled into tables.

use std::ops::Range;

use super::feature::Feature;
use super::tiles::{Marks, PartKind, Shape};
use crate::grid::{Edges, Side, TILE_SEGMENTS};

/// The parts of a tile that reach one side.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Border {
    /// The city or field of each half, clockwise.
    pub(crate) halves: [u8; 2],
    pub(crate) road: Option<u8>,
}

/// One rotation of one tile. A part is a piece's place in its [`Shape`].
#[derive(Clone, Debug)]
pub(crate) struct Face {
    /// Each part as a feature of its own.
    pub(crate) features: [Feature; TILE_SEGMENTS],
    /// For each field, the cities it borders, a bit for each part.
    pub(crate) bordered_cities: [u8; TILE_SEGMENTS],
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
            borders: Default::default(),
            edges: shape.edges(),
            first_road: before(PartKind::Road),
            first_field: before(PartKind::Field),
            parts: shape.pieces.len() as u8,
            marks: shape.marks,
        };
        for (part, piece) in (0..).zip(&shape.pieces) {
            face.features[usize::from(part)] = Feature::of(piece);
            face.bordered_cities[usize::from(part)] = piece.borders;
            for half in piece.halves.iter() {
                let border = &mut face.borders[half / 2];
                match piece.kind {
                    PartKind::Road => border.road = Some(part),
                    PartKind::City | PartKind::Field => border.halves[half % 2] = part,
                }
            }
        }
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
