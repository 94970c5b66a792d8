//! Advice from a record of Carcassonne.

use serde_json::{Value, json};

use super::race::Race;
use super::{Advised, advice};
use crate::bots::flock_rule::Situation;
use crate::carcassonne::figures::Place;
use crate::carcassonne::notation::words::figure_word;
use crate::carcassonne::state::Step;
use crate::carcassonne::{Carcassonne, FigureId, Move, State};
use crate::game::Game;
use crate::game::notation::{Decision, Replay};
use crate::input::InputError;

impl Advised for Carcassonne {
    const BOT: &str = "greedy:flock=fitted";
    const ROLLOUTS: u64 = 40_000;
    const SLIGHT: f64 = 0.5;

    fn decisions(
        &self,
        mut replay: Replay<Self>,
        turn: Option<usize>,
    ) -> Result<(usize, Vec<Decision<Self>>), InputError> {
        // A record does not list a turn whose first decision is still to come.
        let (step, owner) = (replay.state.turn.step, replay.state.turn.owner);
        let ends_a_turn = |it: &Decision<Self>| {
            it.state.turn.owner != owner || matches!(it.played, Some(Move::Lay { .. }))
        };
        if step == Step::Ransom
            || step == Step::Pick && replay.decisions(self, replay.turns())?.iter().any(ends_a_turn)
        {
            replay.begin_turn();
        }
        let turn = turn.unwrap_or(replay.turns().max(1));
        let (mut decisions, mut moves) = (replay.decisions(self, turn)?, Vec::new());
        decisions.retain(|Decision { state, played }| {
            self.moves(state, &mut moves);
            !matches!(state.turn.step, Step::Dragon | Step::Pick)
                || moves.len() > 1
                || played.is_none()
        });
        Ok((turn, decisions))
    }

    fn step(&self, state: &State) -> String {
        format!("{:?}", state.turn.step).to_lowercase()
    }

    fn heading(&self, state: &State) -> (String, String) {
        match state.turn.step {
            Step::Lay => {
                ("placement".to_owned(), format!("Placement of {}", self.tile_id(state.turn.drawn)))
            }
            Step::Pick => (self.step(state), "Tile to pick".to_owned()),
            Step::Dragon => {
                let number = state.turn.expanded.walk.cells().len() + 1;
                (self.step(state), format!("Step {number} of the dragon"))
            }
            step => (self.step(state), format!("{step:?}")),
        }
    }

    fn words(&self, state: &State, choice: Move) -> String {
        // Advice counts seats from 1, and records from 0.
        let figure = |id: FigureId| state.figures[id.index()];
        match choice {
            Move::Ransom(kind, holder) => {
                format!("{} from seat {}", figure_word(kind), holder.index() + 1)
            }
            Move::Capture(id) if matches!(figure(id).place, Place::Acrobats(_)) => {
                format!(
                    "seat {}'s acrobat at {:?}",
                    figure(id).seat.index() + 1,
                    state.cell_of(&figure(id))
                )
            }
            _ => self.move_words(state, choice),
        }
    }

    fn standpoint(&self, state: &State) -> String {
        format!("of seat {}", state.turn.seat.index() + 1)
    }

    fn summarise(&self, state: &State, race: &Race<'_, Self>, summary: &mut Value) {
        let place = |choice| race.moves.iter().position(|&other| other == choice);
        if let Some((grow, herd)) = place(Move::Grow).zip(place(Move::Herd)) {
            let gain = race.margin(grow, herd);
            summary["advice"] = json!(advice(&gain));
            summary["gain"] = json!(gain);
            summary["wolf_chance"] = json!(Situation::of_mover(self, state).flock.wolf_chance());
        }
    }
}
