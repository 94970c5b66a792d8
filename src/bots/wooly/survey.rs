//! What each colour can expect to score from the pens on the table.
//!
//! A colour is sure of its best closed pen. Each open pen adds a hope: its chance of being closed,
//! times what it would then add. Only one pen scores, so hopes combine by their 4-norm, which is
//! a little more than the largest and can be updated one pen at a time.

use std::sync::Arc;

use super::resources::{ColourResources, Danger};
use crate::bots::branchless::excess;
use crate::grid::{MAX_SLOTS, Segment, Side, Slot};
use crate::wooly::{Colour, Fits, Needs, SEGMENTS, Table, Terrain, Wooly};

/// A change of margin, in points, that is not worth finding.
const TRIFLE: f32 = 0.1;

/// A set of the forests of one survey. Any past the 64th share a bit with another.
pub(super) type Forests = u64;

/// A pen as the evaluation sees it.
#[derive(Clone, Copy)]
pub(super) struct Prospect {
    pub(super) colour: Colour,
    pub(super) danger: Danger,
    pub(super) sheep: f32,
    pub(super) open_cells: f32,
    /// The product of the ease of its open cells.
    pub(super) chance: f32,
    /// The fourth power of its hope.
    pub(super) power: f32,
    pub(super) forests: Forests,
}

impl Prospect {
    #[inline(always)]
    pub(super) fn new(colour: Colour, sheep: f32) -> Self {
        let danger = Danger::Safe;
        Self { colour, danger, sheep, open_cells: 0.0, chance: 1.0, power: 0.0, forests: 0 }
    }
}

/// One colour's expected pen.
#[derive(Clone, Copy, Default)]
pub(super) struct Standing {
    /// The worth of its best closed pen.
    pub(super) sure: f32,
    /// The sum of its pens' powers.
    power: f32,
    pub(super) points: f32,
}

impl Standing {
    #[inline(always)]
    fn new(sure: f32, power: f32) -> Self {
        Self { sure, power, points: sure + excess(power).sqrt().sqrt() }
    }
}

/// The forests in which pens are not safe.
#[derive(Clone, Copy, Default, PartialEq)]
struct Woods {
    exposed: Forests,
    threatened: Forests,
}

impl Woods {
    #[inline(always)]
    fn with(self, forests: Forests, danger: Danger) -> Self {
        let marked = |wanted| if danger == wanted { forests } else { 0 };
        Self {
            exposed: self.exposed & !forests | marked(Danger::Exposed),
            threatened: self.threatened & !forests | marked(Danger::Threatened),
        }
    }

    #[inline(always)]
    fn danger(self, forests: Forests) -> Danger {
        match (forests & self.threatened, forests & self.exposed) {
            (0, 0) => Danger::Safe,
            (0, _) => Danger::Exposed,
            _ => Danger::Threatened,
        }
    }
}

/// By side of an open cell, the number of the pen there, unless an earlier side has the same.
pub(super) type Facing = [Option<u16>; 4];

pub(super) struct Survey {
    pub(super) fits: Arc<Fits>,
    pub(super) resources: [ColourResources; 4],
    pub(super) standings: [Standing; 4],
    pub(super) pens: Vec<Prospect>,
    /// By root, the number of the pen or forest.
    numbers: [u16; SEGMENTS],
    facing: [Facing; MAX_SLOTS],
    woods: Woods,
    /// By colour, the power below which a pen is ignored when placements are rated.
    negligible: [f32; 4],
    /// By colour, whether a new pen could be notable.
    pub(super) fresh_counts: [bool; 4],
}

impl Survey {
    pub(super) fn new(game: &Wooly) -> Self {
        Self {
            fits: game.fits(),
            resources: Default::default(),
            standings: Default::default(),
            pens: Vec::with_capacity(SEGMENTS),
            numbers: [0; SEGMENTS],
            facing: [[None; 4]; MAX_SLOTS],
            woods: Woods::default(),
            negligible: [0.0; 4],
            fresh_counts: [false; 4],
        }
    }

    /// Surveys `table` for the current `resources`.
    #[inline(always)]
    pub(super) fn take(&mut self, table: &Table) {
        self.number_areas(table);
        table.for_each_border(|pen, forest| {
            let forest = self.forest(forest);
            self.pens[usize::from(self.numbers[pen.index()])].forests |= forest;
        });
        table.board.for_each_open(
            #[inline(always)]
            |slot, opening| {
                let mut facing = [None; 4];
                for side in opening.touching().iter() {
                    facing[side.index()] =
                        self.pen_at(table, slot, side).filter(|&p| !facing.contains(&Some(p)));
                    let Some(pen) = facing[side.index()].map(usize::from) else { continue };
                    self.pens[pen].chance *= self.ease(opening.needs(), self.pens[pen].colour);
                    self.pens[pen].open_cells += 1.0;
                }
                self.facing[slot.index()] = facing;
            },
        );
        let mut sure = [0.0_f32; 4];
        for pen in &mut self.pens {
            pen.danger = self.woods.danger(pen.forests);
            if pen.open_cells == 0.0 {
                let colour = pen.colour.index();
                sure[colour] =
                    sure[colour].max(self.resources[colour].worth(pen.sheep, 0.0, pen.danger));
            }
        }
        let mut power = [0.0; 4];
        for number in 0..self.pens.len() {
            let colour = self.pens[number].colour.index();
            self.pens[number].power = self.power(&self.pens[number], sure[colour]);
            power[colour] += self.pens[number].power;
        }
        self.standings = std::array::from_fn(|colour| Standing::new(sure[colour], power[colour]));
        for colour in Colour::ALL {
            let at = colour.index();
            let resources = &self.resources[colour.index()];
            let hope = self.standings[at].points - sure[at];
            self.negligible[at] = fourth_power(hope + TRIFLE / resources.stake.abs()) - power[at];
            let fresh = Prospect {
                open_cells: 2.0,
                chance: resources.fence * resources.fence,
                ..Prospect::new(colour, 2.0)
            };
            self.fresh_counts[at] = self.is_notable(colour, self.power(&fresh, sure[at]));
        }
    }

    #[inline(always)]
    fn number_areas(&mut self, table: &Table) {
        self.pens.clear();
        self.woods = Woods::default();
        let mut forests = 0;
        for (root, area) in table.roots() {
            match area.terrain() {
                Terrain::Pasture(colour) => {
                    self.numbers[root.index()] = self.pens.len() as u16;
                    self.pens.push(Prospect::new(colour, area.sheep.into()));
                }
                Terrain::Forest => {
                    self.numbers[root.index()] = forests;
                    forests += 1;
                    let danger = forest_danger(area.wolves, area.hunters, area.open > 0);
                    self.woods = self.woods.with(self.forest(root), danger);
                }
                Terrain::Village => {}
            }
        }
    }

    #[inline(always)]
    fn pen_at(&self, table: &Table, slot: Slot, side: Side) -> Option<u16> {
        let root = table.facing(slot, side);
        matches!(table.areas.at_root(root).terrain(), Terrain::Pasture(_))
            .then(|| self.numbers[root.index()])
    }

    #[inline(always)]
    pub(super) fn forest(&self, root: Segment) -> Forests {
        1 << (self.numbers[root.index()] % 64)
    }

    #[inline(always)]
    pub(super) fn facing(&self, slot: Slot) -> Facing {
        self.facing[slot.index()]
    }

    #[inline(always)]
    pub(super) fn ease(&self, needs: Needs, colour: Colour) -> f32 {
        self.resources[colour.index()].ease(self.fits.suited(needs), colour)
    }

    #[inline(always)]
    fn worth(&self, pen: &Prospect) -> f32 {
        self.resources[pen.colour.index()].worth(pen.sheep, pen.open_cells, pen.danger)
    }

    #[inline(always)]
    fn power(&self, pen: &Prospect, sure: f32) -> f32 {
        fourth_power(pen.chance * excess(self.worth(pen) - sure))
    }

    /// The gain in margin if `colour` came to stand at `standing`.
    #[inline(always)]
    fn gain(&self, colour: Colour, standing: Standing) -> f32 {
        self.resources[colour.index()].stake
            * (standing.points - self.standings[colour.index()].points)
    }

    /// The gain in margin if the chance of closing `pen` were multiplied by `factor`.
    #[inline(always)]
    pub(super) fn gain_by_chance(&self, pen: &Prospect, factor: f32) -> f32 {
        let Standing { sure, power, .. } = self.standings[pen.colour.index()];
        self.gain(pen.colour, Standing::new(sure, power + pen.power * (fourth_power(factor) - 1.0)))
    }

    /// The gain in margin if `pen` replaced the pens `joined`, whose powers add up to `pen.power`.
    #[inline(always)]
    pub(super) fn gain_by_pen(&self, pen: &Prospect, joined: impl FnOnce() -> Facing) -> f32 {
        let Standing { sure, power, .. } = self.standings[pen.colour.index()];
        let standing = if pen.open_cells == 0.0 && self.worth(pen) > sure {
            self.standing_after_closing(pen, joined())
        } else {
            Standing::new(sure, power - pen.power + self.power(pen, sure))
        };
        self.gain(pen.colour, standing)
    }

    #[cold]
    fn standing_after_closing(&self, closed: &Prospect, joined: Facing) -> Standing {
        let sure = self.worth(closed);
        let others = (0..).zip(&self.pens).filter(|(number, pen)| {
            pen.colour == closed.colour && !joined.contains(&Some(*number))
        });
        Standing::new(sure, others.map(|(_, pen)| self.power(pen, sure)).sum())
    }

    /// The gain in margin if `forests` came to hold this danger.
    #[inline(always)]
    pub(super) fn gain_by_danger(&self, forests: Forests, danger: Danger) -> f32 {
        let woods = self.woods.with(forests, danger);
        if woods == self.woods {
            return 0.0;
        }
        let mut powers = self.standings.map(|standing| standing.power);
        let mut unsure = [false; 4];
        for pen in self.pens.iter().filter(|pen| pen.forests & forests != 0) {
            let after = Prospect { danger: woods.danger(pen.forests), ..*pen };
            let colour = pen.colour.index();
            let sure = self.standings[pen.colour.index()].sure;
            if pen.open_cells > 0.0 {
                powers[colour] += self.power(&after, sure) - pen.power;
            } else if after.danger != pen.danger {
                let change = (self.worth(&after) - self.worth(pen)) * self.resources[colour].stake;
                unsure[colour] |= pen.sheep >= sure && change.abs() > TRIFLE;
            }
        }
        let gain = |colour: Colour| {
            let standing = if unsure[colour.index()] {
                self.standing_in(woods, colour)
            } else {
                Standing::new(self.standings[colour.index()].sure, powers[colour.index()])
            };
            self.gain(colour, standing)
        };
        Colour::ALL.into_iter().map(gain).sum()
    }

    #[cold]
    fn standing_in(&self, woods: Woods, colour: Colour) -> Standing {
        let pens = self.pens.iter().filter(|pen| pen.colour == colour);
        let pens = pens.map(|pen| Prospect { danger: woods.danger(pen.forests), ..*pen });
        let closed = pens.clone().filter(|pen| pen.open_cells == 0.0);
        let sure = closed.map(|pen| self.worth(&pen)).fold(0.0, f32::max);
        Standing::new(sure, pens.map(|pen| self.power(&pen, sure)).sum())
    }

    /// Whether a pen of this power makes a difference to the margin that is worth working out.
    #[inline(always)]
    pub(super) fn is_notable(&self, colour: Colour, power: f32) -> bool {
        power > self.negligible[colour.index()]
    }

    /// Whether `pen` could come to be notable, or to be its colour's best, with one more patch.
    #[inline(always)]
    pub(super) fn has_promise(&self, pen: Prospect) -> bool {
        /// The most sheep that a patch usually brings.
        const PATCH: f32 = 3.0;
        let grown = Prospect { sheep: pen.sheep + PATCH, ..pen };
        let sure = self.standings[pen.colour.index()].sure;
        self.is_notable(pen.colour, pen.power)
            || self.is_notable(pen.colour, self.power(&grown, sure))
            || pen.open_cells == 0.0 && grown.sheep > sure
    }
}

#[inline(always)]
pub(super) fn forest_danger(wolves: u8, hunters: u8, open: bool) -> Danger {
    match (wolves, hunters, open) {
        (1.., _, _) => Danger::Threatened,
        (0, 0, true) => Danger::Exposed,
        _ => Danger::Safe,
    }
}

#[inline(always)]
fn fourth_power(number: f32) -> f32 {
    (number * number) * (number * number)
}
