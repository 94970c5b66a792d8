//! One placement while it is being rated, and the parts of its tile as the board joins them.

use std::ops::Range;

use super::expansions::Placement;
use super::marks::Joining;
use super::prospect::Prospect;
use super::spot::Spot;
use crate::carcassonne::deck::FaceId;
use crate::carcassonne::face::{Face, Ports};
use crate::carcassonne::feature::Feature;
use crate::grid::{Region, SideSet, Slot, TILE_SEGMENTS, bits};

pub(super) struct Trial<'a> {
    pub(super) spot: &'a Spot,
    pub(super) face: &'a Face,
    pub(super) has_meeple: bool,
    pub(super) gain: f32,
    pub(super) figure: f32,
    /// A bit for each city or road of the tile that it finishes.
    pub(super) finished: u8,
    pub(super) cities: &'a mut Cities,
}

/// For each city part: the bits of the cities it joins, and its ripeness afterwards.
pub(super) type Cities = [(u64, f32); TILE_SEGMENTS];

/// A city, road or field of the tile, with any others that the board joins to it.
pub(super) struct Part {
    /// A bit for each.
    pub(super) numbers: u8,
    pub(super) feature: Feature,
    /// Those that touch a tile, and all of them.
    pub(super) ports: Ports,
    pub(super) all_ports: Ports,
    pub(super) sides: SideSet,
    pub(super) bordered_cities: u8,
}

impl<'a> Trial<'a> {
    #[inline(always)]
    pub(super) fn new(
        spot: &'a Spot,
        face: &'a Face,
        has_meeple: bool,
        cities: &'a mut Cities,
    ) -> Self {
        Self { spot, face, has_meeple, gain: spot.gain, figure: spot.figure, finished: 0, cities }
    }

    #[inline(always)]
    pub(super) fn placement(&self, slot: Slot, face: FaceId) -> Placement {
        Placement { slot, face, gain: self.gain, figure: self.figure, finished: self.finished }
    }

    /// What `part` makes with the features of this `old` prospect, if a user's mark is on any.
    #[inline(always)]
    pub(super) fn marked(
        &self,
        part: &Part,
        whole: Feature,
        old: &Prospect,
    ) -> Option<Joining<'a>> {
        let Self { spot, face, .. } = *self;
        let is_marked = old.is_marked || face.scoring.parts & part.numbers != 0;
        is_marked.then_some(Joining { spot, face, parts: part.numbers, ports: part.ports, whole })
    }

    #[inline(always)]
    pub(super) fn part(&self, number: usize) -> Part {
        let face = self.face;
        let number = number % TILE_SEGMENTS;
        Part {
            numbers: 1 << number,
            feature: face.features[number],
            ports: face.ports[number].common(self.spot.touching),
            all_ports: face.ports[number],
            sides: face.sides[number],
            bordered_cities: face.bordered_cities[number],
        }
    }

    /// Takes the first part out of `left`, which has a bit for each.
    #[inline(always)]
    pub(super) fn take_part(&self, left: &mut u8) -> Option<Part> {
        let mut part = self.part(bits((*left).into()).next()?);
        *left &= !part.numbers;
        while *left != 0
            && let beyond = self.spot.repeats.beyond(part.ports)
            && !beyond.is_empty()
            && let mut others = bits((*left).into()).map(|number| self.part(number))
            && let Some(other) = others.find(|other| !other.ports.common(beyond).is_empty())
        {
            *left &= !other.numbers;
            part = Part {
                numbers: part.numbers | other.numbers,
                feature: part.feature.merged(other.feature),
                ports: part.ports.with(other.ports),
                all_ports: part.all_ports.with(other.all_ports),
                sides: other.sides.iter().fold(part.sides, SideSet::with),
                bordered_cities: part.bordered_cities | other.bordered_cities,
            };
        }
        Some(part)
    }
}

pub(super) fn bit_for_each(parts: Range<u8>) -> u8 {
    ((1_u32 << parts.end) - (1 << parts.start)) as u8
}

/// The cities, the roads and the fields of a face, a bit for each.
#[inline(always)]
pub(super) fn parts_by_kind(face: &Face) -> [u8; 3] {
    let [cities, roads, fields] =
        [face.cities(), face.cities().end..face.fields().start, face.fields()].map(bit_for_each);
    [cities, roads | face.bridge.map_or(0, |bridge| 1 << bridge), fields]
}
