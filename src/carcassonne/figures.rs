//! Which figures may go on the new tile, and putting them there.

use super::feature::Feature;
use super::moves::{FigureMoves, Move, Part};
use super::rules::Edition;
use super::state::Monk;
use super::tiles::Mark;
use super::{Carcassonne, State};
use crate::grid::bits;

impl Carcassonne {
    #[inline(always)]
    pub(super) fn figure_moves(&self, state: &State) -> FigureMoves {
        let player = &state.players[state.turn.seat];
        let shepherd_at_home = self.deck.edition.is_some() && player.shepherd.is_none();
        let mut moves = FigureMoves::NOTHING;
        let tile = state.newest();
        let face = self.deck.face(tile.face);
        let feature = |part| state.features.get(tile.first.part(part));
        if player.meeples > 0 {
            let parts = if self.rules.farmers { face.parts } else { face.fields().start };
            let mut free = 0;
            for part in bits((1 << parts) - 1) {
                free |= u8::from(self.is_vacant(feature(part as u8))) << part;
            }
            moves.add_meeples(free);
            moves.add_if(face.marks.has(Mark::Monastery), Move::Monk);
        }
        if shepherd_at_home {
            for part in face.fields() {
                moves.add_if(feature(part).shepherds().is_empty(), Move::Shepherd(Part(part)));
            }
        }
        if self.deck.abbots {
            let seat_for_abbot = face.marks.has(Mark::Monastery) || face.marks.has(Mark::Garden);
            moves.add_if(seat_for_abbot && !player.abbot_placed, Move::Abbot);
            let abbot = state.abbot_of_mover().map(|place| state.monks[place]);
            moves.add_if(abbot.is_some_and(|abbot| abbot.missing > 0), Move::RecallAbbot);
        }
        moves
    }

    /// Whether no figure there bars a meeple. The 2025 shepherd does.
    #[inline(always)]
    pub(crate) fn is_vacant(&self, feature: Feature) -> bool {
        !feature.has_figures(self.deck.edition == Some(Edition::SheepAndShepherds))
    }

    /// Makes any figure move but the shepherd's.
    #[inline(always)]
    pub(super) fn place_figure(&self, state: &mut State, figure: Move) {
        let seat = state.turn.seat;
        match figure {
            Move::Meeple(Part(part)) => {
                let newest = state.laid.len() - 1;
                let tile = &mut state.laid[newest];
                tile.meeple = Some((seat, part));
                let segment = tile.first.part(part);
                state.features.get_mut(segment).add_meeple(seat);
                if part >= self.deck.face(tile.face).fields().start {
                    state.farmers.push(segment);
                }
                state.players[seat].meeples -= 1;
            }
            Move::Monk => {
                self.seat_monk(state, false);
                state.players[seat].meeples -= 1;
            }
            Move::Abbot => {
                self.seat_monk(state, true);
                state.players[seat].abbot_placed = true;
            }
            Move::RecallAbbot => {
                if let Some(place) = state.abbot_of_mover() {
                    self.score_monk(state, place);
                }
            }
            _ => {}
        }
    }

    #[inline(never)]
    fn seat_monk(&self, state: &mut State, abbot: bool) {
        let (tile, seat) = (state.newest(), state.turn.seat);
        let garden = self.deck.face(tile.face).marks.has(Mark::Garden);
        let missing = state.empty_around(tile.cell);
        state.monks.push(Monk { cell: tile.cell, seat, abbot, garden, missing });
        state.turn.closed |= missing == 0;
    }
}

impl State {
    /// Its place in `monks`.
    pub(crate) fn abbot_of_mover(&self) -> Option<usize> {
        self.monks.iter().position(|monk| monk.abbot && monk.seat == self.turn.seat)
    }
}
