//! The luck of a game: who gets which colour, and the order of the bag.

use arrayvec::ArrayVec;

use super::pieces::TILES;
use super::{Colour, State, Tile, Wooly};
use crate::chance::Seed;
use crate::game::{BySeat, Seat};

/// What one seat draws, unseen by the others.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Draw {
    /// Its colour, before its first tile.
    Colour(Colour),
    /// A tile from the bag.
    Tile(Tile),
}

/// The colours and tiles that are still to be drawn.
pub struct Deal {
    colours: BySeat<Option<Colour>>,
    /// The last is drawn first, so the size of the bag says which is next.
    bag: ArrayVec<Tile, TILES>,
}

impl Deal {
    pub(super) fn new(game: &Wooly, state: &State, seed: Seed) -> Self {
        let mut colours = state.secrets.colours;
        let seats = Seat::all(game.players);
        if seats.clone().any(|seat| colours[seat].is_none()) {
            let mut spare = ArrayVec::from(Colour::ALL);
            spare.retain(|colour| seats.clone().all(|seat| colours[seat] != Some(*colour)));
            seed.child(const { Seed::label("colours") }).rng().shuffle(&mut spare);
            seats.for_each(|seat| colours[seat] = colours[seat].or_else(|| spare.pop()));
        }
        let seed = seed.child(const { Seed::label("tiles") });
        let mut bag: ArrayVec<Tile, TILES> = state.secrets.bag.iter().collect();
        if game.pair_decks {
            let mut keyed: ArrayVec<(Seed, Tile), TILES> =
                bag.iter().map(|&tile| (seed.child(game.tiles.label(tile)), tile)).collect();
            keyed.sort_unstable();
            bag = keyed.iter().map(|&(_, tile)| tile).collect();
        } else {
            seed.rng().shuffle(&mut bag);
        }
        Self { colours, bag }
    }

    #[inline(always)]
    pub(super) fn next(&self, state: &State) -> Draw {
        let seat = state.course.drawer;
        match (state.colour(seat), self.colours[seat]) {
            (None, Some(colour)) => Draw::Colour(colour),
            _ => Draw::Tile(self.bag[state.secrets.bag.len() - 1]),
        }
    }
}

impl Wooly {
    /// The draws that `state` may be waiting for, with their chances. One copy of a tile stands for all.
    pub(crate) fn possible_draws(&self, state: &State) -> Vec<(Draw, f32)> {
        if state.colour(state.course.drawer).is_none() {
            let is_free = |&colour: &Colour| {
                Seat::all(self.players).all(|seat| state.colour(seat) != Some(colour))
            };
            let free: Vec<Colour> = Colour::ALL.into_iter().filter(is_free).collect();
            return free
                .iter()
                .map(|&colour| (Draw::Colour(colour), 1.0 / free.len() as f32))
                .collect();
        }
        let bag: Vec<Tile> = state.secrets.bag.iter().collect();
        let kinds = bag.chunk_by(|&one, &other| self.tile_id(one) == self.tile_id(other));
        kinds
            .map(|copies| (Draw::Tile(copies[0]), copies.len() as f32 / bag.len() as f32))
            .collect()
    }
}
