//! The tiles as a plan for one colour sees them.

use crate::grid::{Edges, SideSet};
use crate::wooly::{Colour, Face, TILES, Terrain, Tile, TileSet, Wooly};

/// One face in one rotation.
#[derive(Clone, Copy, Default)]
pub(super) struct Way {
    pub(super) edges: Edges,
    /// The sides of its one patch of the colour. Plans use no face with more than one, since a
    /// pen could then run out by a patch that they do not follow.
    pub(super) sides: SideSet,
    /// A bit for each of those sides.
    pub(super) shape: u8,
    pub(super) sheep: u8,
    pub(super) by_forest: bool,
}

pub(super) struct Pieces {
    ways: Box<[[Way; 8]; TILES]>,
    /// The tiles with a patch of the colour that has more than 0, 1, 2 and 3 sides.
    wider: [TileSet; 4],
}

impl Pieces {
    pub(super) fn new(game: &Wooly, colour: Colour) -> Self {
        let mut pieces =
            Self { ways: Box::new([[Way::default(); 8]; _]), wider: [TileSet::EMPTY; 4] };
        for tile in game.tiles.bag.iter() {
            game.tiles.ordinary(tile).iter().for_each(|&face| pieces.add(game, colour, tile, face));
        }
        pieces.add(game, colour, game.tiles.shepherd(colour), Face::Front);
        pieces
    }

    fn add(&mut self, game: &Wooly, colour: Colour, tile: Tile, face: Face) {
        let shape = game.tiles.shape(tile, face);
        for rotation in 0..4 {
            let mut own = shape
                .patches(rotation)
                .iter()
                .filter(|patch| patch.terrain == Terrain::Pasture(colour));
            let (Some(patch), None) = (own.next(), own.next()) else { return };
            self.ways[tile.index()][4 * face as usize + usize::from(rotation)] = Way {
                edges: shape.rotations.edges(rotation),
                sides: patch.sides,
                shape: patch.sides.iter().map(|side| 1 << side.index()).sum(),
                sheep: patch.sheep,
                by_forest: patch.by_forest,
            };
            self.wider[..patch.sides.len()].iter_mut().for_each(|tiles| tiles.insert(tile));
        }
    }

    #[inline(always)]
    pub(super) fn way(&self, tile: Tile, face: Face, rotation: u8) -> Way {
        self.ways[tile.index()][(4 * face as usize + usize::from(rotation)) % 8]
    }

    /// The tiles that a plan can use.
    #[inline(always)]
    pub(super) fn usable(&self) -> TileSet {
        self.wider[0]
    }

    /// The further cells that `tiles` could lead a pen into. Each takes a tile and brings about
    /// two sheep.
    #[inline(always)]
    pub(super) fn reach(&self, tiles: TileSet) -> usize {
        (tiles & self.wider[1]).len()
            + (tiles & self.wider[2]).len()
            + (tiles & self.wider[3]).len()
    }

    /// The same for a hand of which `count` says how many of some tiles it is expected to hold.
    #[inline(always)]
    pub(super) fn expected_reach(&self, count: impl Fn(TileSet) -> f32) -> f32 {
        count(self.wider[1]) + count(self.wider[2]) + count(self.wider[3])
    }

    /// The same for one tile.
    #[inline(always)]
    pub(super) fn reach_of(&self, tile: Tile) -> usize {
        self.wider[1..].iter().map(|tiles| usize::from(tiles.contains(tile))).sum()
    }
}
