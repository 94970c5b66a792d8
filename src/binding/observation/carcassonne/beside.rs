//! The empty cells beside a tile: whose features face them, and how many unseen tiles still fit.

use std::hint::select_unpredictable;

use arrayvec::ArrayVec;

use super::farms::Farms;
use super::{Further, Mover, cell, size_of};
use crate::bots::closes;
use crate::carcassonne::Carcassonne;
use crate::carcassonne::deck::TileBits;
use crate::carcassonne::face::{Face, Ports};
use crate::carcassonne::figures::FigureKind;
use crate::carcassonne::tiles::{PartKind, Terrain};
use crate::game::MAX_PLAYERS;
use crate::grid::{Cell, Side};

pub(super) type Needs = crate::grid::Needs<{ Terrain::COUNT }>;

/// By a cell's needs, the tiles that fit it and close its cities, that close its roads, and all.
pub(in crate::binding) struct Fitting(Vec<[TileBits; 3]>);

const ANY: usize = 2;
/// For a column of tiles that fit, where there is no such cell.
const NO_CELL: i8 = -1;

impl Fitting {
    /// For rows that count no tiles.
    pub(super) const NONE: Self = Self(Vec::new());

    pub(super) fn new(game: &Carcassonne) -> Self {
        let mut all = vec![[TileBits::EMPTY; 3]; Needs::COUNT];
        for (id, kind) in game.deck.kinds() {
            for shape in (0..4).map(|quarters| kind.tile.shape.turned(quarters)) {
                for needs in Needs::all().filter(|needs| needs.met_by(shape.edges())) {
                    let closing =
                        [PartKind::City, PartKind::Road].map(|kind| closes(&shape, needs, kind));
                    for (tiles, is_among) in
                        all[needs.index()].iter_mut().zip([closing[0], closing[1], true])
                    {
                        game.deck.copies_of(id).for_each(|copy| tiles.insert_if(is_among, copy));
                    }
                }
            }
        }
        Self(all)
    }
}

/// The lower of two counts, of which the first may be [`NO_CELL`].
#[inline(always)]
pub(super) fn lower(least: &mut i8, count: i8, applies: bool) {
    *least = (*least as u8).min(select_unpredictable(applies, count, NO_CELL) as u8) as i8;
}

impl Further {
    pub(super) fn blank() -> Self {
        Self {
            fits: NO_CELL,
            own_fits: NO_CELL,
            own_closers: NO_CELL,
            rival_fits: NO_CELL,
            rival_closers: NO_CELL,
            free_city_closers: NO_CELL,
            free_road_closers: NO_CELL,
            ..Self::default()
        }
    }
}

/// One empty cell beside a tile, apart from that tile. Each pair is for the mover and for rivals.
#[derive(Clone, Copy, Default)]
pub(super) struct Beyond {
    needs: Needs,
    fits: i8,
    /// The size of the largest city, and of the largest road or monastery, that waits for it.
    cities: [i8; 2],
    others: [i8; 2],
    /// The cities of a rival's field at each end of the side, which a tile there may join.
    farms: [i8; 2],
}

/// What the further columns need of a position, whatever the move.
#[derive(Default)]
pub(super) struct Known {
    pub(super) farms: Farms,
    /// Where each stands, and what it counts in `shepherds_near`.
    pub(super) shepherds: ArrayVec<(Cell, i8), MAX_PLAYERS>,
    /// By slot, the largest cities and then roads that face it, of the mover and of rivals. The
    /// last is for any cell that is not open.
    waiting: Vec<[[i8; 2]; 2]>,
    /// By root, one more than the cities of a field that a rival holds.
    rival_farms: Vec<i8>,
}

/// What the parts of a tile that has been joined show to the cells beside it.
#[derive(Default)]
pub(super) struct Ends {
    /// A byte for each side, with the size of the mover's city or road there, and of a rival's.
    sizes: [u32; 2],
    pub(super) free_fields: Ports,
}

impl Ends {
    #[inline(always)]
    pub(super) fn note(&mut self, ports: Ports, size: i8, (own, rival): (bool, bool)) {
        if !own && !rival {
            return;
        }
        for (sizes, holds) in self.sizes.iter_mut().zip([own, rival]) {
            let mut bytes = sizes.to_le_bytes();
            for side in Side::ALL {
                let is_there = holds & ports.reach(side);
                bytes[side.index()] = bytes[side.index()].max(u8::from(is_there) * size as u8);
            }
            *sizes = u32::from_le_bytes(bytes);
        }
    }
}

impl Mover<'_> {
    #[inline(always)]
    pub(super) fn known(&self) -> Known {
        let Self { game, state, seat, .. } = *self;
        let mut known = Known {
            farms: Farms::new(game, state),
            shepherds: ArrayVec::new(),
            waiting: vec![[[0; 2]; 2]; state.board.slots_in_use() + 1],
            rival_farms: vec![0; state.features.len()],
        };
        for figure in state.figures.iter() {
            if figure.kind == FigureKind::Shepherd {
                known.shepherds.push((state.cell_of(figure), 1 + i8::from(figure.seat != seat)));
            } else if let Some((segment, PartKind::Field)) = figure.claim() {
                let root = state.features.root(segment);
                let (_, rival) = self.sides_among(state.features.at_root(root).majority());
                known.rival_farms[root.index()] = i8::from(rival) * (1 + known.farms.count(root).0);
            }
        }
        for (terrain, kind) in [(Terrain::City, PartKind::City), (Terrain::Road, PartKind::Road)] {
            state.board.for_each_showing(
                terrain as u8,
                #[inline(always)]
                |slot, side| {
                    let feature =
                        state.features.get(state.board.facing(slot)[side.index()].middle());
                    let (own, rival) = self.sides_among(feature.majority());
                    let sizes =
                        &mut known.waiting[slot.index()][usize::from(kind == PartKind::Road)];
                    sizes[0] = sizes[0].max(i8::from(own) * size_of(feature, kind));
                    sizes[1] = sizes[1].max(i8::from(rival) * size_of(feature, kind));
                },
            );
        }
        known
    }

    /// The unseen tiles that fit, and that also close the cell's parts of the kind that is `asked`.
    #[inline(always)]
    pub(super) fn fitting(&self, needs: Needs, asked: Option<PartKind>) -> i8 {
        let tiles = &self.fitting.0[needs.index()][asked.map_or(ANY, |kind| kind as usize)];
        cell(tiles.count_common(&self.state.pile.unseen, self.game.deck.copies.len()))
    }

    #[inline(always)]
    pub(super) fn beyond(&self, known: &Known, from: Cell, side: Side) -> Beyond {
        let state = self.state;
        let at = from.step(side);
        let slot = state.board.slot(at);
        let opening = state.board.opening(slot);
        let needs = opening.needs();
        let [cities, mut others] = known.waiting[slot.index().min(known.waiting.len() - 1)];
        let mut farms = [0; 2];
        for (half, towards) in [(0, side.turned(3)), (1, side.turned(1))] {
            let segment = state.board.facing(slot)[towards.index()].half(1 - half);
            let root = state.features.root(segment).index().min(known.rival_farms.len() - 1);
            farms[half] = i8::from(opening.touching().contains(towards)) * known.rival_farms[root];
        }
        for monk in &self.monks {
            let tiles = i8::from(monk.cell.is_near(at)) * monk.tiles;
            others[0] = others[0].max(i8::from(monk.is_own) * tiles);
            others[1] = others[1].max(i8::from(!monk.is_own) * tiles);
        }
        Beyond { needs, fits: self.fitting(needs, None), cities, others, farms }
    }

    /// What `face`, whose parts have these `ends`, does to the cell past `side`.
    #[inline(always)]
    pub(super) fn note_beyond(
        &self,
        row: &mut Further,
        face: &Face,
        ends: &Ends,
        (side, beyond): (Side, &Beyond),
    ) {
        let edge = face.edges[side.index()];
        let is_city = edge == Terrain::City as u8;
        let is_road = edge == Terrain::Road as u8;
        let needs = beyond.needs.with(side.opposite(), edge);
        let fits = self.fitting(needs, None);
        let city_closers = self.fitting(needs, Some(PartKind::City));
        let road_closers = self.fitting(needs, Some(PartKind::Road));
        let sizes = ends.sizes.map(|sizes| (sizes >> (8 * side.index())) as i8);
        let is_free = sizes[0] | sizes[1] == 0;
        lower(&mut row.fits, fits, true);
        lower(&mut row.free_city_closers, city_closers, is_city & is_free);
        lower(&mut row.free_road_closers, road_closers, is_road & is_free);
        for half in 0..2 {
            let is_there = !ends.free_fields.common(Ports::of_half(side, half)).is_empty();
            row.faces_rival_farm =
                row.faces_rival_farm.max(i8::from(is_there) * beyond.farms[half]);
        }
        let note = |[least, closers, lost, largest, faced]: [&mut i8; 5], who: usize| {
            let before = beyond.cities[who].max(beyond.others[who]);
            let waiting = before.max(sizes[who]);
            let wants_city = (beyond.cities[who] > 0) | is_city & (sizes[who] > 0);
            lower(least, fits, waiting > 0);
            lower(
                closers,
                select_unpredictable(wants_city, city_closers, road_closers),
                waiting > 0,
            );
            *lost = (*lost).max(i8::from(before > 0) * (beyond.fits - fits));
            *largest = waiting.max(*largest);
            *faced = (*faced).max(i8::from(is_city) * beyond.cities[who]);
        };
        let Further { own_fits, own_closers, own_fits_lost, own_waiting, faces_own_city, .. } = row;
        note([own_fits, own_closers, own_fits_lost, own_waiting, faces_own_city], 0);
        let Further {
            rival_fits,
            rival_closers,
            rival_fits_lost,
            rival_waiting,
            faces_rival_city,
            ..
        } = row;
        note([rival_fits, rival_closers, rival_fits_lost, rival_waiting, faces_rival_city], 1);
    }

    /// The same for a figure on one `part` of a tile that is laid, and for all its feature's gaps.
    pub(super) fn note_gaps(&self, row: &mut Further, known: &Known, part: u8) {
        let Self { game, state, .. } = *self;
        let tile = state.target();
        let kind = game.deck.face(tile.face).kind(part);
        let is_field = kind == PartKind::Field;
        let own = tile.first.part(part);
        for member in state.features.members(own).filter(|&member| !is_field || member == own) {
            let laid = state.tile_of(member);
            let face = game.deck.face(laid.face);
            let part = usize::from(member.after(laid.first));
            for side in face.sides[part].iter() {
                if state.tile_at(laid.cell.step(side)).is_some() {
                    continue;
                }
                let beyond = self.beyond(known, laid.cell, side);
                lower(&mut row.fits, beyond.fits, true);
                let closers = || self.fitting(beyond.needs, Some(kind));
                match kind {
                    PartKind::City => {
                        lower(&mut row.free_city_closers, closers(), true);
                        row.faces_own_city = row.faces_own_city.max(beyond.cities[0]);
                        row.faces_rival_city = row.faces_rival_city.max(beyond.cities[1]);
                    }
                    PartKind::Road => lower(&mut row.free_road_closers, closers(), true),
                    PartKind::Field => {
                        let has = |&half: &usize| {
                            !face.ports[part].common(Ports::of_half(side, half)).is_empty()
                        };
                        let reached = (0..2).filter(has).map(|half| beyond.farms[half]);
                        row.faces_rival_farm = reached.fold(row.faces_rival_farm, i8::max);
                    }
                }
            }
        }
    }
}
