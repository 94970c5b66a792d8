//! The cities that each field borders, and what a placement makes of them.

use std::hint::select_unpredictable;

use super::joining::Whole;
use super::placements::Site;
use super::{Further, Mover, cell};
use crate::carcassonne::face::{Face, Ports};
use crate::carcassonne::{Carcassonne, State};
use crate::grid::{Segment, TILE_SEGMENTS, bits};

/// A set of cities. Past 128 of them, two may count as one.
type Cities = u128;

#[derive(Default)]
pub(super) struct Farms {
    /// By root: the cities of a field, or a city alone.
    cities: Vec<Cities>,
    finished: Cities,
}

impl Farms {
    #[inline(always)]
    pub(super) fn new(game: &Carcassonne, state: &State) -> Self {
        let mut cities = vec![0; state.features.len()];
        let mut finished = 0;
        let mut next: Cities = 1;
        for tile in &state.laid {
            for pair in bits(u64::from_le_bytes(game.deck.face(tile.face).bordered_cities)) {
                let root = |part: usize| state.features.root(tile.first.part(part as u8));
                let city = root(pair % TILE_SEGMENTS);
                let is_new = cities[city.index()] == 0;
                let bit = select_unpredictable(is_new, next, cities[city.index()]);
                next = select_unpredictable(is_new, next.rotate_left(1), next);
                finished |= select_unpredictable(state.features.at_root(city).is_closed(), bit, 0);
                cities[city.index()] = bit;
                cities[root(pair / TILE_SEGMENTS).index()] |= bit;
            }
        }
        Self { cities, finished }
    }

    /// The cities of a field, and the finished ones among them.
    #[inline(always)]
    pub(super) fn count(&self, root: Segment) -> (i8, i8) {
        let cities = self.cities[root.index()];
        (cell(cities.count_ones().min(126)), cell((cities & self.finished).count_ones()))
    }
}

/// The cities that one cell meets, and those of the fields that it meets, in the site's order.
#[derive(Default)]
pub(super) struct CitiesMet {
    built: [Cities; 8],
    of_fields: [Cities; 8],
    /// How many of the latter the mover's farmers have, and how many the rivals'.
    farmed: [i8; 2],
}

/// The cities of a tile once it is laid: the old ones that each takes in, its parts, and whether
/// it is finished.
#[derive(Default)]
pub(super) struct NewCities(arrayvec::ArrayVec<(Cities, u8, bool), TILE_SEGMENTS>);

impl NewCities {
    #[inline(always)]
    pub(super) fn add(&mut self, site: &Site, city: Whole) {
        let old = site.built.union(city.ports, &site.cities.built);
        self.0.push((old, city.parts, city.feature.is_closed()));
    }
}

impl Mover<'_> {
    #[inline(always)]
    pub(super) fn survey_cities(&self, site: &mut Site, farms: &Farms) {
        for (place, (_, root, _)) in site.built.each().enumerate() {
            site.cities.built[place] = farms.cities[root.index()];
        }
        let [mut own_cities, mut rival_cities] = [0; 2];
        for (place, (_, root, field)) in site.fields.each().enumerate() {
            let cities = farms.cities[root.index()];
            let (own, rival) = self.sides_among(field.majority());
            site.cities.of_fields[place] = cities;
            own_cities |= select_unpredictable(own, cities, 0);
            rival_cities |= select_unpredictable(rival, cities, 0);
        }
        site.cities.farmed = [cell(own_cities.count_ones()), cell(rival_cities.count_ones())];
    }

    /// It gives the ports of the fields that would have no meeple.
    #[inline(always)]
    pub(super) fn note_farms(
        &self,
        row: &mut Further,
        farms: &Farms,
        (site, face): (&Site, &Face),
        cities: &NewCities,
    ) -> Ports {
        let mut free = Ports::default();
        let mut best = 0;
        let mut parts = face.field_parts();
        while parts != 0 {
            let Whole { parts: joined, ports, feature: field, .. } = site.fields.join(face, parts);
            parts &= !joined;
            let mut on_tile = 0;
            for part in bits(joined.into()) {
                on_tile |= face.bordered_cities[part % TILE_SEGMENTS];
            }
            let mut rest = site.fields.union(ports, &site.cities.of_fields);
            let mut count = 0;
            let mut finished = 0;
            for &(old, city_parts, is_finished) in &cities.0 {
                let borders = (on_tile & city_parts != 0) | (rest & old != 0);
                rest &= !old;
                count += u32::from(borders);
                finished += u32::from(borders & is_finished);
            }
            let count = cell(count + rest.count_ones());
            let finished = cell(finished + (rest & farms.finished).count_ones());
            let open = cell(field.open_ends());
            let (own, rival) = self.sides_among(field.majority());
            row.own_farm_cities = row.own_farm_cities.saturating_add(i8::from(own) * count);
            row.rival_farm_cities = row.rival_farm_cities.saturating_add(i8::from(rival) * count);
            let is_free = !field.has_meeples();
            let rank = i32::from_be_bytes([0, count as u8, open as u8, finished as u8]);
            best = best.max(i32::from(is_free) * rank);
            free = free.with(select_unpredictable(is_free, ports, Ports::default()));
            let (own, rival) = self.sides_among(field.shepherds());
            row.own_flock_open |= i8::from(own) * open;
            row.rival_flock_open = row.rival_flock_open.max(i8::from(rival) * open);
        }
        [_, row.free_farm_cities, row.free_farm_open, row.free_farm_finished] =
            best.to_be_bytes().map(|count| count as i8);
        row.own_farm_gain = row.own_farm_cities - site.cities.farmed[0];
        row.rival_farm_gain = row.rival_farm_cities - site.cities.farmed[1];
        free
    }
}
