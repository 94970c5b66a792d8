//! The table as a bot reads it: the laid tiles, and the pens and forests that they form.

use super::{Colour, Placement, Terrain, View, Wooly};
use crate::grid::{Cell, Segment};

/// A connected group of pastures.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Pen {
    /// The colour of its sheep.
    pub colour: Colour,
    /// The sheep in it.
    pub sheep: u32,
    /// The tiles that it lies on.
    pub tiles: u32,
    /// Its sides that face an empty cell. It is closed when there are none.
    pub open_sides: u32,
    /// Whether it borders a forest with an uncovered wolf.
    pub threatened: bool,
    /// One of the cells that it covers.
    pub cell: Cell,
}

/// A connected stretch of forest.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Forest {
    /// The tiles that it lies on.
    pub tiles: u32,
    /// Its sides that face an empty cell.
    pub open_sides: u32,
    /// The wolves in it that no hunter covers. Any one threatens every pen beside it.
    pub wolves: u32,
    /// The hunters in it, on guard or on a wolf. Any one keeps new wolves out.
    pub hunters: u32,
    /// One of the cells that it covers.
    pub cell: Cell,
}

impl View<'_> {
    /// The top tile of each cell, in the order in which the cells were filled.
    /// [`Wooly::patches`] gives the shape of each.
    pub fn laid(self) -> impl Iterator<Item = Placement> {
        self.table().placements()
    }

    /// The top tile of a cell, unless it is empty.
    pub fn tile_at(self, cell: Cell) -> Option<Placement> {
        self.laid().find(|laid| laid.cell == cell)
    }

    /// Every pen on the table.
    pub fn pens(self) -> impl Iterator<Item = Pen> {
        self.table().roots().filter_map(move |(root, _)| self.pen(root))
    }

    /// Every forest on the table.
    pub fn forests(self) -> impl Iterator<Item = Forest> {
        self.table().roots().filter_map(move |(root, _)| self.forest(root))
    }

    /// The pen that a patch of the tile in `cell` belongs to, if that is a pasture. `patch` is its
    /// place in [`Wooly::patches`].
    pub fn pen_at(self, game: &Wooly, cell: Cell, patch: usize) -> Option<Pen> {
        self.pen(self.root_at(game, cell, patch)?)
    }

    /// The same as [`pen_at`](Self::pen_at), for a patch of forest.
    pub fn forest_at(self, game: &Wooly, cell: Cell, patch: usize) -> Option<Forest> {
        self.forest(self.root_at(game, cell, patch)?)
    }

    /// The cells of the wolves that no hunter covers.
    pub fn wolves(self) -> impl Iterator<Item = Cell> {
        self.table().wolves()
    }

    fn root_at(self, game: &Wooly, cell: Cell, patch: usize) -> Option<Segment> {
        let Placement { tile, face, rotation, .. } = self.tile_at(cell)?;
        let table = self.table();
        let is_there = patch < game.patches(tile, face, rotation).len();
        is_there.then(|| table.areas.root(table.segment_in(cell).part(patch as u8)))
    }

    pub(crate) fn pen(self, root: Segment) -> Option<Pen> {
        let table = self.table();
        let area = self.table().areas.get(root);
        let Terrain::Pasture(colour) = area.terrain() else { return None };
        Some(Pen {
            colour,
            sheep: area.sheep.into(),
            tiles: self.tiles_under(root),
            open_sides: area.open.into(),
            threatened: table.threatened(root),
            cell: table.cell_of(root),
        })
    }

    fn forest(self, root: Segment) -> Option<Forest> {
        let area = self.table().areas.get(root);
        (area.terrain() == Terrain::Forest).then(|| Forest {
            tiles: self.tiles_under(root),
            open_sides: area.open.into(),
            wolves: area.wolves.into(),
            hunters: area.hunters.into(),
            cell: self.table().cell_of(root),
        })
    }

    /// A tile counts once, however many of its patches the area has.
    fn tiles_under(self, root: Segment) -> u32 {
        let areas = &self.table().areas;
        let mut is_under = [false; super::TILES];
        areas.members(root).for_each(|member| is_under[usize::from(areas.tile(member))] = true);
        is_under.into_iter().map(u32::from).sum()
    }
}
