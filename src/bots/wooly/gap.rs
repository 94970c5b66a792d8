//! What laying a tile in one open cell does to the margin, judged without copying the table.

use super::resources::Danger;
use super::survey::{Facing, Forests, Prospect, Survey, forest_danger};
use crate::bots::branchless::at_most;
use crate::grid::{Cell, Side, SideSet, Site, Slot};
use crate::wooly::{Needs, Patch, TERRAINS, Table, Terrain};

/// The effect of showing one terrain to an empty neighbour, which makes that harder to fill.
#[derive(Clone, Copy)]
struct Edge {
    /// The gain from the pens there that do not touch this cell.
    gain: f32,
    /// By side of this cell, the factor on the chance of the pen on that side.
    factors: [f32; 4],
}

/// An empty cell beside the one being filled.
#[derive(Clone, Copy, Default)]
struct Neighbour {
    needs: Needs,
    /// Those of its pens that are worth following.
    pens: Facing,
    /// The sides of the cell being filled whose pen reaches this one too.
    reached_from: SideSet,
}

/// An open cell, with the answers that its placements have in common.
pub(super) struct Gap<'a> {
    survey: &'a Survey,
    table: &'a Table,
    slot: Slot,
    cell: Cell,
    touching: SideSet,
    facing: Facing,
    /// By side, the pen there as it would be without this cell.
    pens: [Option<Prospect>; 4],
    /// By colour, whether a patch laid here could make a difference.
    counts: [bool; 4],
    /// The forests that it touches, with their wolves, their hunters and their other open sides.
    forests: Forests,
    wolves: u8,
    hunters: u8,
    other_open_sides: i32,
    neighbours: [Neighbour; 4],
    /// The sides whose neighbour has a pen worth following.
    watched: SideSet,
    edges: [[Option<Edge>; TERRAINS]; 4],
    /// By whether the tile leads the forest on, the gain from joining the forests.
    forest_gains: [Option<f32>; 2],
    /// A closed pen of the judged colour with at least this many sheep is all that matters.
    goal: f32,
}

impl<'a> Gap<'a> {
    /// More than any other consideration is worth.
    const GOAL_REACHED: f32 = 100.0;

    #[inline(always)]
    pub(super) fn new(survey: &'a Survey, table: &'a Table, slot: Slot, goal: f32) -> Self {
        let opening = table.board.opening(slot);
        Self {
            survey,
            table,
            slot,
            cell: opening.cell,
            touching: opening.touching(),
            facing: survey.facing(slot),
            pens: [None; 4],
            counts: survey.fresh_counts,
            forests: 0,
            wolves: 0,
            hunters: 0,
            other_open_sides: 0,
            neighbours: Default::default(),
            watched: SideSet::default(),
            edges: [[None; TERRAINS]; 4],
            forest_gains: [None; 2],
            goal,
        }
        .looked_around(opening.needs())
    }

    #[inline(always)]
    fn looked_around(mut self, needs: Needs) -> Self {
        let survey = self.survey;
        let mut touched = [false; 4];
        for side in self.touching.iter() {
            let Some(number) = self.facing[side.index()] else {
                self.other_open_sides += self.note_forest(side);
                continue;
            };
            let mut pen = survey.pens[usize::from(number)];
            pen.chance /= survey.ease(needs, pen.colour);
            pen.open_cells -= 1.0;
            self.pens[side.index()] = Some(pen);
            let bridges = std::mem::replace(&mut touched[pen.colour.index()], true);
            self.counts[pen.colour.index()] |= bridges || survey.has_promise(pen);
        }
        for side in self.touching.others().iter() {
            if let Site::Open(slot) = self.table.board.site(self.cell.step(side)) {
                self.note_neighbour(side, slot);
            }
        }
        self
    }

    #[inline(always)]
    fn note_neighbour(&mut self, side: Side, slot: Slot) {
        let neighbour = &mut self.neighbours[side.index()];
        neighbour.needs = self.table.board.opening(slot).needs();
        for (followed, number) in neighbour.pens.iter_mut().zip(self.survey.facing(slot)) {
            let Some(pen) = number.map(|pen| &self.survey.pens[usize::from(pen)]) else { continue };
            let shared = self.facing.iter().position(|&facing| facing == number);
            if let Some(from) = shared {
                neighbour.reached_from = neighbour.reached_from.with(Side::ALL[from]);
            }
            let joins = shared.is_some() && self.counts[pen.colour.index()];
            if joins || self.survey.is_notable(pen.colour, pen.power) {
                *followed = number;
                self.watched = self.watched.with(side);
            }
        }
    }

    /// Notes any forest on `side`, and returns the change in the count of its other open sides.
    #[inline(always)]
    fn note_forest(&mut self, side: Side) -> i32 {
        let root = self.table.facing(self.slot, side);
        let area = self.table.areas.at_root(root);
        if area.terrain() != Terrain::Forest {
            return 0;
        }
        if self.forests & self.survey.forest(root) != 0 {
            return -1;
        }
        self.forests |= self.survey.forest(root);
        self.wolves += area.wolves;
        self.hunters += area.hunters;
        i32::from(area.open) - 1
    }

    #[inline(always)]
    pub(super) fn neighbours(&self) -> usize {
        self.touching.len()
    }

    /// The gain in margin from laying a face with these patches and edges. `tempo` is a factor on
    /// the chance of closing its pens, for a player who lays another tile at once.
    #[inline(always)]
    pub(super) fn gain(&mut self, patches: &[Patch], edges: [u8; 4], tempo: f32) -> f32 {
        let mut gain = 0.0;
        let mut factors = [1.0; 4];
        for side in self.watched.iter() {
            let edge = self.edge(side, edges[side.index()]);
            gain += edge.gain;
            factors = std::array::from_fn(|side| factors[side] * edge.factors[side]);
        }
        let mut danger = Danger::Exposed;
        if self.forests != 0 {
            let mut free = self.touching.others().iter();
            let leads_on = free.any(|side| edges[side.index()] == Terrain::Forest.code());
            danger =
                forest_danger(self.wolves, self.hunters, leads_on || self.other_open_sides > 0);
            gain += *self.forest_gains[usize::from(leads_on)]
                .get_or_insert_with(|| self.survey.gain_by_danger(self.forests, danger));
        }
        for patch in patches {
            let Terrain::Pasture(colour) = patch.terrain else { continue };
            if !self.counts[colour.index()] {
                continue;
            }
            let mut pen = Prospect::new(colour, patch.sheep.into());
            pen.danger = if patch.by_forest { danger } else { Danger::Safe };
            for side in patch.sides.iter() {
                let neighbour = &self.neighbours[side.index()];
                if let Some(joined) = &self.pens[side.index()] {
                    pen.sheep += joined.sheep;
                    pen.open_cells += joined.open_cells;
                    pen.chance *= joined.chance * factors[side.index()];
                    pen.power += joined.power;
                    pen.danger = pen.danger.max(joined.danger);
                } else if !self.touching.contains(side)
                    && !neighbour.reached_from.meets(patch.sides)
                {
                    let needs = neighbour.needs.with(side.opposite(), patch.terrain.code());
                    pen.open_cells += 1.0;
                    pen.chance *= self.survey.ease(needs, colour);
                }
            }
            pen.chance = at_most(pen.chance * tempo, 1.0);
            let joined =
                || Side::ALL.map(|s| self.facing[s.index()].filter(|_| patch.sides.contains(s)));
            gain += self.survey.gain_by_pen(&pen, joined);
            if pen.sheep >= self.goal && self.reaches_goal(&pen) {
                gain += Self::GOAL_REACHED;
            }
        }
        gain
    }

    fn reaches_goal(&self, pen: &Prospect) -> bool {
        let own = self.survey.resources[pen.colour.index()].stake > 0.0;
        own && pen.open_cells == 0.0 && pen.danger != Danger::Threatened
    }

    /// The gain in margin from laying a wolf or a hunter, which brings its forests this danger.
    #[inline(always)]
    pub(super) fn gain_by_forest(&mut self, danger: Danger) -> f32 {
        let mut gain = self.survey.gain_by_danger(self.forests, danger);
        for side in self.watched.iter() {
            gain += self.edge(side, Terrain::Forest.code()).gain;
        }
        gain
    }

    #[inline(always)]
    fn edge(&mut self, side: Side, terrain: u8) -> Edge {
        if let Some(edge) = self.edges[side.index()][usize::from(terrain)] {
            return edge;
        }
        let survey = self.survey;
        let Neighbour { needs, pens, .. } = &self.neighbours[side.index()];
        let after = needs.with(side.opposite(), terrain);
        let mut edge = Edge { gain: 0.0, factors: [1.0; 4] };
        for &number in pens {
            let Some(pen) = number.map(|pen| &survey.pens[usize::from(pen)]) else { continue };
            let factor = survey.ease(after, pen.colour) / survey.ease(*needs, pen.colour);
            match self.facing.iter().position(|&facing| facing == number) {
                Some(side) => edge.factors[side] = factor,
                None => edge.gain += survey.gain_by_chance(pen, factor),
            }
        }
        self.edges[side.index()][usize::from(terrain)] = Some(edge);
        edge
    }
}
