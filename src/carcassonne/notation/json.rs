//! What an outside bot is told, in the words of the records.

use serde_json::{Map, Value, json};

use super::words::{cloister_word, flock_word, kind_word, listed_figures, xy};
use crate::carcassonne::bag::{Token, Tokens};
use crate::carcassonne::deck::Kind;
use crate::carcassonne::figures::{Figure, FigureKind, Place};
use crate::carcassonne::moves::Drawn;
use crate::carcassonne::state::{Laid, Step};
use crate::carcassonne::tiles::{HALF_NAMES, Halves, Mark, PartKind, Piece, Terrain};
use crate::carcassonne::{Carcassonne, Draw, Move, State};
use crate::game::{Event, Game, Seat};
use crate::grid::{Segment, Side, bits};

/// Each tile by id, with the keys of a tile file.
pub(super) fn tiles(game: &Carcassonne) -> Value {
    game.deck.kinds().map(|(_, kind)| (kind.tile.id.clone(), tile(kind))).collect()
}

fn tile(kind: &Kind) -> Value {
    let shape = &kind.tile.shape;
    let pieces = |kind| shape.pieces.iter().filter(move |piece| piece.kind == kind);
    let whole = |side| pieces(PartKind::City).any(|city| city.halves.contains(Halves::of(side)));
    let letter = |side: Side| match shape.sides[side.index()] {
        Terrain::Field => 'F',
        Terrain::Road => 'R',
        Terrain::River => 'W',
        Terrain::City if whole(side) => 'C',
        Terrain::City => 'X',
    };
    let sides = |piece: &Piece| {
        Value::from_iter(piece.halves.sides().map(|side| Side::NAMES[side.index()]))
    };
    let city = |city: &Piece| {
        let split = city.halves.iter().filter(|half| letter(Side::ALL[half / 2]) == 'X');
        let halves = Value::from_iter(split.map(|half| HALF_NAMES[half]));
        json!({ "edges": sides(city), "halves": halves, "shields": city.shields })
    };
    let field = |field: &Piece| {
        let halves = Value::from_iter(field.halves.iter().map(|half| HALF_NAMES[half]));
        json!({ "halves": halves, "cities": Value::from_iter(bits(field.borders.into())) })
    };
    let marks = Mark::NAMED.iter().filter(|(_, mark)| shape.marks.has(*mark));
    json!({
        "count": kind.tile.count,
        "edges": String::from_iter(Side::ALL.map(letter)),
        "cities": Value::from_iter(pieces(PartKind::City).map(city)),
        "roads": Value::from_iter(pieces(PartKind::Road).map(sides)),
        "fields": Value::from_iter(pieces(PartKind::Field).map(field)),
        "marks": Value::from_iter(marks.map(|(name, _)| *name)),
    })
}

pub(super) fn view(game: &Carcassonne, state: &State) -> Value {
    let decision = match state.turn.step {
        Step::Lay => Some("lay"),
        Step::Flock => Some("flock"),
        Step::Figure => Some("figure"),
        Step::DrawTile | Step::DrawToken | Step::Bury | Step::Over => None,
    };
    let laid = |tile: &Laid| {
        let id = game.tile_id(tile.face.kind());
        json!({ "tile": id, "at": xy(tile.cell), "rotation": tile.face.rotation() })
    };
    let unseen = game.deck.kinds().filter(|&(kind, _)| state.pile.count(kind) > 0);
    let unseen = unseen.map(|(kind, _)| (game.tile_id(kind), state.pile.count(kind)));
    let players = Seat::all(game.players()).map(|seat| player(game, state, seat));
    json!({
        "to_move": state.turn.seat.index(),
        "decision": decision,
        "tile": decision.map(|_| game.tile_id(state.turn.drawn)),
        "board": Value::from_iter(state.laid.iter().map(laid)),
        "figures": figures(game, state),
        "players": Value::from_iter(players),
        "tiles_left": state.tiles_left(),
        "unseen": Value::from_iter(unseen),
        "bag": game.deck.edition.map(|_| tokens(state.bag)),
    })
}

fn tokens(tokens: Tokens) -> Vec<Token> {
    tokens.kinds().flat_map(|(token, count)| std::iter::repeat_n(token, count.into())).collect()
}

fn player(game: &Carcassonne, state: &State, seat: Seat) -> Value {
    let player = &state.players[seat];
    json!({
        "score": state.score(seat),
        "meeples": state.meeples(seat),
        "abbot": state.holds(seat, FigureKind::Abbot),
        "shepherd": state.holds(seat, FigureKind::Shepherd),
        "flock": state.flock(seat),
        "tokens": player.flock.map(|flock| tokens(flock.tokens)).unwrap_or_default(),
        "geese": game.geese(state, seat),
    })
}

/// Every figure on the board, with the feature that it stands on.
fn figures(game: &Carcassonne, state: &State) -> Vec<Value> {
    let describe = |figure: &Figure| {
        let feature = match figure.place {
            Place::Part { segment, kind } => feature(game, state, segment, kind),
            Place::Cloister { garden, missing, .. } => {
                json!({ "kind": cloister_word(garden), "tiles": 9 - missing, "open": missing })
            }
        };
        json!({
            "seat": figure.seat.index(),
            "at": xy(state.cell_of(figure)),
            "figure": game.standing_words(state, figure),
            "feature": feature,
        })
    };
    listed_figures(state).iter().map(describe).collect()
}

fn feature(game: &Carcassonne, state: &State, segment: Segment, kind: PartKind) -> Value {
    let feature = state.features.get(segment);
    let mut cells: Vec<_> =
        state.features.members(segment).map(|member| xy(state.tile_of(member).cell)).collect();
    cells.sort_unstable();
    cells.dedup();
    json!({
        "kind": kind_word(kind),
        "tiles": cells.len(),
        "open": feature.open_ends(),
        "shields": if kind == PartKind::City { feature.shields() } else { 0 },
        "meeples": Value::from_iter(Seat::all(game.players()).map(|seat| feature.meeples(seat))),
        "cells": cells,
    })
}

pub(super) fn choice(game: &Carcassonne, state: &State, choice: Move) -> Value {
    match choice {
        Move::Lay { cell, rotation } => json!({ "at": xy(cell), "rotation": rotation }),
        Move::Grow | Move::Herd => json!({ "flock": flock_word(choice) }),
        Move::NoFigure
        | Move::Meeple(_)
        | Move::Monk
        | Move::Abbot
        | Move::RecallAbbot
        | Move::Shepherd(_) => json!({ "figure": game.figure_words(state, choice) }),
    }
}

/// Every seat sees the same, and nobody sees the tile under a hill.
pub(super) fn event(game: &Carcassonne, state: &State, event: Event<Carcassonne>) -> Value {
    let what = match event {
        Event::Move(made) => choice(game, state, made),
        Event::Draw(Draw(Drawn::Tile(kind))) => json!({ "tile": game.tile_id(kind) }),
        Event::Draw(Draw(Drawn::Buried(_))) => json!({ "under": null }),
        Event::Draw(Draw(Drawn::Token(token))) => json!({ "token": token }),
    };
    let mut keys = Map::from_iter([("seat".to_owned(), state.turn.seat.index().into())]);
    keys.extend(what.as_object().cloned().unwrap_or_default());
    keys.into()
}
