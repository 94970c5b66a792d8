//! The habits and tiles that balance studies report.

use super::{Draw, State, Wooly};
use crate::game::{Chronicled, Habit, Per, Seat};

impl Chronicled for Wooly {
    const HABITS: &'static [Habit] = &[
        Habit::mean("sheep_lost_to_wolves", "the number of sheep a player loses to wolves"),
        Habit::mean("revealed", "the number of times a player reveals"),
        Habit {
            key: "reveal_turn",
            about: "the turn in which a player reveals",
            counter: "reveal_turn",
            per: Per::Case("revealed"),
        },
        Habit::mean("chose_to_quit", "the number of times a player quits by choice"),
        Habit::mean("quit_turn", "the turn in which a player quits"),
        Habit::mean("wolves_played", "the number of wolves a player lays"),
        Habit::mean("hunters_guarding", "the number of hunters a player lays as guards"),
        Habit::mean("hunters_covering", "the number of wolves a player covers"),
        Habit::mean("tiles_laid", "the number of ordinary tiles a player lays"),
        Habit::mean("tiles_drawn", "the number of tiles a player draws"),
    ];

    fn tile_drawn(&self, state: &State, draw: Draw) -> Option<(Seat, &str)> {
        let Draw::Tile(tile) = draw else { return None };
        Some((state.course.drawer, self.tile_id(tile)))
    }
}
