//! What a person is asked in Carcassonne.

// A new move or decision must be offered by name.
#![deny(clippy::wildcard_enum_match_arm)]

mod choices;
mod draws;
mod flock;
mod lessons;
mod search;

use serde_json::Value;

use super::prompt::{Hosted, Item, Prompt};
use crate::carcassonne::deck::Kind;
use crate::carcassonne::notation::illegal;
use crate::carcassonne::state::Step;
use crate::carcassonne::{Carcassonne, State};
use crate::game::{Event, MAX_PLAYERS};
use crate::grid::Cell;
use crate::viewer::carcassonne::Painter;

impl Hosted for Carcassonne {
    const AIM: &str = "Lay each tile so that its sides match, and claim its road, city, monastery \
                       or field with a meeple. What is finished scores at once, and the rest at the end.";
    const MOST_PLAYERS: usize = MAX_PLAYERS;
    const MIXES_SETS: bool = true;
    const TABLE_SOURCE: Option<&str> =
        Some("entered in Bellwether, with a stand-in for any tile under a hill");

    fn lessons(&self) -> Vec<Value> {
        lessons::all(self)
    }

    fn prompt(&self, painter: &Painter, state: &State) -> Prompt<Self> {
        let choices = choices::all(painter, state);
        Prompt { question: question(self, state), remark: remark(self, state), choices }
    }

    fn items(&self, painter: &Painter, state: &State, is_asked: bool) -> Vec<Item> {
        if is_asked { choices::items(painter, state) } else { Vec::new() }
    }

    fn why_not(&self, state: &State, item: &str, cell: Cell) -> Option<String> {
        let state = choices::holding(state, item)?;
        Some(illegal::placement(self, &state, Some(cell), 0))
    }

    fn is_second_half(&self, state: &State) -> bool {
        self.has_hands() && state.turn.step == Step::Lay
    }

    fn draws(&self, painter: &Painter, events: &[Event<Self>]) -> Prompt<Self> {
        draws::prompt(painter, events)
    }

    fn with_stand_ins(&self, events: &[Event<Self>]) -> Vec<Event<Self>> {
        draws::with_stand_ins(self, events)
    }

    fn drawn_tiles(&self, state: &State) -> Vec<String> {
        let is_drawn = |&(id, kind): &(_, &Kind)| state.pile.count(id) < kind.tile.count;
        self.deck.kinds().filter(is_drawn).map(|(_, kind)| kind.tile.id.clone()).collect()
    }

    fn is_unseen_draw(&self, state: &State) -> bool {
        state.turn.step == Step::Bury
    }
}

fn question(game: &Carcassonne, state: &State) -> String {
    match state.turn.step {
        Step::Pick => "Lay one of your tiles.",
        Step::Lay => "Lay the tile.",
        Step::Figure if state.target().cell != state.newest().cell => "Place a figure there.",
        Step::Figure => "Place a figure?",
        Step::Flock => "Grow or herd?",
        Step::Ransom => return format!("Buy a prisoner back for {} points?", game.rules.ransom),
        Step::Bridge => "Build a bridge on the new tile?",
        Step::Portal => "Pick the tile that the portal leads to.",
        Step::Capture => "Capture a figure?",
        Step::Exchange => "Pick the prisoner that comes back.",
        Step::Dragon => "Move the dragon one step.",
        Step::Castle => "Make a castle of your small city?",
        Step::DrawTile
        | Step::DrawToken
        | Step::Bury
        | Step::DrawAnimal
        | Step::DrawLastAnimal
        | Step::Over => "",
    }
    .to_owned()
}

fn remark(game: &Carcassonne, state: &State) -> String {
    let step = state.turn.step;
    if step == Step::Flock {
        "Your tile has extended your shepherd's field.".to_owned()
    } else if step == Step::Figure && state.herd_is_due() {
        let is_enclosed = state.shepherd_is_enclosed(state.turn.owner);
        let cause = if is_enclosed { "Your field is closed. " } else { "" };
        let pay = flock::pay(game, state);
        if game.dragon_precedes_herding(state) {
            format!("{cause}Your flock is herded for {pay} if the dragon spares your shepherd.")
        } else {
            format!("{cause}Your flock is herded after this, for {pay}.")
        }
    } else if step == Step::Dragon {
        "It sends home the figures on each tile that it enters.".to_owned()
    } else if step == Step::Castle {
        "It scores nothing now, but later as much as the next thing finished beside it.".to_owned()
    } else {
        String::new()
    }
}
