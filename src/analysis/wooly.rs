//! Advice from a record of Wooly Bully, for one seat and from what that seat can see.

use std::mem::discriminant;

use serde_json::{Value, json};

use super::{Advised, Elimination};
use crate::bots::{Evaluated, Profile};
use crate::game::notation::{Decision, Replay};
use crate::game::{Game, Next, legal_moves};
use crate::input::InputError;
use crate::stats::descending;
use crate::wooly::{Move, View, Wooly};

/// A hand has hundreds of moves. One is tried for each so many rollouts, and at least a few.
const ROLLOUTS_A_MOVE: u64 = 1000;
const FEWEST_MOVES: u64 = 8;

impl Advised for Wooly {
    const BOT: &str = "greedy";
    const ROLLOUTS: u64 = 20_000;
    const SLIGHT: f64 = 0.2;
    const CAVEAT: Option<&str> = Some(
        "The other hands, their secret colours and the bag were guessed afresh for each shuffle, \
         the colours from the tiles that each seat has laid. The intervals cover that luck, but \
         not a bluff, or later play unlike the bot's, your own included.",
    );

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

    /// Those that `bot` rates best, and its best of every kind, so that quitting is always tried.
    fn shortlist(
        &self,
        view: View<'_>,
        moves: &mut Vec<Move>,
        played: Option<Move>,
        bot: &Profile<Self>,
        budget: u64,
    ) {
        let mut rated = Vec::new();
        bot.evaluator(self).rate(self, view, &mut rated);
        let gain = |choice: &Move| {
            rated
                .iter()
                .find(|option| option.choice == *choice)
                .map_or(f32::MIN, |option| option.gain)
        };
        *moves = descending(moves.drain(..), |choice| gain(choice).into());
        let mut room = (budget / ROLLOUTS_A_MOVE).max(FEWEST_MOVES);
        let mut kinds = Vec::new();
        moves.retain(|choice| {
            let is_kept =
                room > 0 || !kinds.contains(&discriminant(choice)) || played == Some(*choice);
            kinds.extend(is_kept.then_some(discriminant(choice)));
            room = room.saturating_sub(1);
            is_kept
        });
    }

    fn standpoint(&self, view: View<'_>) -> String {
        let seat = view.seat().index() + 1;
        let colour = self.colour_name(view.colour());
        format!("as seat {seat} ({colour}) sees it")
    }

    fn summarise(&self, view: View<'_>, _: &Elimination<'_, Self>, summary: &mut Value) {
        summary["colour"] = json!(self.colour_name(view.colour()));
    }
}
