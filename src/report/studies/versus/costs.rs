//! What each bot's moves cost in a match.

use crate::report::findings::{Table, row};
use crate::studies::versus::Cost;
use crate::words::Unit;

pub(crate) fn table(costs: &[Cost]) -> Table {
    let rows = costs.iter().map(|cost| {
        row![
            &cost.name,
            cost.microseconds_a_move,
            cost.longest_microseconds,
            cost.milliseconds_a_game,
            cost.moves_timed
        ]
    });
    Table::new("timings", "Cost, by the wall clock of this run")
        .text("name", "Bot")
        .estimate("move", "A move, µs", Unit::POINTS)
        .number("longest", "Longest, µs", Unit::WHOLE)
        .estimate("game", "A game, ms", Unit::POINTS.decimals(3))
        .count("moves_timed", "Moves timed")
        .rows(rows)
}
