//! Which figures may go on the new tile, and putting them there.

use super::expansions;
use super::figure_moves::FigureMoves;
use super::figures::{FigureKind, Place};
use super::moves::{Move, Part};
use super::state::{Laid, Step};
use super::tiles::Mark;
use super::{Carcassonne, State};
use crate::grid::bits;

/// A player with no figure to place or recall is not asked.
#[inline(always)]
pub(super) fn offer_figures<const EXTENDED: bool>(
    game: &Carcassonne,
    state: &mut State,
) -> Option<Step> {
    if EXTENDED && game.deck.is_expanded {
        return expansions::offer_actions(game, state);
    }
    let mut moves = FigureMoves::NOTHING;
    if state.holds(state.turn.owner, FigureKind::Meeple) {
        let tile = state.newest();
        moves.add_on_parts(Move::Meeple, unclaimed_parts(game, state, tile));
        moves.add_if(game.deck.face(tile.face).marks.has(Mark::Monastery), Move::Monk);
    }
    if EXTENDED {
        expansions::amend_figure_moves(game, state, &mut moves);
    }
    if moves == FigureMoves::NOTHING {
        return None;
    }
    state.turn.figures = moves;
    Some(Step::Figure)
}

/// The parts of `tile` whose features are played for and have no meeple, a bit for each.
#[inline(always)]
pub(super) fn unclaimed_parts(game: &Carcassonne, state: &State, tile: Laid) -> u8 {
    let face = game.deck.face(tile.face);
    let parts = if game.rules.farmers { face.parts } else { face.fields().start };
    let mut free = 0;
    for part in bits((1 << parts) - 1) {
        free |= u8::from(!state.features.get(tile.first.part(part as u8)).has_meeples()) << part;
    }
    free
}

/// Puts a figure of the turn's owner on a city, road or field of the target tile.
#[inline(always)]
pub(super) fn put_on_part(
    game: &Carcassonne,
    state: &mut State,
    kind: FigureKind,
    Part(part): Part,
) {
    let tile = state.target();
    let place =
        Place::Part { segment: tile.first.part(part), kind: game.deck.face(tile.face).kind(part) };
    state.put(game.figure(state, kind, place));
}

/// Puts a figure of the turn's owner on the monastery or garden of the target tile.
#[inline(never)]
pub(super) fn put_on_cloister(game: &Carcassonne, state: &mut State, kind: FigureKind) {
    let tile = state.target();
    let garden = game.deck.face(tile.face).marks.has(Mark::Garden);
    let missing = state.empty_around(tile.cell);
    let place = Place::Cloister { cell: tile.cell, garden, missing };
    state.put(game.figure(state, kind, place));
    state.turn.closed |= missing == 0;
}
