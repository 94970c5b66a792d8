//! The columns of Wooly Bully from version 2 on, and its board. `next`, `second` and `third` are the
//! colours after the observer's own.

use super::{Joined, Mover};
use crate::binding::Board;
use crate::binding::observation::{cell, columns};
use crate::grid::Side;
use crate::wooly::{Face, Needs, Patch, Placement, Terrain, TileSet, Wooly};

columns! {
    pub(super) struct FurtherPlayer {
        /// 1 to 3 for the colours after the observer's, and 0 for its own or an unknown one.
        colour,
    }
}

columns! {
    /// `fits` is the fewest unseen tiles that fit a cell beside the tile, among those that the pen
    /// goes on into, and `held` the same for the tiles in hand. They are -1 if there is no such cell.
    pub(super) struct Further {
        next_sheep,
        second_sheep,
        third_sheep,
        village_sides,
        patches,
        /// Of the tile's other face, which laying this one gives up.
        back_own_sheep,
        back_forest_sides,
        back_village_sides,
        next_pen,
        next_open,
        second_pen,
        second_open,
        third_pen,
        third_open,
        other_by_forest,
        /// In the forests that it joins.
        wolves,
        forest_open,
        own_pens_joined,
        fits,
        own_fits,
        own_held,
        other_fits,
        /// The sheep of the largest pen elsewhere that faces a cell beside the tile.
        own_waiting,
        other_waiting,
        /// The tiles in hand that fit such a cell of the observer's afterwards, and before.
        waiting_held,
        waiting_held_before,
        /// The tiles beside those cells.
        around,
    }
}

columns! {
    pub(super) struct Whole {
        laid,
        wolf,
        /// For an empty cell.
        fits,
        held,
    }
}

columns! {
    pub(super) struct OfSide {
        own,
        next,
        second,
        third,
        forest,
        village,
        sheep,
        open,
        by_forest,
        wolves,
        joins_next,
        joins_opposite,
    }
}

const NO_CELL: i8 = -1;

/// By a cell's needs, the tiles that can be laid there.
pub(in crate::binding) struct Fitting(Vec<TileSet>);

impl Fitting {
    /// For rows that count no tiles.
    pub(super) const NONE: Self = Self(Vec::new());

    pub(super) fn new(game: &Wooly) -> Self {
        Self(Needs::all().map(|needs| game.tiles.fitting(needs)).collect())
    }
}

#[inline(always)]
fn lower(least: &mut i8, count: i8) {
    *least = (*least as u8).min(count as u8) as i8;
}

impl Mover<'_> {
    /// 0 for the observer's own, 1 to 3 for the other colours, 4 for forest and 5 for village.
    #[inline(always)]
    pub(super) fn rank_of(&self, terrain: Terrain) -> usize {
        match terrain {
            Terrain::Pasture(colour) => (colour.index() + 4 - self.view.colour().index()) % 4,
            Terrain::Forest => 4,
            Terrain::Village => 5,
        }
    }

    /// By rank, the sheep of a face, or its sides.
    #[inline(always)]
    fn contents(&self, patches: &[Patch]) -> [i8; 6] {
        let mut contents = [0; 6];
        for patch in patches {
            let rank = self.rank_of(patch.terrain);
            contents[rank] += if rank < 4 { patch.sheep as i8 } else { patch.sides.len() as i8 };
        }
        contents
    }

    #[inline(always)]
    fn fitting(&self, needs: Needs, among: TileSet) -> i8 {
        cell((self.fitting.0[needs.index()] & among).len())
    }

    #[inline(always)]
    pub(super) fn further_unplaced(&self, Placement { tile, face, .. }: Placement) -> Further {
        let patches = self.game.patches(tile, face, 0);
        let other = if face == Face::Front { Face::Back } else { Face::Front };
        let [_, next_sheep, second_sheep, third_sheep, _, village_sides] = self.contents(patches);
        let back = self.contents(self.game.patches(tile, other, 0));
        Further {
            next_sheep,
            second_sheep,
            third_sheep,
            village_sides,
            patches: cell(patches.len()),
            back_own_sheep: back[0],
            back_forest_sides: back[4],
            back_village_sides: back[5],
            fits: NO_CELL,
            own_fits: NO_CELL,
            own_held: NO_CELL,
            other_fits: NO_CELL,
            ..Further::default()
        }
    }

    /// `bordered` has the pens of the forest of a wolf or hunter.
    #[inline(always)]
    pub(super) fn further(&self, placement: Placement, bordered: &Further) -> Further {
        let table = self.view.table();
        let Placement { tile, face, rotation, cell: at } = placement;
        let slot = table.board.slot(at);
        let touching = table.board.opening(slot).touching();
        let Further { next_pen, next_open, second_pen, second_open, third_pen, third_open, .. } =
            *bordered;
        let mut row = Further {
            next_pen,
            next_open,
            second_pen,
            second_open,
            third_pen,
            third_open,
            ..self.further_unplaced(placement)
        };
        let mut hand = self.view.held();
        hand.remove(tile);
        for patch in self.game.patches(tile, face, rotation) {
            let rank = self.rank_of(patch.terrain);
            let Joined { sheep, open, wolves, met } = self.joined(slot, patch);
            row.wolves = row.wolves.saturating_add(cell(wolves));
            row.note(rank, cell(sheep), cell(open));
            row.own_pens_joined += i8::from(rank == 0) * cell(met.len());
            row.other_by_forest |= i8::from(rank != 0 && patch.by_forest);
            for side in patch.sides.common(touching.others()).iter() {
                self.note_beyond(&mut row, placement, (side, patch.terrain), hand);
            }
        }
        row
    }

    #[inline(always)]
    fn note_beyond(
        &self,
        row: &mut Further,
        placement: Placement,
        (side, terrain): (Side, Terrain),
        hand: TileSet,
    ) {
        let table = self.view.table();
        let slot = table.board.slot(placement.cell.step(side));
        let opening = table.board.opening(slot);
        let needs = opening.needs().with(side.opposite(), terrain.code());
        let fits = self.fitting(needs, self.unseen);
        lower(&mut row.fits, fits);
        row.around += cell(opening.touching().len());
        match self.rank_of(terrain) {
            0 => {
                lower(&mut row.own_fits, fits);
                lower(&mut row.own_held, self.fitting(needs, hand));
            }
            1..4 => lower(&mut row.other_fits, fits),
            _ => {}
        }
        for towards in opening.touching().iter() {
            let area = table.areas.at_root(table.facing(slot, towards));
            if area.terrain() != self.own {
                row.other_waiting = row.other_waiting.max(cell(area.sheep));
            } else if cell(area.sheep) > row.own_waiting {
                row.own_waiting = cell(area.sheep);
                row.waiting_held = self.fitting(needs, hand);
                row.waiting_held_before = self.fitting(opening.needs(), hand);
            }
        }
    }

    pub(super) fn observe_board(&self, board: &mut Board) {
        let table = self.view.table();
        for Placement { tile, face, cell: at, rotation } in self.view.laid() {
            let mut sides = [OfSide::default(); 4];
            for (number, patch) in (0..).zip(self.game.patches(tile, face, rotation)) {
                let area = table.areas.get(table.segment_in(at).part(number));
                for side in patch.sides.iter() {
                    sides[side.index()] = OfSide {
                        sheep: cell(area.sheep),
                        open: cell(area.open),
                        by_forest: patch.by_forest.into(),
                        wolves: cell(area.wolves),
                        joins_next: patch.sides.contains(side.turned(1)).into(),
                        joins_opposite: patch.sides.contains(side.opposite()).into(),
                        ..self.showing(Some(patch.terrain))
                    };
                }
            }
            let wolf = self.view.wolves().any(|wolf| wolf == at).into();
            write(Whole { laid: 1, wolf, ..Whole::default() }, sides, board.add(at));
        }
        table.board.for_each_open(|_, opening| {
            let needs = opening.needs();
            let fits = self.fitting(needs, self.unseen);
            let whole =
                Whole { fits, held: self.fitting(needs, self.view.held()), ..Whole::default() };
            let sides = Side::ALL.map(|side| self.showing(needs.on(side).map(Terrain::from_code)));
            write(whole, sides, board.add(opening.cell));
        });
    }

    fn showing(&self, terrain: Option<Terrain>) -> OfSide {
        let rank = terrain.map(|terrain| self.rank_of(terrain));
        let [own, next, second, third, forest, village] =
            std::array::from_fn(|place| (rank == Some(place)).into());
        OfSide { own, next, second, third, forest, village, ..OfSide::default() }
    }
}

fn write(whole: Whole, sides: [OfSide; 4], row: &mut [i8]) {
    whole.write(row);
    let rest = row[Whole::NAMES.len()..].chunks_exact_mut(OfSide::NAMES.len());
    sides.into_iter().zip(rest).for_each(|(side, cells)| side.write(cells));
}

impl Further {
    /// A pen or a forest of this rank, which the move makes or is aimed at.
    #[inline(always)]
    pub(super) fn note(&mut self, rank: usize, sheep: i8, open: i8) {
        let [largest, its_open] = match rank {
            1 => [&mut self.next_pen, &mut self.next_open],
            2 => [&mut self.second_pen, &mut self.second_open],
            3 => [&mut self.third_pen, &mut self.third_open],
            4 => return self.forest_open = self.forest_open.max(open),
            _ => return,
        };
        if (sheep, -open) > (*largest, -*its_open) {
            *largest = sheep;
            *its_open = open;
        }
    }
}
