//! What the open cells mean for each pen, and for each player's draws.

use super::seats::Seats;
use crate::bots::wooly::survey::{Forests, Survey};
use crate::game::{BySeat, Seat};
use crate::grid::Slot;
use crate::wooly::{Needs, Table, Terrain, View};

/// The open cells of one pen.
#[derive(Clone, Copy)]
pub(super) struct Ends {
    /// The chance that its owner can fence them all, and that it can fill them all.
    pub(super) owner: [f32; 2],
    /// The same for the one who would spoil it: the viewer, or the next to move if it is the viewer's.
    pub(super) spoiler: [f32; 2],
    /// For the hardest cell, the tiles that its owner may get which would fence it, and fill it.
    pub(super) scarcest: [f32; 2],
    /// The owner's tiles that would lead it on.
    pub(super) leading_on: f32,
    /// The neighbours of its cells, past one for each.
    pub(super) crowding: f32,
    /// The cells beside its cells that a tile could be laid in, to make them harder to fill.
    pub(super) flanks: f32,
    /// The sheep and the other open cells of the pens that it must join.
    pub(super) joining: [f32; 2],
    /// The most neighbours of a cell that the shepherd fits.
    pub(super) shepherd: f32,
    /// The forests at its cells.
    pub(super) forests: Forests,
}

impl Ends {
    const NONE: Self = Self {
        owner: [1.0; 2],
        spoiler: [1.0; 2],
        scarcest: [64.0; 2],
        leading_on: 0.0,
        crowding: 0.0,
        flanks: 0.0,
        joining: [0.0; 2],
        shepherd: 0.0,
        forests: 0,
    };
}

/// The cells in which a player could draw more than one tile.
#[derive(Clone, Copy, Default)]
pub(super) struct Draws {
    /// The chance that it can fill none with at least 2, 3 and 4 neighbours.
    pub(super) misses: [f32; 3],
    /// The number that it can fill with exactly so many.
    pub(super) counts: [f32; 3],
}

#[derive(Default)]
pub(super) struct Frontier {
    /// By pen of the survey.
    pub(super) ends: Vec<Ends>,
    pub(super) draws: BySeat<Draws>,
    /// The viewer's cells with 2, and with more, neighbours that the next to move cannot fill.
    pub(super) reserved: [f32; 2],
    /// The forests with a cell that a wolf or a hunter fits, and the most neighbours of such a cell.
    pub(super) enterable: Forests,
    pub(super) best_clearing: f32,
}

impl Frontier {
    #[inline(always)]
    pub(super) fn scan(&mut self, view: View, survey: &Survey, seats: &Seats) {
        self.ends.clear();
        self.ends.resize(survey.pens.len(), Ends::NONE);
        self.draws = BySeat::from_fn(|_| Draws { misses: [1.0; 3], counts: [0.0; 3] });
        self.reserved = Default::default();
        self.enterable = Forests::default();
        self.best_clearing = 0.0;
        let table = view.table();
        table.board.for_each_open(
            #[inline(always)]
            |slot, opening| {
                let needs = opening.needs();
                let touching = opening.touching();
                if touching.len() > 1 {
                    self.note_draws(view, survey, seats, needs, touching.len());
                }
                let mut forests = 0;
                let mut shown = 0_u8;
                for side in touching.iter() {
                    let root = table.facing(slot, side);
                    let terrain = table.areas.at_root(root).terrain();
                    shown |= 1 << terrain.code();
                    forests |= if terrain == Terrain::Forest { survey.forest(root) } else { 0 };
                }
                if shown == 1 << Terrain::Forest.code() {
                    self.enterable |= forests;
                    self.best_clearing = self.best_clearing.max(touching.len() as f32);
                }
                self.note_ends(view.seat(), table, survey, seats, slot, (forests, shown));
            },
        );
    }

    #[inline(always)]
    fn note_draws(
        &mut self,
        view: View,
        survey: &Survey,
        seats: &Seats,
        needs: Needs,
        sides: usize,
    ) {
        let fitting = survey.fits.suited(needs).fitting;
        for seat in view.playing().iter() {
            let chance = seats.holds(seat, fitting);
            let draws = &mut self.draws[seat];
            draws.counts[sides - 2] += chance;
            draws.misses[..sides - 1].iter_mut().for_each(|miss| *miss *= 1.0 - chance);
        }
        self.reserved[usize::from(sides > 2)] +=
            seats.holds(view.seat(), fitting) * (1.0 - seats.holds(seats.next, fitting));
    }

    /// `shown` has a bit for each terrain that faces the cell.
    #[inline(always)]
    fn note_ends(
        &mut self,
        viewer: Seat,
        table: &Table,
        survey: &Survey,
        seats: &Seats,
        slot: Slot,
        (forests, shown): (Forests, u8),
    ) {
        let opening = table.board.opening(slot);
        let facing = survey.facing(slot);
        let suited = survey.fits.suited(opening.needs());
        let neighbours = opening.touching().len();
        for number in facing.into_iter().flatten().map(usize::from) {
            let colour = survey.pens[number].colour;
            let (owner, owned) = seats.owners[colour.index()];
            let ends = &mut self.ends[number];
            for other in facing.into_iter().flatten().map(usize::from) {
                if other != number && survey.pens[other].colour == colour {
                    ends.joining[0] += survey.pens[other].sheep;
                    ends.joining[1] += survey.pens[other].open_cells - 1.0;
                }
            }
            if owned < Self::LEAST_OWNED || survey.pens[number].sheep + ends.joining[0] < 2.0 {
                continue;
            }
            let spoiler = if owner == viewer { seats.next } else { viewer };
            let to_get = seats.unseen | seats.players[owner].known;
            for (at, tiles) in
                [suited.fencing[colour.index()], suited.fitting].into_iter().enumerate()
            {
                ends.owner[at] *= seats.holds(owner, tiles);
                ends.spoiler[at] *= seats.holds(spoiler, tiles);
                ends.scarcest[at] = ends.scarcest[at].min((tiles & to_get).len() as f32);
            }
            ends.leading_on += seats.count(owner, suited.fitting - suited.fencing[colour.index()]);
            ends.crowding += (neighbours - 1) as f32;
            for side in opening.touching().others().iter() {
                ends.flanks += f32::from(table.board.slot(opening.cell.step(side)) != Slot::NONE);
            }
            if shown == 1 << Terrain::Pasture(colour).code() {
                ends.shepherd = ends.shepherd.max(neighbours as f32);
            }
            ends.forests |= forests;
        }
    }

    /// The pens of a colour that is less likely to be anyone's are left out.
    pub(super) const LEAST_OWNED: f32 = 0.1;
}
