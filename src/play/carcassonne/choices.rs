//! The moves of a decision, sorted by what is put on the board.

use maud::html;

use super::super::prompt::{Choice, Item, Look};
use super::flock;
use crate::analysis::deeds::Described;
use crate::analysis::deeds::carcassonne::{Deed, Target, Tool};
use crate::carcassonne::deck::KindId;
use crate::carcassonne::notation::illegal::{self, Hand};
use crate::carcassonne::state::Step;
use crate::carcassonne::{Carcassonne, Move, Part, State};
use crate::game::{Event, Game, legal_moves};
use crate::viewer::carcassonne::Painter;
use crate::viewer::{Painting, Pictured};
use crate::words::capital;

fn tile_key(kind: KindId) -> String {
    format!("tile-{}", kind.index())
}

/// The tiles of which the mover is to lay one.
fn in_hand(state: &State) -> Vec<KindId> {
    let held = (state.turn.step == Step::Pick).then(|| state.hand(state.turn.seat));
    let drawn = (state.turn.step == Step::Lay).then_some(state.turn.drawn);
    held.into_iter().flatten().copied().chain(drawn).collect()
}

/// The position as far as it matters to where the tile with this key fits.
pub(super) fn holding(state: &State, key: &str) -> Option<State> {
    let mut state = state.clone();
    state.turn.drawn = in_hand(&state).into_iter().find(|&kind| tile_key(kind) == key)?;
    Some(state)
}

pub(super) fn items(painter: &Painter, state: &State) -> Vec<Item> {
    let game = &painter.game;
    let tile = |kind: KindId, copies| Item {
        key: tile_key(kind),
        label: capital(&game.tile_words(kind)),
        picture: painter.picture(kind, 0),
        copies,
        group: tile_key(kind),
        is_tile: true,
    };
    let mut held = in_hand(state);
    held.sort_by_key(|kind| kind.index());
    let mut items: Vec<_> =
        held.chunk_by(|a, b| a == b).map(|copies| tile(copies[0], copies.len())).collect();
    let colour = Carcassonne::SEATS[state.turn.seat.index()].1;
    let tool = |choice| Deed::of(game, state, choice).tool;
    for Tool { name, symbol } in legal_moves(game, state).into_iter().filter_map(tool) {
        if items.iter().all(|item: &Item| item.key != name) {
            items.push(Item {
                key: name.to_owned(),
                label: capital(&name.replace('-', " ")),
                picture: html! {
                    use href={ "#" (symbol) } color=(colour) transform="translate(50 50) scale(2.5)" {}
                },
                copies: 1,
                group: name.to_owned(),
                is_tile: false,
            });
        }
    }
    items
}

pub(super) fn all(painter: &Painter, state: &State) -> Vec<Choice<Carcassonne>> {
    let game = &painter.game;
    let moves = legal_moves(game, state);
    if state.turn.step == Step::Pick {
        return moves.into_iter().flat_map(|pick| after_pick(painter, state, pick)).collect();
    }
    let offer = |choice: Move, effect| {
        let deed = Deed::of(game, state, choice);
        let item =
            deed.tool.map_or_else(|| tile_key(state.turn.drawn), |tool| tool.name.to_owned());
        let look = match painter.sketch(state, choice) {
            Some(sketch) => Look::Board(item, sketch),
            None if Carcassonne::declines(choice) => Look::Decline,
            None => Look::Button,
        };
        let [label, detail] = words(painter, state, choice, &deed);
        Choice { effect, label, detail, look }
    };
    let mut choices: Vec<_> =
        moves.iter().map(|&choice| offer(choice, Ok(vec![Event::Move(choice)]))).collect();
    if state.turn.step == Step::Figure {
        let parts =
            (0..game.deck.face(state.target().face).parts).map(|part| Move::Meeple(Part(part)));
        choices.extend(parts.filter(|choice| !moves.contains(choice)).map(|choice| {
            let reason = illegal::figure(game, state, &Hand::of_mover(state), choice);
            offer(choice, Err(format!("{}.", capital(reason))))
        }));
    }
    choices
}

/// A tile in hand is picked by laying it, so that the person sees where each one fits.
fn after_pick(painter: &Painter, state: &State, pick: Move) -> Vec<Choice<Carcassonne>> {
    let Move::Pick(tile) = pick else { return Vec::new() };
    let mut picked = state.clone();
    painter.game.play(&mut picked, pick);
    let discard = format!("Discard {}", painter.game.tile_words(tile.0));
    let mut choices = if picked.turn.step == Step::Lay {
        all(painter, &picked)
    } else {
        let detail = "It fits nowhere".to_owned();
        vec![Choice { effect: Ok(Vec::new()), label: String::new(), detail, look: Look::Button }]
    };
    for choice in &mut choices {
        choice.effect.iter_mut().for_each(|events| events.insert(0, Event::Move(pick)));
        if matches!(choice.look, Look::Button) {
            choice.label.clone_from(&discard);
        }
    }
    choices
}

/// A label and its detail. The item says which figure is placed, so its choices only name the place.
fn words(painter: &Painter, state: &State, choice: Move, deed: &Deed) -> [String; 2] {
    let Painter { game, names, .. } = painter;
    if choice == Move::Herd {
        return flock::herding(game, names, state);
    } else if choice == Move::Grow {
        return flock::growing(state);
    }
    let label = if let (Target::Placed(figure), Some(_)) = (deed.target, choice.placing()) {
        game.place_name(state, figure.place)
    } else {
        deed.in_full()
    };
    let detail = if let Move::Princess(id) | Move::Capture(id) = choice {
        format!("It is {}'s", names.of(state.figures[id.index()].seat))
    } else if let Move::Ransom(_, holder) = choice {
        format!("{} holds it", names.of(holder))
    } else {
        String::new()
    };
    [capital(&label), detail]
}
