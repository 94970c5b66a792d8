//! The laid tiles, and the pens and forests that they form.

use arrayvec::ArrayVec;

use super::pieces::{Needs, TERRAINS, TILES};
use super::shape::Area;
use super::tileset::Tiles;
use super::{Face, Placement, Terrain, Tile};
use crate::grid::{
    Board, Cell, Demands, Edges, Regions, Segment, Side, SideSet, Site, Slot, TileIndex, copy_list,
};

/// More than four segments for each tile on the table.
pub(crate) const SEGMENTS: usize = 512;

#[derive(Clone, Copy)]
struct Laid {
    placement: Placement,
    first: Segment,
    /// A bit for each patch that is forest, and for each that borders it.
    forests: u8,
    by_forest: u8,
}

/// All that lies face up.
pub(crate) struct Table {
    pub(crate) board: Board<TERRAINS, Segment>,
    pub(crate) areas: Regions<Area, SEGMENTS>,
    laid: ArrayVec<Laid, TILES>,
    /// The places in `laid` of the wolves that no hunter covers.
    wolves: ArrayVec<TileIndex, TILES>,
    /// By tile, its distinct ordinary placements, whoever holds it. Keeping this up to date costs
    /// a few vector additions a turn, far less than trying a whole hand in every rotation.
    ways: [u16; TILES],
}

impl Table {
    /// The table with only the village square.
    pub(super) fn new(tiles: &Tiles) -> Self {
        let mut table = Self {
            board: Board::new(),
            areas: Regions::new(),
            laid: ArrayVec::new(),
            wolves: ArrayVec::new(),
            ways: [0; TILES],
        };
        table.lay(tiles, Placement::front(tiles.square, Cell::ORIGIN));
        table
    }

    /// Lays a tile that fits, and returns the sides on which it touches others.
    #[inline(always)]
    pub(crate) fn lay(&mut self, tiles: &Tiles, placement: Placement) -> SideSet {
        let Placement { tile, face, cell, rotation } = placement;
        let shape = tiles.shape(tile, face);
        let edges = shape.rotations.edges(rotation);
        let patches = shape.patches(rotation);
        let number = self.laid.len() as TileIndex;
        self.update_ways(tiles, cell, edges);
        let first = self.areas.add(number, &shape.areas, patches.len() as u8);
        let ours = shape.patch_at(rotation).map(|patch| first.part(patch));
        let touching = self.board.lay(
            cell,
            number,
            &Demands::new(edges),
            &ours,
            #[inline(always)]
            |side, &theirs| self.areas.join(ours[side.index()], theirs).open -= 2,
        );
        let forests = shape.forests;
        let by_forest = shape.by_forest;
        self.laid.push(Laid { placement, first, forests, by_forest });
        if face == Face::Front && tiles.wolves.contains(tile) {
            self.wolves.push(number);
        }
        touching
    }

    /// Accounts for a tile that is about to fill `cell` and to constrain the cells around it.
    #[inline(always)]
    fn update_ways(&mut self, tiles: &Tiles, cell: Cell, edges: Edges) {
        // A cell offers a tile at most eight placements, so five cells' change fits a signed byte.
        let mut change = [0_u8; TILES];
        let mut replace = |old: Needs, new: Needs| {
            let old = tiles.ways(old);
            let new = tiles.ways(new);
            for tile in 0..TILES {
                change[tile] = change[tile].wrapping_add(new[tile]).wrapping_sub(old[tile]);
            }
        };
        replace(self.needs(cell).unwrap_or_default(), Needs::default());
        for side in Side::ALL {
            if let Some(needs) = self.needs(cell.step(side)) {
                replace(needs, needs.with(side.opposite(), edges[side.index()]));
            }
        }
        for (ways, change) in self.ways.iter_mut().zip(change) {
            *ways = ways.wrapping_add_signed((change as i8).into());
        }
    }

    /// Puts a hunter on the wolf in `cell`.
    pub(super) fn cover(&mut self, hunter: Tile, cell: Cell) {
        let number = self.board.tile_at(cell);
        self.wolves.retain(|wolf| *wolf != number);
        let laid = &mut self.laid[usize::from(number)];
        laid.placement.tile = hunter;
        let forest = self.areas.get_mut(laid.first);
        forest.wolves -= 1;
        forest.hunters += 1;
    }

    /// What `cell` demands of a tile, unless it holds one.
    #[inline(always)]
    pub(crate) fn needs(&self, cell: Cell) -> Option<Needs> {
        match self.board.site(cell) {
            Site::Far => Some(Needs::default()),
            Site::Open(slot) => Some(self.board.opening(slot).needs()),
            Site::Laid(_) => None,
        }
    }

    /// The number of tiles beside `cell`.
    pub(crate) fn neighbours(&self, cell: Cell) -> usize {
        Side::ALL.iter().filter(|&&side| self.needs(cell.step(side)).is_none()).count()
    }

    /// The root of the area that the tile on `side` of an open cell turns towards it.
    #[inline(always)]
    pub(crate) fn facing(&self, slot: Slot, side: Side) -> Segment {
        self.areas.root(self.board.facing(slot)[side.index()])
    }

    /// The first segment of the tile in `cell`.
    pub(crate) fn segment_in(&self, cell: Cell) -> Segment {
        self.laid[usize::from(self.board.tile_at(cell))].first
    }

    /// The distinct ordinary placements of `tile`.
    #[inline(always)]
    pub(crate) fn ways(&self, tile: Tile) -> u32 {
        self.ways[tile.index()].into()
    }

    /// The top tile of each cell, in the order in which the cells were filled.
    pub(crate) fn placements(&self) -> impl Iterator<Item = Placement> {
        self.laid.iter().map(|laid| laid.placement)
    }

    /// The cells of the wolves that no hunter covers.
    #[inline(always)]
    pub(crate) fn wolves(&self) -> impl Iterator<Item = Cell> {
        self.wolves.iter().map(|&wolf| self.laid[usize::from(wolf)].placement.cell)
    }

    /// The root and the contents of each area.
    #[inline(always)]
    pub(crate) fn roots(&self) -> impl Iterator<Item = (Segment, Area)> {
        self.areas.roots().map(|root| (root, self.areas.at_root(root)))
    }

    /// Calls `visit` with the roots of a pen and a forest, for each tile on which they border.
    #[inline(always)]
    pub(crate) fn for_each_border(&self, mut visit: impl FnMut(Segment, Segment)) {
        for laid in self.laid.iter().filter(|laid| laid.by_forest != 0) {
            for pen in self.roots_on(laid, laid.by_forest) {
                self.roots_on(laid, laid.forests).for_each(|forest| visit(pen, forest));
            }
        }
    }

    #[inline(always)]
    fn roots_on(&self, laid: &Laid, patches: u8) -> impl Iterator<Item = Segment> {
        let first = laid.first;
        crate::grid::bits(patches.into()).map(move |patch| self.areas.root(first.part(patch as u8)))
    }

    /// Whether the pen of `segment` borders a forest with an uncovered wolf.
    pub(crate) fn threatened(&self, segment: Segment) -> bool {
        !self.wolves.is_empty()
            && self.areas.members(segment).any(|member| {
                let laid = &self.laid[usize::from(self.areas.tile(member))];
                laid.by_forest >> member.after(laid.first) & 1 == 1
                    && self.roots_on(laid, laid.forests).any(|root| self.areas.get(root).wolves > 0)
            })
    }

    /// The cell of the tile that holds `segment`.
    pub(super) fn cell_of(&self, segment: Segment) -> Cell {
        self.laid[usize::from(self.areas.tile(segment))].placement.cell
    }

    /// By colour, the sheep in the two largest pens that are closed and not threatened.
    pub(crate) fn best_pens(&self) -> [[u16; 2]; 4] {
        let mut best = [[0; 2]; 4];
        for (root, area) in self.roots().filter(|(_, area)| area.open == 0) {
            let Terrain::Pasture(colour) = area.terrain() else { continue };
            let [first, second] = &mut best[colour.index()];
            if area.sheep > *second && !self.threatened(root) {
                *second = area.sheep.min(*first);
                *first = area.sheep.max(*first);
            }
        }
        best
    }
}

impl Clone for Table {
    fn clone(&self) -> Self {
        let board = self.board.clone();
        let areas = self.areas.clone();
        Self { board, areas, laid: self.laid.clone(), wolves: self.wolves.clone(), ways: self.ways }
    }

    #[inline]
    fn clone_from(&mut self, source: &Self) {
        self.board.clone_from(&source.board);
        self.areas.clone_from(&source.areas);
        copy_list(&mut self.laid, &source.laid);
        copy_list(&mut self.wolves, &source.wolves);
        self.ways = source.ways;
    }
}
