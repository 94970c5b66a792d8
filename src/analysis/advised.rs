//! What advice from a record needs of a game. Past finding the turn, it is given views alone.

use serde_json::Value;

use super::Elimination;
use super::review::Reviewed;
use crate::bots::Profile;
use crate::game::notation::{Decision, Replay};
use crate::input::InputError;

pub(crate) trait Advised: Reviewed {
    /// Who plays the rollouts, and the most for one decision, unless the user says.
    const BOT: &str;
    const ROLLOUTS: u64;
    /// A move that cannot be ahead by this many points is not worth more rollouts.
    const SLIGHT: f64;
    /// What the intervals leave out.
    const CAVEAT: Option<&str> = None;

    /// The number of the turn, which is the last unless given, and the decisions to rank in it.
    fn decisions(
        &self,
        replay: Replay<Self>,
        turn: Option<usize>,
    ) -> Result<(usize, Vec<Decision<Self>>), InputError>;

    /// Keeps those of the legal `moves` that are worth a share of `budget`, and the one `played`.
    fn shortlist(
        &self,
        _view: Self::View<'_>,
        _moves: &mut Vec<Self::Move>,
        _played: Option<Self::Move>,
        _bot: &Profile<Self>,
        _budget: u64,
    ) {
    }

    /// Completes "This is turn 5, ...".
    fn standpoint(&self, view: Self::View<'_>) -> String;

    /// Adds the keys of the summary that only this game has.
    fn summarise(&self, view: Self::View<'_>, search: &Elimination<'_, Self>, summary: &mut Value);
}
