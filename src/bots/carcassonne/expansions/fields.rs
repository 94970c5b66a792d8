//! Barns and pigs.

use crate::bots::carcassonne::Heuristic;
use crate::bots::carcassonne::survey::Survey;
use crate::carcassonne::feature::Feature;
use crate::carcassonne::figures::{Figure, FigureKind, Place};
use crate::carcassonne::tiles::PartKind;
use crate::carcassonne::{Carcassonne, State};
use crate::grid::{Segment, bits};

impl Carcassonne {
    /// The root of the field that a barn or a scoring pig is paid for, and its pay for a city as a
    /// multiple of a farmer's.
    #[inline(always)]
    pub(in crate::bots::carcassonne) fn share_of_harvest(
        &self,
        state: &State,
        figure: &Figure,
    ) -> Option<(Segment, f32)> {
        let (root, each) = if let Place::Corner(field, _) = figure.place {
            (state.features.root(field), self.rules.barn_points)
        } else {
            let root =
                state.features.root(figure.segment().filter(|_| figure.kind == FigureKind::Pig)?);
            self.scorers(state, root)
                .contains(figure.seat)
                .then_some((root, self.rules.pig_points))?
        };
        Some((root, each as f32 / self.rules.field_points.max(1) as f32))
    }
}

impl Survey {
    #[inline(never)]
    pub(in crate::bots::carcassonne) fn value_barns_and_pigs(
        &mut self,
        game: &Carcassonne,
        state: &State,
    ) {
        for figure in state.figures.iter() {
            let Some((root, times)) = game.share_of_harvest(state, figure) else { continue };
            let farm = &mut self.prospects[root];
            let share = times * self.prices.sign(figure.seat);
            let points = self.prices.harvest(state.features.at_root(root), farm.chance);
            farm.share += share;
            farm.value += share * points;
            self.expected[figure.seat] += times * points;
            for bit in bits(farm.mask) {
                self.prospects[self.cities[bit]].farms += share * self.prices.farm;
            }
        }
    }

    /// What a field is worth to the mover once a tile has joined its farmers to a barn.
    #[inline(never)]
    pub(in crate::bots::carcassonne) fn joining_barn(
        &self,
        game: &Carcassonne,
        field: Feature,
        ripeness: f32,
    ) -> f32 {
        let prices = &self.prices;
        let rules = &game.rules;
        let times = rules.barn_points as f32 / rules.field_points.max(1) as f32;
        prices.share(field.barns()) * times * prices.harvest(field, ripeness)
            + prices.share(field.majority()) * ripeness.floor() * rules.barn_joining_points as f32
            + prices.getting_back(field)
    }
}

impl Heuristic {
    /// The points that a figure which is paid so much for `each` city can expect of a field.
    fn pay(&self, game: &Carcassonne, state: &State, root: Segment, each: i32) -> f32 {
        let (harvest, _) = self.promise(game, state, root, PartKind::Field);
        harvest * each as f32 / game.rules.field_points.max(1) as f32
    }

    /// The gain from putting the pig on a field.
    pub(super) fn pig(&self, game: &Carcassonne, state: &State, root: Segment) -> f32 {
        let mover = state.turn.seat;
        let scores = game.scorers(state, root).contains(mover);
        let pay = if scores { self.pay(game, state, root, game.rules.pig_points) } else { 0.0 };
        pay - self.in_hand(mover, FigureKind::Pig)
    }

    /// The same for the barn, which pays the farmers there now and sends them home.
    pub(super) fn barn(&self, game: &Carcassonne, state: &State, root: Segment) -> f32 {
        let prices = &self.survey.prices;
        let rules = &game.rules;
        let field = state.features.at_root(root);
        let for_a_point = self.pay(game, state, root, 1);
        let gain =
            for_a_point * rules.barn_points as f32 - self.in_hand(prices.mover, FigureKind::Barn);
        if !field.has_meeples() {
            return gain;
        }
        let now = game.harvest(state, root, rules.field_points) as f32;
        let forgone = for_a_point * rules.field_points as f32 - now;
        gain - prices.share(field.majority()) * forgone + prices.getting_back(field)
    }
}
