//! Advice from a record of Carcassonne.

use serde_json::{Value, json};

use super::{Advised, Elimination, advice};
use crate::bots::flock_rule::Situation;
use crate::carcassonne::state::Step;
use crate::carcassonne::{Carcassonne, Move, State};
use crate::game::legal_moves;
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
        let step = replay.state.turn.step;
        let owner = replay.state.turn.owner;
        let ends_a_turn = |decision: &Decision<Self>| {
            decision.state.turn.owner != owner || matches!(decision.played, Some(Move::Lay { .. }))
        };
        if step == Step::Ransom
            || step == Step::Pick && replay.decisions(self, replay.turns())?.iter().any(ends_a_turn)
        {
            replay.begin_turn();
        }
        let turn = turn.unwrap_or(replay.turns().max(1));
        let mut decisions = replay.decisions(self, turn)?;
        decisions.retain(|Decision { state, played }| {
            !matches!(state.turn.step, Step::Dragon | Step::Pick)
                || legal_moves(self, state).len() > 1
                || played.is_none()
        });
        Ok((turn, decisions))
    }

    fn standpoint(&self, state: &State) -> String {
        format!("of seat {}", state.turn.seat.index() + 1)
    }

    fn summarise(&self, state: &State, search: &Elimination<'_, Self>, summary: &mut Value) {
        let place = |choice| search.moves.iter().position(|&other| other == choice);
        if let Some((grow, herd)) = place(Move::Grow).zip(place(Move::Herd)) {
            let gain = search.margin(grow, herd);
            summary["advice"] = json!(advice(&gain));
            summary["gain"] = json!(gain);
            summary["wolf_chance"] = json!(Situation::of_mover(self, state).flock.wolf_chance());
        }
    }
}
