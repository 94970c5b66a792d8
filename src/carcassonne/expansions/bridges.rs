//! Bridges: a straight road across a tile, between two field sides.
//!
//! A tile that could take one is laid with a spare segment. Building the bridge gives the tile
//! another face, on which that segment is the road.

use crate::carcassonne::deck::{FaceId, Kind, Layer};
use crate::carcassonne::events::{RuleEvent, Sink};
use crate::carcassonne::face::Face;
use crate::carcassonne::state::Step;
use crate::carcassonne::tiles::Terrain;
use crate::carcassonne::{Axis, Carcassonne, State};
use crate::grid::{Cell, Rotations, Side};

const FIELD: u8 = Terrain::Field as u8;
const ROAD: u8 = Terrain::Road as u8;

/// A tile with one change to its sides, by which it fits where the tile does with a bridge.
#[derive(Clone, Debug)]
pub(crate) struct Variant {
    rotations: Rotations,
    /// The road that it shows as a field, for a bridge on the neighbour. Without one it shows a
    /// bridge of its own.
    road: Option<Side>,
}

/// Those of a tile that has this `face` in rotation 0.
pub(crate) fn variants(face: &Face, rotations: &Rotations) -> Vec<Variant> {
    let variant = |sides: &[Side], terrain, road| {
        let mut edges = face.edges;
        sides.iter().for_each(|side| edges[side.index()] = terrain);
        Variant { rotations: rotations.with_edges(edges), road }
    };
    let own = Axis::ALL.into_iter().filter(|&axis| face.takes_bridge(axis));
    let roads = Side::ALL.into_iter().filter(|side| face.edges[side.index()] == ROAD);
    let on_neighbours = roads.map(|side| variant(&[side], FIELD, Some(side)));
    own.map(|axis| variant(&axis.ends(), ROAD, None)).chain(on_neighbours).collect()
}

/// Adds the placements that need a bridge. A tile that has no others may be discarded.
#[inline(always)]
pub(crate) fn widen_placements(game: &Carcassonne, state: &mut State, drawn: &Kind) {
    state.turn.listed = 0;
    if state.players[state.turn.owner].bridges > 0 {
        let fitted = state.placements.len() > 0;
        game.cpu.run(
            #[inline(always)]
            |_| add_bridged_placements(game, state, drawn),
        );
        state.turn.listed = u16::from(!fitted);
    }
}

#[inline(always)]
fn add_bridged_placements(game: &Carcassonne, state: &mut State, drawn: &Kind) {
    let mut found = state.placements;
    for Variant { rotations, road } in &drawn.bridged {
        found.find(&state.board, rotations);
        if let Some(road) = road {
            found.retain(
                #[inline(always)]
                |slot, rotation| {
                    let opening = state.board.opening(slot);
                    let side = road.turned(rotation);
                    opening.touching().contains(side)
                        && crosses(game, state, opening.cell.step(side), side)
                },
            );
        }
        state.placements.add_all(&found);
    }
    if drawn.layer > Layer::Land {
        super::river::narrow_placements(game, state, drawn);
    }
}

/// Whether a road that reaches the tile in `cell`, heading for its `far` side, can be carried over it.
#[inline(always)]
fn crosses(game: &Carcassonne, state: &State, cell: Cell, far: Side) -> bool {
    state
        .tile_at(cell)
        .is_some_and(|tile| game.deck.face(tile.face).takes_bridge(Axis::through(far)))
        && state.tile_at(cell.step(far)).is_none()
        && state
            .expanded
            .pyramids
            .iter()
            .all(|pyramid| pyramid.cell != cell || pyramid.acrobats == 0)
}

/// The cell and the axis of the bridge that a legal placement needs, if it needs one.
pub(crate) fn needed(
    game: &Carcassonne,
    state: &State,
    cell: Cell,
    face: FaceId,
) -> Option<(Cell, Axis)> {
    let needs = state.board.opening(state.board.slot(cell)).needs();
    let edges = game.deck.face(face).edges;
    let clashes = |side: &Side| needs.on(*side).is_some_and(|need| need != edges[side.index()]);
    let side = Side::ALL.into_iter().find(clashes)?;
    Some((if edges[side.index()] == ROAD { cell.step(side) } else { cell }, Axis::through(side)))
}

/// Builds the bridge that a placement needs, and gives the face to lay.
#[inline(always)]
pub(crate) fn build_if_needed(
    game: &Carcassonne,
    state: &mut State,
    (cell, face): (Cell, FaceId),
    sink: &mut impl Sink,
) -> FaceId {
    if state.players[state.turn.owner].bridges == 0 {
        return face;
    }
    let Some(bridge @ (at, axis)) = needed(game, state, cell, face) else { return face };
    if at == cell {
        spend(state, bridge, sink);
        return face.with_bridge(axis);
    }
    build(game, state, bridge, sink);
    face
}

/// At most one bridge is built for each tile laid.
#[inline(always)]
pub(crate) fn offer_free_bridge(game: &Carcassonne, state: &State) -> Option<Step> {
    let may_build =
        state.players[state.turn.owner].bridges > 0 && !state.turn.expanded.has_built_bridge;
    (may_build && free_bridges(game, state).next().is_some()).then_some(Step::Bridge)
}

/// The bridges on the new tile whose ends both face empty cells.
pub(super) fn free_bridges(game: &Carcassonne, state: &State) -> impl Iterator<Item = Axis> {
    let tile = state.newest();
    Axis::ALL.into_iter().filter(move |&axis| {
        game.deck.face(tile.face).takes_bridge(axis)
            && axis.ends().iter().all(|&end| state.tile_at(tile.cell.step(end)).is_none())
    })
}

/// Builds a bridge on a laid tile. Both its ends face empty cells.
#[inline(never)]
pub(super) fn build(
    game: &Carcassonne,
    state: &mut State,
    (cell, axis): (Cell, Axis),
    sink: &mut impl Sink,
) {
    spend(state, (cell, axis), sink);
    let tile = &mut state.laid[usize::from(state.board.tile_at(cell))];
    let plain = game.deck.face(tile.face);
    tile.face = tile.face.with_bridge(axis);
    let bridged = game.deck.face(tile.face);
    *state.features.get_mut(tile.first.part(plain.parts)) =
        bridged.features[usize::from(plain.parts)];
    for end in axis.ends() {
        let demands = [&plain.demands, &bridged.demands];
        state.board.change_side((cell, end), demands, &bridged.borders(tile.first));
    }
}

fn spend(state: &mut State, (cell, axis): (Cell, Axis), sink: &mut impl Sink) {
    state.players[state.turn.owner].bridges -= 1;
    state.turn.expanded.has_built_bridge = true;
    sink.tell(RuleEvent::Bridge(state.turn.owner, cell, axis));
}
