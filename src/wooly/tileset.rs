//! The tiles of one game, compiled.

use arrayvec::ArrayVec;

use super::pieces::{Needs, TILES, TileSet};
use super::shape::Shape;
use super::tile_file::{Design, Kind};
use super::{Colour, Face, Tile};
use crate::chance::Seed;

#[derive(Clone)]
struct Piece {
    /// Its place among the designs of the file.
    design: usize,
    shapes: [Shape; 2],
    /// The faces that may be laid as ordinary tiles, less a back that repeats the front.
    ordinary: ArrayVec<Face, 2>,
    earlier_copies: TileSet,
    /// Names its id and copy number, which are the same in every variant of a study.
    label: u64,
}

/// Every tile of a game.
#[derive(Clone)]
pub(crate) struct Tiles {
    pieces: Vec<Piece>,
    /// By a cell's needs and by tile, its distinct placements there.
    ways: Vec<[u8; TILES]>,
    later_copies: TileSet,
    pub(crate) bag: TileSet,
    pub(crate) wolves: TileSet,
    pub(crate) hunters: TileSet,
    pub(super) square: Tile,
    shepherds: [Tile; 4],
}

impl Tiles {
    pub(super) fn new(designs: &[Design], copies: &[u8]) -> Self {
        let mut tiles = Self {
            pieces: Vec::new(),
            ways: vec![[0; TILES]; Needs::COUNT],
            later_copies: TileSet::EMPTY,
            bag: TileSet::EMPTY,
            wolves: TileSet::EMPTY,
            hunters: TileSet::EMPTY,
            square: Tile(0),
            shepherds: [Tile(0); 4],
        };
        for (number, (design, &copies)) in designs.iter().zip(copies).enumerate() {
            let mut earlier_copies = TileSet::EMPTY;
            for _ in 0..copies {
                earlier_copies.insert(tiles.add(design, number, earlier_copies));
            }
        }
        tiles
    }

    fn add(&mut self, design: &Design, number: usize, earlier_copies: TileSet) -> Tile {
        let tile = Tile(self.pieces.len() as u8);
        let mut shapes = design.faces.each_ref().map(Shape::new);
        let faces: &[Face] = match design.kind {
            Kind::Square => {
                self.square = tile;
                &[]
            }
            Kind::Shepherd => {
                if let Some(colour) = design.shepherd_colour() {
                    self.shepherds[colour.index()] = tile;
                }
                &[]
            }
            Kind::Wolf => {
                self.wolves.insert(tile);
                shapes[0].areas[0].wolves = 1;
                &[Face::Back]
            }
            Kind::Hunter => {
                self.hunters.insert(tile);
                shapes[0].areas[0].hunters = 1;
                &[Face::Back]
            }
            Kind::Land if shapes[0].looks_like(&shapes[1]) => &[Face::Front],
            Kind::Land => &Face::BOTH,
        };
        let playable = |face: &Face| !design.faces[*face as usize].is_empty();
        let ordinary: ArrayVec<Face, 2> = faces.iter().copied().filter(playable).collect();
        for &face in &ordinary {
            let shape = &shapes[face as usize];
            shape.for_each_fit(|_, needs| self.ways[needs.index()][tile.index()] += 1);
        }
        if design.kind.in_bag() {
            self.bag.insert(tile);
        }
        if !earlier_copies.is_empty() {
            self.later_copies.insert(tile);
        }
        let label = Seed::label(&format!("{} {}", design.id, earlier_copies.len()));
        self.pieces.push(Piece { design: number, shapes, ordinary, earlier_copies, label });
        tile
    }

    #[inline(always)]
    pub(crate) fn shape(&self, tile: Tile, face: Face) -> &Shape {
        &self.pieces[tile.index()].shapes[face as usize]
    }

    /// The faces of `tile` that may be laid as a turn's placement.
    #[inline(always)]
    pub(crate) fn ordinary(&self, tile: Tile) -> &[Face] {
        &self.pieces[tile.index()].ordinary
    }

    #[inline(always)]
    pub(crate) fn shepherd(&self, colour: Colour) -> Tile {
        self.shepherds[colour.index()]
    }

    /// By tile, its distinct placements in a cell with these needs. None if it touches nothing.
    /// Those that can be laid in a cell with these `needs`, as a turn's placement.
    pub(crate) fn fitting(&self, needs: Needs) -> TileSet {
        self.bag.iter().filter(|tile| self.ways(needs)[tile.index()] > 0).collect()
    }

    #[inline(always)]
    pub(crate) fn ways(&self, needs: Needs) -> &[u8; TILES] {
        &self.ways[needs.index()]
    }

    /// `hand` with only the first of any copies of one tile.
    #[inline(always)]
    pub(crate) fn distinct(&self, hand: TileSet) -> TileSet {
        let mut distinct = hand;
        for tile in (hand & self.later_copies).iter() {
            if !(hand & self.pieces[tile.index()].earlier_copies).is_empty() {
                distinct.remove(tile);
            }
        }
        distinct
    }

    pub(super) fn design(&self, tile: Tile) -> usize {
        self.pieces[tile.index()].design
    }

    pub(super) fn label(&self, tile: Tile) -> u64 {
        self.pieces[tile.index()].label
    }
}
