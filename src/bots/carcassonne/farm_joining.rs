//! The way into a rival's field: a farmer on a tile that meets it at a corner. Any tile that then
//! fills a cell between the two joins them.

use super::Heuristic;
use super::odds::{ANY, CITY, terrain};
use crate::carcassonne::State;
use crate::carcassonne::face::{Face, Ports};
use crate::grid::{Segment, Side, Slot, bits};

/// A farmed field at one corner of a cell.
#[derive(Clone, Copy, Default)]
pub(super) struct Farm {
    /// The half side that leads to it, and the open cell past that side.
    pub(super) port: Ports,
    side: u8,
    pub(super) between: Slot,
    pub(super) root: Segment,
    /// The mover's share of it now, and once one more of its farmers has joined.
    shares: [f32; 2],
}

impl Heuristic {
    /// Visits those of which one more farmer would give the mover a larger share. `beside` has the
    /// slot past each side of the cell, or [`Slot::NONE`].
    #[inline(always)]
    pub(super) fn for_each_farm_past(
        &self,
        state: &State,
        beside: [Slot; 4],
        mut visit: impl FnMut(Farm),
    ) {
        // Two for each side: its half, the side of the next cell that meets it, and what is there.
        let corner = |number: usize| {
            let side = number / 2 % 4;
            let half = number % 2;
            let towards = Side::ALL[side].turned(3 - 2 * half as u8);
            (half, towards, state.board.facing(beside[side])[towards.index()].half(1 - half))
        };
        // Few corners have a meeple, so those are found first, without a branch.
        let mut claimed = 0;
        for number in 0..8 {
            let (_, towards, met) = corner(number);
            let is_laid = state.board.opening(beside[number / 2]).touching().contains(towards);
            claimed |= u64::from(is_laid & state.features.get(met).has_meeples()) << number;
        }
        for number in bits(claimed) {
            let side = Side::ALL[number / 2 % 4];
            let (half, towards, met) = corner(number);
            let between = beside[side.index()];
            let prices = &self.survey.prices;
            let root = state.features.root(met);
            let mut field = state.features.get(met);
            let before = prices.share(field.majority());
            field.add_meeples(prices.mover, prices.strength);
            let shares = [before, prices.share(field.majority())];
            if shares[1] > before && !state.board.shows(between, towards, terrain::<CITY>()) {
                let port = Ports::of_half(side, half);
                visit(Farm { port, side: side as u8, between, root, shares });
            }
        }
    }

    /// What a farmer on `face` gains by joining `farm`. The points are those expected of its own
    /// field and of that one.
    #[inline(always)]
    pub(super) fn joining_farm(
        &self,
        state: &State,
        face: &Face,
        farm: &Farm,
        points: [f32; 2],
    ) -> f32 {
        let side = Side::ALL[usize::from(farm.side) % 4];
        let odds = &self.survey.odds;
        let needs = state.board.opening(farm.between).needs();
        let needs = match needs.on(side.opposite()) {
            Some(_) => needs,
            None => needs.with(side.opposite(), face.edges[side.index()]),
        };
        let [before, after] = farm.shares;
        let gain = (after - 1.0) * points[0] + (after - before) * points[1];
        self.survey.prices.weights.field_joining * odds.chance(ANY, odds.class(needs)) * gain
    }
}
