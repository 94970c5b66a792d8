//! Points for roads, cities, monasteries and fields, in play and at the end.

use super::deck::SEGMENT_CAPACITY;
use super::rules::Edition;
use super::state::Monk;
use super::tally::Source;
use super::tiles::{Mark, PartKind};
use super::{Carcassonne, State};
use crate::game::{Seat, SeatSet};
use crate::grid::{BitSet, MAX_TILES, Segment, TILE_SEGMENTS, bits};

type SegmentBits = BitSet<{ SEGMENT_CAPACITY / 64 }>;

impl Carcassonne {
    /// Scores whatever the new tile has finished, and sends its figures home.
    #[inline(never)]
    pub(super) fn score_closed_features(&self, state: &mut State) {
        let tile = state.newest();
        let face = self.deck.face(tile.face);
        for part in face.cities_and_roads() {
            let segment = tile.first.part(part);
            let feature = state.features.get(segment);
            if feature.is_closed() & feature.has_meeples() {
                let (source, points) = self.worth(state, segment, face.kind(part));
                for seat in self.scorers(state, segment).iter() {
                    state.players[seat].points[source] += points;
                }
                state.send_meeples_home(segment);
            }
        }
        while let Some(place) = state.monks.iter().position(|monk| monk.missing == 0) {
            self.score_monk(state, place);
        }
        if self.deck.edition == Some(Edition::HillsAndSheep) {
            self.herd_enclosed_flocks(state);
        }
    }

    /// Scores a finished monastery or garden, or a recalled abbot.
    pub(super) fn score_monk(&self, state: &mut State, place: usize) {
        let monk = state.monks.remove(place);
        let vineyards = self.vineyard_points(state, &monk);
        let player = &mut state.players[monk.seat];
        player.points[Source::Monasteries] += monk.tiles() * self.rules.monastery_points;
        player.points[Source::Vineyards] += vineyards;
        if monk.abbot {
            player.abbot_placed = false;
        } else {
            player.meeples += 1;
        }
    }

    /// What vineyards add if `monk` is scored now.
    pub(crate) fn vineyard_points(&self, state: &State, monk: &Monk) -> i32 {
        state.vineyards.around(monk.cell) * self.points_for_a_vineyard(monk)
    }

    /// The 2014 rules pay finished monasteries only.
    #[inline(always)]
    pub(crate) fn points_for_a_vineyard(&self, monk: &Monk) -> i32 {
        let unpaid =
            self.deck.edition == Some(Edition::HillsAndSheep) && (monk.garden || monk.missing > 0);
        if unpaid { 0 } else { self.rules.vineyard_points }
    }

    /// Final scoring. The figures stay where they are.
    #[inline(never)]
    pub(super) fn score_the_end(&self, state: &mut State) {
        self.cpu.run(
            #[inline(always)]
            |_| self.score_all_figures(state),
        );
    }

    #[inline(always)]
    fn score_all_figures(&self, state: &mut State) {
        let mut scored = SegmentBits::EMPTY;
        for tile in &state.laid {
            let Some((_, part)) = tile.meeple else { continue };
            let root = state.features.root(tile.first.part(part));
            if scored.insert(root.index()) {
                let (source, points) =
                    self.worth(state, root, self.deck.face(tile.face).kind(part));
                for seat in self.scorers(state, root).iter() {
                    state.players[seat].end_points[source] += points;
                }
            }
        }
        for monk in &state.monks {
            let points = monk.tiles() * self.rules.monastery_end_points;
            state.players[monk.seat].end_points[Source::Monasteries] += points;
        }
    }

    /// The points of the feature of `segment` if it is scored now.
    #[inline(always)]
    fn worth(&self, state: &State, segment: Segment, kind: PartKind) -> (Source, i32) {
        if kind == PartKind::Field {
            return (
                Source::Fields,
                self.finished_cities(state, segment) * self.rules.field_points,
            );
        }
        let (rules, feature) = (&self.rules, state.features.get(segment));
        let (source, each_tile, each_shield) = match (kind, feature.is_closed()) {
            (PartKind::City, true) => (Source::Cities, rules.city_points, rules.shield_points),
            (PartKind::City, false) => {
                (Source::Cities, rules.city_end_points, rules.shield_end_points)
            }
            (_, true) => (Source::Roads, rules.road_points, 0),
            (_, false) => (Source::Roads, rules.road_end_points, 0),
        };
        (source, state.tiles_of(segment) * each_tile + feature.shields() as i32 * each_shield)
    }

    /// The different finished cities that a field borders.
    #[inline(always)]
    fn finished_cities(&self, state: &State, field: Segment) -> i32 {
        let mut count = 0;
        self.for_each_city_beside(state, field, |city| {
            count += i32::from(state.features.at_root(city).is_closed());
        });
        count
    }

    /// Calls `visit` once with the root of each city that a field borders.
    #[inline(always)]
    pub(crate) fn for_each_city_beside(
        &self,
        state: &State,
        field: Segment,
        mut visit: impl FnMut(Segment),
    ) {
        let mut seen = SegmentBits::EMPTY;
        for member in state.features.members(field) {
            let tile = state.tile_of(member);
            let part = usize::from(member.after(tile.first)) % TILE_SEGMENTS;
            let cities = self.deck.face(tile.face).bordered_cities[part];
            for part in bits(cities.into()) {
                let city = state.features.root(tile.first.part(part as u8));
                if seen.insert(city.index()) {
                    visit(city);
                }
            }
        }
    }

    /// The seats with the most meeples. In a tie, those with a meeple on a hill beat the rest.
    #[inline(always)]
    pub(crate) fn scorers(&self, state: &State, segment: Segment) -> SeatSet {
        let majority = state.features.get(segment).majority();
        if !self.deck.marks.has(Mark::Hill) || majority.len() < 2 {
            return majority;
        }
        self.break_tie_by_hills(state, segment, majority)
    }

    fn break_tie_by_hills(&self, state: &State, segment: Segment, majority: SeatSet) -> SeatSet {
        let on_hill = |member: Segment| -> Option<Seat> {
            let tile = state.tile_of(member);
            let (seat, part) = tile.meeple?;
            let here = tile.first.part(part) == member && majority.contains(seat);
            (here && self.deck.face(tile.face).marks.has(Mark::Hill)).then_some(seat)
        };
        let on_hills: SeatSet = state.features.members(segment).filter_map(on_hill).collect();
        if on_hills.is_empty() { majority } else { on_hills }
    }
}

impl Monk {
    /// The tiles in its 3 by 3 block, its own included.
    pub(crate) fn tiles(&self) -> i32 {
        9 - i32::from(self.missing)
    }
}

impl State {
    /// A tile counts once, however many of its parts the feature has.
    #[inline(always)]
    fn tiles_of(&self, segment: Segment) -> i32 {
        let mut tiles = BitSet::<{ MAX_TILES.div_ceil(64) }>::EMPTY;
        let members = self.features.members(segment);
        members.filter(|&member| tiles.insert(self.features.tile(member).into())).count() as i32
    }

    fn send_meeples_home(&mut self, segment: Segment) {
        for member in self.features.members(segment) {
            let tile = &mut self.laid[usize::from(self.features.tile(member))];
            let first = tile.first;
            if let Some((seat, _)) = tile.meeple.take_if(|(_, part)| first.part(*part) == member) {
                self.players[seat].meeples += 1;
            }
        }
        self.features.get_mut(segment).clear_meeples();
    }
}
