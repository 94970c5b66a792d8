//! Wooly Bully: fence in the most sheep of your secret colour, away from the wolves.
//!
//! A bot is given a [`View`] and returns a [`Move`]. It is asked several times a turn, and between
//! the turns of others too: [`View::stage`] says why, and [`Move::Pass`] declines.
//!
//! The view shows all that its seat may know, and [`Wooly`] says what a [`Tile`] looks like:
//!
//! ```
//! use bellwether::wooly::{Move, View, Wooly};
//! use bellwether::{Bot, Game, Match, Rng};
//!
//! /// Quits for the bonus as soon as it has a closed pen that no wolf threatens.
//! struct Content;
//!
//! impl Bot<Wooly> for Content {
//!     fn choose(&mut self, game: &Wooly, view: View<'_>, rng: &mut Rng) -> Move {
//!         let mut own = view.pens().filter(|pen| pen.colour == view.colour());
//!         let mut moves = Vec::new();
//!         game.moves(view, &mut moves);
//!         if moves.contains(&Move::Quit) && own.any(|pen| pen.open_sides == 0 && !pen.threatened) {
//!             return Move::Quit;
//!         }
//!         game.random_move(view, rng)
//!     }
//! }
//!
//! let game = Wooly::new("wooly", 2)?.with_rule("quit_bonus", "10,0")?;
//! let results = Match::new(game).bot("content", || Content).against("random").deals(20).run()?;
//! println!("{}", results.answer);
//! # Ok::<(), bellwether::MatchError>(())
//! ```

mod deal;
mod fits;
mod landscape;
mod measured;
mod moves;
mod notation;
mod pieces;
mod rules;
mod score;
mod secrets;
mod shape;
mod state;
mod table;
mod tile_file;
mod tileset;
mod view;

use std::sync::{Arc, OnceLock};

pub use deal::{Deal, Draw};
pub(crate) use fits::{Fits, Suited};
pub use landscape::{Forest, Pen};
pub use moves::{Move, Placement};
pub use pieces::{Colour, Face, Terrain, Tile};
pub(crate) use pieces::{Needs, TERRAINS, TILES, TileSet};
pub(crate) use rules::When;
pub use shape::Patch;
pub(crate) use shape::Patches;
pub use state::{Stage, State};
pub(crate) use table::{SEGMENTS, Table};
pub(crate) use tile_file::{Kind, MAX_SHEEP, TileFile};
pub use view::View;

use crate::chance::{Rng, Seed};
use crate::cpu::Cpu;
use crate::game::{Game, Inlined, Next, Outcome, Seat, SetSource, sealed::Sealed};

/// The fixed part of a game of Wooly Bully: rules, tiles and the number of players.
#[derive(Clone)]
pub struct Wooly {
    sets: Vec<SetSource>,
    file: tile_file::TileFile,
    variant: rules::Variant,
    pub(crate) tiles: tileset::Tiles,
    fits: OnceLock<Arc<Fits>>,
    players: usize,
    pair_decks: bool,
    pub(crate) cpu: Cpu,
    start: Box<State>,
}

impl Wooly {
    /// The id that the tile file gives a tile.
    pub fn tile_id(&self, tile: Tile) -> &str {
        &self.file.designs[self.tiles.design(tile)].id
    }

    /// The name that the tile file gives a colour.
    ///
    /// ```
    /// # use bellwether::wooly::{Colour, Wooly};
    /// let game = Wooly::new("wooly", 2)?;
    /// let names = Colour::ALL.map(|colour| game.colour_name(colour));
    /// assert_eq!(names, ["red", "blue", "yellow", "black"]);
    /// assert_eq!(Colour::ALL.map(Colour::index), [0, 1, 2, 3]);
    /// # Ok::<(), bellwether::InputError>(())
    /// ```
    pub fn colour_name(&self, colour: Colour) -> &str {
        &self.file.colours[colour.index()]
    }

    /// What a face shows after some clockwise quarter turns: nothing if it cannot be played.
    ///
    /// ```
    /// # use bellwether::wooly::{Terrain, Wooly};
    /// # use bellwether::{Game, Seat};
    /// let game = Wooly::new("wooly", 2)?;
    /// let square = game.view(game.start(), Seat::FIRST).laid().next().unwrap();
    /// let [village] = game.patches(square.tile, square.face, square.rotation) else { panic!() };
    /// assert_eq!(village.terrain, Terrain::Village);
    /// assert_eq!(village.sides(), [true; 4]);
    /// # Ok::<(), bellwether::InputError>(())
    /// ```
    pub fn patches(&self, tile: Tile, face: Face, rotation: u8) -> &[Patch] {
        self.tiles.shape(tile, face).patches(rotation)
    }

    /// Whether the front of a tile is a wolf.
    ///
    /// ```
    /// # use bellwether::wooly::Wooly;
    /// # use bellwether::{Game, Seat};
    /// let game = Wooly::new("wooly", 2)?;
    /// let view = game.view(game.start(), Seat::FIRST);
    /// assert_eq!(view.unseen_tiles().filter(|&tile| game.is_wolf(tile)).count(), 4);
    /// assert_eq!(view.unseen_tiles().filter(|&tile| game.is_hunter(tile)).count(), 4);
    /// # Ok::<(), bellwether::InputError>(())
    /// ```
    pub fn is_wolf(&self, tile: Tile) -> bool {
        self.tiles.wolves.contains(tile)
    }

    /// Whether the front of a tile is a hunter.
    pub fn is_hunter(&self, tile: Tile) -> bool {
        self.tiles.hunters.contains(tile)
    }

    pub(crate) fn kind(&self, tile: Tile) -> Kind {
        self.file.designs[self.tiles.design(tile)].kind
    }

    fn terrain_name(&self, terrain: Terrain) -> &str {
        match terrain {
            Terrain::Pasture(colour) => self.colour_name(colour),
            Terrain::Forest => "forest",
            Terrain::Village => "village",
        }
    }

    #[inline(always)]
    pub(crate) fn settings(&self) -> &rules::Rules {
        &self.variant.rules
    }
}

impl Sealed for Wooly {}

impl Game for Wooly {
    type State = State;
    type View<'a> = View<'a>;
    type Move = Move;
    type Draw = Draw;
    type Deal = Deal;

    #[inline]
    fn players(&self) -> usize {
        self.players
    }

    fn start(&self) -> &State {
        &self.start
    }

    #[inline]
    fn next(&self, state: &State) -> Next {
        state.next()
    }

    #[inline]
    fn view<'a>(&self, state: &'a State, seat: Seat) -> View<'a> {
        self.view_of(state, seat)
    }

    fn moves(&self, view: View<'_>, moves: &mut Vec<Move>) {
        self.cpu.run(
            #[inline(always)]
            |_| view.list_moves(self, moves),
        );
    }

    #[inline]
    fn random_move(&self, view: View<'_>, rng: &mut Rng) -> Move {
        self.cpu.run(
            #[inline(always)]
            |cpu| view.random_move(self, rng, cpu),
        )
    }

    fn sample(&self, view: View<'_>, rng: &mut Rng, state: &mut State) {
        view.sample(rng, state);
    }

    #[inline]
    fn play(&self, state: &mut State, choice: Move) {
        self.cpu.run(
            #[inline(always)]
            |_| state.play(self, choice),
        );
    }

    fn deal(&self, state: &State, seed: Seed) -> Deal {
        Deal::new(self, state, seed)
    }

    #[inline]
    fn dealt(&self, state: &State, deal: &Deal) -> Draw {
        deal.next(state)
    }

    #[inline]
    fn resolve(&self, state: &mut State, draw: Draw) {
        state.resolve(self, draw);
    }

    fn sees(&self, state: &State, _: Draw, seat: Seat) -> bool {
        seat == state.course.drawer
    }

    fn outcome(&self, state: &State) -> Outcome {
        self.score(state)
    }
}

impl Inlined for Wooly {
    #[inline(always)]
    fn cpu(&self) -> Cpu {
        self.cpu
    }

    #[inline(always)]
    fn play_inline(&self, state: &mut State, choice: Move) {
        state.play(self, choice);
    }

    #[inline(always)]
    fn resolve_inline(&self, state: &mut State, draw: Draw) {
        state.resolve(self, draw);
    }
}

#[cfg(test)]
pub(crate) mod tests;
