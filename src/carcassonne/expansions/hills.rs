//! Hills: they hide a tile, and break ties.

use crate::carcassonne::figures::Figure;
use crate::carcassonne::state::Step;
use crate::carcassonne::tiles::Mark;
use crate::carcassonne::{Carcassonne, State};
use crate::game::SeatSet;
use crate::grid::Segment;

/// A hill takes the next tile of the pile, if there is one.
#[inline(always)]
pub(crate) fn take_tile(game: &Carcassonne, state: &State) -> Option<Step> {
    let is_hill = game.deck.marks.has(Mark::Hill)
        && game.deck.face(state.newest().face).marks.has(Mark::Hill);
    (is_hill && state.pile.has_a_tile()).then_some(Step::Bury)
}

/// In a tied majority, those with a meeple of that feature on a hill beat the rest.
#[inline(always)]
pub(crate) fn break_tie(
    game: &Carcassonne,
    state: &State,
    root: Segment,
    majority: SeatSet,
) -> SeatSet {
    if !game.deck.marks.has(Mark::Hill) || majority.len() < 2 {
        return majority;
    }
    let on_hills = seats_on_hills(game, state, root, majority);
    if on_hills.is_empty() { majority } else { on_hills }
}

fn seats_on_hills(game: &Carcassonne, state: &State, root: Segment, among: SeatSet) -> SeatSet {
    let on_hill = |figure: &&Figure| {
        figure.claim().is_some_and(|(segment, _)| {
            state.features.root(segment) == root
                && game.deck.face(state.tile_of(segment).face).marks.has(Mark::Hill)
        })
    };
    let seats = state.figures.iter().filter(on_hill).map(|figure| figure.seat);
    seats.filter(|&seat| among.contains(seat)).collect()
}
