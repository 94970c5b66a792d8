//! Advice from a record of Wooly Bully, for one seat and from what that seat can see.

use serde_json::{Value, json};

use super::Advised;
use super::review::Hint;
use crate::bots::Searched;
use crate::game::notation::{Decision, Replay};
use crate::game::{Game, Next, legal_moves};
use crate::input::InputError;
use crate::wooly::{Move, View, Wooly};

impl Advised for Wooly {
    const ROLLOUTS: u32 = 20_000;

    /// They are those of the turn's own seat, unless no turn is given and the record stops where
    /// another is asked for a free play.
    fn decisions(
        &self,
        mut replay: Replay<Self>,
        given: Option<usize>,
    ) -> Result<(usize, Vec<Decision<Self>>), InputError> {
        let waiting = self.next(&replay.state);
        // A record does not list a turn in which nothing has been played yet.
        if self.turn(&replay.state) as usize > replay.turns() {
            replay.begin_turn();
        }
        let turn = given.unwrap_or(replay.turns().max(1));
        let mut decisions = replay.decisions(self, turn)?;
        let advised = match (waiting, given) {
            (Next::Move(_), None) => Some(waiting),
            _ => decisions.first().map(|first| self.next(&first.state)),
        };
        decisions.retain(|decision| Some(self.next(&decision.state)) == advised);
        let has_choice = |decision: &Decision<Self>| {
            let Next::Move(seat) = self.next(&decision.state) else { return false };
            let moves = legal_moves(self, self.view(&decision.state, seat));
            moves.len() > 1 || decision.played.is_none()
        };
        if decisions.iter().any(has_choice) {
            decisions.retain(has_choice);
        }
        Ok((turn, decisions))
    }

    fn always_ranked(&self, view: View<'_>) -> Option<Move> {
        legal_moves(self, view).into_iter().find(|&choice| choice == Move::Quit)
    }

    fn standpoint(&self, view: View<'_>) -> String {
        let seat = view.seat().index() + 1;
        let colour = self.colour_name(view.colour());
        format!("as seat {seat} ({colour}) sees it")
    }

    fn summarise(&self, view: View<'_>, _: &[Hint<Self>], summary: &mut Value) {
        summary["colour"] = json!(self.colour_name(view.colour()));
    }
}
