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
    pub fn earns_second_tile(self) -> bool {
        self.state.turn.expanded.earns_second_tile
    }

    /// The dragon's cell, once a volcano has been laid.
    pub fn dragon(self) -> Option<Cell> {
        self.state.expanded.dragon
    }

    /// The cells that the dragon has left in this turn's walk, in order.
    pub fn dragon_walk(self) -> impl Iterator<Item = Cell> {
        self.state.turn.expanded.walk.cells().iter().copied()
    }

    /// The fairy's cell, once she has been moved onto the board.
    pub fn fairy(self) -> Option<Cell> {
        self.state.expanded.fairy
    }

    /// The cell of the circus that is scored next.
    pub fn big_top(self) -> Option<Cell> {
        self.state.expanded.big_top
    }

    /// The points on each animal token that has not been turned over, fewest first.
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
    pub fn stock(self, seat: Seat) -> Stock {
        let player = &self.state.players[seat];
        let floors = player.floors.into();
        let bridges = player.bridges.into();
        Stock { floors, bridges, castles: player.castles.into() }
    }

    /// A seat's tokens of [`Mark::Wine`], [`Mark::Grain`] or [`Mark::Cloth`].
    pub fn goods(self, seat: Seat, goods: Mark) -> usize {
        let place = Mark::GOODS.iter().position(|named| named.1 == goods);
        place.map_or(0, |place| self.state.players[seat].goods[place].into())
    }
}
