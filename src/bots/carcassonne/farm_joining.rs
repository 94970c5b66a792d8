//! The way into a rival's field: a farmer on a tile that meets it at a corner. Any tile that then
//! fills a cell between the two joins them.

use super::Heuristic;
use super::odds::{ANY, CITY, terrain};
use crate::carcassonne::State;
use crate::carcassonne::face::{Face, Ports};
use crate::grid::{Cell, Segment, Side, Site, Slot};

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
    /// Visits those of which one more farmer would give the mover a larger share.
    #[inline(always)]
    pub(super) fn for_each_farm_at(&self, state: &State, cell: Cell, mut visit: impl FnMut(Farm)) {
        let prices = &self.survey.prices;
        for side in Side::ALL {
            let Site::Open(between) = state.board.site(cell.step(side)) else { continue };
            for (half, towards) in [(0, side.turned(3)), (1, side.turned(1))] {
                let shown = state.board.opening(between).needs().on(towards);
                if shown.is_none_or(|shown| shown == terrain::<CITY>()) {
                    continue;
                }
                let met = state.board.facing(between)[towards.index()].half(1 - half);
                let (root, mut field) = (state.features.root(met), state.features.get(met));
                if field.has_meeples() {
                    let before = prices.share(field.majority());
                    field.add_meeples(prices.mover, prices.strength);
                    let shares = [before, prices.share(field.majority())];
                    if shares[1] > before {
                        let port = Ports::of_half(side, half);
                        visit(Farm { port, side: side as u8, between, root, shares });
                    }
                }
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
        let (side, odds) = (Side::ALL[usize::from(farm.side) % 4], &self.survey.odds);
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
