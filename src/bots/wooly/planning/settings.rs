//! The numbers that planning adds to the hand-written weights.

use crate::bots::wooly::settings::Weights;
use crate::input::settings::{Real, Whole, settings};

settings! {
    /// In half points unless they are chances or factors.
    pub(crate) struct Tactics {
        /// Worth of each sheep that a plan adds, if it can be finished in this turn.
        plan_now: f32 = 2.287, Real(0.0..=4.0);
        /// The same for a longer plan, before the rivals hinder it.
        plan: f32 = 1.95, Real(0.0..=4.0);
        /// Chance that one turn of a rival breaks a plan.
        hinder: f32 = 0.226, Real(0.05..=0.6);
        /// Added to `tile`. A player who plans has more use for each.
        planned_tile: f32 = 5.032, Real(0.0..=9.0);
        /// Added to `kept_shepherd`, for the same reason.
        planned_shepherd: f32 = 5.389, Real(0.0..=12.0);
        /// Added to `kept_sheep` for a player who has more turns left than any rival.
        kept_alone: f32 = 2.014, Real(0.0..=4.0);
        /// Sheep that a player who is left alone pens for each turn left.
        turn_alone: f32 = 1.1, Real(0.6..=2.4);
        /// Sheep that an unplayed shepherd adds to that.
        shepherd_alone: f32 = 3.044, Real(0.0..=10.0);
        /// Share of the sheep in its largest open pen that adds to that too.
        pen_alone: f32 = 0.107, Real(0.0..=1.5);
        /// Points behind the likely winner beyond which it will not quit, as that would concede.
        concede: f32 = 1.591, Real(-4.0..=8.0);
        /// Share of the hope from open pens that quitting gives up.
        lost_hope: f32 = 1.075, Real(0.0..=3.0);
        /// The same for the worth of the best plan.
        lost_plan: f32 = 1.996, Real(0.0..=4.0);
        /// The same for what the player would gain if left alone.
        outlast: f32 = 0.792, Real(0.0..=1.0);
        /// Share of what a rival would gain if left alone that quitting hands over.
        release: f32 = 0.904, Real(0.0..=2.0);
        /// Factor on `hinder` for each rival past the first who is still playing.
        crowd_hinder: f32 = 0.802, Real(0.2..=1.4);
        /// The same for the worth of the shepherd.
        crowd_shepherd: f32 = 1.734, Real(0.2..=2.0);
        /// The same for `fence`.
        crowd_fence: f32 = 1.15, Real(0.6..=1.3);
        /// The same for `spoil`.
        crowd_spoil: f32 = 1.034, Real(0.2..=2.0);
        /// The same for the worth of a tile.
        crowd_tile: f32 = 0.877, Real(0.2..=1.6);
        /// The same for `plan` and `plan_now`.
        crowd_plan: f32 = 1.833, Real(0.5..=2.2);
        /// The same for `stay`.
        crowd_stay: f32 = 0.273, Real(0.2..=2.0);
        /// The same for `outlast`.
        crowd_outlast: f32 = 1.371, Real(0.0..=2.0);
        /// The same for `release`.
        crowd_release: f32 = 0.03, Real(0.0..=1.0);
        /// Added to `haste` for each such rival.
        crowd_haste: f32 = 1.383, Real(0.0..=2.0);
        /// Added to `concede` for each such rival.
        crowd_concede: f32 = 5.106, Real(-2.0..=8.0);
        /// The unfinished plans of each length that it follows up, while a rival can break them.
        drafts: u8 = 4, Whole(1..=64);
        /// It then looks for no plan that is worth less than so many percent of the best so far.
        plan_bar: u8 = 50, Whole(0..=100);
    }
}

impl Tactics {
    /// Both sets of numbers as they hold while so many rivals are playing.
    pub(super) fn against(&self, rivals: usize, weights: &Weights) -> (Self, Weights) {
        let mut tactics = self.clone();
        let mut weights = weights.clone();
        weights.tile += self.planned_tile;
        weights.kept_shepherd += self.planned_shepherd;
        for _ in 1..rivals {
            tactics.hinder = (tactics.hinder * self.crowd_hinder).min(0.95);
            tactics.outlast *= self.crowd_outlast;
            tactics.release *= self.crowd_release;
            weights.kept_shepherd *= self.crowd_shepherd;
            weights.fence = (weights.fence * self.crowd_fence).min(1.0);
            weights.spoil *= self.crowd_spoil;
            weights.tile *= self.crowd_tile;
            weights.haste += self.crowd_haste;
            tactics.concede += self.crowd_concede;
            tactics.plan *= self.crowd_plan;
            tactics.plan_now *= self.crowd_plan;
            weights.stay *= self.crowd_stay;
        }
        (tactics, weights)
    }
}
