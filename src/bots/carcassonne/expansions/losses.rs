//! What comes of taking a figure off the board, as the dragon, a princess and a tower do.

use crate::bots::carcassonne::Heuristic;
use crate::bots::carcassonne::odds::{CITY, ROAD};
use crate::carcassonne::figures::{Figure, FigureKind};
use crate::carcassonne::tiles::PartKind;
use crate::carcassonne::{Carcassonne, State};
use crate::game::{BySeat, Game, Seat};
use crate::grid::Segment;

impl Heuristic {
    /// What `points` for each seat are worth to one of them.
    pub(super) fn margin(&self, game: &Carcassonne, points: &BySeat<f32>, seat: Seat) -> f32 {
        let rivals = Seat::all(game.players()).filter(|&other| other != seat);
        let rivals: f32 = rivals.map(|rival| points[rival]).sum();
        points[seat] - self.survey.prices.weights.rival * rivals / (game.players() - 1) as f32
    }

    /// What a seat's figure of this kind is worth in hand.
    pub(super) fn in_hand(&self, seat: Seat, kind: FigureKind) -> f32 {
        let prices = &self.survey.prices;
        let usual = match kind {
            FigureKind::Meeple | FigureKind::BigMeeple | FigureKind::Ringmaster => {
                prices.next_meeple[seat]
            }
            FigureKind::Abbot => prices.abbot(),
            FigureKind::Shepherd => self.flocks.at_home(prices),
            FigureKind::Builder | FigureKind::Pig | FigureKind::Barn => 0.0,
        };
        usual + self.expectations.in_hand(kind) * prices.early
    }

    /// What each seat gains if `figure` goes home unscored.
    pub(super) fn sending_home(
        &self,
        game: &Carcassonne,
        state: &State,
        figure: &Figure,
    ) -> BySeat<f32> {
        let Figure { seat, kind, weight, .. } = *figure;
        let in_hand = self.in_hand(seat, kind);
        let mut points = BySeat::<f32>::default();
        points[seat] =
            in_hand - self.expectations.of_figure(game, state, figure, self.scene.moment);
        if let Some(monk) = figure.monk() {
            let marks = game.reckon(state).of_monk(&monk);
            points[seat] -= self.survey.monk_worth(state, &monk, marks, in_hand);
        } else if let Some((segment, part)) = figure.claim() {
            let (worth, returning) = self.promise(game, state, state.features.root(segment), part);
            let mut feature = state.features.get(segment);
            feature.majority().iter().for_each(|scorer| points[scorer] -= worth);
            feature.remove_meeples(seat, weight);
            feature.majority().iter().for_each(|scorer| points[scorer] += worth);
            points[seat] -= returning * in_hand;
        } else if let Some(field) = state.field_of(seat).filter(|_| kind == FigureKind::Shepherd) {
            points[seat] -= self.flocks.expected(&self.survey.prices, field, seat);
        } else if let Some((root, times)) = game.share_of_harvest(state, figure) {
            points[seat] -= times * self.promise(game, state, root, PartKind::Field).0;
        }
        points
    }

    /// The points expected of a feature, and what a meeple on it is worth against one in hand.
    pub(super) fn promise(
        &self,
        game: &Carcassonne,
        state: &State,
        root: Segment,
        kind: PartKind,
    ) -> (f32, f32) {
        let survey = &self.survey;
        let is_marked = game.marks.any_on_parts;
        let surveyed = self.is_surveyed.then_some(survey.prospects[root].chance);
        let (promise, _) = match kind {
            PartKind::City => survey.promise_of::<CITY>(game, state, root, is_marked),
            PartKind::Road => survey.promise_of::<ROAD>(game, state, root, is_marked),
            PartKind::Field => {
                let ripeness = surveyed.unwrap_or_else(|| self.ripeness(game, state, root));
                return (survey.harvest_of(game, state, root, ripeness, is_marked), 0.0);
            }
        };
        let chance = surveyed.unwrap_or_else(|| self.finishing(game, state, root, kind as usize).0);
        (promise.points(chance), chance * promise.meeple_return)
    }
}
