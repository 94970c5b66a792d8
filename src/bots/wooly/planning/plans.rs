//! The best plans of one decision, and what each move leaves of them.

use arrayvec::ArrayVec;

use super::aim::Aim;
use super::drafts::Drafts;
use super::search::Search;
use super::seeds::Seeds;
use crate::bots::wooly::pieces::Pieces;
use crate::bots::wooly::survey::Survey;
use crate::grid::{Cell, MAX_SLOTS, Side, Site, bits};
use crate::wooly::{Colour, Placement, TILES, Table, Tile, TileSet, View, Wooly};

/// The drafts that are kept of each length when no rival can break a long plan.
pub(super) const WIDTH_ALONE: usize = 10;
const MOST_PLANS: usize = 16;

/// A bit for each plan, the best lowest.
type PlanSet = u16;

#[derive(Clone, Copy)]
pub(super) struct Plan {
    draft: usize,
    /// If it is followed from this decision on, and if this placement goes elsewhere.
    pub(super) worth: f32,
    delayed: f32,
}

pub(in crate::bots::wooly) struct Plans {
    pub(in crate::bots::wooly) pieces: [Pieces; 4],
    seeds: Seeds,
    drafts: Drafts,
    plans: ArrayVec<Plan, MOST_PLANS>,
    /// The plans that need each tile, and those that need each open cell or one beside it.
    by_tile: [PlanSet; TILES],
    by_slot: [PlanSet; MAX_SLOTS],
    /// By tile and plan, where it goes. Valid for the plans that need it.
    uses: Box<[[Option<Placement>; MOST_PLANS]; TILES]>,
}

impl Plans {
    pub(in crate::bots::wooly) fn new(game: &Wooly) -> Self {
        Self {
            pieces: Colour::ALL.map(|colour| Pieces::new(game, colour)),
            seeds: Seeds::new(),
            drafts: Drafts::default(),
            plans: ArrayVec::new(),
            by_tile: [0; _],
            by_slot: [0; _],
            uses: Box::new([[None; _]; _]),
        }
    }

    #[inline(always)]
    pub(super) fn forget(&mut self) {
        self.plans.clear();
    }

    /// Plans for the viewer with the tiles of `hand`, which may include its shepherd.
    pub(super) fn make(
        &mut self,
        game: &Wooly,
        view: View,
        survey: &Survey,
        aim: &Aim,
        hand: TileSet,
        width: usize,
    ) {
        self.search(game, (view.table(), survey), (view.colour(), hand), aim, width);
        self.keep_best(aim, view.is_placing());
        self.note_needs(view.table());
    }

    /// The sheep that the player of `colour` can add to its pen with `hand`, if no other has a tile.
    pub(in crate::bots::wooly) fn gain_alone(
        &mut self,
        game: &Wooly,
        (table, survey): (&Table, &Survey),
        (colour, hand): (Colour, TileSet),
    ) -> f32 {
        /// Networks rely on the answer, so this is not the planner's width.
        const WIDTH: usize = 4;
        self.search(game, (table, survey), (colour, hand), &Aim::alone(survey, colour), WIDTH);
        self.drafts.closed.iter().map(|&(_, gain)| gain).fold(0.0, f32::max)
    }

    #[inline(never)]
    fn search(
        &mut self,
        game: &Wooly,
        (table, survey): (&Table, &Survey),
        (colour, hand): (Colour, TileSet),
        aim: &Aim,
        width: usize,
    ) {
        game.cpu.run_wide(
            #[inline(always)]
            |_| {
                self.seeds.find(survey, table, colour);
                let search = Search {
                    table,
                    fits: &survey.fits,
                    pieces: &self.pieces[colour.index()],
                    seeds: &self.seeds,
                    aim,
                    colour,
                    shepherd: game.tiles.shepherd(colour),
                    hunters: game.tiles.hunters,
                };
                search.run(hand, width, &mut self.drafts);
            },
        );
    }

    fn keep_best(&mut self, aim: &Aim, is_placing: bool) {
        self.plans.clear();
        for &(draft, gain) in &self.drafts.closed {
            let tiles = self.drafts.all[draft].tiles;
            let has_shepherd = self.drafts.all[draft].has_shepherd;
            let rounds = aim.rounds(tiles, has_shepherd);
            // After the placement, only a plan that the shepherd would finish can be put off.
            let later = if is_placing { rounds + 1 } else { rounds.max(1) };
            let [worth, delayed] = [rounds, later].map(|rounds| gain * aim.odds(rounds));
            let place = self.plans.partition_point(|better| better.worth >= worth);
            if place < MOST_PLANS {
                self.plans.truncate(MOST_PLANS - 1);
                self.plans.insert(place, Plan { draft, worth, delayed });
            }
        }
    }

    fn note_needs(&mut self, table: &Table) {
        if self.plans.is_empty() {
            return;
        }
        self.by_tile = [0; _];
        self.by_slot[..table.board.slots_in_use().min(MAX_SLOTS)].fill(0);
        for (number, plan) in self.plans.iter().enumerate() {
            for (step @ Placement { tile, cell, .. }, _) in self.drafts.steps(plan.draft) {
                self.uses[tile.index()][number] = Some(step);
                self.by_tile[tile.index()] |= 1 << number;
                for cell in Side::ALL.map(|side| cell.step(side)).into_iter().chain([cell]) {
                    if let Site::Open(slot) = table.board.site(cell) {
                        self.by_slot[slot.index()] |= 1 << number;
                    }
                }
            }
        }
    }

    #[inline(always)]
    pub(super) fn is_empty(&self) -> bool {
        self.plans.is_empty()
    }

    /// The worth of the best plan.
    #[inline(always)]
    pub(super) fn best(&self) -> f32 {
        self.plans.first().map_or(0.0, |plan| plan.worth)
    }

    /// The worth of the best plan if nothing is laid now.
    #[inline(always)]
    pub(super) fn put_off(&self) -> f32 {
        self.plans.first().map_or(0.0, |plan| plan.delayed)
    }

    /// The tiles of the best plan, in an order in which they can be laid.
    #[cfg(test)]
    pub(super) fn steps(&self) -> Vec<Placement> {
        let steps = self.plans.first().into_iter().flat_map(|plan| self.drafts.steps(plan.draft));
        let mut steps: Vec<_> = steps.map(|(placement, _)| placement).collect();
        steps.reverse();
        steps
    }

    /// The first tile of the best plan.
    #[inline(always)]
    pub(super) fn first_step(&self) -> Option<Placement> {
        Some(self.drafts.steps(self.plans.first()?.draft).last()?.0)
    }

    /// The plans that need `tile`, and those that need `cell`.
    #[inline(always)]
    fn touched(&self, table: &Table, tile: Tile, cell: Cell) -> [PlanSet; 2] {
        let by_cell = match table.board.site(cell) {
            Site::Open(slot) => self.by_slot[slot.index()],
            Site::Far | Site::Laid(_) => 0,
        };
        [self.by_tile[tile.index()], by_cell]
    }

    /// The worth of the best plan that `placement` is a step of, or else leaves for later.
    #[inline(always)]
    pub(super) fn after(&self, table: &Table, placement: Placement) -> f32 {
        let [by_tile, by_cell] = self.touched(table, placement.tile, placement.cell);
        let spared = self.plans.get((by_tile | by_cell).trailing_ones() as usize);
        let spared = spared.map_or(0.0, |plan| plan.delayed);
        for number in bits((by_tile & by_cell).into()) {
            let plan = &self.plans[number];
            if plan.worth <= spared {
                break;
            }
            if self.uses[placement.tile.index()][number] == Some(placement) {
                return plan.worth;
            }
        }
        spared
    }

    /// The worth that is lost by playing `tile` in `cell` as a wolf or a hunter.
    #[inline(always)]
    pub(super) fn lost_by(&self, table: &Table, tile: Tile, cell: Cell) -> f32 {
        if self.plans.is_empty() {
            return 0.0;
        }
        let [by_tile, by_cell] = self.touched(table, tile, cell);
        let spared = self.plans.get((by_tile | by_cell).trailing_ones() as usize);
        self.best() - spared.map_or(0.0, |plan| plan.worth)
    }
}
