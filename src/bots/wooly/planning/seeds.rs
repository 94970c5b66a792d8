//! The open pens from which a plan can start.

use arrayvec::ArrayVec;

use crate::bots::wooly::resources::Danger;
use crate::bots::wooly::survey::Survey;
use crate::grid::{Cell, MAX_SLOTS, Slot};
use crate::wooly::{Colour, Needs, Table, Terrain};

/// No plan is made for a pen with more open cells.
pub(super) const MOST_ENDS: usize = 8;
/// Their numbers fit a byte.
const MOST_SEEDS: usize = 254;

/// An open cell that must be filled to close a pen.
#[derive(Clone, Copy)]
pub(super) struct End {
    pub(super) cell: Cell,
    pub(super) needs: Needs,
}

/// Open pens of one colour that share open cells, so that none can be closed without the others.
#[derive(Clone, Default)]
pub(super) struct Seed {
    pub(super) sheep: f32,
    pub(super) danger: Danger,
    pub(super) ends: ArrayVec<End, MOST_ENDS>,
    pub(super) is_too_open: bool,
}

pub(super) struct Seeds {
    pub(super) all: Vec<Seed>,
    /// By slot, one more than the number of the seed that it is an end of, or 0.
    by_slot: [u8; MAX_SLOTS],
    /// Scratch space: the open cells of the colour with a pen of each, and by pen its group.
    cells: Vec<(Slot, u16)>,
    groups: Vec<u16>,
}

impl Seeds {
    pub(super) fn new() -> Self {
        Self { all: Vec::new(), by_slot: [0; _], cells: Vec::new(), groups: Vec::new() }
    }

    /// The number of the seed that has an end in `slot`.
    #[inline(always)]
    pub(super) fn at(&self, slot: Slot) -> Option<usize> {
        usize::from(self.by_slot[slot.index()]).checked_sub(1)
    }

    #[inline(always)]
    pub(super) fn find(&mut self, survey: &Survey, table: &Table, colour: Colour) {
        self.group_pens(survey, table, colour);
        self.all.clear();
        let mut leaders = ArrayVec::<u16, MOST_SEEDS>::new();
        for &(slot, pen) in &self.cells {
            let group = self.groups[usize::from(pen)];
            let number = leaders.iter().position(|&known| known == group).unwrap_or_else(|| {
                // Any past the last share its place, and spoil it.
                match leaders.try_push(group) {
                    Ok(()) => self.all.push(Seed::default()),
                    Err(_) => self.all[MOST_SEEDS - 1].is_too_open = true,
                }
                self.all.len() - 1
            });
            let opening = table.board.opening(slot);
            let seed = &mut self.all[number];
            let end = End { cell: opening.cell, needs: opening.needs() };
            seed.is_too_open |= seed.ends.try_push(end).is_err();
            self.by_slot[slot.index()] = number as u8 + 1;
        }
        for (pen, group) in survey.pens.iter().zip(&self.groups) {
            if pen.colour == colour
                && let Some(number) = leaders.iter().position(|known| known == group)
            {
                let seed = &mut self.all[number];
                seed.sheep += pen.sheep;
                seed.danger = seed.danger.max(pen.danger);
            }
        }
    }

    #[inline(always)]
    fn group_pens(&mut self, survey: &Survey, table: &Table, colour: Colour) {
        self.cells.drain(..).for_each(|(slot, _)| self.by_slot[slot.index()] = 0);
        self.groups.clear();
        self.groups.extend(0..survey.pens.len() as u16);
        table.board.for_each_showing(Terrain::Pasture(colour).code(), |slot, _| {
            if std::mem::replace(&mut self.by_slot[slot.index()], 1) != 0 {
                return;
            }
            let facing = survey.facing(slot).into_iter().flatten();
            let mut own = facing.filter(|&pen| survey.pens[usize::from(pen)].colour == colour);
            let Some(first) = own.next() else { return };
            self.cells.push((slot, first));
            for other in own {
                let [kept, gone] = [first, other].map(|pen| self.groups[usize::from(pen)]);
                self.groups
                    .iter_mut()
                    .filter(|group| **group == gone)
                    .for_each(|group| *group = kept);
            }
        });
    }
}
