//! What advice from a record needs of a game. Past finding the turn, it is given views alone.

use serde_json::Value;

use super::review::{Hint, Reviewed};
use crate::game::notation::{Decision, Replay};
use crate::input::InputError;

pub(crate) trait Advised: Reviewed {
    /// The most that a bot of the user's choice plays for one decision, unless the user says.
    const ROLLOUTS: u32;

    /// The number of the turn, which is the last unless given, and the decisions to rank in it.
    fn decisions(
        &self,
        replay: Replay<Self>,
        turn: Option<usize>,
    ) -> Result<(usize, Vec<Decision<Self>>), InputError>;

    /// A legal move that players ask about, however poor it is.
    fn always_ranked(&self, _view: Self::View<'_>) -> Option<Self::Move> {
        None
    }

    /// Completes "This is turn 5, ...".
    fn standpoint(&self, view: Self::View<'_>) -> String;

    /// Adds the keys of the summary that only this game has.
    fn summarise(&self, view: Self::View<'_>, hints: &[Hint<Self>], summary: &mut Value);
}
