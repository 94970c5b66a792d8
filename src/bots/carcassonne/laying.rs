//! Rates each placement of the tile in hand, with the best figure it allows, from the features it
//! touches and without copying the state.

use std::hint::select_unpredictable;

use super::Heuristic;
use super::branchless::{at_least, at_most, only_if};
use super::odds::{ANY, CERTAIN, CITY, ROAD};
use super::prospect::{Prospect, slot_bit};
use super::spot::{Beyond, Spot};
use crate::bots::Rated;
use crate::carcassonne::face::Face;
use crate::carcassonne::feature::Feature;
use crate::carcassonne::figures::FigureKind;
use crate::carcassonne::{Carcassonne, Move, State};
use crate::grid::{Region, TILE_SEGMENTS, bits};

/// One placement while it is being rated.
struct Trial<'a> {
    spot: &'a Spot,
    face: &'a Face,
    has_meeple: bool,
    gain: f32,
    figure: f32,
    /// For each city part: the bits of the cities it joins, and its ripeness afterwards.
    cities: &'a mut [(u64, f32); TILE_SEGMENTS],
}

impl Heuristic {
    #[inline(always)]
    pub(super) fn rate_placements(
        &mut self,
        game: &Carcassonne,
        state: &State,
        rated: &mut Vec<Rated<Move>>,
    ) {
        let has_meeple = state.holds(state.turn.seat, FigureKind::Meeple);
        let marks = game.deck.face(state.turn.drawn.turned(0)).marks;
        let recalling =
            if game.deck.abbots { self.survey.recalling(game, state).max(0.0) } else { 0.0 };
        state.placements.for_each_slot(
            #[inline(always)]
            |slot, _| {
                let mut spot = self.look_around(state, slot, recalling);
                self.weigh_marks(game, state, slot, marks, &mut spot);
                self.spots[slot.index()] = spot;
            },
        );
        let mut cities = Default::default();
        // One face at a time, so that the loops over its parts are predicted.
        for rotation in 0..4 {
            let face = game.deck.face(state.turn.drawn.turned(rotation));
            state.placements.for_each_turned(
                rotation,
                #[inline(always)]
                |slot| {
                    let (spot, cities) = (&self.spots[slot.index()], &mut cities);
                    let Spot { cell, gain, figure, .. } = *spot;
                    let mut trial = Trial { spot, face, has_meeple, gain, figure, cities };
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
                    let gain = trial.gain + trial.figure;
                    rated.push(Rated { choice: Move::Lay { cell, rotation }, gain });
                },
            );
        }
    }

    /// The tile narrows what fits beside it, which hurts whoever needs those cells filled.
    #[inline(always)]
    fn block(&self, trial: &mut Trial<'_>) {
        let (odds, spot) = (&self.survey.odds, trial.spot);
        for side in spot.staked.iter() {
            let Beyond { slot, needs, .. } = spot.beyond[side.index()];
            let levers = self.survey.stakes[slot.index()].levers;
            let after = odds.class(needs.with(side.opposite(), trial.face.edges[side.index()]));
            let before = odds.class(needs);
            let change = |asked: usize| {
                levers[asked] * (odds.chance(asked, after) - odds.chance(asked, before))
            };
            trial.gain +=
                self.survey.prices.weights.blocking * (change(CITY) + change(ROAD) + change(ANY));
        }
    }

    /// What `part` will be once laid, and the prospect of what it joins, which is `blank` if that
    /// is nothing. Where it joins several features, `add` is given each but the first.
    #[inline(always)]
    fn joined(
        &self,
        state: &State,
        trial: &Trial<'_>,
        part: usize,
        blank: &Prospect,
        mut add: impl FnMut(&mut Prospect, &Prospect),
    ) -> (Feature, Prospect) {
        let (survey, facing) = (&self.survey, &trial.spot.facing);
        let ports = trial.face.ports[part].common(trial.spot.touching);
        let [first, last] = ports.meeting_at_ends(facing).map(|met| state.features.root(met));
        let alone = ports.is_empty();
        let mut all = *select_unpredictable(alone, blank, &survey.prospects[first]);
        let met = select_unpredictable(alone, Feature::default(), state.features.at_root(first));
        let mut whole = trial.face.features[part].merged(met);
        if (ports.len() > 2) | (first != last) & !alone {
            // Two are remembered: a part hardly ever meets one feature again after two others.
            let mut seen = [first; 2];
            for root in ports.meeting(facing).map(|met| state.features.root(met)) {
                if (seen[0] != root) & (seen[1] != root) {
                    seen = [root, seen[0]];
                    let (feature, other) = (state.features.at_root(root), &survey.prospects[root]);
                    let contested = whole.has_meeples() & feature.has_meeples();
                    whole = whole.merged(feature);
                    all.share = if contested {
                        survey.prices.share(whole.majority())
                    } else {
                        all.share + other.share
                    };
                    add(&mut all, other);
                    (all.value, all.mask) = (all.value + other.value, all.mask | other.mask);
                }
            }
        }
        whole.close_pairs(ports.len());
        (whole, all)
    }

    /// Rates a city or road of the tile.
    #[inline(always)]
    fn build<const KIND: usize>(&self, state: &State, part: u8, trial: &mut Trial<'_>) {
        let (survey, prices, spot) = (&self.survey, &self.survey.prices, trial.spot);
        let part = usize::from(part) % TILE_SEGMENTS;
        let alone = trial.face.ports[part].common(spot.touching).is_empty();
        let this_gap = survey.odds.chance(KIND, select_unpredictable(alone, CERTAIN, spot.class));
        let mut most_farms = 0.0_f32;
        let (whole, old) = self.joined(
            state,
            trial,
            part,
            &Prospect { chance: 1.0, ..Prospect::BLANK },
            #[inline(always)]
            |all, other| {
                all.chance *= other.chance / this_gap;
                all.tied += other.tied;
                if KIND == CITY {
                    // Joined cities that border one field count once for it.
                    most_farms = most_farms.max(all.farms.abs()).max(other.farms.abs());
                    all.farms = (all.farms + other.farms).min(most_farms).max(-most_farms);
                    all.city_bits |= other.city_bits;
                }
            },
        );
        let mut chance = old.chance / this_gap;
        for side in trial.face.sides[part].iter() {
            let faced_already = old.mask & slot_bit(spot.beyond[side.index()].slot) != 0;
            let class = survey.odds.class(spot.beyond[side.index()].built[KIND]);
            chance *= survey.odds.chance(KIND, select_unpredictable(faced_already, CERTAIN, class));
        }
        let (stage, promise) = (prices.stage(KIND, whole), prices.promise(KIND, whole));
        let chance = at_least(at_most(chance, 1.0), stage.least_chance);
        let mut after = promise.value(chance, old.share, old.tied) + promise.unclaimed(chance);
        if trial.has_meeple {
            let mut claim = prices.claim(promise, chance) - after + stage.barred;
            for side in trial.face.sides[part].common(spot.staked).iter().filter(|_| KIND == CITY) {
                if let Some(other) = survey.stakes[spot.beyond[side.index()].slot.index()].city {
                    let class = survey.odds.class(spot.beyond[side.index()].built[KIND]);
                    let other = (state.features.at_root(other), survey.city_points(state, other));
                    claim += self.joining((whole, promise.points(chance)), other, class);
                }
            }
            trial.figure = at_least(trial.figure, claim);
        }
        if KIND == CITY {
            let ripeness = chance * stage.ripeness;
            after += old.farms * ripeness;
            trial.cities[part] = (old.city_bits, ripeness);
        }
        trial.gain += after - old.value;
    }

    /// Rates a field of the tile, with its farmers and its flocks.
    #[inline(always)]
    fn farm(&self, game: &Carcassonne, state: &State, part: u8, trial: &mut Trial<'_>) {
        let (survey, prices) = (&self.survey, &self.survey.prices);
        let part = usize::from(part) % TILE_SEGMENTS;
        let (whole, old) = self.joined(
            state,
            trial,
            part,
            &Prospect::BLANK,
            #[inline(always)]
            |all, other| {
                all.chance += other.chance;
                bits(all.mask & other.mask)
                    .for_each(|shared| all.chance -= survey.ripeness[shared]);
            },
        );
        let mut ripeness = old.chance;
        for city in bits(trial.face.bordered_cities[part].into()) {
            let (joined, ripe) = trial.cities[city];
            ripeness += only_if(joined & old.mask == 0, ripe);
        }
        let harvest = prices.harvest(whole, ripeness);
        trial.gain += harvest * old.share - old.value;
        if trial.has_meeple & game.rules.farmers {
            let claim = only_if(game.takes_farmer(whole), harvest - prices.meeple_cost);
            trial.figure = at_least(trial.figure, claim);
        }
        if !whole.shepherds().is_empty() {
            trial.gain += self.flocks.extended(prices, whole);
        } else if self.flocks.ready {
            let placing = self.flocks.placing(prices, whole, trial.spot.geese);
            trial.figure = at_least(trial.figure, placing);
        }
    }
}
