//! The fairy, who pays the figure that she is with and keeps the dragon off her tile.

use crate::carcassonne::events::{Sink, Subject};
use crate::carcassonne::state::Step;
use crate::carcassonne::tally::Source;
use crate::carcassonne::{Carcassonne, FigureId, Move, State};

/// She pays for each of the owner's figures that she is with: a shepherd too, by our ruling.
/// A builder's second tile begins no turn, and nor does a player with no tile.
#[inline(always)]
pub(crate) fn pay_for_the_turn(
    game: &Carcassonne,
    state: &mut State,
    sink: &mut impl Sink,
) -> Option<Step> {
    state.expanded.fairy?;
    let owner = state.turn.owner;
    let figures = i32::from(state.figures.with_fairy[owner]);
    if figures > 0 && !state.turn.expanded.is_second_tile && state.has_a_tile_for(owner) {
        let points = figures * game.rules.fairy_points;
        state.turn.expanded.fairy_points = points;
        state.award(Subject::Turn.pays(owner, Source::FAIRY, points), sink);
    }
    None
}

/// She may go to any meeple of the owner's that she is not with.
#[inline(always)]
pub(super) fn move_for(game: &Carcassonne, state: &State, id: FigureId) -> Option<Move> {
    let figure = &state.figures[id.index()];
    let is_legal =
        figure.seat == state.turn.owner && game.counts_as_meeple(figure.kind) && !figure.has_fairy;
    (is_legal && !state.figures.is_repeat(id)).then_some(Move::Fairy(id))
}

pub(super) fn move_to(state: &mut State, id: FigureId) {
    state.expanded.fairy = Some(state.cell_of(&state.figures[id.index()]));
    state.figures.give_fairy(id);
}
