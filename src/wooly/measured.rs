//! The habits and tiles that balance studies report.

use super::tile_file::Kind;
use super::{Draw, State, Wooly};
use crate::game::{Counter, Measured, Pile, Seat};
use crate::stats::Quantity;

impl Measured for Wooly {
    const MEANS: &'static [Counter] = &[
        Counter::mean("sheep_lost_to_wolves", "the number of sheep a player loses to wolves"),
        Counter::mean("revealed", "the number of times a player reveals"),
        Counter {
            key: "reveal_turn",
            about: "the turn in which a player reveals",
            counter: "reveal_turn",
            cases: Some("revealed"),
            quantity: Quantity::Turns,
        },
        Counter::mean("chose_to_quit", "the number of times a player quits by choice"),
        Counter {
            quantity: Quantity::Turns,
            ..Counter::mean("quit_turn", "the turn in which a player quits")
        },
        Counter::mean("wolves_played", "the number of wolves a player lays"),
        Counter::mean("hunters_guarding", "the number of hunters a player lays as guards"),
        Counter::mean("hunters_covering", "the number of wolves a player covers"),
        Counter::mean("tiles_laid", "the number of ordinary tiles a player lays"),
        Counter::mean("tiles_drawn", "the number of tiles a player draws"),
    ];
    const COMBINES_SETS: bool = false;

    /// Wolves and hunters are not ordinary.
    fn pile(&self) -> Pile {
        let land = self.designs_in_play().filter(|(design, _)| design.kind == Kind::Land);
        let land = land.flat_map(|(design, copies)| vec![design.id.to_string(); copies.into()]);
        Pile { size: self.tiles.bag.iter().count(), land: land.collect(), river: Vec::new() }
    }

    fn tile_drawn(&self, state: &State, draw: Draw) -> Option<(Seat, &str)> {
        let Draw::Tile(tile) = draw else { return None };
        Some((state.course.drawer, self.tile_id(tile)))
    }
}
