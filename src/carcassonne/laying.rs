//! Drawing a tile and laying it.

use super::deck::{FaceId, KindId};
use super::events::{RuleEvent, Sink};
use super::expansions::{self, big_top, bridges, river};
use super::feature::Joined;
use super::state::{Laid, Step};
use super::tiles::Terrain;
use super::{Carcassonne, State, hands, scoring};
use crate::grid::{Cell, Segment, TileIndex};

#[inline(always)]
pub(super) fn draw_or_finish<const EXTENDED: bool>(
    game: &Carcassonne,
    state: &mut State,
    sink: &mut impl Sink,
) -> Step {
    if EXTENDED
        && game.has_hands()
        && let Some(step) = hands::draw_or_pick(game, state)
    {
        return step;
    }
    if if EXTENDED { state.pile.has_a_tile() } else { state.pile.left > 0 } {
        return Step::DrawTile;
    }
    if EXTENDED && big_top::has_a_token(state) {
        return Step::DrawLastAnimal;
    }
    scoring::score_the_end(game, state, sink);
    Step::Over
}

#[inline(always)]
pub(super) fn reveal(game: &Carcassonne, state: &mut State, kind: KindId) {
    state.pile.reveal(&game.deck, kind);
    state.turn.drawn = kind;
}

#[inline(always)]
pub(super) fn offer_placements<const EXTENDED: bool>(
    game: &Carcassonne,
    state: &mut State,
    sink: &mut impl Sink,
) -> Step {
    if find_placements::<EXTENDED>(game, state) {
        return Step::Lay;
    }
    discard::<EXTENDED>(game, state, sink)
}

/// Says whether the turn's tile has any.
#[inline(always)]
pub(super) fn find_placements<const EXTENDED: bool>(game: &Carcassonne, state: &mut State) -> bool {
    let kind = game.deck.kind(state.turn.drawn);
    state.placements.find(&state.board, &kind.rotations);
    if EXTENDED {
        river::narrow_placements(game, state, kind);
    }
    if EXTENDED && game.deck.is_expanded {
        bridges::widen_placements(game, state, kind);
    }
    state.placements.len() > 0
}

#[inline(always)]
pub(super) fn discard<const EXTENDED: bool>(
    game: &Carcassonne,
    state: &mut State,
    sink: &mut impl Sink,
) -> Step {
    note_discard(state, sink);
    draw_or_finish::<EXTENDED>(game, state, sink)
}

#[inline(always)]
pub(super) fn note_discard(state: &mut State, sink: &mut impl Sink) {
    state.players[state.turn.owner].counts.discards += 1;
    sink.tell(RuleEvent::Discarded(state.turn.owner, state.turn.drawn));
}

#[inline(always)]
pub(super) fn lay_drawn_tile<const EXTENDED: bool>(
    game: &Carcassonne,
    state: &mut State,
    (cell, rotation): (Cell, u8),
    sink: &mut impl Sink,
) {
    state.placements_seen += state.placements.len();
    let mut face = state.turn.drawn.turned(rotation);
    if EXTENDED && game.deck.is_expanded {
        face = bridges::build_if_needed(game, state, (cell, face), sink);
    }
    lay::<EXTENDED>(game, state, cell, face);
}

/// Puts a tile on the table and joins its parts to those they touch.
#[inline(always)]
pub(super) fn lay<const EXTENDED: bool>(
    game: &Carcassonne,
    state: &mut State,
    cell: Cell,
    id: FaceId,
) {
    if EXTENDED {
        expansions::before_tile(state);
    }
    let face = game.deck.face(id);
    let number = state.laid.len() as TileIndex;
    let first = state.features.add(number, &face.features, face.segments);
    state.turn.target = number;
    state.laid.push(Laid { cell, face: id, first });
    let borders = face.borders(first);
    let features = &mut state.features;
    let mut joined = Joined::NOTHING;
    state.board.lay(
        cell,
        number,
        &face.demands,
        &borders,
        #[inline(always)]
        |side, theirs| {
            let ours = &borders[side.index()];
            let mut join = |ours: Segment, theirs: Segment, ends: u32| {
                let feature = features.join(ours, theirs);
                feature.close_pairs(ends);
                joined.add(*feature);
            };
            if face.edges[side.index()] == Terrain::Road as u8 {
                join(ours.middle(), theirs.middle(), 1);
            } else if ours.is_whole() && theirs.is_whole() {
                return join(ours.half(0), theirs.half(1), 2);
            }
            join(ours.half(0), theirs.half(1), 1);
            join(ours.half(1), theirs.half(0), 1);
        },
    );
    state.turn.closed = joined.any_closed() | state.figures.note_tile_beside_monks(cell);
    if EXTENDED {
        expansions::after_tile(game, state, cell, face);
    }
}
