//! The Abbot: a monk who may also tend a garden, and come home early.

use crate::carcassonne::events::{Cause, Sink, When};
use crate::carcassonne::figure_moves::FigureMoves;
use crate::carcassonne::figures::{FigureKind, Monk};
use crate::carcassonne::state::Laid;
use crate::carcassonne::tiles::Mark;
use crate::carcassonne::{Carcassonne, Move, State, scoring};
use crate::game::Seat;

#[inline(always)]
pub(super) fn add_figure_moves(game: &Carcassonne, state: &State, moves: &mut FigureMoves) {
    if game.deck.abbots {
        add_placing(game, state, state.newest(), moves);
        add_recall(game, state, moves);
    }
}

#[inline(always)]
pub(super) fn add_placing(game: &Carcassonne, state: &State, tile: Laid, moves: &mut FigureMoves) {
    let marks = game.deck.face(tile.face).marks;
    let has_room = marks.has(Mark::Monastery) || marks.has(Mark::Garden);
    moves.add_if(has_room && state.holds(state.turn.owner, FigureKind::Abbot), Move::Abbot);
}

/// An abbot that is surrounded scores by itself, and cannot be recalled.
#[inline(always)]
pub(super) fn add_recall(game: &Carcassonne, state: &State, moves: &mut FigureMoves) {
    if game.deck.abbots
        && let Some(abbot) = state.abbot(state.turn.owner)
    {
        moves.add_if(abbot.missing > 0, Move::RecallAbbot);
    }
}

/// The abbot of the turn's owner scores its block as it is, and goes home.
#[inline(never)]
pub(crate) fn recall(game: &Carcassonne, state: &mut State, sink: &mut impl Sink) {
    if let Some(index) = state.figures.find(state.turn.owner, FigureKind::Abbot) {
        scoring::pay_monk(game, state, index, When::InPlay, sink);
        scoring::send_monk_home(game, state, index, Cause::Recalled, sink);
    }
}

impl State {
    /// A seat's abbot, if it is on the board.
    #[inline(always)]
    pub(crate) fn abbot(&self, seat: Seat) -> Option<Monk> {
        self.figures.monks().find(|monk| monk.abbot && monk.seat == seat)
    }
}
