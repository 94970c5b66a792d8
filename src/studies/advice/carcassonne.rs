//! Advice from a record of Carcassonne.

use serde_json::{Value, json};

use super::race::Race;
use super::{Advised, advice};
use crate::bots::flock_rule::Situation;
use crate::carcassonne::state::Step;
use crate::carcassonne::{Carcassonne, Move, State};
use crate::game::notation::{Decision, Replay};
use crate::input::InputError;

impl Advised for Carcassonne {
    const BOT: &str = "greedy:flock=fitted";
    const ROLLOUTS: u64 = 40_000;
    const SLIGHT: f64 = 0.5;

    fn decisions(
        &self,
        replay: Replay<Self>,
        turn: Option<usize>,
    ) -> Result<(usize, Vec<Decision<Self>>), InputError> {
        let turn = turn.unwrap_or(replay.turns().max(1));
        Ok((turn, replay.decisions(self, turn)?))
    }

    fn step(&self, state: &State) -> String {
        format!("{:?}", state.turn.step).to_lowercase()
    }

    fn heading(&self, state: &State) -> (String, String) {
        match state.turn.step {
            Step::Lay => {
                ("placement".to_owned(), format!("Placement of {}", self.tile_id(state.turn.drawn)))
            }
            step => (self.step(state), format!("{step:?}")),
        }
    }

    fn words(&self, state: &State, choice: Move) -> String {
        self.move_words(state, choice)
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
