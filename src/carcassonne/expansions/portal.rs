//! The portal: a meeple may go on any other tile. The choice is made in three steps, so that
//! none has hundreds of moves: the portal, the tile, and the figure and its place.

use super::{abbot, actions, shepherds};
use crate::carcassonne::figure_moves::FigureMoves;
use crate::carcassonne::figures::FigureKind;
use crate::carcassonne::state::{Laid, Step};
use crate::carcassonne::tiles::Mark;
use crate::carcassonne::{Carcassonne, State};
use crate::grid::Cell;

pub(super) fn is_open(game: &Carcassonne, state: &State) -> bool {
    game.deck.face(state.newest().face).marks.has(Mark::Portal)
}

#[inline(always)]
pub(super) fn leads_anywhere(game: &Carcassonne, state: &State) -> bool {
    let may_go =
        |&kind: &FigureKind| game.counts_as_meeple(kind) && state.holds(state.turn.owner, kind);
    is_open(game, state)
        && FigureKind::ALL.iter().any(may_go)
        && destinations(game, state).next().is_some()
}

/// The older tiles that can take a figure, each with its moves.
pub(crate) fn destinations(
    game: &Carcassonne,
    state: &State,
) -> impl Iterator<Item = (Laid, FigureMoves)> {
    let older = state.laid[..state.laid.len() - 1].iter();
    let with_moves = older.map(|&tile| (tile, moves_on(game, state, tile)));
    with_moves.filter(|&(_, moves)| moves != FigureMoves::EMPTY)
}

/// The feature must be free and unfinished. A field always counts as unfinished.
pub(crate) fn moves_on(game: &Carcassonne, state: &State, tile: Laid) -> FigureMoves {
    let face = game.deck.face(tile.face);
    let mut moves = FigureMoves::EMPTY;
    if state.expanded.dragon == Some(tile.cell) {
        return moves;
    }
    let mut parts = actions::free_parts(game, state, tile);
    for part in face.built_parts() {
        parts &= !(u8::from(state.features.get(tile.first.part(part)).is_closed()) << part);
    }
    let has_cloister = (face.marks.has(Mark::Monastery) || face.marks.has(Mark::Garden))
        && state.empty_around(tile.cell) > 0
        && state.figures.monks().all(|monk| monk.cell != tile.cell);
    actions::add_meeples(
        state,
        (parts, has_cloister && face.marks.has(Mark::Monastery)),
        &mut moves,
    );
    if has_cloister {
        abbot::add_placing(game, state, tile, &mut moves);
    }
    if game.counts_as_meeple(FigureKind::Shepherd) {
        shepherds::amend_figure_moves(game, state, tile, &mut moves);
    }
    moves
}

pub(super) fn go_to(game: &Carcassonne, state: &mut State, cell: Cell) -> Step {
    state.turn.target = state.board.tile_at(cell);
    state.turn.figures = moves_on(game, state, state.target());
    state.turn.listed = 0;
    Step::Figure
}
