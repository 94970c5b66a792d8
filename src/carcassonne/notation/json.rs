//! What an outside bot is told, in the words of the records.

use serde_json::{Map, Value, json};

use super::words::figure_word;
use crate::carcassonne::bag::{Token, Tokens};
use crate::carcassonne::deck::Kind;
use crate::carcassonne::figures::FigureKind;
use crate::carcassonne::moves::Drawn;
use crate::carcassonne::tiles::Mark;
use crate::carcassonne::{Carcassonne, Draw, State};
use crate::game::notation::Notation;
use crate::game::{Event, Game, Seat};
use crate::grid::Cell;

/// Each tile by id, with the keys of a tile file.
pub(super) fn tiles(game: &Carcassonne) -> Value {
    game.deck.kinds().map(|(_, kind)| (kind.tile.id.clone(), tile(kind))).collect()
}

/// The rules of the users' own marks, with the keys of a tile file.
pub(super) fn marks(game: &Carcassonne) -> Option<Value> {
    game.marks.has_own().then(|| game.marks.own().map(|(_, rule)| rule.as_in_a_file()).collect())
}

fn tile(Kind { tile, .. }: &Kind) -> Value {
    let own: Vec<String> = tile.shape.own_entries().collect();
    let mut keys = json!(tile.shape.keys(&own));
    keys["count"] = tile.count.into();
    for city in keys["cities"].as_array_mut().into_iter().flatten().filter_map(Value::as_object_mut)
    {
        city.entry("halves").or_insert(json!([]));
        city.entry("shields").or_insert(json!(0));
    }
    if !tile.shape.marks.has(Mark::Inn) {
        keys.as_object_mut().into_iter().for_each(|keys| _ = keys.shift_remove("inns"));
    }
    keys
}

pub(super) fn expansions(game: &Carcassonne, state: &State) -> Value {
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

pub(super) fn tokens(tokens: Tokens) -> Vec<Token> {
    tokens.kinds().flat_map(|(token, count)| std::iter::repeat_n(token, count.into())).collect()
}

/// What the expansions give a seat.
pub(super) fn in_hand(game: &Carcassonne, state: &State, seat: Seat) -> Value {
    let player = &state.players[seat];
    let in_hand = FigureKind::ALL.into_iter().filter(|&kind| game.start().holds(seat, kind));
    let goods = Mark::GOODS.iter().zip(player.goods).map(|((name, _), count)| (*name, count));
    json!({
        "in_hand": in_hand.map(|kind| (figure_word(kind), player.supply[kind])).collect::<Value>(),
        "floors": player.floors,
        "bridges": player.bridges,
        "castles": player.castles,
        "goods": goods.collect::<Value>(),
    })
}

/// Every seat sees the same, and nobody sees the tile under a hill.
pub(super) fn event(game: &Carcassonne, state: &State, event: Event<Carcassonne>) -> Value {
    let what = match event {
        Event::Move(made) => game.move_json(state, made),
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
