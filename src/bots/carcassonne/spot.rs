//! What the placements in one open cell have in common.

use std::hint::select_unpredictable;

use super::Heuristic;
use super::flocks::Flocks;
use super::odds::{CITY, Needs, ROAD, terrain};
use super::prospect::slot_bit;
use crate::carcassonne::face::{Facing, Ports};
use crate::carcassonne::figures::FigureKind;
use crate::carcassonne::tiles::{Mark, Marks};
use crate::carcassonne::{Carcassonne, State};
use crate::grid::{Cell, Side, SideSet, Slot};

/// An open cell with all that does not depend on how the tile is turned.
#[derive(Clone, Copy, Default)]
pub(super) struct Spot {
    pub(super) cell: Cell,
    pub(super) class: u8,
    pub(super) touching: Ports,
    pub(super) facing: Facing,
    pub(super) beyond: [Beyond; 4],
    /// The free sides past which the mover has something at stake.
    pub(super) staked: SideSet,
    pub(super) gain: f32,
    /// The best gain from a figure that does not go on a part.
    pub(super) figure: f32,
    pub(super) geese: f32,
}

/// The cell past one side of a spot. Past a side that touches, the spot again.
#[derive(Clone, Copy, Default)]
pub(super) struct Beyond {
    pub(super) slot: Slot,
    /// So far, and then with a city and with a road towards it.
    pub(super) needs: Needs,
    pub(super) built: [Needs; 2],
}

impl Heuristic {
    #[inline(always)]
    pub(super) fn look_around(&self, state: &State, slot: Slot, figure: f32) -> Spot {
        let (survey, opening) = (&self.survey, state.board.opening(slot));
        let (touching, mut staked) = (opening.touching(), SideSet::default());
        let mut beyond = [Beyond::default(); 4];
        for side in Side::ALL {
            let next = state.board.slot(opening.cell.step(side));
            staked = staked.with_if(survey.staked & slot_bit(next) != 0, side);
            let needs = state.board.opening(next).needs();
            beyond[side.index()] = Beyond {
                slot: select_unpredictable(touching.contains(side), slot, next),
                needs,
                built: [terrain::<CITY>(), terrain::<ROAD>()]
                    .map(|it| needs.with(side.opposite(), it)),
            };
        }
        let staked = staked.common(touching.others());
        Spot {
            cell: opening.cell,
            class: survey.odds.class(opening.needs()),
            touching: Ports::of(touching),
            facing: Facing::new(state.board.facing(slot)),
            beyond,
            staked,
            gain: survey.stakes[slot.index()].filling
                + survey.prices.weights.contact * touching.len() as f32,
            figure,
            geese: 0.0,
        }
    }

    /// Adds what the tile's marks are worth in this cell.
    #[inline(always)]
    pub(super) fn weigh_marks(
        &self,
        game: &Carcassonne,
        state: &State,
        slot: Slot,
        marks: Marks,
        spot: &mut Spot,
    ) {
        let cell = spot.cell;
        if self.flocks.ready {
            spot.geese = Flocks::geese_at(game, state, cell, marks.has(Mark::Geese));
        }
        if marks == Marks::default() {
            return;
        }
        let holds = |kind| state.holds(state.turn.seat, kind);
        if marks.has(Mark::Vineyard) {
            spot.gain += self.survey.stakes[slot.index()].vineyard;
        }
        if marks.has(Mark::Geese) {
            spot.gain += self.flocks.new_geese(game, state, &self.survey.prices, cell);
        }
        if marks.has(Mark::Monastery) && holds(FigureKind::Meeple) {
            spot.figure = spot.figure.max(self.survey.seating(game, state, cell, marks, false));
        }
        if holds(FigureKind::Abbot) && (marks.has(Mark::Monastery) || marks.has(Mark::Garden)) {
            spot.figure = spot.figure.max(self.survey.seating(game, state, cell, marks, true));
        }
    }
}
