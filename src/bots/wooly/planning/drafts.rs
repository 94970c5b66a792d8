//! Plans in the making. Each notes only its last tile, and the draft that it extends.

use arrayvec::ArrayVec;

use super::seeds::{End, MOST_ENDS};
use crate::bots::wooly::resources::Danger;
use crate::grid::Edges;
use crate::wooly::{Placement, TileSet};

/// The first steps of a plan.
#[derive(Clone)]
pub(super) struct Draft {
    /// The draft that it extends, with the tile that it adds.
    pub(super) last: Option<(usize, Placement, Edges)>,
    pub(super) ends: ArrayVec<End, MOST_ENDS>,
    pub(super) hand: TileSet,
    pub(super) sheep: f32,
    pub(super) danger: Danger,
    pub(super) tiles: usize,
    pub(super) has_shepherd: bool,
}

/// The drafts of one search.
#[derive(Default)]
pub(super) struct Drafts {
    pub(super) all: Vec<Draft>,
    /// Those that are closed, each with its gain in sheep.
    pub(super) closed: Vec<(usize, f32)>,
    /// Those of one length, with their promise, and those that are one tile longer.
    pub(super) beam: Vec<(usize, f32)>,
    pub(super) next: Vec<(usize, f32)>,
    /// The worth below which a draft is dropped.
    pub(super) bar: f32,
}

impl Drafts {
    /// The tiles of a draft, the last first.
    #[inline(always)]
    pub(super) fn steps(&self, draft: usize) -> impl Iterator<Item = (Placement, Edges)> {
        let steps = std::iter::successors(self.all[draft].last, |step| self.all[step.0].last);
        steps.map(|(_, placement, edges)| (placement, edges))
    }
}
