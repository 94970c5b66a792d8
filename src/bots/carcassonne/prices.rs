//! What things are worth at one moment of a game, to the seat that is to move.

use super::expansions::Avoided;
use super::odds::{CITY, ROAD};
use super::{AllWeights, Weights};
use crate::bots::branchless::at_least;
use crate::carcassonne::feature::Feature;
use crate::carcassonne::figures::{FigureKind, Monk};
use crate::carcassonne::marks::Worth;
use crate::carcassonne::marks::rule::To;
use crate::carcassonne::rules::Expansion;
use crate::carcassonne::tiles::PartKind;
use crate::carcassonne::{Carcassonne, State};
use crate::game::{BySeat, Game, MAX_PLAYERS, Seat, SeatSet};
use crate::grid::Region;

/// The tiles left at which `early` is 1, and the turns left for which `meeple` is stated.
const EARLY_TILES: f32 = 70.0;
const EARLY_TURNS: f32 = 35.0;

/// The points of a city or of a road.
#[derive(Clone, Copy, Default)]
struct Tariff {
    /// For each tile and shield: the points whether or not it is finished, and what finishing adds.
    tile: [f32; 2],
    shield: [f32; 2],
    /// By whether it is closed, and then whether it is claimed.
    stages: [[Stage; 2]; 2],
    growth: f32,
}

/// What differs between open and closed, claimed and not. Looking it up spares the branches.
#[derive(Clone, Copy, Default)]
pub(super) struct Stage {
    /// Added to the two sums of points.
    extra: [f32; 2],
    meeple_return: f32,
    gift: f32,
    /// Its chance of being finished is no less than this.
    pub(super) least_chance: f32,
    /// What a city counts for the fields beside it, times that chance.
    pub(super) ripeness: f32,
    /// Added to the gain from claiming it: nothing, or so much less that nobody will.
    pub(super) barred: f32,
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
    /// The share of it that falls to rivals while it is unclaimed.
    pub(super) gift: f32,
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
        share * self.points(chance) + tied * (chance * self.meeple_return)
    }

    /// The value to the mover of leaving it for others to claim.
    #[inline(always)]
    pub(super) fn unclaimed(self, chance: f32) -> f32 {
        -self.gift * chance * self.points(chance)
    }
}

/// Whether a city is finished with two tiles, or is a lone cap that the next tile may finish.
#[inline(always)]
fn ends_small(city: Feature) -> bool {
    matches!((city.segments(), city.open_ends()), (2, 0) | (1, 2))
        && !city.is_raised(PartKind::City)
}

pub(super) struct Prices {
    pub(super) weights: Weights,
    pub(super) mover: Seat,
    /// From 1 with a full base pile down to 0 with none.
    pub(super) early: f32,
    /// By mover and set of seats: what the mover gains when each of them gets a point.
    shares: BySeat<[f32; 1 << MAX_PLAYERS]>,
    /// By kind, and then by whether it has an inn or a cathedral.
    tariffs: [[Tariff; 2]; 2],
    /// What a city of two tiles scores beyond the tariff.
    small_city: f32,
    avoided: Avoided,
    /// What the meeple that the mover would place counts in a majority.
    pub(super) strength: u8,
    /// The worth of one more meeple to each seat.
    pub(super) next_meeple: BySeat<f32>,
    /// What the mover gives up with a meeple from its hand.
    pub(super) meeple_cost: f32,
    /// The same for a farmer, and the share of it that it can expect back.
    pub(super) farmer_cost: f32,
    farmer_return: f32,
    turns: f32,
    /// The powers of `meeple_decay`.
    decay: Box<[f32; 256]>,
    /// What one finished city is worth to a farmer.
    pub(super) farm: f32,
    /// The share of a field's points that its farmer can count on.
    pub(super) kept_by_farmer: f32,
    /// Whether a mark goes to the meeple on its own tile.
    pub(super) has_personal_marks: bool,
    /// The cities that a wide open field will gain, and by its open ends the share of that.
    field_growth: f32,
    field_room: Box<[f32; Feature::OPEN_ENDS]>,
    /// The points for each tile of a monastery's block: at the end, and what finishing adds.
    monastery: (f32, f32),
}

impl Prices {
    pub(super) fn new(game: &Carcassonne, weights: &AllWeights, avoided: Avoided) -> Self {
        let (weights, for_expansions) = weights;
        let meeple = weights.meeple * for_expansions.meeple_factor(game);
        let has_barns = game.deck.brings(Expansion::Barn);
        let rules = &game.rules;
        let rival = weights.rival / (game.players() - 1) as f32;
        let shares = BySeat::from_fn(|mover| {
            std::array::from_fn(|seats| {
                let seats = SeatSet::from_bits(seats as u8);
                seats.iter().map(|seat| if seat == mover { 1.0 } else { -rival }).sum()
            })
        });
        let tariff = |kind, raised, [finish, growth, meeple_return, gift]: [f32; 4]| {
            let rates = [true, false].map(|finished| game.rates(kind, raised, finished));
            let tile = rates.map(|(_, tile, _)| tile);
            let shield = rates.map(|(_, _, shield)| shield);
            let split = |[finished, open]: [i32; 2]| [open as f32, (finished - open) as f32];
            let extra = [0.0, finish * tile[0] as f32];
            let ripeness = weights.field_free_city;
            let open = Stage { extra, meeple_return, gift, ripeness, ..Stage::default() };
            let closed =
                Stage { meeple_return: 1.0, least_chance: 1.0, ripeness: 1.0, ..Stage::default() };
            let claimed =
                |free: Stage, ripeness| Stage { gift: 0.0, ripeness, barred: f32::MIN, ..free };
            Tariff {
                tile: split(tile),
                shield: split(shield),
                stages: [
                    [open, claimed(open, weights.field_claimed_city)],
                    [closed, claimed(closed, 1.0)],
                ],
                growth: growth * tile[1] as f32,
            }
        };
        let city = [
            weights.city_finish / 2.0,
            weights.city_growth,
            weights.city_return,
            weights.city_gift,
        ];
        let road =
            [weights.road_finish, weights.road_growth, weights.road_return, weights.road_gift];
        let tariffs = [(PartKind::City, city), (PartKind::Road, road)]
            .map(|(kind, weights)| [false, true].map(|raised| tariff(kind, raised, weights)));
        let at_end = rules.monastery_end_points as f32;
        Self {
            weights: Weights { meeple, ..weights.clone() },
            mover: Seat::FIRST,
            early: 0.0,
            shares,
            tariffs,
            small_city: rules.small_city_extra() as f32,
            avoided,
            strength: 1,
            next_meeple: BySeat::default(),
            meeple_cost: 0.0,
            farmer_cost: 0.0,
            farmer_return: if has_barns { for_expansions.barn_return } else { 0.0 },
            turns: 0.0,
            decay: Box::new(std::array::from_fn(|others| {
                (0..others).fold(1.0, |decay, _| decay * weights.meeple_decay)
            })),
            farm: 0.0,
            kept_by_farmer: 0.0,
            has_personal_marks: game.marks.own().any(|(_, rule)| rule.to == To::MeepleHere),
            field_growth: 0.0,
            field_room: Box::new(std::array::from_fn(|room| {
                room as f32 / (room as f32 + weights.field_room)
            })),
            monastery: (at_end, rules.monastery_points as f32 - at_end),
        }
    }

    #[inline(always)]
    pub(super) fn update(&mut self, game: &Carcassonne, state: &State) {
        let left = state.tiles_left() as f32;
        self.mover = state.turn.seat;
        self.early = (left / EARLY_TILES).min(1.0);
        for tariff in self.tariffs.as_flattened_mut() {
            tariff.stages[0].iter_mut().for_each(|open| open.extra[0] = tariff.growth * self.early);
        }
        self.field_growth = self.weights.field_growth * self.early;
        self.turns = left / game.players() as f32;
        self.kept_by_farmer = 1.0 - self.weights.field_risk * self.early;
        self.farm = game.rules.field_points as f32 * self.kept_by_farmer;
        for seat in Seat::all(game.players()) {
            self.next_meeple[seat] = self.meeple(self.in_hand(state, seat));
        }
        self.meeple_cost = self.meeple(self.in_hand(state, self.mover).saturating_sub(1));
        self.farmer_cost = self.meeple_cost * (1.0 - self.farmer_return);
        self.strength = 1;
    }

    /// A seat's meeples of all the kinds that the bot would place.
    #[inline(always)]
    pub(super) fn in_hand(&self, state: &State, seat: Seat) -> u8 {
        let usable =
            |kind| state.players[seat].supply[kind] * u8::from(!self.avoided.has_figure(kind));
        FigureKind::CLAIMING.map(usable).iter().sum()
    }

    #[inline(always)]
    fn tariff(&self, kind: usize, feature: Feature) -> &Tariff {
        let raised = feature.is_raised(if kind == ROAD { PartKind::Road } else { PartKind::City });
        &self.tariffs[kind][usize::from(raised)]
    }

    /// The worth of a meeple to a seat that holds `others` besides.
    #[inline(always)]
    pub(super) fn meeple(&self, others: u8) -> f32 {
        let weights = &self.weights;
        let turns = (self.turns - weights.meeple_turns * f32::from(others)).max(0.0);
        let in_use = |turns: f32| turns / (turns + weights.meeple_horizon);
        let decay = self.decay[usize::from(others)];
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

    /// What the mover gains if all the meeples on a feature go home.
    pub(super) fn getting_back(&self, feature: Feature) -> f32 {
        let back =
            |seat| self.sign(seat) * f32::from(feature.meeples(seat)) * self.next_meeple[seat];
        feature.occupants().map(back).sum()
    }

    #[inline(always)]
    pub(super) fn stage(&self, kind: usize, feature: Feature) -> &Stage {
        let closed = feature.is_closed();
        let claimed = feature.has_meeples();
        &self.tariff(kind, feature).stages[usize::from(closed)][usize::from(claimed)]
    }

    /// `kind` is `CITY` or `ROAD`. Segments stand in for tiles, from which they seldom differ.
    #[inline(always)]
    pub(super) fn promise(&self, kind: usize, feature: Feature) -> Promise {
        let tariff = self.tariff(kind, feature);
        let Stage { extra, meeple_return, gift, .. } = *self.stage(kind, feature);
        let tiles = feature.segments() as i32 as f32;
        let shields = feature.shields() as i32 as f32;
        let [sure, mut bonus] = std::array::from_fn(|sum| {
            let points = extra[sum] + tiles * tariff.tile[sum];
            if kind == ROAD { points } else { points + shields * tariff.shield[sum] }
        });
        if kind == CITY && self.small_city != 0.0 && ends_small(feature) {
            bonus += self.small_city;
        }
        Promise { sure, bonus, meeple_return, gift }
    }

    /// What the mover gains by putting a meeple there.
    #[inline(always)]
    pub(super) fn claim(&self, promise: Promise, chance: f32) -> f32 {
        promise.value(chance, 1.0, self.meeple_cost) - self.meeple_cost
    }

    /// `gaps` is the sum of the chances of the empty cells around the monk.
    #[inline(always)]
    pub(super) fn monk_promise(&self, monk: &Monk, gaps: f32, marks: Worth) -> Promise {
        let (at_end, bonus) = self.monastery;
        let usual = Promise {
            sure: at_end * (monk.tiles() as f32 + self.weights.monastery_growth * gaps),
            bonus: 9.0 * bonus,
            meeple_return: if monk.missing == 0 { 1.0 } else { self.weights.monastery_return },
            gift: 0.0,
        };
        usual.with(marks)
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
        let stage = self.stage(CITY, city);
        at_least(chance, stage.least_chance) * stage.ripeness
    }

    /// The points expected of a field whose cities have this much ripeness in all.
    #[inline(always)]
    pub(super) fn harvest(&self, field: Feature, ripeness: f32) -> f32 {
        self.farm * self.cities_to_come(field, ripeness)
    }

    /// The finished cities that it will have.
    #[inline(always)]
    pub(super) fn cities_to_come(&self, field: Feature, ripeness: f32) -> f32 {
        ripeness + self.field_growth * self.field_room[field.open_ends() as usize]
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
