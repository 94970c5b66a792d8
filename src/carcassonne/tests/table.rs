//! Scenarios for Red and Blue, in the words of the records.
//!
//! The start tile at [0,0] has a city to the north, a road from west to east, and a field to the
//! south. The tiles of [`props`] are always in the deck.

use super::{field_tile, marked_tiles, with_tiles};
use crate::carcassonne::bag::Token;
use crate::carcassonne::moves::Drawn;
use crate::carcassonne::notation::words::NONE;
use crate::carcassonne::state::Step;
use crate::carcassonne::view::Board;
use crate::carcassonne::{Carcassonne, Draw, Move, State};
use crate::game::{Configurable, Game, Next, Seat, Setup, Tallied, legal_moves};

pub(super) const RED: usize = 0;
pub(super) const BLUE: usize = 1;
/// A third player, who lays tiles that are to give neither of them a choice.
pub(super) const GREEN: usize = 2;
pub(super) const WOLF: Token = 0;

pub(super) struct Table {
    pub(super) game: Carcassonne,
    pub(super) state: State,
}

fn seat(index: usize) -> Seat {
    Seat::new(index).unwrap()
}

/// Tiles that are all field, so that a scenario shows only what it is about.
pub(super) fn props() -> String {
    field_tile("plain", 20, &[]) + &marked_tiles(&[("geese", 4), ("vineyard", 4), ("garden", 2)])
}

impl Table {
    pub(super) fn new(sets: &[&str]) -> Self {
        Self::with_rules(sets, &[])
    }

    pub(super) fn with_rules(sets: &[&str], rules: &[&str]) -> Self {
        Self::of(&with_tiles(sets, 2, rules, &props()))
    }

    pub(super) fn of(setup: &Setup) -> Self {
        let game = Carcassonne::build(setup).unwrap();
        Self { state: game.start().clone(), game }
    }

    /// Ends the turn in progress, and gives the next one to `player` whoever is due.
    pub(super) fn by(&mut self, player: usize) -> &mut Self {
        let turn = &mut self.done().decline(Step::Ransom).state.turn;
        turn.owner = seat(player);
        turn.seat = seat(player);
        self
    }

    /// Makes the next tile the last of the game.
    pub(super) fn last(&mut self) -> &mut Self {
        self.state.pile.left = 1;
        self
    }

    pub(super) fn draw(&mut self, id: &str) -> &mut Self {
        let kind = self.game.tile_named(id).unwrap();
        self.resolve(Step::DrawTile, Drawn::Tile(kind))
    }

    pub(super) fn lay(&mut self, id: &str, at: [i32; 2], rotation: u8) -> &mut Self {
        let moves = self.draw(id).moves();
        let lay = moves.into_iter().find(|&lay| placement(lay) == Some((at, rotation)));
        self.play(lay.unwrap_or_else(|| panic!("{id} does not fit at {at:?}")))
    }

    /// Lays a plain field in each cell, a turn each, for a player with no choice to make.
    pub(super) fn fill(&mut self, player: usize, cells: &[[i32; 2]]) -> &mut Self {
        for &cell in cells {
            self.by(player).lay("plain", cell, 0);
        }
        self
    }

    pub(super) fn bury(&mut self, id: &str) -> &mut Self {
        let kind = self.game.tile_named(id).unwrap();
        self.resolve(Step::Bury, Drawn::Buried(kind))
    }

    pub(super) fn put(&mut self, figure: &str) -> &mut Self {
        self.decline(Step::Bridge);
        self.play(self.game.figure_named(&self.state, figure).unwrap())
    }

    /// Makes the move of the waiting decision that has these words.
    pub(super) fn say(&mut self, words: &str) -> &mut Self {
        let is_it = |&choice: &Move| self.game.move_words(&self.state, choice) == words;
        let choice = self.moves().into_iter().find(is_it);
        self.play(choice.unwrap_or_else(|| panic!("`{words}` is not among {:?}", self.options())))
    }

    fn decline(&mut self, step: Step) -> &mut Self {
        if self.state.turn.step == step { self.say(NONE) } else { self }
    }

    /// The token that is turned over at a circus.
    pub(super) fn animal(&mut self, points: Token) -> &mut Self {
        let is_last = self.state.turn.step == Step::DrawLastAnimal;
        let step = if is_last { Step::DrawLastAnimal } else { Step::DrawAnimal };
        self.resolve(step, Drawn::Animal(points))
    }

    /// The token that a new shepherd draws.
    pub(super) fn token(&mut self, token: Token) -> &mut Self {
        self.resolve(Step::DrawToken, Drawn::Token(token))
    }

    pub(super) fn grow(&mut self, token: Token) -> &mut Self {
        self.play(Move::Grow).token(token)
    }

    pub(super) fn herd(&mut self) -> &mut Self {
        self.play(Move::Herd)
    }

    /// Builds no bridge and places no figure, if the player is being asked.
    pub(super) fn no_figure(&mut self) -> &mut Self {
        self.decline(Step::Bridge).decline(Step::Figure)
    }

    /// Ends the turn, which must not be waiting for a flock choice or a draw.
    pub(super) fn done(&mut self) -> &mut Self {
        let step = self.no_figure().state.turn.step;
        assert!(step.is_between_tiles(), "the turn waits for {step:?}");
        self
    }

    pub(super) fn play(&mut self, choice: Move) -> &mut Self {
        assert!(self.moves().contains(&choice), "{choice:?} is not among {:?}", self.moves());
        self.game.play(&mut self.state, choice);
        self
    }

    fn resolve(&mut self, step: Step, drawn: Drawn) -> &mut Self {
        assert_eq!(self.state.turn.step, step);
        self.game.resolve(&mut self.state, Draw(drawn));
        self
    }

    pub(super) fn moves(&self) -> Vec<Move> {
        legal_moves(&self.game, &self.state)
    }

    /// The cells and rotations of the tile drawn, sorted.
    pub(super) fn placements(&self) -> Vec<([i32; 2], u8)> {
        let mut all: Vec<_> = self.moves().into_iter().filter_map(placement).collect();
        all.sort_unstable();
        all
    }

    pub(super) fn figures(&self) -> Vec<String> {
        self.game.legal_figures(&self.state)
    }

    pub(super) fn lists(&self, figure: &str) -> bool {
        assert_eq!(self.state.turn.step, Step::Figure);
        self.figures().iter().any(|words| words == figure)
    }

    /// The words of the waiting decision's moves, sorted.
    pub(super) fn options(&self) -> Vec<String> {
        let words = |choice| self.game.move_words(&self.state, choice);
        let mut all: Vec<_> = self.moves().into_iter().map(words).collect();
        all.sort_unstable();
        all
    }

    /// The seat that decides or draws next.
    pub(super) fn mover(&self) -> usize {
        self.state.turn.seat.index()
    }

    pub(super) fn board(&self) -> Board<'_> {
        self.game.board(&self.state)
    }

    pub(super) fn offers(&self, figure: &str) -> bool {
        self.moves().contains(&self.game.figure_named(&self.state, figure).unwrap())
    }

    pub(super) fn asks_grow_or_herd(&self) -> bool {
        self.moves() == [Move::Grow, Move::Herd]
    }

    pub(super) fn is_over(&self) -> bool {
        self.game.next(&self.state) == Next::Over
    }

    pub(super) fn scores(&self) -> [i32; 2] {
        [RED, BLUE].map(|player| self.state.score(seat(player)))
    }

    pub(super) fn points(&self, source: &str) -> [i32; 2] {
        let source = self.game.source_named(source).unwrap();
        [RED, BLUE].map(|player| self.game.points(&self.state, seat(player), source))
    }

    pub(super) fn meeples(&self) -> [usize; 2] {
        [RED, BLUE].map(|player| self.state.meeples(seat(player)))
    }

    /// The sheep on the field of each player's shepherd.
    pub(super) fn flocks(&self) -> [Option<u32>; 2] {
        [RED, BLUE].map(|player| self.state.flock(seat(player)))
    }

    pub(super) fn tokens_in_bag(&self) -> u32 {
        self.state.bag.len()
    }

    /// Red's shepherd, with `token`, on the field south of the start tile.
    pub(super) fn red_shepherd(&mut self, token: Token) -> &mut Self {
        self.by(RED).lay("plain", [0, -1], 0).put("shepherd field:NW").token(token)
    }

    /// Red with 2 sheep south of the road and Blue with 3 north of it. A `monastery-road` at
    /// [-1,0], turned 3 times, ends the road and joins their fields.
    pub(super) fn shepherds_either_side_of_the_road(&mut self) -> &mut Self {
        self.red_shepherd(2);
        self.by(BLUE).lay("straight", [1, 0], 1).put("shepherd field:NW").token(3)
    }

    /// Three quarters of a ring road south of the start tile, with Red's shepherd and 3 sheep
    /// inside. A `bend` at [1,-2], turned once, encloses the field.
    pub(super) fn red_shepherd_in_an_open_ring(&mut self) -> &mut Self {
        self.by(RED).lay("bend", [0, -1], 3).put("shepherd field:ES").token(3);
        self.by(BLUE).lay("bend", [1, -1], 0);
        self.by(BLUE).lay("bend", [0, -2], 2)
    }

    /// The same ring, with nobody inside, closed by Red's tile.
    pub(super) fn red_closes_an_empty_ring(&mut self) -> &mut Self {
        self.by(RED).lay("bend", [0, -1], 3);
        self.by(RED).lay("bend", [1, -1], 0);
        self.by(RED).lay("bend", [0, -2], 2);
        self.by(RED).lay("bend", [1, -2], 1)
    }

    /// Red's `figure` on `tile` at [0,-2], with a vineyard north and north-west of it.
    pub(super) fn red_beside_two_vineyards(&mut self, tile: &str, figure: &str) -> &mut Self {
        self.by(RED).lay("vineyard", [0, -1], 0);
        self.by(RED).lay("vineyard", [-1, -1], 0);
        self.by(RED).lay(tile, [0, -2], 0).put(figure)
    }

    /// Blue lays the six cells that still lack around [0,-2].
    pub(super) fn surround_it(&mut self) -> &mut Self {
        self.fill(BLUE, &[[1, -1], [1, -2], [1, -3], [0, -3], [-1, -3], [-1, -2]]).done()
    }
}

fn placement(choice: Move) -> Option<([i32; 2], u8)> {
    let Move::Lay { cell, rotation } = choice else { return None };
    Some((cell.xy(), rotation))
}
