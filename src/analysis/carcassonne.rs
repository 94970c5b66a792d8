//! Advice from a record of Carcassonne.

use serde_json::{Value, json};

use super::Advised;
use super::review::Hint;
use crate::bots::flock_rule::Situation;
use crate::carcassonne::state::Step;
use crate::carcassonne::{Carcassonne, Move, State};
use crate::game::legal_moves;
use crate::game::notation::{Decision, Replay};
use crate::input::InputError;

impl Advised for Carcassonne {
    const ROLLOUTS: u32 = 40_000;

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

    fn summarise(&self, state: &State, hints: &[Hint<Self>], summary: &mut Value) {
        if let ([best, other], Step::Flock) = (hints, state.turn.step) {
            let grows = best.moves[0] == Move::Grow;
            let gain = if grows { other.behind } else { other.behind.reversed() }.points;
            summary["advice"] = json!(if grows { "grow" } else { "herd" });
            summary["gain"] = json!(gain);
            summary["wolf_chance"] = json!(Situation::of_mover(self, state).flock.wolf_chance());
        }
    }
}
