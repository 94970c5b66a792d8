//! One pass over a position that values every feature, so that each move can be judged from the
//! few features it touches.

use arrayvec::ArrayVec;

use super::Weights;
use super::odds::{ANY, CITY, Needs, Odds, ROAD};
use super::prices::{Prices, Promise};
use crate::carcassonne::deck::SEGMENT_CAPACITY;
use crate::carcassonne::state::Monk;
use crate::carcassonne::tiles::{Mark, Terrain};
use crate::carcassonne::{Carcassonne, State};
use crate::game::{BySeat, Game, Seat};
use crate::grid::{MAX_SLOTS, Segment, Side, Site, Slot, bits};

/// The outlook of one feature. Masks hold numbers modulo 64: on a huge board two cells or cities
/// may be taken for one, which only blurs the evaluation.
#[derive(Clone, Copy, Default)]
pub(super) struct Prospect {
    /// For a city or road, the slots it faces. For a field, the cities it borders.
    pub(super) mask: u64,
    /// For a city or road, the chance that it is finished. For a field, its cities' ripeness.
    pub(super) chance: f32,
    /// The mover's share of its points.
    pub(super) share: f32,
    /// The worth to the mover of getting its meeples back to their owners.
    pub(super) tied: f32,
    /// Its worth to the mover as it stands.
    pub(super) value: f32,
    /// For a city: what the mover gains through farmers for each unit of its ripeness.
    pub(super) farms: f32,
    /// For a city that borders a field: its bit in that field's mask, plus one.
    pub(super) number: u32,
}

impl Prospect {
    #[inline(always)]
    pub(super) fn city_bit(&self) -> u64 {
        u64::from(self.number != 0) << (self.number.wrapping_sub(1) % 64)
    }
}

/// What hangs on one open cell, for the mover.
#[derive(Clone, Copy, Default)]
pub(super) struct Stake {
    /// The gain for each unit by which the cell's chances rise, by what is asked of it.
    pub(super) levers: [f32; 3],
    /// The gain if it is filled, apart from the cities, roads and fields that the tile joins.
    pub(super) filling: f32,
    /// What a vineyard there would add.
    pub(super) vineyard: f32,
    /// A claimed city that faces it.
    pub(super) city: Option<Segment>,
}

/// A city or road facing an open cell.
#[derive(Clone, Copy)]
pub(super) struct Gap {
    pub(super) root: Segment,
    pub(super) slot: Slot,
    kind: u8,
    pub(super) class: u8,
}

pub(super) struct Survey {
    pub(super) prices: Prices,
    pub(super) odds: Odds,
    /// By root.
    prospects: [Prospect; SEGMENT_CAPACITY],
    pub(super) stakes: [Stake; MAX_SLOTS],
    /// The ripeness of each city that borders a field, by its bit.
    pub(super) ripeness: [f32; 64],
    pub(super) gaps: ArrayVec<Gap, { 2 * SEGMENT_CAPACITY }>,
    /// The points that each seat can expect of its figures on the board, the shepherd apart.
    pub(super) expected: BySeat<f32>,
}

impl Survey {
    pub(super) fn new(game: &Carcassonne, weights: &Weights) -> Self {
        Self {
            prices: Prices::new(game, weights),
            odds: Odds::new(&game.deck),
            prospects: [Prospect::default(); SEGMENT_CAPACITY],
            stakes: [Stake::default(); MAX_SLOTS],
            ripeness: [0.0; 64],
            gaps: ArrayVec::new(),
            expected: BySeat::default(),
        }
    }

    #[inline(always)]
    pub(super) fn at(&self, root: Segment) -> &Prospect {
        &self.prospects[root.index() % SEGMENT_CAPACITY]
    }

    #[inline(always)]
    fn at_mut(&mut self, root: Segment) -> &mut Prospect {
        &mut self.prospects[root.index() % SEGMENT_CAPACITY]
    }

    #[inline(always)]
    pub(super) fn update(&mut self, game: &Carcassonne, state: &State) {
        self.prices.update(game, state);
        let Prices { early, weights, .. } = &self.prices;
        self.odds.update(&game.deck, &state.pile.unseen, state.pile.left.into(), *early, weights);
        self.prospects[..state.features.len()].fill(Prospect::default());
        self.expected = BySeat::default();
        self.find_gaps(game, state);
        self.value_fields(game, state);
        self.value_cities_and_roads(game, state);
        for monk in &state.monks {
            self.value_monk(game, state, monk);
        }
    }

    /// A city or road is finished if every cell it faces is filled by a tile that closes it.
    #[inline(always)]
    fn find_gaps(&mut self, game: &Carcassonne, state: &State) {
        self.gaps.clear();
        state.board.for_each_open(
            #[inline(always)]
            |slot, opening| {
                self.stakes[slot.index()] = Stake::default();
                let pattern = self.odds.pattern(opening.needs);
                for side in pattern.built.iter() {
                    let tile =
                        state.laid[usize::from(state.board.tile_at(opening.cell.step(side)))];
                    let (face, side) = (game.deck.face(tile.face), side.opposite());
                    let border = face.border(side);
                    let kind =
                        if face.edges[side.index()] == Terrain::City as u8 { CITY } else { ROAD };
                    let gap = |part| {
                        let root = state.features.root(tile.first.part(part));
                        Gap { root, slot, kind: kind as u8, class: pattern.class }
                    };
                    self.add_gap(gap(border.road.unwrap_or(border.halves[0])));
                    if (kind == CITY) & (border.halves[0] != border.halves[1]) {
                        self.add_gap(gap(border.halves[1]));
                    }
                }
            },
        );
    }

    #[inline(always)]
    fn add_gap(&mut self, gap: Gap) {
        let chance = self.odds.chance(usize::from(gap.kind % 2), gap.class);
        let prospect = self.at_mut(gap.root);
        if prospect.mask & slot_bit(gap.slot) == 0 {
            prospect.chance = chance * if prospect.mask == 0 { 1.0 } else { prospect.chance };
            prospect.mask |= slot_bit(gap.slot);
            self.gaps.push(gap);
        }
    }

    #[inline(always)]
    fn value_fields(&mut self, game: &Carcassonne, state: &State) {
        let mut cities = ArrayVec::<Segment, SEGMENT_CAPACITY>::new();
        let mut farms = ArrayVec::<Segment, { crate::grid::MAX_TILES }>::new();
        for tile in &state.laid {
            let face = game.deck.face(tile.face);
            for pair in bits(face.field_city_pairs) {
                let [field, city] = [pair / 8, pair % 8]
                    .map(|part| state.features.root(tile.first.part(part as u8)));
                if self.at(city).number == 0 {
                    self.ripeness[cities.len() % 64] =
                        self.prices.ripeness(state.features.get(city), self.at(city).chance);
                    cities.push(city);
                    self.at_mut(city).number = cities.len() as u32;
                }
                let bit = (self.at(city).number as usize - 1) % 64;
                let (ripeness, field) = (self.ripeness[bit], self.at_mut(field));
                field.chance += ripeness * (!field.mask >> bit & 1) as i32 as f32;
                field.mask |= 1 << bit;
            }
            if let Some((_, part)) = tile.meeple.filter(|(_, part)| face.fields().contains(part)) {
                let root = state.features.root(tile.first.part(part));
                if !farms.contains(&root) {
                    farms.push(root);
                }
            }
        }
        for &root in &farms {
            let owners = game.scorers(state, root);
            let (share, points) = (
                self.prices.share(owners),
                self.prices.harvest(state.features.get(root), self.at(root).chance),
            );
            (self.at_mut(root).share, self.at_mut(root).value) = (share, share * points);
            owners.iter().for_each(|seat| self.expected[seat] += points);
            for bit in bits(self.at(root).mask) {
                self.at_mut(cities[bit]).farms += share * self.prices.farm;
            }
        }
    }

    #[inline(always)]
    fn value_cities_and_roads(&mut self, game: &Carcassonne, state: &State) {
        for place in 0..self.gaps.len() {
            let Gap { root, slot, kind, class } = self.gaps[place];
            let (kind, feature) = (usize::from(kind % 2), state.features.get(root));
            let promise = self.prices.promise(kind, feature);
            let chance = self.at(root).chance;
            let mut upside = self.at(root).farms * self.prices.ripeness(feature, 1.0);
            if feature.has_meeples() {
                if self.at(root).value == 0.0 {
                    self.value_claimed(game, state, root, promise);
                }
                upside += promise.upside(self.at(root).share, self.at(root).tied);
                if kind == CITY
                    && let Some(other) = self.stakes[slot.index()].city.replace(root)
                {
                    self.expect_joining(state, [root, other], slot, class);
                }
            } else {
                self.at_mut(root).value = self.prices.unclaimed(kind, feature, chance, promise);
            }
            self.stakes[slot.index()].levers[kind] +=
                upside * chance / self.odds.chance(kind, class);
        }
    }

    #[inline(always)]
    fn value_claimed(
        &mut self,
        game: &Carcassonne,
        state: &State,
        root: Segment,
        promise: Promise,
    ) {
        let (feature, chance, owners) =
            (state.features.get(root), self.at(root).chance, game.scorers(state, root));
        let mut tied = 0.0;
        for seat in Seat::all(game.players()) {
            let meeples = f32::from(feature.meeples(seat)) * self.prices.next_meeple[seat];
            let points = f32::from(owners.contains(seat)) * promise.points(chance);
            tied += self.prices.sign(seat) * meeples;
            self.expected[seat] += points + meeples * chance * promise.meeple_return;
        }
        let share = self.prices.share(owners);
        // Never exactly zero, which stands for "not yet valued".
        let value = Some(promise.value(chance, share, tied)).filter(|&value| value != 0.0);
        *self.at_mut(root) =
            Prospect { share, tied, value: value.unwrap_or(f32::EPSILON), ..*self.at(root) };
    }

    /// Two claimed cities face one cell, so their owners will probably share them.
    fn expect_joining(&mut self, state: &State, roots: [Segment; 2], slot: Slot, class: u8) {
        let [a, b] = roots.map(|root| (state.features.get(root), self.city_points(state, root)));
        let (weight, chance) = (self.prices.weights.joining, self.odds.chance(ANY, class));
        let (gain, stake) = (weight * self.prices.joining(a, b), &mut self.stakes[slot.index()]);
        stake.levers[ANY] += gain;
        stake.filling -= gain * chance;
        let together = crate::grid::Region::merged(a.0, b.0).majority();
        for (city, points) in [a, b] {
            together.iter().for_each(|seat| self.expected[seat] += weight * chance * points);
            city.majority().iter().for_each(|seat| self.expected[seat] -= weight * chance * points);
        }
    }

    #[inline(always)]
    pub(super) fn city_points(&self, state: &State, root: Segment) -> f32 {
        self.prices.promise(CITY, state.features.get(root)).points(self.at(root).chance)
    }

    /// The chance that the block around a monk is filled, and the sum of its cells' chances.
    /// `visit` is given each open cell of the block with its chance.
    #[inline(always)]
    pub(super) fn block_odds(
        &self,
        state: &State,
        monk: &Monk,
        mut visit: impl FnMut(Slot, f32),
    ) -> (f32, f32) {
        // A cell that touches nothing yet will probably come to need a field on some side.
        let far = self.odds.pattern(Needs::default().with(Side::North, Terrain::Field as u8));
        let (mut all, mut sum) = (1.0, 0.0);
        for cell in monk.cell.around() {
            let chance = match state.board.site(cell) {
                Site::Laid(_) => continue,
                Site::Far => self.odds.chance(ANY, far.class),
                Site::Open(slot) => {
                    let chance = self
                        .odds
                        .chance(ANY, self.odds.pattern(state.board.opening(slot).needs).class);
                    visit(slot, chance);
                    chance
                }
            };
            (all, sum) = (all * chance, sum + chance);
        }
        (all, sum)
    }

    /// What vineyards will add when the monk's block is full.
    #[inline(always)]
    pub(super) fn vineyards(game: &Carcassonne, state: &State, monk: &Monk) -> f32 {
        if game.deck.marks.has(Mark::Vineyard) {
            game.vineyard_points(state, &Monk { missing: 0, ..*monk }) as f32
        } else {
            0.0
        }
    }

    #[inline(always)]
    fn value_monk(&mut self, game: &Carcassonne, state: &State, monk: &Monk) {
        let mut open = ArrayVec::<(Slot, f32), 8>::new();
        let (chance, gaps) = self.block_odds(state, monk, |slot, chance| open.push((slot, chance)));
        let (prices, vineyards) = (&self.prices, Self::vineyards(game, state, monk));
        let (sign, figure) = (prices.sign(monk.seat), prices.monk_figure(monk));
        let promise = prices.monk_promise(monk, gaps, vineyards);
        let value = promise.value(chance, 1.0, figure);
        self.expected[monk.seat] += value;
        let nearer = Monk { missing: monk.missing.saturating_sub(1), ..*monk };
        for (slot, own) in open {
            let (stake, others) = (&mut self.stakes[slot.index()], chance / own);
            let filled =
                prices.monk_promise(&nearer, gaps - own, vineyards).value(others, 1.0, figure);
            stake.filling += sign * (filled - value);
            stake.levers[ANY] +=
                sign * (others * promise.upside(1.0, figure) + prices.weights.monastery_growth);
            stake.vineyard += sign * others * game.rules.vineyard_points as f32;
        }
    }
}

#[inline(always)]
pub(super) fn slot_bit(slot: Slot) -> u64 {
    1 << (slot.index() % 64)
}
