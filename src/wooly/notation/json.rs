//! What an outside bot is told, in the words of the records.

use std::collections::BTreeSet;

use serde_json::{Map, Value, json};

use super::words::{Play, face_word};
use crate::game::{Event, Game, Seat};
use crate::grid::{Segment, Side};
use crate::input::settings::Domain;
use crate::wooly::tile_file::Kind;
use crate::wooly::{Draw, Patch, Placement, Stage, State, Terrain, View, Wooly};

/// Each tile by id, with the keys of a tile file.
pub(super) fn tiles(game: &Wooly) -> Value {
    let patch = |patch: &Patch| {
        json!({
            "sides": patch.sides.iter().map(Side::name).collect::<String>(),
            "terrain": game.terrain_name(patch.terrain),
            "sheep": patch.sheep,
            "by_forest": patch.by_forest,
        })
    };
    let tiles = game.designs_in_play().map(|(design, count)| {
        let [front, back] =
            design.faces.each_ref().map(|face| face.iter().map(patch).collect::<Value>());
        let kind = Kind::NAMES.write(&design.kind);
        (design.id.clone(), json!({ "kind": kind, "count": count, "front": front, "back": back }))
    });
    tiles.collect()
}

/// It reads the position through `view` alone, and so holds no secret.
pub(super) fn view(game: &Wooly, view: View<'_>) -> Value {
    let decision = match view.stage() {
        Stage::Place => Some("place"),
        Stage::After => Some("after"),
        Stage::Asked => Some("between"),
        Stage::Extra => Some("extra"),
        Stage::Dealing | Stage::Over => None,
    };
    let laid = |Placement { tile, face, cell, rotation }| {
        let tile = game.tile_id(tile);
        let face = face_word(face);
        json!({ "tile": tile, "face": face, "at": cell.xy(), "rotation": rotation })
    };
    let mut unseen = Map::new();
    for tile in view.unseen().iter() {
        let copies = unseen.entry(game.tile_id(tile)).or_insert(json!(0));
        *copies = json!(copies.as_u64().unwrap_or(0) + 1);
    }
    let (pens, forests) = areas(game, view);
    json!({
        "to_move": view.course().actor.index(),
        "turn_of": view.mover().index(),
        "decision": decision,
        "hand": view.hand().map(|tile| game.tile_id(tile)).collect::<Value>(),
        "board": view.laid().map(laid).collect::<Value>(),
        "pens": pens,
        "forests": forests,
        "players": view.seats().map(|seat| player(game, view, seat)).collect::<Value>(),
        "tiles_left": view.bag_size(),
        "unseen": unseen,
    })
}

fn player(game: &Wooly, view: View<'_>, seat: Seat) -> Value {
    json!({
        "colour": view.known_colour(seat).map(|colour| game.colour_name(colour)),
        "revealed": view.has_revealed(seat),
        "tiles": view.hand_size(seat),
        "quit": !view.playing().contains(seat),
        "bonus": view.bonus(game, seat),
    })
}

/// The pens and the forests.
fn areas(game: &Wooly, view: View<'_>) -> (Vec<Value>, Vec<Value>) {
    let table = view.table();
    let cells: Vec<_> = view.laid().map(|laid| laid.cell.xy()).collect();
    let cells_of = |root: Segment| -> BTreeSet<_> {
        table.areas.members(root).map(|area| cells[usize::from(table.areas.tile(area))]).collect()
    };
    let mut pens = Vec::new();
    let mut forests = Vec::new();
    for (root, area) in table.roots() {
        match area.terrain() {
            Terrain::Pasture(colour) => pens.push(json!({
                "colour": game.colour_name(colour),
                "sheep": area.sheep,
                "open": area.open,
                "threatened": table.threatened(root),
                "cells": cells_of(root),
            })),
            Terrain::Forest => forests.push(json!({
                "wolves": area.wolves,
                "hunters": area.hunters,
                "open": area.open,
                "cells": cells_of(root),
            })),
            Terrain::Village => {}
        }
    }
    (pens, forests)
}

/// Every seat sees the same moves, and only its own draws.
pub(super) fn event(game: &Wooly, state: &State, event: Event<Wooly>, seat: Seat) -> Value {
    let drawer = state.course.drawer.index();
    let view = game.actors_view(state);
    let if_seen = |draw, name| game.sees(state, draw, seat).then_some(name);
    match event {
        Event::Draw(draw @ Draw::Colour(colour)) => {
            json!({ "seat": drawer, "colour": if_seen(draw, game.colour_name(colour)) })
        }
        Event::Draw(draw @ Draw::Tile(tile)) => {
            json!({ "seat": drawer, "draw": if_seen(draw, game.tile_id(tile)) })
        }
        Event::Move(made) => {
            let mut told = json!(Play::new(game, view, made));
            told["seat"] = view.seat().index().into();
            told
        }
    }
}
