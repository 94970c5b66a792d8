//! A tile as it lies, compiled into tables.

use std::ops::Range;

use super::deck::Deck;
use super::feature::Feature;
use super::marks::OnFace;
use super::moves::Axis;
use super::tiles::{Mark, Marks, PartKind, Shape, Terrain};
use crate::grid::{Demands, Edges, Quartet, Segment, Side, SideSet, TILE_SEGMENTS, bits};

/// The segments of a tile that reach one side: the city or field of each half, clockwise, and
/// then its middle.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Border(Quartet);

impl Border {
    const MIDDLE: usize = 2;

    #[inline(always)]
    pub(crate) fn half(&self, half: usize) -> Segment {
        self.0.get(half)
    }

    /// The road, or on a side without one the first half again.
    #[inline(always)]
    pub(crate) fn middle(&self) -> Segment {
        self.0.get(Self::MIDDLE)
    }

    /// Whether one segment takes the whole side, the road apart.
    #[inline(always)]
    pub(crate) fn is_whole(&self) -> bool {
        self.half(0) == self.half(1)
    }
}

/// A set of the places where parts cross a tile's border. Each is numbered for what it meets in
/// the four borders that face the tile: four times the side, plus a place in that [`Border`].
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Ports(u16);

impl Ports {
    /// All those of some sides.
    #[inline(always)]
    pub(crate) fn of(sides: SideSet) -> Self {
        let of_side = |side: Side| u16::from(sides.contains(side)) * (0b111 << (4 * side.index()));
        Self(Side::ALL.map(of_side).iter().sum())
    }

    /// That of a city or field on the first or the second half of a side, clockwise.
    #[inline(always)]
    pub(crate) fn of_half(side: Side, half: usize) -> Self {
        Self(1 << (4 * side.index() + 1 - half))
    }

    #[inline(always)]
    pub(crate) fn common(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }

    #[inline(always)]
    pub(crate) fn with(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    #[inline(always)]
    pub(crate) fn without(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }

    /// Each of them alone, with the segment that it meets. The middle of a side without a road is
    /// no port.
    #[inline(always)]
    pub(crate) fn each(self, facing: &Facing) -> impl Iterator<Item = (Self, Segment)> {
        let met = |port: usize| facing.0[port % 16];
        let is_port =
            move |&port: &usize| port % 4 != Border::MIDDLE || met(port) != met(port & !3);
        bits(self.0.into()).filter(is_port).map(move |port| (Self(1 << port), met(port)))
    }

    #[inline(always)]
    pub(crate) fn len(self) -> u32 {
        self.0.count_ones()
    }

    #[inline(always)]
    pub(crate) fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// Whether one of them is on `side`.
    #[inline(always)]
    pub(crate) fn reach(self, side: Side) -> bool {
        self.0 >> (4 * side.index()) & 0b111 != 0
    }

    #[inline(always)]
    pub(crate) fn has_a_road(self) -> bool {
        self.0 & 0x1111 << Border::MIDDLE != 0
    }

    /// The segment that each port meets.
    #[inline(always)]
    pub(crate) fn meeting(self, facing: &Facing) -> impl Iterator<Item = Segment> {
        bits(self.0.into()).map(|port| facing.0[port % 16])
    }

    /// The first of those. Of an empty set it means nothing.
    #[inline(always)]
    pub(crate) fn meeting_first(self, facing: &Facing) -> Segment {
        facing.0[self.0.trailing_zeros() as usize % 16]
    }

    #[inline(always)]
    pub(crate) fn without_first(self) -> Self {
        Self(self.0 & self.0.wrapping_sub(1))
    }
}

/// The segment that each port would meet in one open cell.
#[derive(Clone, Copy, Default)]
pub(crate) struct Facing([Segment; 16]);

impl Facing {
    #[inline(always)]
    pub(crate) fn new(borders: &[Border; 4]) -> Self {
        Self(std::array::from_fn(|port| borders[port / 4].0.get(port % 4)))
    }
}

/// One rotation of one tile. A part is a piece's place in its [`Shape`].
#[derive(Clone, Debug)]
pub(crate) struct Face {
    /// Each part as a feature of its own.
    pub(crate) features: [Feature; TILE_SEGMENTS],
    /// For each field, the cities it borders, a bit for each part.
    pub(crate) bordered_cities: [u8; TILE_SEGMENTS],
    /// Where each part crosses the border.
    pub(crate) ports: [Ports; TILE_SEGMENTS],
    pub(crate) sides: [SideSet; TILE_SEGMENTS],
    /// As they would be on the first tile laid.
    borders: [Border; 4],
    pub(crate) edges: Edges,
    pub(super) demands: Demands<{ Terrain::COUNT }>,
    kinds: [PartKind; TILE_SEGMENTS],
    /// A bit for each of `built_parts`.
    pub(crate) built: u8,
    first_road: u8,
    first_field: u8,
    /// Its cities, roads and fields, without a bridge.
    pub(crate) parts: u8,
    /// One more than `parts` if a bridge may come, which then has its segment waiting.
    pub(super) segments: u8,
    /// The part that is its bridge: the one after the fields.
    pub(crate) bridge: Option<u8>,
    pub(crate) marks: Marks,
    pub(crate) scoring: OnFace,
    /// Whether it has the river or a mark whose place the state keeps.
    pub(super) is_landmark: bool,
}

impl Face {
    /// `plain` with a `bridge`.
    pub(super) fn new(plain: &Shape, bridge: Option<Axis>, deck: &Deck) -> Self {
        let before = |kind| plain.pieces.iter().filter(|piece| piece.kind < kind).count() as u8;
        let parts = plain.pieces.len() as u8;
        let mut shape = plain.clone();
        if let Some(axis) = bridge {
            axis.ends().into_iter().for_each(|end| shape.sides[end.index()] = Terrain::Road);
            shape.pieces.push(axis.road());
        }
        let landmarks = [Mark::Volcano, Mark::Tower, Mark::Circus, Mark::Acrobats];
        let scoring = OnFace::new(plain, deck);
        let mut face = Self {
            features: Default::default(),
            bordered_cities: Default::default(),
            ports: Default::default(),
            sides: Default::default(),
            borders: Default::default(),
            edges: shape.edges(),
            demands: Demands::new(shape.edges()),
            kinds: [PartKind::Road; TILE_SEGMENTS],
            built: 0,
            first_road: before(PartKind::Road),
            first_field: before(PartKind::Field),
            parts,
            segments: shape.pieces.len() as u8,
            bridge: bridge.map(|_| parts),
            marks: shape.marks,
            is_landmark: landmarks.into_iter().any(|mark| shape.marks.has(mark))
                || shape.river_sides().next().is_some()
                || !scoring.is_empty(),
            scoring,
        };
        let mut borders = [[0; 4]; 4];
        for (part, piece) in shape.pieces.iter().enumerate() {
            face.features[part] = Feature::of(piece, deck.marks);
            face.kinds[part] = piece.kind;
            face.built |= u8::from(piece.kind != PartKind::Field) << part;
            face.bordered_cities[part] = piece.borders;
            for half in piece.halves.iter() {
                let side = Side::ALL[half / 2];
                let place = if piece.kind == PartKind::Road { Border::MIDDLE } else { half % 2 };
                borders[side.index()][place] = part as u8;
                let met = if place == Border::MIDDLE { place } else { 1 - place };
                face.ports[part].0 |= 1 << (4 * side.index() + met);
                face.sides[part] = face.sides[part].with(side);
            }
        }
        for (side, mut parts) in borders.into_iter().enumerate() {
            if face.edges[side] != Terrain::Road as u8 {
                parts[Border::MIDDLE] = parts[0];
            }
            face.borders[side] = Border(Quartet::of_first_tile(parts));
        }
        face
    }

    /// The border on each side, once its part 0 is the segment `first`.
    #[inline(always)]
    pub(crate) fn borders(&self, first: Segment) -> [Border; 4] {
        self.borders.map(|Border(parts)| Border(parts.counted_from(first)))
    }

    #[inline(always)]
    pub(crate) fn kind(&self, part: u8) -> PartKind {
        self.kinds[usize::from(part) % TILE_SEGMENTS]
    }

    /// Whether a bridge could lie along `axis`: it has none, and both ends are field sides.
    #[inline(always)]
    pub(super) fn takes_bridge(&self, axis: Axis) -> bool {
        let is_field = |end: Side| self.edges[end.index()] == Terrain::Field as u8;
        self.bridge.is_none() && axis.ends().into_iter().all(is_field)
    }

    /// The field that has both halves at the corner between `side` and the next side clockwise.
    pub(super) fn field_at_corner(&self, side: Side) -> Option<u8> {
        let halves = [(side, 1), (side.turned(1), 0)];
        let [one, other] = halves.map(|(side, half)| self.borders[side.index()].half(half));
        let part = one.after(Segment::default());
        (one == other && self.kind(part) == PartKind::Field).then_some(part)
    }

    #[inline(always)]
    pub(crate) fn cities(&self) -> Range<u8> {
        0..self.first_road
    }

    /// Its cities and roads, a bridge included.
    #[inline(always)]
    pub(crate) fn built_parts(&self) -> impl Iterator<Item = u8> + use<> {
        bits(self.built.into()).map(|part| part as u8)
    }

    /// A bit for each of `fields`.
    #[inline(always)]
    pub(crate) fn field_parts(&self) -> u8 {
        ((1_u16 << self.parts) - (1 << self.first_field)) as u8
    }

    #[inline(always)]
    pub(crate) fn fields(&self) -> Range<u8> {
        self.first_field..self.parts
    }
}
