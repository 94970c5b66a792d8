//! One face of a tile, compiled for laying.

use arrayvec::ArrayVec;

use super::Terrain;
use super::pieces::Needs;
use crate::grid::{Region, Rotations, Side, SideSet, TILE_SEGMENTS};

/// A piece of pen, forest or village on one face.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Patch {
    /// What it shows.
    pub terrain: Terrain,
    /// The sheep on it.
    pub sheep: u8,
    /// Whether it is pasture that borders the forest of its face.
    pub by_forest: bool,
    pub(crate) sides: SideSet,
}

impl Patch {
    /// Whether it reaches the north, east, south and west side.
    pub fn sides(&self) -> [bool; 4] {
        Side::ALL.map(|side| self.sides.contains(side))
    }

    pub(crate) fn turned(self, quarters: u8) -> Self {
        let turned = self.sides.iter().map(|side| side.turned(quarters));
        Self { sides: turned.fold(SideSet::default(), SideSet::with), ..self }
    }
}

/// The patches of a face. They share its four sides, or there are none if it cannot be played.
pub(crate) type Patches = ArrayVec<Patch, 4>;

/// A pen, a forest or a stretch of village.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Area {
    pub(crate) sheep: u16,
    /// Sides that face an empty cell.
    pub(crate) open: u16,
    /// Wolves that no hunter covers.
    pub(crate) wolves: u8,
    pub(crate) hunters: u8,
    terrain: u8,
    /// Only steers joins, so it may saturate.
    segments: u8,
}

impl Area {
    #[inline(always)]
    pub(crate) fn terrain(self) -> Terrain {
        Terrain::from_code(self.terrain)
    }
}

impl Region for Area {
    #[inline(always)]
    fn segments(self) -> u32 {
        self.segments.into()
    }

    #[inline(always)]
    fn merged(self, other: Self) -> Self {
        Self {
            sheep: self.sheep + other.sheep,
            open: self.open + other.open,
            wolves: self.wolves + other.wolves,
            hunters: self.hunters + other.hunters,
            terrain: self.terrain,
            segments: self.segments.saturating_add(other.segments),
        }
    }
}

/// A face in its four rotations.
#[derive(Clone, Debug)]
pub(crate) struct Shape {
    pub(crate) rotations: Rotations,
    /// By rotation. A patch has the same place in each.
    turned: [Patches; 4],
    /// By rotation and side, the place of the patch there.
    patch_at: [[u8; 4]; 4],
    /// The area that each patch makes on its own.
    pub(super) areas: [Area; TILE_SEGMENTS],
    /// A bit for each patch that is forest.
    pub(super) forests: u8,
    /// A bit for each patch that borders the forest.
    pub(super) by_forest: u8,
    /// How many different pictures the rotations show.
    distinct: u8,
}

impl Shape {
    pub(super) fn new(patches: &Patches) -> Self {
        let turned: [Patches; 4] =
            [0, 1, 2, 3].map(|turns| patches.iter().map(|patch| patch.turned(turns)).collect());
        let patch_at = turned.each_ref().map(|patches| {
            let holding = |side| patches.iter().position(|patch| patch.sides.contains(side));
            Side::ALL.map(|side| holding(side).unwrap_or_default() as u8)
        });
        let mut areas = [Area::default(); TILE_SEGMENTS];
        for (area, patch) in areas.iter_mut().zip(patches) {
            area.sheep = patch.sheep.into();
            area.open = patch.sides.len() as u16;
            area.terrain = patch.terrain.code();
            area.segments = 1;
        }
        let distinct = [1, 2].into_iter().find(|&turns| same_picture(patches, &turned[turns]));
        let distinct = distinct.unwrap_or(4);
        let edges = patch_at[0].map(|patch| areas[usize::from(patch)].terrain);
        let rotations = Rotations::new(edges, distinct);
        let mask = |wanted: fn(&Patch) -> bool| {
            patches.iter().rev().fold(0, |mask, patch| mask << 1 | u8::from(wanted(patch)))
        };
        let forests = mask(|patch| patch.terrain == Terrain::Forest);
        let by_forest = mask(|patch| patch.by_forest);
        Self { rotations, turned, patch_at, areas, forests, by_forest, distinct: distinct as u8 }
    }

    #[inline(always)]
    pub(crate) fn patches(&self, rotation: u8) -> &[Patch] {
        &self.turned[usize::from(rotation % 4)]
    }

    /// By side, the place in `patches` of the patch there.
    #[inline(always)]
    pub(crate) fn patch_at(&self, rotation: u8) -> [u8; 4] {
        self.patch_at[usize::from(rotation % 4)]
    }

    /// Whether some rotation of `other` shows the same picture.
    pub(super) fn looks_like(&self, other: &Self) -> bool {
        other.turned.iter().any(|turned| same_picture(&self.turned[0], turned))
    }

    /// Calls `visit` with each distinct rotation and the needs of each kind of cell that it fits.
    pub(crate) fn for_each_fit(&self, mut visit: impl FnMut(u8, Needs)) {
        for rotation in 0..self.distinct {
            let edges = self.rotations.edges(rotation);
            for touching in 1..16 {
                let sides = crate::grid::bits(touching).map(|side| Side::ALL[side]);
                let demand = |needs: Needs, side: Side| needs.with(side, edges[side.index()]);
                visit(rotation, sides.fold(Needs::default(), demand));
            }
        }
    }
}

pub(super) fn same_picture(one: &[Patch], other: &[Patch]) -> bool {
    one.len() == other.len() && one.iter().all(|patch| other.contains(patch))
}
