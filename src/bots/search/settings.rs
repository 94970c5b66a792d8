//! How much the search thinks, and about what.

use crate::input::settings::Phrase::Has;
use crate::input::settings::{OneOf, Real, Switch, Whole, settings};
use crate::words::values::count;

/// How a line of play is valued where the tree ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Leaves {
    Evaluation,
    Playout,
}

settings! {
    /// The settings of `mcts`.
    pub(crate) struct SearchSettings {
        /// The most lines of play to try for one decision.
        iterations: u32 = 256, Whole(1..=1_000_000),
            Has(|lines| Some(count(lines, "iteration", "iterations")));
        /// The most milliseconds for one decision, in place of `iterations`; 0 is off. Runs with it do not repeat exactly.
        time: u32 = 0, Whole(0..=60_000);
        /// How readily it tries moves that have done worse so far.
        exploration: f32 = 0.3, Real(0.0..=10.0);
        /// "evaluation" plays greedily to the horizon and evaluates; "playout" plays at random to the end.
        leaves: Leaves = Leaves::Evaluation, OneOf(&[("evaluation", Leaves::Evaluation), ("playout", Leaves::Playout)]);
        /// Turns from the decision to the evaluation, the present one included.
        horizon: u16 = 6, Whole(1..=500);
        /// Whether the evaluation orders and prunes moves. Without it the search is plain UCT.
        guided: bool = true, Switch;
        /// The most ways to play a turn that a guided search tries.
        width: u16 = 8, Whole(1..=1000);
        /// It drops those that the evaluation rates this many points below the best.
        window: f32 = 5.0, Real(0.0..=1000.0);
        /// How many lines of play the evaluation's own rating of a move counts for.
        trust: f32 = 3.0, Real(0.0..=1000.0);
        /// The points of margin that it would give for a win in place of a loss.
        win_points: f32 = 6.0, Real(0.0..=1000.0);
    }
}
