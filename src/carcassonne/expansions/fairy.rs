//! The fairy, who pays the figure that she is with and keeps the dragon off her tile.

use super::actions::Visit;
use crate::carcassonne::events::Sink;
use crate::carcassonne::figures::{Figure, Place};
use crate::carcassonne::rules::Expansion;
use crate::carcassonne::state::Step;
use crate::carcassonne::tally::Source;
use crate::carcassonne::{Carcassonne, FigureId, Move, State};

/// She pays for each of the owner's figures that she is with: a shepherd too, by our ruling.
/// A builder's second tile begins no turn, and nor does an empty pile.
#[inline(always)]
pub(crate) fn pay_for_the_turn(
    game: &Carcassonne,
    state: &mut State,
    sink: &mut impl Sink,
) -> Option<Step> {
    state.expanded.fairy?;
    let owner = state.turn.owner;
    let figures = state.figures.iter().filter(|it| it.has_fairy && it.seat == owner).count() as i32;
    if figures > 0 && !state.turn.expanded.is_second_tile && state.pile.has_a_tile() {
        state.turn.expanded.fairy_points = figures * game.rules.fairy_points;
        state.award(owner, Source::Fairy, state.turn.expanded.fairy_points, sink);
    }
    None
}

pub(super) fn list_moves(game: &Carcassonne, state: &State, visit: Visit<'_>) {
    if !game.deck.brings(Expansion::PrincessAndDragon) {
        return;
    }
    for (id, figure) in state.figures.distinct() {
        if figure.seat == state.turn.owner
            && game.counts_as_meeple(figure.kind)
            && !figure.has_fairy
        {
            visit(Move::Fairy(id));
        }
    }
}

/// With an acrobat she is with the whole pyramid.
pub(super) fn move_to(state: &mut State, id: FigureId) {
    let chosen = state.figures[id.index()];
    state.expanded.fairy = Some(state.cell_of(&chosen));
    state.figures.give_fairy(|figure: &Figure| {
        figure.place == chosen.place
            && (matches!(chosen.place, Place::Acrobats(_)) || figure.kind == chosen.kind)
    });
}
