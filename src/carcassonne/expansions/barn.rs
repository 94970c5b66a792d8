//! The barn: it holds a field to the end, and scores the farmers on it early.

use arrayvec::ArrayVec;

use super::traders;
use crate::carcassonne::events::{Cause, Sink, Subject, When};
use crate::carcassonne::figure_moves::FigureMoves;
use crate::carcassonne::figures::{Figure, FigureKind, Place};
use crate::carcassonne::rules::Expansion;
use crate::carcassonne::state::Step;
use crate::carcassonne::tally::Source;
use crate::carcassonne::tiles::PartKind;
use crate::carcassonne::{Carcassonne, Corner, Move, State, scoring};
use crate::grid::{Cell, Segment, Side, SideSet, Slot, TILE_SEGMENTS};

#[inline(always)]
pub(super) fn add_figure_moves(game: &Carcassonne, state: &State, moves: &mut FigureMoves) {
    if state.holds(state.turn.owner, FigureKind::Barn) {
        let mut touching = SideSet::default();
        for side in Side::ALL {
            touching =
                touching.with_if(state.tile_at(state.newest().cell.step(side)).is_some(), side);
        }
        for side in touching.iter().filter(|side| touching.contains(side.turned(1))) {
            let corner = Corner::ALL[side.index()];
            moves.add_if(site(game, state, corner).is_some(), Move::Barn(corner));
        }
    }
}

/// The new tile's field at `corner`, if four tiles meet there in one field that has no barn.
fn site(game: &Carcassonne, state: &State, corner: Corner) -> Option<Segment> {
    let tile = state.newest();
    let field = tile.first.part(game.deck.face(tile.face).field_at_corner(corner.side())?);
    field_past(game, state, tile.cell, corner.side()).map(|_| field)
}

/// The field without a barn in which three tiles meet at the corner of `cell` where `side` ends.
fn field_past(
    game: &Carcassonne,
    state: &State,
    mut cell: Cell,
    mut side: Side,
) -> Option<Segment> {
    let mut field = Segment::default();
    for _ in 0..3 {
        cell = cell.step(side);
        side = side.turned(1);
        let tile = state.tile_at(cell)?;
        field = tile.first.part(game.deck.face(tile.face).field_at_corner(side)?);
    }
    state.features.get(field).barns().is_empty().then_some(field)
}

/// The roots of the fields on which a tile in an open cell would let a barn stand.
#[inline(always)]
pub(crate) fn sites_at(
    game: &Carcassonne,
    state: &State,
    slot: Slot,
) -> impl Iterator<Item = Segment> {
    let opening = state.board.opening(slot);
    let touching = opening.touching();
    let corners = touching.iter().filter(move |side| touching.contains(side.turned(1)));
    let fields = corners.filter_map(|side| field_past(game, state, opening.cell, side));
    fields.map(|field| state.features.root(field))
}

/// The root of the field that a barn on this corner of the new tile would stand on.
pub(crate) fn field_for(game: &Carcassonne, state: &State, corner: Corner) -> Option<Segment> {
    site(game, state, corner).map(|field| state.features.root(field))
}

pub(super) fn place(game: &Carcassonne, state: &mut State, corner: Corner) {
    if let Some(field) = site(game, state, corner) {
        state.put(game.figure(state, FigureKind::Barn, Place::Corner(field, corner)));
        state.turn.expanded.has_placed_barn = true;
    }
}

#[inline(always)]
pub(crate) fn score_farmers(
    game: &Carcassonne,
    state: &mut State,
    sink: &mut impl Sink,
) -> Option<Step> {
    if game.deck.brings(Expansion::Barn) {
        let tile = state.newest();
        let mut paid = ArrayVec::<Segment, TILE_SEGMENTS>::new();
        for part in game.deck.face(tile.face).fields() {
            let root = state.features.root(tile.first.part(part));
            let field = state.features.at_root(root);
            if !field.barns().is_empty() && field.has_meeples() && !paid.contains(&root) {
                pay_field(game, state, root, sink);
                paid.push(root);
            }
        }
        paid.iter().for_each(|&root| super::clear_feature(game, state, root, Cause::Barn, sink));
    }
    None
}

/// Farmers score in full when the barn comes to them, and less when they are joined to it.
#[inline(never)]
fn pay_field(game: &Carcassonne, state: &mut State, root: Segment, sink: &mut impl Sink) {
    let field = state.features.at_root(root);
    let is_new = state.turn.expanded.has_placed_barn && field.barns().contains(state.turn.owner);
    let each = if is_new { game.rules.field_points } else { game.rules.barn_joining_points };
    let usual = (Source::FIELDS, game.harvest(state, root, each));
    scoring::pay_feature(game, state, (root, PartKind::Field), usual, When::InPlay, sink);
    for index in 0..state.figures.len() {
        let figure = state.figures[index];
        if state.stands_on(&figure, root) {
            traders::pay_pig(game, state, &figure, When::InPlay, sink);
        }
    }
}

/// Pays `figure` if it is a barn: in full, whatever other barns share its field.
pub(super) fn pay_at_end(
    game: &Carcassonne,
    state: &mut State,
    figure: &Figure,
    sink: &mut impl Sink,
) {
    if let Place::Corner(field, _) = figure.place {
        let points = game.harvest(state, field, game.rules.barn_points);
        state.award_at_end(Subject::Figure(*figure).pays(figure.seat, Source::BARNS, points), sink);
    }
}
