//! The draws that a position may be waiting for, and their chances.

use super::bag::{Token, Tokens};
use super::deck::{KindId, Layer};
use super::expansions::river;
use super::moves::{Draw, Drawn};
use super::state::Step;
use super::{Carcassonne, State, laying};
use crate::grid::Cell;

impl Carcassonne {
    /// Nobody learns which tile goes under a hill, so one stands for all.
    pub(crate) fn possible_draws(&self, state: &State) -> Vec<(Draw, f32)> {
        let tokens = |tokens: Tokens, drawn: fn(Token) -> Drawn| {
            let chance = |count| f32::from(count) / tokens.len() as f32;
            tokens.kinds().map(|(token, count)| (Draw(drawn(token)), chance(count))).collect()
        };
        if state.turn.step == Step::DrawTile {
            let tiles = self.top_layer(state);
            let kinds = tiles.chunk_by(|one, other| one == other);
            let chance = |copies: &[KindId]| copies.len() as f32 / tiles.len() as f32;
            kinds.map(|copies| (Draw(Drawn::Tile(copies[0])), chance(copies))).collect()
        } else if state.turn.step == Step::Bury {
            vec![(Draw(Drawn::Buried(state.turn.drawn)), 1.0)]
        } else if state.turn.step == Step::DrawToken {
            tokens(state.bag, Drawn::Token)
        } else {
            tokens(state.expanded.animals, Drawn::Animal)
        }
    }

    /// Whether the seat on turn could lay such a tile.
    pub(crate) fn fits_somewhere(&self, state: &State, kind: KindId) -> bool {
        let mut state = state.clone();
        state.turn.drawn = kind;
        laying::find_placements::<true>(self, &mut state)
    }

    /// Where such a tile fits without a bridge.
    pub(crate) fn cells_for(&self, state: &State, kind: KindId) -> Vec<Cell> {
        let mut state = state.clone();
        state.turn.drawn = kind;
        laying::find_placements::<false>(self, &mut state);
        river::narrow_placements(self, &mut state, self.deck.kind(kind));
        state.placements.slots().map(|slot| state.board.opening(slot).cell).collect()
    }

    /// The unseen tiles of which one lies on top, by kind.
    pub(crate) fn top_layer(&self, state: &State) -> Vec<KindId> {
        let lowest = if state.pile.set_aside > 0 { Layer::Dragon } else { Layer::Land };
        let layer = |kind: &KindId| self.deck.kind(*kind).layer.max(lowest);
        let mut tiles: Vec<_> =
            state.pile.unseen.iter().map(|copy| self.deck.copies[copy]).collect();
        let top = tiles.iter().map(layer).max();
        tiles.retain(|kind| Some(layer(kind)) == top);
        tiles
    }
}
