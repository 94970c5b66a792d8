//! Rates each placement of the tile in hand, with the best figure it allows, from the features it
//! touches and without copying the state.

use super::Evaluation;
use super::flocks::Flocks;
use super::odds::{ANY, CITY, Needs, ROAD};
use super::survey::slot_bit;
use crate::bots::Rated;
use crate::carcassonne::face::{Face, Ports};
use crate::carcassonne::feature::Feature;
use crate::carcassonne::tiles::{Mark, Marks};
use crate::carcassonne::{Carcassonne, Move, State};
use crate::grid::{Cell, Region, Segment, SideSet, Site, Slot, TILE_SEGMENTS, bits};

/// An open cell with all that does not depend on how the tile is turned.
#[derive(Default)]
struct Spot {
    slot: Slot,
    class: u8,
    free: SideSet,
    touching: Ports,
    /// The second halves of sides whose two halves meet the same feature.
    doubled: Ports,
    /// The root that each touching port meets.
    meets: [Segment; Ports::COUNT],
    /// The empty cell past each free side: its needs so far, and its slot if it is open.
    beyond: [(Needs, Option<Slot>); 4],
    /// The free sides past which the mover has something at stake.
    staked: SideSet,
    gain: f32,
    /// The best gain from a figure that does not go on a part.
    figure: f32,
    geese: f32,
}

/// One placement while it is being rated.
struct Trial<'a> {
    spot: &'a Spot,
    face: &'a Face,
    has_meeple: bool,
    gain: f32,
    figure: f32,
    /// For each city part: the bits of the cities it joins, and its ripeness afterwards.
    cities: [(u64, f32); TILE_SEGMENTS],
}

impl Evaluation {
    #[inline(always)]
    pub(super) fn rate_placements(
        &self,
        game: &Carcassonne,
        state: &State,
        rated: &mut Vec<Rated<Move>>,
    ) {
        let has_meeple = state.players[state.turn.seat].meeples > 0;
        let marks = game.deck.face(state.turn.drawn.turned(0)).marks;
        let recalling = if game.deck.abbots { self.recalling(game, state).max(0.0) } else { 0.0 };
        let mut spot = Spot::default();
        state.placements.for_each_slot(
            #[inline(always)]
            |slot, rotations| {
                let cell = state.board.opening(slot).cell;
                self.look_around(game, state, slot, &mut spot);
                spot.figure = recalling;
                self.weigh_marks(game, state, cell, marks, &mut spot);
                for rotation in bits(rotations.into()).map(|rotation| rotation as u8) {
                    let face = game.deck.face(state.turn.drawn.turned(rotation));
                    let (gain, figure, cities) = (spot.gain, spot.figure, Default::default());
                    let mut trial = Trial { spot: &spot, face, has_meeple, gain, figure, cities };
                    self.block(&mut trial);
                    for part in face.cities() {
                        self.build::<CITY>(state, part, &mut trial);
                    }
                    for part in face.cities().end..face.fields().start {
                        self.build::<ROAD>(state, part, &mut trial);
                    }
                    for part in face.fields() {
                        self.farm(game, state, part, &mut trial);
                    }
                    rated.push(Rated {
                        choice: Move::Lay { cell, rotation },
                        gain: trial.gain + trial.figure,
                    });
                }
            },
        );
    }

    #[inline(always)]
    fn look_around(&self, game: &Carcassonne, state: &State, slot: Slot, spot: &mut Spot) {
        let (survey, opening) = (&self.survey, state.board.opening(slot));
        (spot.slot, spot.class) = (slot, survey.odds.pattern(opening.needs).class);
        (spot.free, spot.staked) = (opening.touching.others(), SideSet::default());
        (spot.touching, spot.doubled) = Default::default();
        spot.gain = survey.stakes[slot.index()].filling
            + survey.prices.weights.contact * opening.touching.len() as f32;
        for side in opening.touching.iter() {
            let tile = state.laid[usize::from(state.board.tile_at(opening.cell.step(side)))];
            let border = game.deck.face(tile.face).border(side.opposite());
            let root = |part| state.features.root(tile.first.part(part));
            let [first, second, road] = Ports::numbers(side);
            (spot.meets[first], spot.meets[second]) =
                (root(border.halves[1]), root(border.halves[0]));
            spot.meets[road] = root(border.road.unwrap_or(0));
            spot.touching = spot.touching.with_side(side);
            spot.doubled = spot.doubled.with_if(spot.meets[first] == spot.meets[second], second);
        }
        for side in spot.free.iter() {
            spot.beyond[side.index()] = match state.board.site(opening.cell.step(side)) {
                Site::Open(beyond) => {
                    let [city, road, any] = survey.stakes[beyond.index()].levers;
                    if city.abs() + road.abs() + any.abs() > 0.0 {
                        spot.staked = spot.staked.with(side);
                    }
                    (state.board.opening(beyond).needs, Some(beyond))
                }
                Site::Far | Site::Laid(_) => (Needs::default(), None),
            };
        }
    }

    /// Adds what the tile's marks are worth in this cell.
    #[inline(always)]
    fn weigh_marks(
        &self,
        game: &Carcassonne,
        state: &State,
        cell: Cell,
        marks: Marks,
        spot: &mut Spot,
    ) {
        if self.flocks.ready {
            spot.geese = Flocks::geese_at(game, state, cell, marks.has(Mark::Geese));
        }
        if marks == Marks::default() {
            return;
        }
        let player = &state.players[state.turn.seat];
        if marks.has(Mark::Vineyard) {
            spot.gain += self.survey.stakes[spot.slot.index()].vineyard;
        }
        if marks.has(Mark::Geese) {
            spot.gain += self.flocks.new_geese(game, state, &self.survey.prices, cell);
        }
        if marks.has(Mark::Monastery) && player.meeples > 0 {
            spot.figure = spot.figure.max(self.seating(game, state, cell, marks, false));
        }
        if game.deck.abbots
            && !player.abbot_placed
            && (marks.has(Mark::Monastery) || marks.has(Mark::Garden))
        {
            spot.figure = spot.figure.max(self.seating(game, state, cell, marks, true));
        }
    }

    /// The class of the cell past a free side once the tile is laid.
    #[inline(always)]
    fn class_beyond(&self, trial: &Trial<'_>, side: crate::grid::Side) -> u8 {
        let needs =
            trial.spot.beyond[side.index()].0.with(side.opposite(), trial.face.edges[side.index()]);
        self.survey.odds.pattern(needs).class
    }

    /// The tile narrows what fits beside it, which hurts whoever needs those cells filled.
    #[inline(always)]
    fn block(&self, trial: &mut Trial<'_>) {
        let odds = &self.survey.odds;
        for side in trial.spot.staked.iter() {
            let (needs, slot) = trial.spot.beyond[side.index()];
            let levers = self.survey.stakes[slot.unwrap_or_default().index()].levers;
            let (before, after) = (odds.pattern(needs).class, self.class_beyond(trial, side));
            let change = |asked: usize| {
                levers[asked] * (odds.chance(asked, after) - odds.chance(asked, before))
            };
            trial.gain +=
                self.survey.prices.weights.blocking * (change(CITY) + change(ROAD) + change(ANY));
        }
    }

    /// What `part` will be once laid. `visit` is given each different feature that it joins.
    #[inline(always)]
    fn joined(
        state: &State,
        trial: &Trial<'_>,
        part: u8,
        mut visit: impl FnMut(Segment, Feature),
    ) -> Feature {
        let (spot, part) = (trial.spot, usize::from(part) % TILE_SEGMENTS);
        let ports = trial.face.ports[part].common(spot.touching);
        let mut whole = trial.face.features[part];
        let mut seen = [None; 2];
        for port in ports.without_repeats(spot.doubled).iter() {
            let root = spot.meets[port];
            // Two are remembered: a part hardly ever meets one feature again after two others.
            if (seen[0] != Some(root)) & (seen[1] != Some(root)) {
                seen = [Some(root), seen[0]];
                let feature = state.features.at_root(root);
                whole = whole.merged(feature);
                visit(root, feature);
            }
        }
        whole.close_pairs(ports.len());
        whole
    }

    /// Rates a city or road of the tile.
    #[inline(always)]
    fn build<const KIND: usize>(&self, state: &State, part: u8, trial: &mut Trial<'_>) {
        let (survey, prices, spot) = (&self.survey, &self.survey.prices, trial.spot);
        let (mut chance, mut tied, mut before, mut slots) = (1.0, 0.0, 0.0, 0);
        let (mut farms, mut most_farms, mut city_bits, mut share) = (0.0_f32, 0.0_f32, 0, None);
        let this_gap = survey.odds.chance(KIND, spot.class);
        let whole = Self::joined(
            state,
            trial,
            part,
            #[inline(always)]
            |root, feature| {
                let old = survey.at(root);
                chance *= old.chance / this_gap;
                (tied, before, slots) = (tied + old.tied, before + old.value, slots | old.mask);
                if feature.has_meeples() {
                    share = Some(share.map_or(Some(old.share), |_| None));
                }
                if KIND == CITY {
                    before += old.farms * prices.ripeness(feature, old.chance);
                    (farms, most_farms) = (farms + old.farms, most_farms.max(old.farms.abs()));
                    city_bits |= old.city_bit();
                }
            },
        );
        let open = trial.face.sides[usize::from(part) % TILE_SEGMENTS].common(spot.free);
        for side in open.iter() {
            let faced_already =
                spot.beyond[side.index()].1.is_some_and(|slot| slots & slot_bit(slot) != 0);
            let gap = survey.odds.chance(KIND, self.class_beyond(trial, side));
            chance *= if faced_already { 1.0 } else { gap };
        }
        let chance = if whole.is_closed() { 1.0 } else { chance.min(1.0) };
        let promise = prices.promise(KIND, whole);
        let mut after = match share {
            Some(only) => {
                promise.value(chance, only.unwrap_or_else(|| prices.share(whole.majority())), tied)
            }
            None => prices.unclaimed(KIND, whole, chance, promise),
        };
        if trial.has_meeple && share.is_none() {
            let mut claim = prices.claim(promise, chance) - after;
            for side in open.common(spot.staked).iter().filter(|_| KIND == CITY) {
                let (slot, class) = (
                    spot.beyond[side.index()].1.unwrap_or_default(),
                    self.class_beyond(trial, side),
                );
                claim += self.joining(state, whole, promise.points(chance), slot, class);
            }
            trial.figure = trial.figure.max(claim);
        }
        if KIND == CITY {
            let ripeness = prices.ripeness(whole, chance);
            // Joined cities that border one field count once for it.
            after += farms.min(most_farms).max(-most_farms) * ripeness;
            trial.cities[usize::from(part) % TILE_SEGMENTS] = (city_bits, ripeness);
        }
        trial.gain += after - before;
    }

    /// Rates a field of the tile, with its farmers and its flocks.
    #[inline(always)]
    fn farm(&self, game: &Carcassonne, state: &State, part: u8, trial: &mut Trial<'_>) {
        let (survey, prices) = (&self.survey, &self.survey.prices);
        let (mut cities, mut ripeness, mut before, mut share) = (0_u64, 0.0, 0.0, None);
        let whole = Self::joined(
            state,
            trial,
            part,
            #[inline(always)]
            |root, feature| {
                let old = survey.at(root);
                ripeness += old.chance;
                bits(cities & old.mask).for_each(|shared| ripeness -= survey.ripeness[shared]);
                (cities, before) = (cities | old.mask, before + old.value);
                if feature.has_meeples() {
                    share = Some(share.map_or(Some(old.share), |_| None));
                }
                if !feature.shepherds().is_empty() {
                    before += self.flocks.standing(prices, feature);
                }
            },
        );
        for city in bits(trial.face.bordered_cities[usize::from(part) % TILE_SEGMENTS].into()) {
            let (joined, ripe) = trial.cities[city];
            ripeness += if joined & cities == 0 { ripe } else { 0.0 };
        }
        let harvest = prices.harvest(whole, ripeness);
        if let Some(only) = share {
            trial.gain += harvest * only.unwrap_or_else(|| prices.share(whole.majority()));
        } else if trial.has_meeple && game.admits_farmer(whole) {
            trial.figure = trial.figure.max(harvest - prices.meeple_cost);
        }
        if !whole.shepherds().is_empty() {
            trial.gain += self.flocks.extended(prices, whole);
        } else if self.flocks.ready {
            trial.figure = trial.figure.max(self.flocks.placing(prices, whole, trial.spot.geese));
        }
        trial.gain -= before;
    }
}
