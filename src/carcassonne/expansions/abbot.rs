//! The Abbot: a monk who may also tend a garden, and come home early.

use crate::carcassonne::events::{Cause, Sink};
use crate::carcassonne::figures::{FigureKind, Monk};
use crate::carcassonne::moves::FigureMoves;
use crate::carcassonne::tiles::Mark;
use crate::carcassonne::{Carcassonne, Move, State, scoring};
use crate::game::Seat;

/// An abbot that is surrounded scores by itself, and cannot be recalled.
#[inline(always)]
pub(super) fn add_figure_moves(game: &Carcassonne, state: &State, moves: &mut FigureMoves) {
    if !game.deck.abbots {
        return;
    }
    match state.abbot(state.turn.owner) {
        None => {
            let marks = game.deck.face(state.newest().face).marks;
            moves.add_if(marks.has(Mark::Monastery) || marks.has(Mark::Garden), Move::Abbot);
        }
        Some(abbot) => moves.add_if(abbot.missing > 0, Move::RecallAbbot),
    }
}

/// The abbot of the turn's owner scores its block as it is, and goes home.
#[inline(never)]
pub(crate) fn recall(game: &Carcassonne, state: &mut State, sink: &mut impl Sink) {
    if let Some(index) = state.figures.find(state.turn.owner, FigureKind::Abbot) {
        scoring::score_monk(game, state, index, Cause::Recalled, sink);
    }
}

impl State {
    /// A seat's abbot, if it is on the board.
    #[inline(always)]
    pub(crate) fn abbot(&self, seat: Seat) -> Option<Monk> {
        self.figures.monks().find(|monk| monk.abbot && monk.seat == seat)
    }
}
