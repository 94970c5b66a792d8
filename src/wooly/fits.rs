//! Which tiles suit each kind of open cell.

use std::sync::Arc;

use super::{Colour, Face, Needs, TILES, Terrain, Tile, TileSet, Wooly};

/// The tiles for one kind of cell.
#[derive(Clone, Copy, Default)]
pub(crate) struct Suited {
    pub(crate) fitting: TileSet,
    /// By colour, those that fit and lead none of its pens on into another cell.
    pub(crate) fencing: [TileSet; 4],
}

/// Tables by a cell's needs.
pub(crate) struct Fits {
    suited: Vec<Suited>,
    /// By tile, a bit for each distinct way it fits: four rotations of the front, then of the back.
    ways: Vec<[u8; TILES]>,
    /// By tile and colour, the most sheep in one patch.
    sheep: [[u8; 4]; TILES],
}

impl Wooly {
    /// Made when first asked for. It takes half a megabyte, so all the bots of a game share it.
    pub(crate) fn fits(&self) -> Arc<Fits> {
        Arc::clone(self.fits.get_or_init(|| Arc::new(Fits::new(self))))
    }
}

impl Fits {
    fn new(game: &Wooly) -> Self {
        let mut fits = Self {
            suited: vec![Suited::default(); Needs::COUNT],
            ways: vec![[0; TILES]; Needs::COUNT],
            sheep: [[0; 4]; TILES],
        };
        let faces = |tile| game.tiles.ordinary(tile).iter().map(move |&face| (tile, face));
        let shepherds = Colour::ALL.map(|colour| (game.tiles.shepherd(colour), Face::Front));
        for (tile, face) in game.tiles.bag.iter().flat_map(faces).chain(shepherds) {
            let shape = game.tiles.shape(tile, face);
            shape.for_each_fit(|rotation, needs| fits.add(game, tile, face, rotation, needs));
        }
        fits
    }

    fn add(&mut self, game: &Wooly, tile: Tile, face: Face, rotation: u8, needs: Needs) {
        self.ways[needs.index()][tile.index()] |= 1 << (4 * face as u8 + rotation);
        let mut leads_on = [false; 4];
        for patch in game.patches(tile, face, rotation) {
            let Terrain::Pasture(colour) = patch.terrain else { continue };
            let touching = patch.sides.iter().filter(|&side| needs.on(side).is_some()).count();
            leads_on[colour.index()] |= 0 < touching && touching < patch.sides.len();
            let most = &mut self.sheep[tile.index()][colour.index()];
            *most = patch.sheep.max(*most);
        }
        let suited = &mut self.suited[needs.index()];
        suited.fitting.insert(tile);
        for (fencing, _) in suited.fencing.iter_mut().zip(leads_on).filter(|(_, on)| !on) {
            fencing.insert(tile);
        }
    }

    #[inline(always)]
    pub(crate) fn suited(&self, needs: Needs) -> &Suited {
        &self.suited[needs.index()]
    }

    /// The faces and rotations in which `tile` fits.
    #[inline(always)]
    pub(crate) fn ways(
        &self,
        needs: Needs,
        tile: Tile,
    ) -> impl Iterator<Item = (Face, u8)> + use<> {
        let ways = crate::grid::bits(self.ways[needs.index()][tile.index()].into());
        ways.map(|way| (Face::BOTH[way / 4 % 2], way as u8 % 4))
    }

    #[inline(always)]
    pub(crate) fn sheep(&self, tile: Tile, colour: Colour) -> u8 {
        self.sheep[tile.index()][colour.index()]
    }
}
