//! A file for each expansion. Their phases are listed in `turn`, and here are their additions to
//! the phases of the base game.

pub(super) mod abbot;
pub(super) mod hills;
pub(super) mod river;
pub(super) mod shepherds;
mod vineyards;

use super::deck::Deck;
use super::face::Face;
use super::moves::FigureMoves;
use super::tiles::Mark;
use super::{Carcassonne, State};
use crate::grid::Cell;

/// Whether a game with this deck needs the extended turn. A user's tile may bring a mark alone.
pub(super) fn any_in(deck: &Deck) -> bool {
    let needs_extended_turn = |mark| match mark {
        Mark::Monastery | Mark::Garden | Mark::Start => false,
        Mark::Vineyard | Mark::Geese | Mark::Hill | Mark::Source | Mark::Lake => true,
    };
    let mut marks = Mark::NAMED.into_iter().filter(|&(_, mark)| deck.marks.has(mark));
    deck.abbots || deck.edition.is_some() || marks.any(|(_, mark)| needs_extended_turn(mark))
}

/// Takes note of the board as it is before the turn's tile is laid.
#[inline(always)]
pub(super) fn before_tile(state: &mut State) {
    shepherds::before_tile(state);
}

/// Takes note of a tile that has just been laid.
#[inline(always)]
pub(super) fn after_tile(state: &mut State, cell: Cell, face: &Face) {
    if face.is_landmark {
        note_landmark(state, cell, face);
    }
}

#[inline(never)]
fn note_landmark(state: &mut State, cell: Cell, face: &Face) {
    river::flow_on(state, cell, face);
    if face.marks.has(Mark::Geese) {
        state.geese.add(cell);
    }
    if face.marks.has(Mark::Vineyard) {
        state.vineyards.add(cell);
    }
}

/// Adds to the base game's figure moves on the new tile, and takes from them.
#[inline(always)]
pub(super) fn amend_figure_moves(game: &Carcassonne, state: &State, moves: &mut FigureMoves) {
    shepherds::amend_figure_moves(game, state, moves);
    abbot::add_figure_moves(game, state, moves);
}
