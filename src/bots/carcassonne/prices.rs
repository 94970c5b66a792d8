//! What things are worth at one moment of a game, to the seat that is to move.

use super::Weights;
use super::odds::{CITY, ROAD};
use crate::carcassonne::feature::Feature;
use crate::carcassonne::state::Monk;
use crate::carcassonne::{Carcassonne, State};
use crate::game::{BySeat, Game, MAX_PLAYERS, Seat, SeatSet};
use crate::grid::Region;

/// The tiles left at which `early` is 1, and the turns left for which `meeple` is stated.
const EARLY_TILES: f32 = 70.0;
const EARLY_TURNS: f32 = 35.0;

/// The points of a city or of a road.
#[derive(Clone, Copy, Default)]
struct Tariff {
    tile: f32,
    shield: f32,
    /// What finishing adds for each.
    tile_bonus: f32,
    shield_bonus: f32,
    finish: f32,
    growth: f32,
    meeple_return: f32,
    gift: f32,
}

/// What a city, road or monastery holds out to its owners.
#[derive(Clone, Copy)]
pub(super) struct Promise {
    /// Whether or not it is finished.
    pub(super) sure: f32,
    /// What finishing adds.
    pub(super) bonus: f32,
    /// What a meeple on it is worth if it is finished, against one in hand.
    pub(super) meeple_return: f32,
}

impl Promise {
    #[inline(always)]
    pub(super) fn points(self, chance: f32) -> f32 {
        self.sure + chance * self.bonus
    }

    /// What finishing is worth to the mover, whose `share` of the points it is. `tied` is the
    /// worth to it of the meeples there.
    #[inline(always)]
    pub(super) fn upside(self, share: f32, tied: f32) -> f32 {
        share * self.bonus + tied * self.meeple_return
    }

    #[inline(always)]
    pub(super) fn value(self, chance: f32, share: f32, tied: f32) -> f32 {
        share * self.sure + chance * self.upside(share, tied)
    }
}

pub(super) struct Prices {
    pub(super) weights: Weights,
    pub(super) mover: Seat,
    /// From 1 with a full base pile down to 0 with none.
    pub(super) early: f32,
    /// By mover and set of seats: what the mover gains when each of them gets a point.
    shares: BySeat<[f32; 1 << MAX_PLAYERS]>,
    tariffs: [Tariff; 2],
    /// The worth of one more meeple to each seat.
    pub(super) next_meeple: BySeat<f32>,
    /// What the mover gives up with a meeple from its hand.
    pub(super) meeple_cost: f32,
    turns: f32,
    /// What one finished city is worth to a farmer.
    pub(super) farm: f32,
    /// The points for each tile of a monastery's block: at the end, and what finishing adds.
    monastery: (f32, f32),
}

impl Prices {
    pub(super) fn new(game: &Carcassonne, weights: &Weights) -> Self {
        let (rules, rival) = (&game.rules, weights.rival / (game.players() - 1) as f32);
        let shares = BySeat::from_fn(|mover| {
            std::array::from_fn(|seats| {
                let seats = SeatSet::from_bits(seats as u8);
                seats.iter().map(|seat| if seat == mover { 1.0 } else { -rival }).sum()
            })
        });
        let mut tariffs = [Tariff::default(); 2];
        tariffs[CITY] = Tariff {
            tile: rules.city_end_points as f32,
            shield: rules.shield_end_points as f32,
            tile_bonus: (rules.city_points - rules.city_end_points) as f32,
            shield_bonus: (rules.shield_points - rules.shield_end_points) as f32,
            finish: weights.city_finish * rules.city_points as f32 / 2.0,
            growth: weights.city_growth * rules.city_end_points as f32,
            meeple_return: weights.city_return,
            gift: weights.city_gift,
        };
        tariffs[ROAD] = Tariff {
            tile: rules.road_end_points as f32,
            tile_bonus: (rules.road_points - rules.road_end_points) as f32,
            finish: weights.road_finish * rules.road_points as f32,
            growth: weights.road_growth * rules.road_end_points as f32,
            meeple_return: weights.road_return,
            gift: weights.road_gift,
            ..Tariff::default()
        };
        let at_end = rules.monastery_end_points as f32;
        Self {
            weights: weights.clone(),
            mover: Seat::FIRST,
            early: 0.0,
            shares,
            tariffs,
            next_meeple: BySeat::default(),
            meeple_cost: 0.0,
            turns: 0.0,
            farm: 0.0,
            monastery: (at_end, rules.monastery_points as f32 - at_end),
        }
    }

    #[inline(always)]
    pub(super) fn update(&mut self, game: &Carcassonne, state: &State) {
        let left = f32::from(state.pile.left);
        self.mover = state.turn.seat;
        self.early = (left / EARLY_TILES).min(1.0);
        self.turns = left / game.players() as f32;
        self.farm = game.rules.field_points as f32 * (1.0 - self.weights.field_risk * self.early);
        for seat in Seat::all(game.players()) {
            self.next_meeple[seat] = self.meeple(state.players[seat].meeples);
        }
        self.meeple_cost = self.meeple(state.players[self.mover].meeples.saturating_sub(1));
    }

    /// The worth of a meeple to a seat that holds `others` besides.
    #[inline(always)]
    pub(super) fn meeple(&self, others: u8) -> f32 {
        let weights = &self.weights;
        let turns = (self.turns - weights.meeple_turns * f32::from(others)).max(0.0);
        let in_use = |turns: f32| turns / (turns + weights.meeple_horizon);
        let decay = (0..others).fold(1.0, |decay, _| decay * weights.meeple_decay);
        weights.meeple * decay * in_use(turns) / in_use(EARLY_TURNS)
    }

    #[inline(always)]
    pub(super) fn share(&self, seats: SeatSet) -> f32 {
        self.shares[self.mover][seats.index()]
    }

    #[inline(always)]
    pub(super) fn sign(&self, seat: Seat) -> f32 {
        self.share([seat].into_iter().collect())
    }

    /// `kind` is `CITY` or `ROAD`. Segments stand in for tiles, from which they seldom differ.
    #[inline(always)]
    pub(super) fn promise(&self, kind: usize, feature: Feature) -> Promise {
        let tariff = &self.tariffs[kind];
        let (tiles, shields) = (feature.segments() as i32 as f32, feature.shields() as i32 as f32);
        let sure = tiles * tariff.tile + shields * tariff.shield;
        let bonus = tiles * tariff.tile_bonus + shields * tariff.shield_bonus;
        if feature.is_closed() {
            return Promise { sure, bonus, meeple_return: 1.0 };
        }
        let (sure, bonus) = (sure + tariff.growth * self.early, bonus + tariff.finish);
        Promise { sure, bonus, meeple_return: tariff.meeple_return }
    }

    /// The value to the mover of leaving a city or road for others to claim.
    #[inline(always)]
    pub(super) fn unclaimed(
        &self,
        kind: usize,
        feature: Feature,
        chance: f32,
        promise: Promise,
    ) -> f32 {
        let gift = if feature.is_closed() { 0.0 } else { self.tariffs[kind].gift };
        -gift * chance * promise.points(chance)
    }

    /// What the mover gains by putting a meeple there.
    #[inline(always)]
    pub(super) fn claim(&self, promise: Promise, chance: f32) -> f32 {
        promise.value(chance, 1.0, self.meeple_cost) - self.meeple_cost
    }

    /// `gaps` is the sum of the chances of the empty cells around the monk.
    #[inline(always)]
    pub(super) fn monk_promise(&self, monk: &Monk, gaps: f32, vineyards: f32) -> Promise {
        let (at_end, bonus) = self.monastery;
        Promise {
            sure: at_end * (monk.tiles() as f32 + self.weights.monastery_growth * gaps),
            bonus: 9.0 * bonus + vineyards,
            meeple_return: if monk.missing == 0 { 1.0 } else { self.weights.monastery_return },
        }
    }

    /// The worth of getting a monk's figure back, to its owner.
    #[inline(always)]
    pub(super) fn monk_figure(&self, monk: &Monk) -> f32 {
        if monk.abbot { self.abbot() } else { self.next_meeple[monk.seat] }
    }

    #[inline(always)]
    pub(super) fn abbot(&self) -> f32 {
        self.weights.abbot * self.early
    }

    /// How much a city counts for the fields beside it: 1 if it is finished.
    #[inline(always)]
    pub(super) fn ripeness(&self, city: Feature, chance: f32) -> f32 {
        let weights = &self.weights;
        let open =
            if city.has_meeples() { weights.field_claimed_city } else { weights.field_free_city };
        if city.is_closed() { 1.0 } else { chance * open }
    }

    /// The points expected of a field whose cities have this much ripeness in all.
    #[inline(always)]
    pub(super) fn harvest(&self, field: Feature, ripeness: f32) -> f32 {
        let room = field.open_ends() as i32 as f32;
        let growth =
            self.weights.field_growth * self.early * room / (room + self.weights.field_room);
        self.farm * (ripeness + growth)
    }

    /// What the mover gains if two claimed cities are joined, each given with its points.
    #[inline(always)]
    pub(super) fn joining(
        &self,
        (a, a_points): (Feature, f32),
        (b, b_points): (Feature, f32),
    ) -> f32 {
        let together = self.share(a.merged(b).majority());
        (together - self.share(a.majority())) * a_points
            + (together - self.share(b.majority())) * b_points
    }
}
