//! The tiles still to come.

use super::super::unseen::{TileKind, Unseen};
use super::Painter;
use crate::carcassonne::State;
use crate::carcassonne::state::Step;
use crate::game::{Game, Seat};

pub(super) fn kinds(painter: &Painter) -> Vec<TileKind> {
    let kind = |(kind, _)| TileKind {
        name: painter.game.tile_words(kind),
        faces: vec![painter.picture(kind, 0)],
    };
    painter.game.deck.kinds().map(kind).collect()
}

pub(super) fn of(painter: &Painter, state: &State) -> Unseen {
    let game = &painter.game;
    if state.pile.left == 0 || state.turn.step == Step::Over {
        return Unseen::default();
    }
    let kinds = || game.deck.kinds().map(|(kind, _)| kind);
    let top = game.top_layer(state);
    let mut gaps = Vec::new();
    state.board.for_each_open(|_, opening| gaps.push((opening.cell, Vec::new())));
    for kind in kinds().filter(|&kind| state.pile.count(kind) > 0) {
        let cells = game.cells_for(state, kind);
        let fitted = gaps.iter_mut().filter(|(cell, _)| cells.contains(cell));
        fitted.for_each(|(_, kinds)| kinds.push(kind.index()));
    }
    let players = game.players();
    let has_drawn = !matches!(state.turn.step, Step::Ransom | Step::DrawTile);
    let first = state.turn.owner.index() + usize::from(has_drawn);
    let draws = |seat: Seat| {
        let places = 0..usize::from(state.pile.left);
        places.filter(|place| (first + place) % players == seat.index()).count() as u32
    };
    // While the river lasts, it takes the first draws.
    let is_mixed =
        top.len() + usize::from(state.pile.set_aside) == state.pile.unseen.len() as usize;
    Unseen {
        copies: kinds().map(|kind| state.pile.count(kind).into()).collect(),
        on_top: kinds()
            .map(|kind| top.iter().filter(|&&other| other == kind).count() as u32)
            .collect(),
        draws: Seat::all(players).filter(|_| is_mixed).map(draws).collect(),
        gaps,
    }
}
