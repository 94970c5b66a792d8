//! The gain from growing, by the size of the flock against one more figure at a time.

mod findings;

pub(super) use findings::report;

pub(super) use crate::analysis::flocks::{FIGURES, Figure, PLAYERS, SHARERS, SHEEP, TURNS};
use crate::bots::flock_rule::Situation;

/// What stored blocks call a cell.
fn cell(figure: usize, row: usize, column: usize) -> String {
    let (sheep, figure) = (FIGURES[SHEEP].band_name(row), &FIGURES[figure]);
    format!("sheep {sheep}, {} {}", figure.key, figure.band_name(column))
}

/// The cells that a situation counts in. A last turn or a shared flock would swamp whatever else is
/// going on, so each counts only by its own figure, and so do other numbers of players.
pub(super) fn cells_of(situation: &Situation, is_main: bool) -> impl Iterator<Item = String> {
    let band = |figure: usize| FIGURES[figure].band((FIGURES[figure].of)(situation));
    (TURNS..FIGURES.len())
        .filter(move |&figure| is_main || figure == PLAYERS)
        .filter(|&figure| figure == SHARERS || situation.sharers == 0)
        .filter(|&figure| figure == TURNS || situation.turns_left() > 0)
        .map(move |figure| cell(figure, band(SHEEP), band(figure)))
}
