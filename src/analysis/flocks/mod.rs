//! What advice on flocks shares with the study that fits its model.

mod figures;
mod fitted_game;

pub(crate) use figures::{FIGURES, Figure, LEAD, OPEN_SIDES, PLAYERS, SHARERS, SHEEP, TURNS};
pub(crate) use fitted_game::{content_hash, rules_in_words};

use crate::carcassonne::Carcassonne;
use crate::carcassonne::bag::Tokens;
use crate::carcassonne::tiles::Mark;
use crate::input::InputError;

pub(crate) fn require_shepherds(game: &Carcassonne) -> Result<(), InputError> {
    let fault = "these sets have no shepherds; add sheep-and-shepherds or hills-and-sheep";
    game.deck.edition.map(drop).ok_or_else(|| InputError::new(fault))
}

/// The most that can count for one shepherd: its own tile and the eight around it.
pub(crate) fn most_geese(game: &Carcassonne) -> u32 {
    if game.geese_count() && game.deck.marks.has(Mark::Geese) { 9 } else { 0 }
}

pub(crate) fn flocks_score_nothing(game: &Carcassonne) -> bool {
    let sheep = game.rules.sheep_points > 0 && Tokens::full_bag(&game.rules).sheep() > 0;
    let geese = game.rules.geese_points > 0 && most_geese(game) > 0;
    !sheep && !geese
}
