//! The River: where its tiles may go.

use crate::carcassonne::deck::{Kind, Layer};
use crate::carcassonne::face::Face;
use crate::carcassonne::tiles::Terrain;
use crate::carcassonne::{Carcassonne, State};
use crate::grid::{Cell, Side};

/// The open end of the river.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Mouth {
    /// The empty cell that it flows into.
    cell: Cell,
    heading: Side,
    /// Clockwise quarter turns of its heading on the last tile: 0, 1 or 3.
    bend: usize,
}

impl Mouth {
    /// The mouth once `face` lies in `cell`, fed by `before` or by a spring. A lake has none.
    pub(crate) fn after(before: Option<Self>, cell: Cell, face: &Face) -> Option<Self> {
        let inflow = before.map(|mouth| mouth.heading.opposite());
        let flows_out =
            |&side: &Side| face.edges[side.index()] == Terrain::River as u8 && Some(side) != inflow;
        let heading = Side::ALL.into_iter().find(flows_out)?;
        let bend = before.map_or(0, |mouth| (4 + heading.index() - mouth.heading.index()) % 4);
        Some(Self { cell: cell.step(heading), heading, bend })
    }

    /// A river tile must continue the river, and may not bend it the same way as the last one.
    fn allows(self, cell: Cell, face: &Face) -> bool {
        let bend = Self::after(Some(self), cell, face).map_or(0, |mouth| mouth.bend);
        cell == self.cell && (bend == 0 || bend != self.bend)
    }
}

/// Leaves a river tile only the placements that the river allows.
#[inline(always)]
pub(crate) fn narrow_placements(game: &Carcassonne, state: &mut State, drawn: &Kind) {
    if drawn.layer > Layer::Land {
        keep_those_at_the_mouth(game, state);
    }
}

#[cold]
fn keep_those_at_the_mouth(game: &Carcassonne, state: &mut State) {
    let State { placements, board, mouth, turn, .. } = state;
    placements.retain(|slot, rotation| {
        let face = game.deck.face(turn.drawn.turned(rotation));
        mouth.is_some_and(|mouth| mouth.allows(board.opening(slot).cell, face))
    });
}

/// Moves the mouth on past a new tile.
pub(super) fn flow_on(state: &mut State, cell: Cell, face: &Face) {
    if state.mouth.is_some() {
        state.mouth = Mouth::after(state.mouth, cell, face);
    }
}
