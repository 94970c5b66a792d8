//! Rates each placement of the tile in hand, with the best figure it allows, from the features it
//! touches and without copying the state.

use std::hint::select_unpredictable;

use super::Heuristic;
use super::expansions::Placement;
use super::farm_joining::Farm;
use super::odds::{ANY, CERTAIN, CITY, Needs, ROAD};
use super::prospect::{Prospect, slot_bit};
use super::spot::{Beyond, Spot};
use super::trial::{Part, Trial, parts_by_kind};
use crate::bots::Rated;
use crate::bots::branchless::{at_least, at_most, only_if};
use crate::carcassonne::deck::FaceId;
use crate::carcassonne::feature::Feature;
use crate::carcassonne::{Carcassonne, Move, State};
use crate::grid::{Placements, Region, Slot, TILE_SEGMENTS, bits};

/// What holds for all the placements of one decision.
#[derive(Default)]
pub(super) struct Laying {
    has_meeple: bool,
    pub(super) joins_farms: bool,
    /// The gain from recalling the abbot.
    pub(super) recalling: f32,
}

impl Heuristic {
    /// It is compiled twice. With `MARKED` false it holds nothing of the users' marks.
    #[inline(always)]
    pub(super) fn rate_placements<const MARKED: bool>(
        &mut self,
        game: &Carcassonne,
        state: &State,
        placements: &Placements,
        rated: &mut Vec<Rated<Move>>,
    ) {
        let has_meeple = self.survey.prices.in_hand(state, state.turn.seat) > 0;
        let recalling =
            if game.deck.abbots { self.survey.recalling(game, state).max(0.0) } else { 0.0 };
        let joins_farms =
            has_meeple && game.rules.farmers && self.survey.prices.weights.field_joining > 0.0;
        self.laying = Laying { has_meeple, joins_farms, recalling };
        let mut spots = std::mem::take(&mut self.spots);
        placements.for_each_slot(
            #[inline(always)]
            |slot, _| self.prepare_spot::<MARKED>(game, state, slot, &mut spots[slot.index()]),
        );
        self.spots = spots;
        let mut cities = Default::default();
        // One face at a time, so that the loops over its parts are predicted.
        for rotation in 0..4 {
            let id = state.turn.drawn.turned(rotation);
            let face = game.deck.face(id);
            let kinds = parts_by_kind(face);
            placements.for_each_turned(
                rotation,
                #[inline(always)]
                |slot| {
                    let spot = &self.spots[slot.index()];
                    let mut trial = Trial::new(spot, face, has_meeple, &mut cities);
                    self.rate_trial::<MARKED>(game, state, kinds, &mut trial);
                    if game.deck.is_expanded {
                        self.placements.push(trial.placement(slot, id));
                    } else {
                        let choice = Move::Lay { cell: spot.cell, rotation };
                        rated.push(Rated { choice, gain: trial.gain + trial.figure });
                    }
                },
            );
        }
    }

    /// Rates one further placement, after those.
    #[inline(always)]
    pub(super) fn rate_one(
        &self,
        game: &Carcassonne,
        state: &State,
        spot: &Spot,
        (slot, id): (Slot, FaceId),
    ) -> Placement {
        let face = game.deck.face(id);
        let mut cities = Default::default();
        let mut trial = Trial::new(spot, face, self.laying.has_meeple, &mut cities);
        self.rate_trial::<true>(game, state, parts_by_kind(face), &mut trial);
        trial.placement(slot, id)
    }

    #[inline(always)]
    fn rate_trial<const MARKED: bool>(
        &self,
        game: &Carcassonne,
        state: &State,
        [mut cities, mut roads, mut fields]: [u8; 3],
        trial: &mut Trial<'_>,
    ) {
        for side in trial.spot.staked.iter() {
            let Beyond { slot, needs, .. } = trial.spot.beyond[side.index()];
            let after = needs.with(side.opposite(), trial.face.edges[side.index()]);
            trial.gain += self.blocking(slot, [needs, after]);
        }
        while let Some(part) = trial.take_part(&mut cities) {
            self.build::<CITY, MARKED>(game, state, &part, trial);
        }
        while let Some(part) = trial.take_part(&mut roads) {
            self.build::<ROAD, MARKED>(game, state, &part, trial);
        }
        while let Some(part) = trial.take_part(&mut fields) {
            self.farm::<MARKED>(game, state, &part, trial);
        }
    }

    /// The gain from narrowing what fits a cell, which hurts whoever needs it filled.
    #[inline(always)]
    pub(super) fn blocking(&self, slot: Slot, needs: [Needs; 2]) -> f32 {
        let odds = &self.survey.odds;
        let levers = self.survey.stakes[slot.index()].levers;
        let [before, after] = needs.map(|needs| odds.class(needs));
        let change =
            |asked: usize| levers[asked] * (odds.chance(asked, after) - odds.chance(asked, before));
        self.survey.prices.weights.blocking * (change(CITY) + change(ROAD) + change(ANY))
    }

    /// What `part` will be once laid, and the prospect of what it joins, which is `blank` if that
    /// is nothing. Where it joins several features, `add` is given each but the first.
    #[inline(always)]
    fn joined(
        &self,
        state: &State,
        trial: &Trial<'_>,
        part: &Part,
        blank: &Prospect,
        mut add: impl FnMut(&mut Prospect, &Prospect),
    ) -> (Feature, Prospect) {
        let survey = &self.survey;
        let facing = &trial.spot.facing;
        let ports = part.ports.without(trial.spot.repeats.later);
        let first = state.features.root(ports.meeting_first(facing));
        let alone = ports.is_empty();
        let mut all = *select_unpredictable(alone, blank, &survey.prospects[first]);
        let met = select_unpredictable(alone, Feature::default(), state.features.at_root(first));
        let mut whole = part.feature.merged(met);
        for met in ports.without_first().meeting(facing) {
            let root = state.features.root(met);
            let feature = state.features.at_root(root);
            let other = &survey.prospects[root];
            let contested = whole.has_meeples() & feature.has_meeples();
            whole = whole.merged(feature);
            all.share = if contested {
                survey.prices.share(whole.majority())
            } else {
                all.share + other.share
            };
            add(&mut all, other);
            all.value += other.value;
            all.mask |= other.mask;
            all.is_marked |= other.is_marked;
        }
        whole.close_pairs(part.ports.len());
        (whole, all)
    }

    /// Rates a city or road of the tile.
    #[inline(always)]
    fn build<const KIND: usize, const MARKED: bool>(
        &self,
        game: &Carcassonne,
        state: &State,
        part: &Part,
        trial: &mut Trial<'_>,
    ) {
        let survey = &self.survey;
        let prices = &self.survey.prices;
        let spot = trial.spot;
        let alone = part.ports.is_empty();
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
        for side in part.sides.iter() {
            let faced_already = old.mask & slot_bit(spot.beyond[side.index()].slot) != 0;
            let class = survey.odds.class(spot.beyond[side.index()].built[KIND]);
            chance *= survey.odds.chance(KIND, select_unpredictable(faced_already, CERTAIN, class));
        }
        let stage = prices.stage(KIND, whole);
        let mut promise = prices.promise(KIND, whole);
        let chance = at_least(at_most(chance, 1.0), stage.least_chance);
        let mut claiming = stage.barred;
        if MARKED && let Some(joining) = trial.marked(part, whole, &old) {
            let marks = self.joined_marks(game, state, &joining, 0.0);
            promise = promise.with(marks.shared);
            trial.gain += marks.standing.points(chance);
            claiming += marks.claiming.points(chance);
        }
        let mut after = promise.value(chance, old.share, old.tied) + promise.unclaimed(chance);
        if trial.has_meeple {
            let mut claim = prices.claim(promise, chance) - after + claiming;
            for side in part.sides.common(spot.staked).iter().filter(|_| KIND == CITY) {
                if let Some(other) = survey.stakes[spot.beyond[side.index()].slot.index()].city {
                    let class = survey.odds.class(spot.beyond[side.index()].built[KIND]);
                    let other = (
                        state.features.at_root(other),
                        survey.city_points::<MARKED>(game, state, other),
                    );
                    claim += self.joining((whole, promise.points(chance)), other, class);
                }
            }
            trial.figure = at_least(trial.figure, claim);
        }
        if KIND == CITY {
            let ripeness = chance * stage.ripeness;
            after += old.farms * ripeness;
            for number in bits(part.numbers.into()) {
                trial.cities[number % TILE_SEGMENTS] = (old.city_bits, ripeness);
            }
        }
        trial.finished |= part.numbers * u8::from(whole.is_closed());
        trial.gain += after - old.value;
    }

    /// Rates a field of the tile, with its farmers and its flocks.
    #[inline(always)]
    fn farm<const MARKED: bool>(
        &self,
        game: &Carcassonne,
        state: &State,
        part: &Part,
        trial: &mut Trial<'_>,
    ) {
        let survey = &self.survey;
        let prices = &self.survey.prices;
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
        let mut counted = old.mask;
        for city in bits(part.bordered_cities.into()) {
            let (joined, ripe) = trial.cities[city];
            ripeness += only_if(joined & counted == 0, ripe);
            counted |= joined;
        }
        let mut harvest = prices.harvest(whole, ripeness);
        let mut cost = prices.farmer_cost;
        if MARKED && let Some(joining) = trial.marked(part, whole, &old) {
            let marks = self.joined_marks(game, state, &joining, ripeness);
            harvest = prices.marked_harvest(whole, ripeness, marks.shared);
            trial.gain += marks.standing.sure;
            cost -= marks.claiming.sure;
        }
        trial.gain += harvest * old.share - old.value;
        if !whole.barns().is_empty() && whole.has_meeples() {
            trial.gain += survey.joining_barn(game, whole, ripeness) - harvest * old.share;
        }
        if trial.has_meeple & game.rules.farmers {
            let mut joining = 0.0_f32;
            if !part.all_ports.common(trial.spot.to_farms).is_empty() {
                let is_reached = |farm: &&Farm| !farm.port.common(part.all_ports).is_empty();
                for farm in trial
                    .spot
                    .farms
                    .iter()
                    .take(trial.spot.to_farms.len() as usize)
                    .filter(is_reached)
                {
                    let Prospect { chance, is_marked, .. } = survey.prospects[farm.root];
                    let points = [
                        harvest,
                        survey.harvest_of(game, state, farm.root, chance, MARKED && is_marked),
                    ];
                    joining = joining.max(self.joining_farm(state, trial.face, farm, points));
                }
            }
            let claim = only_if(game.takes_farmer(whole), harvest - cost + joining);
            trial.figure = at_least(trial.figure, claim);
        }
        if !whole.shepherds().is_empty() {
            trial.gain += self.flocks.extended(prices, whole);
        } else if self.flocks.ready {
            let placing = self.flocks.placing(prices, whole, trial.spot.herding);
            trial.figure = at_least(trial.figure, placing);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::super::tests::{TABLES, evaluator, game, self_play};
    use super::super::trial::bit_for_each;
    use super::*;
    use crate::game::Game;
    use crate::grid::Site;

    /// The parts of all placements in one game that greedy expects to have the wrong size.
    fn misjudged_parts(game: &Carcassonne) -> usize {
        let mut evaluator = evaluator(game, "greedy");
        let mut rated = Vec::new();
        let mut wrong = 0;
        let mut after = game.start().clone();
        self_play(game, "greedy-1", 1, |state, _| {
            crate::bots::Evaluator::rate(&mut evaluator, game, state, &mut rated);
            for &Rated { choice, .. } in &rated {
                let Move::Lay { cell, rotation } = choice else { return };
                let Site::Open(slot) = state.board.site(cell) else { panic!("{cell:?}") };
                let spot = &evaluator.spots[slot.index()];
                let cities = &mut Default::default();
                let face = game.deck.face(state.turn.drawn.turned(rotation));
                let trial = Trial::new(spot, face, false, cities);
                after.clone_from(state);
                game.play(&mut after, choice);
                let mut left = bit_for_each(0..face.parts);
                while let Some(part) = trial.take_part(&mut left) {
                    let whole =
                        evaluator.joined(state, &trial, &part, &Prospect::BLANK, |_, _| {}).0;
                    let first = after.newest().first.part(part.numbers.trailing_zeros() as u8);
                    let size = |feature: Feature| (feature.segments(), feature.open_ends());
                    wrong += usize::from(size(whole) != size(after.features.get(first)));
                }
            }
        });
        wrong
    }

    #[test]
    fn each_part_is_rated_as_the_feature_that_it_will_be() {
        for game in TABLES[..4].iter().copied().map(game) {
            assert_eq!(misjudged_parts(&game), 0);
        }
    }
}
