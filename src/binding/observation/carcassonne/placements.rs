//! The row of a placement: what the tile would join, and whose that is.

use std::hint::select_unpredictable;

use arrayvec::ArrayVec;

use super::beside::{Beyond, Ends, Fitting, Known};
use super::farms::{CitiesMet, NewCities};
use super::joining::Met;
use super::{Action, Further, cell, size_of};
use crate::carcassonne::face::{Face, Facing, Ports};
use crate::carcassonne::feature::Feature;
use crate::carcassonne::figures::{Figure, MAX_FIGURES};
use crate::carcassonne::tiles::{Mark, PartKind};
use crate::carcassonne::{Carcassonne, State};
use crate::game::{Seat, SeatSet};
use crate::grid::{Cell, Region, SideSet, Slot, TILE_SEGMENTS};

pub(super) struct Mover<'a> {
    pub(super) game: &'a Carcassonne,
    pub(super) state: &'a State,
    pub(super) seat: Seat,
    pub(super) fitting: &'a Fitting,
    pub(super) monks: ArrayVec<Monk, MAX_FIGURES>,
}

#[derive(Clone, Copy)]
pub(super) struct Monk {
    pub(super) cell: Cell,
    pub(super) is_own: bool,
    /// Of its block, that are laid.
    pub(super) tiles: i8,
}

/// What all the placements in one cell share.
#[derive(Default)]
pub(super) struct Site {
    pub(super) cell: Option<Cell>,
    pub(super) built: Met<2>,
    pub(super) fields: Met<3>,
    row: Action,
    further: Further,
    pub(super) cities: CitiesMet,
    /// The sides without a tile, and by side what lies past those.
    pub(super) empty: SideSet,
    pub(super) beyond: [Beyond; 4],
}

impl<'a> Mover<'a> {
    #[inline(always)]
    pub(super) fn new(
        game: &'a Carcassonne,
        fitting: &'a Fitting,
        state: &'a State,
        seat: Seat,
    ) -> Self {
        let monks = state.figures.iter().filter_map(Figure::monk);
        let monks = monks.map(|monk| Monk {
            cell: monk.cell,
            is_own: monk.seat == seat,
            tiles: cell(monk.tiles()),
        });
        Self { game, state, seat, fitting, monks: monks.collect() }
    }

    /// Makes `site` that of `slot`, in which `face` fits.
    #[inline(always)]
    pub(super) fn survey<const FURTHER: bool>(
        &self,
        site: &mut Site,
        known: &Known,
        (slot, face): (Slot, &Face),
    ) {
        let state = self.state;
        let opening = self.state.board.opening(slot);
        let at = opening.cell;
        let touching = opening.touching();
        let touched = Ports::of(touching);
        let facing = Facing::new(state.board.facing(slot));
        let mut row = Action { lay: 1, neighbours: cell(touching.len()), ..Action::default() };
        let mut on_fields = Ports::default();
        for part in face.fields() {
            on_fields = on_fields.with(face.ports[usize::from(part) % TILE_SEGMENTS]);
        }
        site.cell = Some(at);
        site.built.find(state, touched.without(on_fields), &facing);
        for segment in on_fields.common(touched).meeting(&facing) {
            let field = state.features.get(segment);
            let (own, rival) = self.sides_among(field.shepherds());
            row.own_flock |= i8::from(own);
            row.rival_flock |= i8::from(rival);
            let size = i8::from(!field.has_meeples()) * cell(field.segments());
            row.free_field_size = row.free_field_size.max(size);
        }
        let mut further = Further::blank();
        for monk in &self.monks {
            let is_near = monk.cell.is_near(at);
            let own = i8::from(is_near & monk.is_own);
            let rival = i8::from(is_near & !monk.is_own);
            row.own_figures += own;
            row.rival_figures += rival;
            further.own_monk_tiles = further.own_monk_tiles.max(own * monk.tiles);
            further.rival_monk_tiles = further.rival_monk_tiles.max(rival * monk.tiles);
        }
        if face.marks.has(Mark::Monastery) {
            row.free_cloister_size = cell(9 - state.empty_around(at));
        }
        site.row = row;
        if !FURTHER {
            return;
        }
        further.cell_fits = self.fitting(opening.needs(), None);
        for &(shepherd, weight) in &known.shepherds {
            further.shepherds_near += weight * i8::from(shepherd.is_near(at));
        }
        for (ports, _, feature) in site.built.each() {
            self.note_before(&mut further, feature, ports);
        }
        site.further = further;
        site.fields.find(state, on_fields.common(touched), &facing);
        self.survey_cities(site, &known.farms);
        site.empty = touching.others();
        for side in site.empty.iter() {
            site.beyond[side.index()] = self.beyond(known, at, side);
        }
    }

    /// Whether `seats` has the mover, and whether it has anyone else.
    #[inline(always)]
    pub(super) fn sides_among(&self, seats: SeatSet) -> (bool, bool) {
        let own = seats.contains(self.seat);
        (own, seats.len() > usize::from(own))
    }

    /// Joins the cities and roads of `face` to those that they would meet.
    #[inline(always)]
    pub(super) fn placement<const FURTHER: bool>(
        &self,
        known: &Known,
        site: &Site,
        face: &Face,
    ) -> (Action, Further) {
        let mut row = site.row;
        let mut further = site.further;
        let mut cities = NewCities::default();
        let mut ends = Ends::default();
        let mut parts = face.built;
        while parts != 0 {
            let whole = site.built.join(face, parts);
            parts &= !whole.parts;
            let feature = whole.feature;
            let kind = face.kind(whole.first);
            let size = size_of(feature, kind);
            let holders = self.sides_among(feature.majority());
            row.note(kind, size, feature.open_ends(), holders);
            if !FURTHER {
                continue;
            }
            ends.note(whole.ports, size, holders);
            if kind == PartKind::City {
                cities.add(site, whole);
            }
            if feature.is_closed() {
                for seat in feature.occupants() {
                    let own = cell(u8::from(seat == self.seat) * feature.meeples(seat));
                    let rival = cell(feature.meeples(seat)) - own;
                    further.own_meeples_back = further.own_meeples_back.saturating_add(own);
                    further.rival_meeples_back = further.rival_meeples_back.saturating_add(rival);
                }
            }
        }
        if FURTHER {
            ends.free_fields = self.note_farms(&mut further, &known.farms, (site, face), &cities);
            for side in site.empty.iter() {
                self.note_beyond(&mut further, face, &ends, (side, &site.beyond[side.index()]));
            }
        }
        (row, further)
    }

    /// A city or road that `ports` of the cell meet.
    #[inline(always)]
    fn note_before(&self, row: &mut Further, feature: Feature, ports: Ports) {
        if !feature.has_meeples() {
            return;
        }
        let (own, rival) = self.sides_among(feature.majority());
        let (kind, sizes) = if ports.has_a_road() {
            (PartKind::Road, [&mut row.own_road_before, &mut row.rival_road_before])
        } else {
            (PartKind::City, [&mut row.own_city_before, &mut row.rival_city_before])
        };
        for (size, holds) in sizes.into_iter().zip([own, rival]) {
            *size = size.saturating_add(i8::from(holds) * size_of(feature, kind));
        }
    }
}

impl Action {
    #[inline(always)]
    pub(super) fn note(
        &mut self,
        kind: PartKind,
        size: i8,
        open_ends: u32,
        (own, rival): (bool, bool),
    ) {
        let is_city = kind == PartKind::City;
        let open = cell(if is_city { open_ends.div_ceil(2) } else { open_ends });
        let add = |cells: [&mut i8; 3]| {
            let counts = cells.into_iter().zip([size, open, if open == 0 { size } else { 0 }]);
            counts.for_each(|(cell, more)| *cell = cell.saturating_add(more));
        };
        if own && is_city {
            add([&mut self.own_city_size, &mut self.own_city_open, &mut self.own_city_closed]);
        } else if own {
            add([&mut self.own_road_size, &mut self.own_road_open, &mut self.own_road_closed]);
        }
        if rival && is_city {
            add([
                &mut self.rival_city_size,
                &mut self.rival_city_open,
                &mut self.rival_city_closed,
            ]);
        } else if rival {
            add([
                &mut self.rival_road_size,
                &mut self.rival_road_open,
                &mut self.rival_road_closed,
            ]);
        }
        let (largest, its_open) = if is_city {
            (&mut self.free_city_size, &mut self.free_city_open)
        } else {
            (&mut self.free_road_size, &mut self.free_road_open)
        };
        let is_larger = (size > *largest) | (size == *largest) & (open < *its_open);
        let is_best = !own & !rival & is_larger;
        *largest = select_unpredictable(is_best, size, *largest);
        *its_open = select_unpredictable(is_best, open, *its_open);
    }
}
