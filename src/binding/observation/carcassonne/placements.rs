//! The row of a placement: what the tile would join, and whose that is.

use arrayvec::ArrayVec;

use super::{Action, cell, size_of};
use crate::carcassonne::face::{Face, Facing, Ports};
use crate::carcassonne::feature::Feature;
use crate::carcassonne::figures::{Figure, MAX_FIGURES};
use crate::carcassonne::tiles::{Mark, PartKind};
use crate::carcassonne::{Carcassonne, State};
use crate::game::{Seat, SeatSet};
use crate::grid::{Cell, Region, Segment, Slot, TILE_SEGMENTS};

pub(super) struct Mover<'a> {
    pub(super) game: &'a Carcassonne,
    pub(super) state: &'a State,
    pub(super) seat: Seat,
    /// The cell of each monk, and whether it is the mover's own.
    monks: ArrayVec<(Cell, bool), MAX_FIGURES>,
}

/// What all the placements in one cell share.
pub(super) struct Site {
    pub(super) cell: Cell,
    touched: Ports,
    facing: Facing,
    row: Action,
}

impl<'a> Mover<'a> {
    #[inline(always)]
    pub(super) fn new(game: &'a Carcassonne, state: &'a State, seat: Seat) -> Self {
        let monks = state.figures.iter().filter_map(Figure::monk);
        Self {
            game,
            state,
            seat,
            monks: monks.map(|monk| (monk.cell, monk.seat == seat)).collect(),
        }
    }

    /// `face` fits in `slot`.
    #[inline(always)]
    pub(super) fn site(&self, slot: Slot, face: &Face) -> Site {
        let state = self.state;
        let opening = self.state.board.opening(slot);
        let at = opening.cell;
        let touching = opening.touching();
        let touched = Ports::of(touching);
        let facing = Facing::new(state.board.facing(slot));
        let mut row = Action { lay: 1, neighbours: cell(touching.len()), ..Action::default() };
        let on_fields = face.fields().map(|part| face.ports[usize::from(part) % TILE_SEGMENTS]);
        for segment in
            on_fields.fold(Ports::default(), Ports::with).common(touched).meeting(&facing)
        {
            let field = state.features.get(segment);
            let (own, rival) = self.sides_among(field.shepherds());
            row.own_flock |= i8::from(own);
            row.rival_flock |= i8::from(rival);
            let size = if field.has_meeples() { 0 } else { cell(field.segments()) };
            row.free_field_size = row.free_field_size.max(size);
        }
        for &(monk, is_own) in &self.monks {
            row.own_figures += i8::from(is_own & monk.is_near(at));
            row.rival_figures += i8::from(!is_own & monk.is_near(at));
        }
        if face.marks.has(Mark::Monastery) {
            row.free_cloister_size = cell(9 - state.empty_around(at));
        }
        Site { cell: at, touched, facing, row }
    }

    /// Whether `seats` has the mover, and whether it has anyone else.
    #[inline(always)]
    pub(super) fn sides_among(&self, seats: SeatSet) -> (bool, bool) {
        let own = seats.contains(self.seat);
        (own, seats.len() > usize::from(own))
    }

    /// Joins the cities and roads of `face` to those that they would meet.
    #[inline(always)]
    pub(super) fn placement(&self, site: &Site, face: &Face) -> Action {
        let features = &self.state.features;
        // By part, what it has become, unless a later part has taken it in.
        let mut joined = [None::<Feature>; TILE_SEGMENTS];
        let mut met = ArrayVec::<(Segment, usize), 12>::new();
        for part in face.built_parts().map(|part| usize::from(part) % TILE_SEGMENTS) {
            let mut feature = face.features[part];
            let mut pairs = 0;
            for (_, segment) in face.ports[part].common(site.touched).each(&site.facing) {
                let root = features.root(segment);
                pairs += 1;
                match met.iter().find(|known| known.0 == root) {
                    Some(&(_, earlier)) => {
                        feature = joined[earlier].take().into_iter().fold(feature, Region::merged);
                        met.iter_mut()
                            .filter(|earlier_part| earlier_part.1 == earlier)
                            .for_each(|earlier_part| earlier_part.1 = part);
                    }
                    None => {
                        feature = feature.merged(features.at_root(root));
                        met.push((root, part));
                    }
                }
            }
            feature.close_pairs(pairs);
            joined[part] = Some(feature);
        }
        let mut row = site.row;
        for part in face.built_parts() {
            if let Some(feature) = joined[usize::from(part) % TILE_SEGMENTS] {
                let kind = face.kind(part);
                let holders = self.sides_among(feature.majority());
                row.note(kind, size_of(feature, kind), feature.open_ends(), holders);
            }
        }
        row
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
        if !own && !rival && (size, -open) > (*largest, -*its_open) {
            *largest = size;
            *its_open = open;
        }
    }
}
