//! What the expansions add to the table, as a bot sees it.

use super::{Board, Mark};
pub use crate::carcassonne::expansions::tower::Prisoner;
use crate::game::Seat;
use crate::grid::Cell;

/// What a figure stands on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Standing {
    /// A city, road, field, monastery or garden.
    Feature,
    /// The top of a tower.
    Tower,
    /// An acrobat space.
    Pyramid,
    /// A castle.
    Castle,
}

/// What a seat has yet to build.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Stock {
    /// Tower floors.
    pub floors: usize,
    /// Bridges.
    pub bridges: usize,
    /// Castles.
    pub castles: usize,
}

impl Board<'_> {
    /// Whose turn it is. Another seat may be the one to move: it steps the dragon, or builds a castle.
    pub fn turn_of(self) -> Seat {
        self.state.turn.owner
    }

    /// Whether the tile just laid has earned a builder's second tile.
    ///
    /// ```
    /// # use bellwether::carcassonne::Carcassonne;
    /// # use bellwether::{Game, Next, Seed};
    /// let game = Carcassonne::new(&["base", "traders-and-builders"], 2)?;
    /// # let mut rng = Seed::new(1).rng();
    /// # let mut state = game.start().clone();
    /// # let seat = loop {
    /// #     match game.next(&state) {
    /// #         Next::Move(seat) => {
    /// #             let choice = game.random_move(game.view(&state, seat), &mut rng);
    /// #             if game.board(&state).earns_second_tile() { break seat }
    /// #             game.play(&mut state, choice);
    /// #         }
    /// #         Next::Draw => {
    /// #             let draw = game.dealt(&state, &game.deal(&state, rng.seed()));
    /// #             game.resolve(&mut state, draw);
    /// #         }
    /// #         Next::Over => state = game.start().clone(),
    /// #     }
    /// # };
    /// // Play has gone on until `seat` extended the road or city of its builder.
    /// let board = game.board(&state);
    /// assert!(board.earns_second_tile());
    /// assert_eq!(board.turn_of(), seat);
    /// # Ok::<(), bellwether::InputError>(())
    /// ```
    pub fn earns_second_tile(self) -> bool {
        self.state.turn.expanded.earns_second_tile
    }

    /// The dragon's cell, once a volcano has been laid.
    pub fn dragon(self) -> Option<Cell> {
        self.state.expanded.dragon
    }

    /// The cells that the dragon has left in this turn's walk, in order.
    ///
    /// ```
    /// # use bellwether::carcassonne::Carcassonne;
    /// # use bellwether::{Game, Next, Seed};
    /// let game = Carcassonne::new(&["base", "princess-and-dragon"], 2)?;
    /// # let mut rng = Seed::new(1).rng();
    /// # let mut state = game.start().clone();
    /// # let seat = loop {
    /// #     match game.next(&state) {
    /// #         Next::Move(seat) => {
    /// #             let choice = game.random_move(game.view(&state, seat), &mut rng);
    /// #             if game.board(&state).turn_of() != seat { break seat }
    /// #             game.play(&mut state, choice);
    /// #         }
    /// #         Next::Draw => {
    /// #             let draw = game.dealt(&state, &game.deal(&state, rng.seed()));
    /// #             game.resolve(&mut state, draw);
    /// #         }
    /// #         Next::Over => state = game.start().clone(),
    /// #     }
    /// # };
    /// // Play has gone on until `seat` must step the dragon in a rival's turn.
    /// let board = game.board(&state);
    /// assert_ne!(board.turn_of(), seat);
    /// assert!(board.dragon_walk().count() > 0);
    /// assert!(board.dragon_walk().all(|left| Some(left) != board.dragon()));
    /// # Ok::<(), bellwether::InputError>(())
    /// ```
    pub fn dragon_walk(self) -> impl Iterator<Item = Cell> {
        self.state.turn.expanded.walk.cells().iter().copied()
    }

    /// The fairy's cell, once she has been moved onto the board.
    ///
    /// ```
    /// # use bellwether::carcassonne::{Carcassonne, Move};
    /// # use bellwether::{Game, Next, Seed};
    /// let game = Carcassonne::new(&["base", "princess-and-dragon"], 2)?;
    /// # let mut rng = Seed::new(1).rng();
    /// # let mut state = game.start().clone();
    /// # let choice = loop {
    /// #     match game.next(&state) {
    /// #         Next::Move(seat) => {
    /// #             let choice = game.random_move(game.view(&state, seat), &mut rng);
    /// #             if matches!(choice, Move::Fairy(_)) { break choice }
    /// #             game.play(&mut state, choice);
    /// #         }
    /// #         Next::Draw => {
    /// #             let draw = game.dealt(&state, &game.deal(&state, rng.seed()));
    /// #             game.resolve(&mut state, draw);
    /// #         }
    /// #         Next::Over => state = game.start().clone(),
    /// #     }
    /// # };
    /// // Play has gone on until the first `choice` that moves the fairy.
    /// assert_eq!(game.board(&state).fairy(), None);
    /// game.play(&mut state, choice);
    /// let board = game.board(&state);
    /// let favoured = board.figures().find(|figure| figure.has_fairy).unwrap();
    /// assert_eq!(board.fairy(), Some(favoured.cell));
    /// # Ok::<(), bellwether::InputError>(())
    /// ```
    pub fn fairy(self) -> Option<Cell> {
        self.state.expanded.fairy
    }

    /// The cell of the circus that is scored next.
    pub fn big_top(self) -> Option<Cell> {
        self.state.expanded.big_top
    }

    /// The points on each animal token that has not been turned over, fewest first.
    ///
    /// ```
    /// # use bellwether::carcassonne::Carcassonne;
    /// # use bellwether::Game;
    /// let game = Carcassonne::new(&["base", "under-the-big-top"], 2)?;
    /// let board = game.board(game.start());
    /// assert_eq!(board.animals().count(), 16);
    /// assert_eq!(board.big_top(), None, "no circus has been laid");
    /// # Ok::<(), bellwether::InputError>(())
    /// ```
    pub fn animals(self) -> impl Iterator<Item = u32> {
        let animals = self.state.expanded.animals.kinds();
        let in_play = animals.filter(move |_| self.game.deck.marks.has(Mark::Circus));
        in_play.flat_map(|(points, count)| std::iter::repeat_n(points.into(), count.into()))
    }

    /// Each foundation, with the floors on it.
    pub fn towers(self) -> impl Iterator<Item = (Cell, usize)> {
        self.state.expanded.towers.iter().map(|tower| (tower.cell, tower.height.into()))
    }

    /// The captured meeples.
    pub fn prisoners(self) -> impl Iterator<Item = Prisoner> {
        self.state.expanded.prisoners.iter().copied()
    }

    /// The two cells of each castle, occupied or not.
    pub fn castles(self) -> impl Iterator<Item = [Cell; 2]> {
        self.state.expanded.castles.iter().map(|castle| castle.cells)
    }

    /// A seat's floors, bridges and castles.
    ///
    /// ```
    /// # use bellwether::carcassonne::Carcassonne;
    /// # use bellwether::{Game, Seat};
    /// let game = Carcassonne::new(&["base", "tower", "bridges-castles"], 2)?;
    /// let board = game.board(game.start());
    /// let stock = board.stock(Seat::FIRST);
    /// assert_eq!([stock.floors, stock.bridges, stock.castles], [10, 3, 3]);
    /// assert_eq!(board.towers().count() + board.prisoners().count() + board.castles().count(), 0);
    /// # Ok::<(), bellwether::InputError>(())
    /// ```
    pub fn stock(self, seat: Seat) -> Stock {
        let player = &self.state.players[seat];
        let floors = player.floors.into();
        let bridges = player.bridges.into();
        Stock { floors, bridges, castles: player.castles.into() }
    }

    /// A seat's tokens of [`Mark::Wine`], [`Mark::Grain`] or [`Mark::Cloth`].
    ///
    /// ```
    /// # use bellwether::carcassonne::Carcassonne;
    /// # use bellwether::carcassonne::view::Mark;
    /// # use bellwether::{Game, Seat};
    /// let game = Carcassonne::new(&["base", "traders-and-builders"], 2)?;
    /// let board = game.board(game.start());
    /// assert_eq!(board.goods(Seat::FIRST, Mark::Wine), 0);
    /// # Ok::<(), bellwether::InputError>(())
    /// ```
    pub fn goods(self, seat: Seat, goods: Mark) -> usize {
        let place = Mark::GOODS.iter().position(|named| named.1 == goods);
        place.map_or(0, |place| self.state.players[seat].goods[place].into())
    }
}
