//! What a person is asked in Carcassonne.

// A new move or decision must be offered by name.
#![deny(clippy::wildcard_enum_match_arm)]

mod choices;
mod draws;

use super::prompt::{Choice, Hosted, Item};
use crate::carcassonne::bag::WOLF;
use crate::carcassonne::notation::illegal;
use crate::carcassonne::state::Step;
use crate::carcassonne::{Carcassonne, State};
use crate::game::{Event, MAX_PLAYERS};
use crate::grid::Cell;
use crate::report::viewer::carcassonne::Layouts;

impl Hosted for Carcassonne {
    const TITLE: &str = "Carcassonne";
    const AIM: &str = "Lay each tile so that its sides match, and claim its road, city, monastery \
                       or field with a meeple. What is finished scores at once, and the rest at the end.";
    const MOST_PLAYERS: usize = MAX_PLAYERS;
    const MIXES_SETS: bool = true;
    const TABLE_SOURCE: Option<&str> =
        Some("entered in Bellwether, with a stand-in for any tile under a hill");

    fn question(&self, state: &State) -> String {
        match state.turn.step {
            Step::Pick => "Lay one of your tiles.",
            Step::Lay => "Lay the tile.",
            Step::Figure if state.target().cell != state.newest().cell => "Place a figure there.",
            Step::Figure => "Place a figure?",
            Step::Flock => return flock_question(state),
            Step::Ransom => {
                return format!("Buy a prisoner back for {} points?", self.rules.ransom);
            }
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

    fn items(&self, art: &Layouts, state: &State, is_asked: bool) -> Vec<Item> {
        if is_asked { choices::items(self, art, state) } else { Vec::new() }
    }

    fn choices(&self, art: &Layouts, state: &State) -> Vec<Choice<Self>> {
        choices::all(self, art, state)
    }

    fn why_not(&self, state: &State, item: &str, cell: Cell) -> Option<String> {
        let state = choices::holding(state, item)?;
        Some(illegal::placement(self, &state, Some(cell), 0))
    }

    fn is_second_half(&self, state: &State) -> bool {
        self.has_hands() && state.turn.step == Step::Lay
    }

    fn draws(&self, art: &Layouts, events: &[Event<Self>]) -> (String, Vec<Choice<Self>>) {
        draws::prompt(self, art, events)
    }

    fn with_stand_ins(&self, events: &[Event<Self>]) -> Vec<Event<Self>> {
        draws::with_stand_ins(self, events)
    }

    fn is_unseen_draw(&self, state: &State) -> bool {
        state.turn.step == Step::Bury
    }
}

fn flock_question(state: &State) -> String {
    let (wolves, tokens) = (state.bag.count(WOLF), state.bag.len());
    let wolves = if wolves == 1 { "1 wolf".to_owned() } else { format!("{wolves} wolves") };
    format!("Grow or herd? The bag holds {wolves} among {tokens} tokens.")
}
