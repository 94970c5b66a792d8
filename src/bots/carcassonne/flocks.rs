//! What flocks are worth while they stand, and what tending one gains.

use super::Style;
use super::prices::Prices;
use super::survey::Survey;
use crate::carcassonne::bag::WOLF;
use crate::carcassonne::face::Face;
use crate::carcassonne::feature::Feature;
use crate::carcassonne::state::Step;
use crate::carcassonne::{Carcassonne, State};
use crate::game::{BySeat, Game, Seat};
use crate::grid::Cell;

/// The shepherds of one position.
#[derive(Default)]
pub(super) struct Flocks {
    /// In points, by the seat whose tokens they are.
    sheep: BySeat<f32>,
    /// What marks add for each seat as the herder.
    marks: BySeat<f32>,
    /// The turns that each seat has after the one in progress.
    turns: BySeat<f32>,
    wolf_chance: f32,
    /// What the next token adds, counting nothing for a wolf.
    next_token: f32,
    sheep_points: f32,
    /// Whether the mover's rule would herd its flock as it stands.
    herds: bool,
    /// Whether the mover could and would place its shepherd.
    pub(super) ready: bool,
}

impl Flocks {
    #[inline(always)]
    pub(super) fn update(&mut self, game: &Carcassonne, state: &State, style: &Style) {
        if game.deck.edition.is_none() {
            return;
        }
        let mover = state.turn.seat;
        let players = game.players();
        self.sheep_points = game.rules.sheep_points as f32;
        let mut seat = if state.turn.step.is_between_tiles() { mover } else { mover.next(players) };
        for ahead in 0..players {
            let sheep = state.players[seat].flock.map_or(0, |flock| flock.tokens.sheep());
            self.sheep[seat] = sheep as f32 * self.sheep_points;
            self.marks[seat] = game.herding_marks(state, seat) as f32;
            self.turns[seat] = state.tiles_left().saturating_sub(ahead).div_ceil(players) as f32;
            seat = seat.next(players);
        }
        let tokens = state.bag.len().max(1) as f32;
        self.wolf_chance = f32::from(state.bag.count(WOLF)) / tokens;
        self.next_token = state.bag.sheep() as f32 * self.sheep_points / tokens;
        self.ready = style.shepherd && state.players[mover].flock.is_none();
        self.herds = state.turn.step == Step::Lay
            && state.players[mover].flock.is_some()
            && style.herds(game, state);
    }

    /// Adds what each flock is worth to the mover to the value of its field.
    #[inline(always)]
    pub(super) fn add_standing(&self, game: &Carcassonne, state: &State, survey: &mut Survey) {
        for seat in Seat::all(game.players()) {
            let Some(flock) = state.players[seat].flock else { continue };
            let root = state.features.root(flock.segment);
            let prices = &survey.prices;
            survey.prospects[root].value +=
                prices.sign(seat) * self.expected(prices, state.features.at_root(root), seat);
        }
    }

    /// The chance that a seat gets to herd on `field`, and the sheep it will gain before then.
    #[inline(always)]
    fn outlook(&self, prices: &Prices, field: Feature, seat: Seat) -> (f32, f32) {
        let weights = &prices.weights;
        let room = field.open_ends() as i32 as f32;
        if field.is_closed() {
            return (self.turns[seat].min(1.0), 0.0);
        }
        let ease = room / (room + weights.flock_room);
        let turns = ease * self.turns[seat];
        (
            turns / (turns + weights.flock_turns),
            weights.flock_promise * ease * prices.early * self.sheep_points,
        )
    }

    #[inline(always)]
    fn sheep_on(&self, field: Feature) -> f32 {
        field.shepherds().iter().map(|seat| self.sheep[seat]).sum()
    }

    /// What a seat can expect of its shepherd on `field`.
    #[inline(always)]
    pub(super) fn expected(&self, prices: &Prices, field: Feature, seat: Seat) -> f32 {
        let (kept, promise) = self.outlook(prices, field, seat);
        kept * (self.sheep_on(field) + self.marks[seat] + promise)
    }

    /// The worth of the shepherd in hand.
    #[inline(always)]
    pub(super) fn at_home(&self, prices: &Prices) -> f32 {
        prices.weights.flock_restart * prices.early * self.sheep_points
    }

    /// The worth to the mover of the flocks on `field` as they stand.
    #[inline(always)]
    fn standing(&self, prices: &Prices, field: Feature) -> f32 {
        let mut standing = 0.0;
        for seat in field.shepherds().iter() {
            standing += prices.sign(seat) * self.expected(prices, field, seat);
        }
        standing
    }

    /// The same once the mover's tile has made the field what it is, and the mover has tended it.
    #[inline(always)]
    pub(super) fn extended(&self, prices: &Prices, field: Feature) -> f32 {
        let mover = prices.mover;
        let standing = self.standing(prices, field);
        if !field.shepherds().contains(mover) {
            return standing;
        }
        let share = prices.share(field.shepherds());
        let sheep = self.sheep_on(field);
        if self.herds || field.is_closed() {
            return share * (sheep + self.at_home(prices)) + self.marks[mover];
        }
        let (kept, _) = self.outlook(prices, field, mover);
        let growing = kept
            * (share * (self.next_token - self.wolf_chance * sheep)
                - self.wolf_chance * self.marks[mover]);
        standing + prices.weights.flock_growing * growing
    }

    /// What the mover gains by placing its shepherd on `field`, with `marks` worth so much around it.
    #[inline(always)]
    pub(super) fn placing(&self, prices: &Prices, field: Feature, marks: f32) -> f32 {
        let (kept, promise) = self.outlook(prices, field, prices.mover);
        kept * self.next_token
            + (1.0 - self.wolf_chance) * (kept * (marks + promise) - self.at_home(prices))
    }

    /// What the mover gains from the shepherds nearby through the marks of `face` in `cell`.
    #[inline(never)]
    pub(super) fn marking(
        &self,
        game: &Carcassonne,
        state: &State,
        prices: &Prices,
        (cell, face): (Cell, &Face),
    ) -> f32 {
        let gain = |seat: Seat| {
            let segment = state.players[seat].flock?.segment;
            let own = Some(state.tile_of(segment).cell).filter(|own| own.is_near(cell))?;
            let field = Some(state.features.root(segment));
            let [before, after] = [game.reckon(state), game.reckon(state).adding(cell, face)]
                .map(|reckoning| reckoning.of_shepherd(own, field).finished);
            let (kept, _) = self.outlook(prices, state.features.get(segment), seat);
            Some(prices.sign(seat) * kept * (after - before) as f32)
        };
        Seat::all(game.players()).filter_map(gain).sum()
    }
}
