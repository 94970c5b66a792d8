//! What an outside bot is told, in the words of the records.

use serde_json::{Map, Value, json};

use super::words::{
    axis_word, bridge_words, cloister_word, figure_word, kind_word, listed_figures,
};
use crate::carcassonne::bag::{Token, Tokens};
use crate::carcassonne::deck::Kind;
use crate::carcassonne::expansions::bridges;
use crate::carcassonne::figures::{Figure, FigureKind, Place};
use crate::carcassonne::marks::Scored;
use crate::carcassonne::moves::Drawn;
use crate::carcassonne::state::Laid;
use crate::carcassonne::tiles::{HALF_NAMES, Halves, Mark, PartKind, Piece, Terrain};
use crate::carcassonne::{Carcassonne, Draw, Move, State};
use crate::game::{Event, Game, Seat};
use crate::grid::{Cell, Segment, Side, bits};

/// Each tile by id, with the keys of a tile file.
pub(super) fn tiles(game: &Carcassonne) -> Value {
    game.deck.kinds().map(|(_, kind)| (kind.tile.id.clone(), tile(kind))).collect()
}

/// The rules of the users' own marks, with the keys of a tile file.
pub(super) fn marks(game: &Carcassonne) -> Option<Value> {
    game.marks.has_own().then(|| game.marks.own().map(|(_, rule)| rule.as_in_a_file()).collect())
}

fn tile(kind: &Kind) -> Value {
    let shape = &kind.tile.shape;
    let pieces = |kind| shape.of_kind(kind);
    let whole = |side| pieces(PartKind::City).any(|city| city.halves.contains(Halves::of(side)));
    let letter = |side: Side| match shape.sides[side.index()] {
        Terrain::Field => 'F',
        Terrain::Road => 'R',
        Terrain::River => 'W',
        Terrain::City if whole(side) => 'C',
        Terrain::City => 'X',
    };
    let sides = |piece: &Piece| piece.halves.sides().map(Side::name).collect::<Value>();
    let city = |city: &Piece| {
        let split = city.halves.iter().filter(|half| letter(Side::ALL[half / 2]) == 'X');
        let halves: Value = split.map(|half| HALF_NAMES[half]).collect();
        let has = |mark| city.marks.has(mark).then_some(true);
        let marks = json!({
            "cathedral": has(Mark::Cathedral),
            "princess": has(Mark::Princess),
            "goods": city.marks.names(&Mark::GOODS).first(),
            "castle": has(Mark::NoCastle).map(|_| false),
        });
        with(json!({ "edges": sides(city), "halves": halves, "shields": city.shields }), marks)
    };
    let field = |field: &Piece| {
        let halves: Value = field.halves.iter().map(|half| HALF_NAMES[half]).collect();
        json!({ "halves": halves, "cities": bits(field.borders.into()).collect::<Value>() })
    };
    let inns = pieces(PartKind::Road).enumerate().filter(|(_, road)| road.marks.has(Mark::Inn));
    let inns = shape.marks.has(Mark::Inn).then(|| inns.map(|(at, _)| at).collect::<Value>());
    let marks = shape.marks.names(&Mark::NAMED).into_iter().map(str::to_owned);
    let tile = json!({
        "count": kind.tile.count,
        "edges": Side::ALL.into_iter().map(letter).collect::<String>(),
        "cities": pieces(PartKind::City).map(city).collect::<Value>(),
        "roads": pieces(PartKind::Road).map(sides).collect::<Value>(),
        "fields": pieces(PartKind::Field).map(field).collect::<Value>(),
        "marks": marks.chain(shape.own_entries()).collect::<Value>(),
    });
    with(tile, json!({ "inns": inns }))
}

/// `object` with those keys of `more` that are not null.
fn with(mut object: Value, more: Value) -> Value {
    for (key, value) in more.as_object().into_iter().flatten().filter(|(_, value)| !value.is_null())
    {
        object[key] = value.clone();
    }
    object
}

pub(super) fn view(game: &Carcassonne, state: &State) -> Value {
    let decision = state.turn.step.decision();
    let laid = |tile: &Laid| {
        let id = game.tile_id(tile.face.kind());
        let laid = json!({ "tile": id, "at": tile.cell.xy(), "rotation": tile.face.rotation() });
        with(laid, json!({ "bridge": tile.face.bridge().map(axis_word) }))
    };
    let unseen = game.deck.kinds().filter(|&(kind, _)| state.pile.count(kind) > 0);
    let unseen = unseen.map(|(kind, _)| (game.tile_id(kind), state.pile.count(kind)));
    let players = Seat::all(game.players()).map(|seat| player(game, state, seat));
    let has_tile = decision.is_some() && !state.turn.step.is_between_tiles();
    let mut view = json!({
        "to_move": state.turn.seat.index(),
        "decision": decision,
        "tile": has_tile.then(|| game.tile_id(state.turn.drawn)),
        "board": state.laid.iter().map(laid).collect::<Value>(),
        "figures": figures(game, state),
        "players": players.collect::<Value>(),
        "tiles_left": state.tiles_left(),
        "unseen": unseen.collect::<Value>(),
        "bag": game.deck.edition.map(|_| tokens(state.bag)),
    });
    if game.deck.is_expanded {
        view["expansions"] = expansions(game, state);
    }
    view
}

fn expansions(game: &Carcassonne, state: &State) -> Value {
    let on_table = &state.expanded;
    let turn = &state.turn.expanded;
    let towers = on_table
        .towers
        .iter()
        .map(|tower| json!({ "at": tower.cell.xy(), "floors": tower.height }));
    let pyramids = on_table
        .pyramids
        .iter()
        .map(|pyramid| json!({ "at": pyramid.cell.xy(), "acrobats": pyramid.acrobats }));
    let prisoners = on_table.prisoners.iter().map(|prisoner| {
        json!({ "seat": prisoner.owner.index(), "figure": figure_word(prisoner.kind), "held_by": prisoner.holder.index() })
    });
    json!({
        "turn_of": state.turn.owner.index(),
        "second_tile": turn.is_second_tile,
        "earns_second_tile": turn.earns_second_tile,
        "ransom_paid": turn.has_paid_ransom,
        "dragon": on_table.dragon.map(Cell::xy),
        "dragon_walk": turn.walk.cells().iter().map(|cell| cell.xy()).collect::<Value>(),
        "set_aside": state.pile.set_aside,
        "fairy": on_table.fairy.map(Cell::xy),
        "big_top": on_table.big_top.map(Cell::xy),
        "animals": game.deck.marks.has(Mark::Circus).then(|| tokens(on_table.animals)),
        "pyramids": pyramids.collect::<Value>(),
        "towers": towers.collect::<Value>(),
        "prisoners": prisoners.collect::<Value>(),
        "castles": on_table.castles.iter().map(|castle| castle.cells.map(Cell::xy)).collect::<Vec<_>>(),
    })
}

fn tokens(tokens: Tokens) -> Vec<Token> {
    tokens.kinds().flat_map(|(token, count)| std::iter::repeat_n(token, count.into())).collect()
}

fn player(game: &Carcassonne, state: &State, seat: Seat) -> Value {
    let player = &state.players[seat];
    let in_hand = FigureKind::ALL.into_iter().filter(|&kind| game.start().holds(seat, kind));
    let goods = Mark::GOODS.iter().zip(player.goods).map(|((name, _), count)| (*name, count));
    let of_expansions = json!({
        "in_hand": in_hand.map(|kind| (figure_word(kind), player.supply[kind])).collect::<Value>(),
        "floors": player.floors,
        "bridges": player.bridges,
        "castles": player.castles,
        "goods": goods.collect::<Value>(),
    });
    let player = json!({
        "score": state.score(seat),
        "meeples": state.meeples(seat),
        "abbot": state.holds(seat, FigureKind::Abbot),
        "shepherd": state.holds(seat, FigureKind::Shepherd),
        "flock": state.flock(seat),
        "tokens": player.flock.map(|flock| tokens(flock.tokens)).unwrap_or_default(),
        "geese": game.geese(state, seat),
    });
    let hand = || state.hand(seat).iter().map(|&kind| game.tile_id(kind)).collect::<Value>();
    let player = with(player, json!({ "hand": game.has_hands().then(hand) }));
    if game.deck.is_expanded { with(player, of_expansions) } else { player }
}

/// Every figure on the board, with the feature that it stands on.
fn figures(game: &Carcassonne, state: &State) -> Vec<Value> {
    let describe = |figure: &Figure| {
        let feature = match figure.place {
            Place::Part { segment, kind } => feature(game, state, segment, kind),
            Place::Cloister { garden, missing, .. } => {
                json!({ "kind": cloister_word(garden), "tiles": 9 - missing, "open": missing })
            }
            Place::Corner(segment, _) => feature(game, state, segment, PartKind::Field),
            Place::Tower(_) => json!({ "kind": "tower" }),
            Place::Acrobats(_) => json!({ "kind": "acrobats" }),
            Place::Castle(_) => json!({ "kind": "castle" }),
        };
        let standing = json!({
            "seat": figure.seat.index(),
            "at": state.cell_of(figure).xy(),
            "figure": format!("{} {}", figure_word(figure.kind), game.spot_words(state, figure)),
            "feature": feature,
        });
        with(standing, json!({ "fairy": figure.has_fairy.then_some(true) }))
    };
    listed_figures(state).iter().map(describe).collect()
}

fn feature(game: &Carcassonne, state: &State, segment: Segment, kind: PartKind) -> Value {
    let feature = state.features.get(segment);
    let mut cells: Vec<_> =
        state.features.members(segment).map(|member| state.tile_of(member).cell.xy()).collect();
    cells.sort_unstable();
    cells.dedup();
    let root = state.features.root(segment);
    let scored = Scored::feature(state, &root, kind);
    let own =
        game.reckon(state).marks_on(&scored).map(|(mark, _)| game.marks.rule(mark).name.as_str());
    let mut marks = json!({ "marks": game.marks.has_own().then(|| own.collect::<Value>()) });
    if kind != PartKind::Field && feature.is_raised(kind) {
        marks[&game.marks.raising(kind).1.name] = true.into();
    }
    let feature = json!({
        "kind": kind_word(kind),
        "tiles": cells.len(),
        "open": feature.open_ends(),
        "shields": if kind == PartKind::City { feature.shields() } else { 0 },
        "meeples": Seat::all(game.players()).map(|seat| feature.meeples(seat)).collect::<Value>(),
        "cells": cells,
    });
    with(feature, marks)
}

pub(super) fn choice(game: &Carcassonne, state: &State, choice: Move) -> Value {
    if let Move::Lay { cell, rotation } = choice {
        let bridge = bridges::needed(game, state, cell, state.turn.drawn.turned(rotation));
        let lay = json!({ "at": cell.xy(), "rotation": rotation });
        with(lay, json!({ "bridge": bridge.map(bridge_words) }))
    } else if choice == Move::Discard {
        json!({ "discard": true })
    } else {
        json!({ state.turn.step.decision().unwrap_or_default(): game.move_words(state, choice) })
    }
}

/// Every seat sees the same, and nobody sees the tile under a hill.
pub(super) fn event(game: &Carcassonne, state: &State, event: Event<Carcassonne>) -> Value {
    let what = match event {
        Event::Move(made) => choice(game, state, made),
        Event::Draw(Draw(Drawn::Tile(kind))) => json!({ "tile": game.tile_id(kind) }),
        Event::Draw(Draw(Drawn::Buried(_))) => json!({ "under": null }),
        Event::Draw(Draw(Drawn::Token(token))) => json!({ "token": token }),
        Event::Draw(Draw(Drawn::Animal(animal))) => json!({ "animal": animal }),
    };
    let mut keys: Map<_, _> =
        [("seat".to_owned(), state.turn.seat.index().into())].into_iter().collect();
    keys.extend(what.as_object().cloned().unwrap_or_default());
    keys.into()
}
