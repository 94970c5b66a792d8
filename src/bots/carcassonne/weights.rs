//! The numbers of the evaluation. The defaults here are where `tune` started; the roster's
//! `greedy.toml` and `greedy-1.toml` hold the fitted ones.

use crate::input::settings::{Real, settings};

settings! {
    /// "Early" weights shrink to nothing as the pile runs out.
    pub(crate) struct Weights {
        /// What a rival's point costs, against one of its own.
        rival: f32 = 0.9, Real(0.0..=2.0);
        /// The worth of the last meeple in hand, with 35 turns to go.
        meeple: f32 = 8.0, Real(0.0..=25.0);
        /// What each further meeple in hand is worth, as a share of the one before.
        meeple_decay: f32 = 0.8, Real(0.3..=1.0);
        /// The turns it takes to put one more meeple to use.
        meeple_turns: f32 = 1.0, Real(0.0..=4.0);
        /// The turns left at which a meeple has half the worth it would have in an endless game.
        meeple_horizon: f32 = 12.0, Real(0.5..=40.0);
        /// How many tiles that fit a cell it takes for an even chance that it is filled.
        scarcity: f32 = 1.0, Real(0.1..=5.0);
        /// How many more it takes for each ten tiles in the pile.
        dilution: f32 = 0.2, Real(0.0..=2.0);
        /// How much faster than in proportion the odds rise with the tiles that fit.
        plenty: f32 = 0.1, Real(0.0..=1.0);
        /// Early, what a tile that fits but does not close counts, against one that does.
        detour: f32 = 0.4, Real(0.0..=1.5);
        /// The best chance that one gap in a city gets closed.
        city_gap: f32 = 0.85, Real(0.3..=1.0);
        /// The best chance that one end of a road gets closed.
        road_gap: f32 = 0.85, Real(0.3..=1.0);
        /// The best chance that one cell beside a monastery gets filled.
        monastery_gap: f32 = 0.95, Real(0.6..=1.0);
        /// Points that a city gains on its way to being finished.
        city_finish: f32 = 0.5, Real(-4.0..=5.0);
        /// Points that a road gains on its way to being finished.
        road_finish: f32 = 0.3, Real(-3.0..=3.0);
        /// Early, the points that an open city will gain in any case.
        city_growth: f32 = 1.0, Real(-3.0..=6.0);
        /// Early, the points that an open road will gain in any case.
        road_growth: f32 = 1.0, Real(-3.0..=5.0);
        /// The points expected of each empty cell beside a monastery.
        monastery_growth: f32 = 0.7, Real(0.0..=1.5);
        /// What a meeple coming back from a city is worth, against one in hand.
        city_return: f32 = 0.8, Real(0.0..=1.5);
        /// The same from a road.
        road_return: f32 = 0.8, Real(0.0..=1.5);
        /// The same from a monastery.
        monastery_return: f32 = 0.6, Real(0.0..=1.5);
        /// The share of an unclaimed city's worth that falls to rivals.
        city_gift: f32 = 0.15, Real(-0.5..=1.0);
        /// The same for a road.
        road_gift: f32 = 0.1, Real(-0.5..=1.0);
        /// The chance that two claimed cities which face one cell are joined, if it is filled.
        joining: f32 = 0.6, Real(0.0..=1.5);
        /// How much it counts that a tile makes the cells beside it harder to fill.
        blocking: f32 = 1.0, Real(0.0..=2.5);
        /// What an open city counts for a field, times its chance of being finished.
        field_claimed_city: f32 = 0.9, Real(0.0..=2.0);
        /// The same for a city that nobody has claimed.
        field_free_city: f32 = 0.6, Real(0.0..=2.0);
        /// Early, the cities that a wide open field will gain.
        field_growth: f32 = 1.0, Real(0.0..=5.0);
        /// The open half sides at which a field has half that growth.
        field_room: f32 = 8.0, Real(0.5..=30.0);
        /// Early, the share of a field's worth that may yet be lost to rivals.
        field_risk: f32 = 0.2, Real(-0.5..=0.9);
        /// Points for each side on which the new tile touches another.
        contact: f32 = 0.0, Real(-0.5..=0.5);
        /// Early, the worth of the abbot in hand.
        abbot: f32 = 4.0, Real(0.0..=12.0);
        /// The turns left at which a flock on a wide open field is as likely herded as not.
        flock_turns: f32 = 0.7, Real(0.01..=5.0);
        /// The open half sides at which a field is half as easy to extend as a wide open one.
        flock_room: f32 = 4.0, Real(0.0..=20.0);
        /// Early, the sheep that a shepherd on a wide open field will gain.
        flock_promise: f32 = 2.0, Real(0.0..=10.0);
        /// How much the expected gain of growing counts in choosing where to lay.
        flock_growing: f32 = 1.0, Real(0.0..=3.0);
        /// Early, the worth of the shepherd in hand.
        flock_restart: f32 = 1.0, Real(-3.0..=8.0);
        /// The chance that a new farmer joins a field that its tile meets at a corner, if the cell
        /// between them is filled.
        field_joining: f32 = 0.0, Real(0.0..=1.5);
    }
}
