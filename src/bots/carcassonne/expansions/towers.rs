//! Floors, captures and ransoms.

use super::expectations::Stock;
use super::guesses::stake;
use super::points::Point;
use crate::bots::carcassonne::Heuristic;
use crate::carcassonne::figures::{Figure, FigureKind};
use crate::carcassonne::{Carcassonne, State};
use crate::game::Seat;
use crate::grid::Cell;

impl Heuristic {
    /// What a seat loses while its meeple is held, which is no more than a ransom would cost it.
    fn captivity(&self, game: &Carcassonne, seat: Seat, kind: FigureKind) -> f32 {
        let weights = &self.expectations.weights;
        let held = (weights.prisoner_held - weights.prisoner_lost) * self.scene.moment.early;
        held + self.in_hand(seat, kind).min(2.0 * game.rules.ransom as f32)
    }

    pub(super) fn capturing(&self, game: &Carcassonne, state: &State, figure: &Figure) -> f32 {
        let mover = state.turn.seat;
        let mut points = self.sending_home(game, state, figure);
        let mut prisoners = state.expanded.prisoners.iter();
        match prisoners.find(|held| held.owner == mover && held.holder == figure.seat) {
            Some(exchanged) => points[mover] += self.captivity(game, mover, exchanged.kind),
            None if figure.seat == mover => {}
            None => points[figure.seat] -= self.captivity(game, figure.seat, figure.kind),
        }
        self.margin(game, &points, mover)
    }

    pub(super) fn ransoming(&self, game: &Carcassonne, kind: FigureKind, holder: Seat) -> f32 {
        let prices = &self.survey.prices;
        let weights = &self.expectations.weights;
        let ransom = game.rules.ransom as f32;
        let own = self.in_hand(prices.mover, kind) - ransom - weights.prisoner_lost * prices.early;
        own + prices.sign(holder) * (ransom - weights.prisoner_held * prices.early)
    }

    /// The gain from raising the tower in `cell` to this `height`, if it can then capture.
    pub(super) fn adding_floor(
        &self,
        game: &Carcassonne,
        state: &State,
        (cell, height): (Cell, i16),
    ) -> Option<f32> {
        let tower = Point::of(cell);
        let prey = self.scene.figures(state).filter(|(figure, _)| figure.can_be_captured());
        let in_reach = prey.filter(|&(_, point)| tower.height_for(point) <= height);
        let best =
            in_reach.map(|(figure, _)| self.capturing(game, state, figure)).reduce(f32::max)?;
        let player = &state.players[state.turn.seat];
        let floor = self.expectations.spending(player, Stock::Floors, self.scene.moment);
        Some(best - floor - self.threat(game, state, tower, height + 1..=height + 1))
    }

    /// What the mover can expect to lose of its meeples that `tower` reaches first at these heights.
    pub(super) fn threat(
        &self,
        game: &Carcassonne,
        state: &State,
        tower: Point,
        heights: std::ops::RangeInclusive<i16>,
    ) -> f32 {
        let is_threatened = |&(figure, point): &(&Figure, Point)| {
            heights.contains(&tower.height_for(point))
                && figure.seat == state.turn.seat
                && figure.can_be_captured()
        };
        let threatened = self.scene.figures(state).filter(is_threatened);
        let stakes: f32 = threatened.map(|(figure, _)| stake(game, state, figure)).sum();
        f32::from(self.scene.has_captors) * self.expectations.weights.tower_threat * stakes
    }

    /// The gain from a meeple on top of a tower, if it is the cheapest in hand and saves another.
    pub(super) fn capping(
        &self,
        game: &Carcassonne,
        state: &State,
        kind: FigureKind,
        (cell, height): (Cell, i16),
    ) -> Option<f32> {
        let mut kinds = FigureKind::CLAIMING.into_iter();
        kinds.find(|&kind| state.holds(state.turn.seat, kind)).filter(|&first| first == kind)?;
        let saved = self.threat(game, state, Point::of(cell), 0..=height);
        (saved > 0.0).then_some(saved - self.survey.prices.meeple_cost)
    }
}
