//! One pass over a position that values every feature, so that each move can be judged from the
//! few features it touches.

use std::hint::select_unpredictable;

use super::AllWeights;
use super::branchless_vec::BranchlessVec;
use super::expansions::Avoided;
use super::field_borders::FieldBorders;
use super::marks::Personal;
use super::odds::{ANY, CERTAIN, CITY, Odds, ROAD, terrain};
use super::prices::{Prices, Promise};
use super::prospect::{ByRoot, Gap, Prospect, Stake, slot_bit};
use crate::bots::branchless::only_if;
use crate::carcassonne::deck::SegmentBits;
use crate::carcassonne::tiles::PartKind;
use crate::carcassonne::{Carcassonne, State};
use crate::game::BySeat;
use crate::grid::{Segment, Slot, bits};

pub(super) struct Survey {
    pub(super) prices: Prices,
    pub(super) odds: Odds,
    pub(super) prospects: ByRoot<Prospect>,
    pub(super) stakes: [Stake; Slot::COUNT],
    /// The slots with a lever that is not zero, as a mask.
    pub(super) staked: u64,
    /// The root and the ripeness of each city that borders a field, by its bit.
    pub(super) cities: [Segment; 64],
    pub(super) ripeness: [f32; 64],
    /// Those of cities, and those of roads; likewise the roots that have any.
    gaps: [BranchlessVec<Gap>; 2],
    open: [BranchlessVec<Segment>; 2],
    /// For those roots, what finishing is worth to the mover, times its chance.
    upsides: ByRoot<f32>,
    field_borders: FieldBorders,
    /// The points that each seat can expect of its figures on the board, the shepherd apart.
    pub(super) expected: BySeat<f32>,
    /// For each monk, the chance that its block is filled.
    pub(super) monk_chances: Vec<f32>,
}

impl Survey {
    pub(super) fn new(game: &Carcassonne, weights: &AllWeights, avoided: Avoided) -> Self {
        Self {
            prices: Prices::new(game, weights, avoided),
            odds: Odds::new(&game.deck),
            prospects: ByRoot([Prospect::BLANK; _]),
            stakes: [Stake::default(); _],
            staked: 0,
            cities: [Segment::default(); _],
            ripeness: [0.0; _],
            gaps: [BranchlessVec::new(), BranchlessVec::new()],
            open: [BranchlessVec::new(), BranchlessVec::new()],
            upsides: ByRoot([0.0; _]),
            field_borders: FieldBorders::default(),
            expected: BySeat::default(),
            monk_chances: Vec::new(),
        }
    }

    /// Takes in the moment of the game, but not the board.
    #[inline(always)]
    pub(super) fn update_prices(&mut self, game: &Carcassonne, state: &State) {
        self.prices.update(game, state);
        let Prices { early, weights, .. } = &self.prices;
        let to_come = game.tiles_to_come(state);
        let left = state.tiles_left() as f32;
        self.odds.update(&game.deck, &to_come, left, *early, weights);
    }

    /// Values all that is on the board.
    #[inline(always)]
    pub(super) fn update<const MARKED: bool>(&mut self, game: &Carcassonne, state: &State) {
        self.update_prices(game, state);
        self.prospects.0[..state.features.len()].fill(Prospect::BLANK);
        self.stakes[..state.board.slots_in_use()].fill(Stake::default());
        self.staked = 0;
        self.expected = BySeat::default();
        self.monk_chances.clear();
        if MARKED {
            self.find_marks(game, state);
        }
        self.find_gaps::<CITY>(state);
        self.find_gaps::<ROAD>(state);
        self.ripen_fields(game, state);
        self.value_farms::<MARKED>(game, state);
        if game.deck.has_helpers() {
            self.value_barns_and_pigs(game, state);
        }
        self.value_open::<CITY, MARKED>(game, state);
        self.value_open::<ROAD, MARKED>(game, state);
        for monk in state.figures.monks() {
            self.value_monk::<MARKED>(game, state, &monk);
        }
    }

    /// A city or road is finished if every cell it faces is filled by a tile that closes it.
    #[inline(always)]
    fn find_gaps<const KIND: usize>(&mut self, state: &State) {
        let Self { odds, prospects, gaps, open, .. } = self;
        let gaps = &mut gaps[KIND];
        let open = &mut open[KIND];
        gaps.clear();
        open.clear();
        state.board.for_each_showing(
            terrain::<KIND>(),
            #[inline(always)]
            |slot, side| {
                let class = odds.class(state.board.opening(slot).needs());
                let mut add = |segment| {
                    let root = state.features.root(segment);
                    let prospect = &mut prospects[root];
                    let first = prospect.mask == 0;
                    let new = prospect.mask & slot_bit(slot) == 0;
                    let others = prospect.chance + only_if(first, 1.0);
                    prospect.chance =
                        others * odds.chance(KIND, select_unpredictable(new, class, CERTAIN));
                    prospect.mask |= slot_bit(slot);
                    gaps.push_if(new, Gap { root, slot, class });
                    open.push_if(first, root);
                };
                let border = &state.board.facing(slot)[side.index()];
                add(border.middle());
                if KIND == CITY && !border.is_whole() {
                    add(border.half(1));
                }
            },
        );
    }

    /// Finds the cities of every field.
    #[inline(always)]
    fn ripen_fields(&mut self, game: &Carcassonne, state: &State) {
        let mut unused = 1_u64;
        for border in self.field_borders.of(game, state) {
            let [field, root] =
                [border.field, border.city].map(|segment| state.features.root(segment));
            let city = &mut self.prospects[root];
            let new = city.city_bits == 0;
            city.city_bits = select_unpredictable(new, unused, city.city_bits);
            unused = unused.rotate_left(new.into());
            let bit = city.city_bits.trailing_zeros() as usize % 64;
            let ripeness = self.prices.ripeness(state.features.at_root(root), city.chance);
            self.cities[bit] = root;
            self.ripeness[bit] = ripeness;
            let field = &mut self.prospects[field];
            field.chance += ripeness * (!field.mask >> bit & 1) as i32 as f32;
            field.mask |= 1 << bit;
        }
    }

    #[inline(always)]
    fn value_farms<const MARKED: bool>(&mut self, game: &Carcassonne, state: &State) {
        let mut valued = SegmentBits::EMPTY;
        for figure in state.figures.iter() {
            let Some((farmer, PartKind::Field)) = figure.claim() else { continue };
            let root = state.features.root(farmer);
            if !valued.insert(root.index()) {
                continue;
            }
            let Prospect { chance: ripeness, is_marked, mask, .. } = self.prospects[root];
            let field = state.features.at_root(root);
            let owners = game.scorers(state, root);
            let share = self.prices.share(owners);
            let mut points = self.prices.harvest(field, ripeness);
            let mut each = self.prices.farm;
            if MARKED && is_marked {
                let marks = self.marks_of(game, state, root, ripeness, None);
                points = self.prices.marked_harvest(field, ripeness, marks.shared);
                each = (each + marks.shared.per_city as f32 * self.prices.kept_by_farmer).max(0.0);
                self.prospects[root].value = marks.standing.sure;
                self.expect_personal_marks(game, state, root, [0.0, ripeness]);
            }
            self.prospects[root].share = share;
            self.prospects[root].value += share * points;
            owners.iter().for_each(|seat| self.expected[seat] += points);
            for bit in bits(mask) {
                self.prospects[self.cities[bit]].farms += share * each;
            }
        }
    }

    #[inline(always)]
    fn value_open<const KIND: usize, const MARKED: bool>(
        &mut self,
        game: &Carcassonne,
        state: &State,
    ) {
        for place in 0..self.open[KIND].items().len() {
            let root = self.open[KIND].items()[place];
            let feature = state.features.at_root(root);
            let chance = self.prospects[root].chance;
            let is_marked = MARKED && self.prospects[root].is_marked;
            let (promise, standing) = self.promise_of::<KIND>(game, state, root, is_marked);
            let (mut value, mut upside) = if feature.has_meeples() {
                self.value_claimed(game, state, root, promise)
            } else {
                (promise.unclaimed(chance), 0.0)
            };
            if is_marked && self.prices.has_personal_marks {
                value += standing.points(chance);
                upside += standing.bonus;
                self.expect_personal_marks(game, state, root, [chance, 0.0]);
            }
            if KIND == CITY {
                let farming = self.prospects[root].farms * self.prices.ripeness(feature, 1.0);
                value += farming * chance;
                upside += farming;
            }
            self.prospects[root].value = value;
            self.upsides[root] = upside * chance;
        }
        for place in 0..self.gaps[KIND].items().len() {
            let Gap { root, slot, class } = self.gaps[KIND].items()[place];
            let stake = &mut self.stakes[slot.index()];
            let upside = self.upsides[root];
            stake.levers[KIND] += upside / self.odds.chance(KIND, class);
            self.staked |= u64::from(upside != 0.0) * slot_bit(slot);
            if KIND == CITY
                && state.features.at_root(root).has_meeples()
                && let Some(other) = stake.city.replace(root)
            {
                self.expect_joining(game, state, [root, other], slot, class);
            }
        }
    }

    /// What a claimed city or road is worth to the mover, and what finishing it would add.
    #[inline(always)]
    fn value_claimed(
        &mut self,
        game: &Carcassonne,
        state: &State,
        root: Segment,
        promise: Promise,
    ) -> (f32, f32) {
        let feature = state.features.at_root(root);
        let owners = game.scorers(state, root);
        let prospect = &mut self.prospects[root];
        for seat in feature.occupants() {
            let meeples = f32::from(feature.meeples(seat)) * self.prices.next_meeple[seat];
            prospect.tied += self.prices.sign(seat) * meeples;
            self.expected[seat] +=
                promise.value(prospect.chance, f32::from(owners.contains(seat)), meeples);
        }
        prospect.share = self.prices.share(owners);
        let Prospect { chance, share, tied, .. } = *prospect;
        (promise.value(chance, share, tied), promise.upside(share, tied))
    }

    /// Two claimed cities face one cell, so their owners will probably share them.
    fn expect_joining(
        &mut self,
        game: &Carcassonne,
        state: &State,
        roots: [Segment; 2],
        slot: Slot,
        class: u8,
    ) {
        let [a, b] = roots
            .map(|root| (state.features.get(root), self.city_points::<true>(game, state, root)));
        let weight = self.prices.weights.joining;
        let chance = self.odds.chance(ANY, class);
        let gain = weight * self.prices.joining(a, b);
        let stake = &mut self.stakes[slot.index()];
        stake.levers[ANY] += gain;
        stake.filling -= gain * chance;
        self.staked |= slot_bit(slot);
        let together = crate::grid::Region::merged(a.0, b.0).majority();
        for (city, points) in [a, b] {
            together.iter().for_each(|seat| self.expected[seat] += weight * chance * points);
            city.majority().iter().for_each(|seat| self.expected[seat] -= weight * chance * points);
        }
    }

    /// What a city or road holds out to its scorers, and to the mover whoever those are.
    #[inline(always)]
    pub(super) fn promise_of<const KIND: usize>(
        &self,
        game: &Carcassonne,
        state: &State,
        root: Segment,
        is_marked: bool,
    ) -> (Promise, Personal) {
        let usual = self.prices.promise(KIND, state.features.at_root(root));
        if !is_marked {
            return (usual, Personal::default());
        }
        let marks = self.marks_of(game, state, root, 0.0, None);
        (usual.with(marks.shared), marks.standing)
    }

    /// The points that the scorers of a field can expect, if its cities have this much `ripeness`.
    #[inline(always)]
    pub(super) fn harvest_of(
        &self,
        game: &Carcassonne,
        state: &State,
        root: Segment,
        ripeness: f32,
        is_marked: bool,
    ) -> f32 {
        let field = state.features.at_root(root);
        if !is_marked {
            return self.prices.harvest(field, ripeness);
        }
        let marks = self.marks_of(game, state, root, ripeness, None);
        self.prices.marked_harvest(field, ripeness, marks.shared)
    }

    #[inline(always)]
    pub(super) fn city_points<const MARKED: bool>(
        &self,
        game: &Carcassonne,
        state: &State,
        root: Segment,
    ) -> f32 {
        let Prospect { chance, is_marked, .. } = self.prospects[root];
        self.promise_of::<CITY>(game, state, root, MARKED && is_marked).0.points(chance)
    }
}
