//! The evaluation of Carcassonne.

mod flock_rule;

use super::{Judge, Judged, Rated};
use crate::carcassonne::{Carcassonne, Move, State};
use crate::game::{BySeat, Game};
use crate::input::settings::{Real, settings};
use flock_rule::Style;

settings! {
    /// What the evaluation makes of a position.
    pub(crate) struct Weights {
        /// The worth of placing a figure.
        figure: f32 = 1.0, Real(0.0..=10.0);
    }
}

impl Judged for Carcassonne {
    type Judge = Evaluation;
}

pub(crate) struct Evaluation(Weights, Style, Vec<Move>);

impl Judge<Carcassonne> for Evaluation {
    type Weights = Weights;
    type Style = Style;

    fn new(_game: &Carcassonne, weights: &Weights, style: &Style) -> Self {
        Self(weights.clone(), style.clone(), Vec::new())
    }

    fn rate(&mut self, game: &Carcassonne, state: &State, rated: &mut Vec<Rated<Move>>) {
        game.moves(state, &mut self.2);
        let gain = |choice| match choice {
            Move::Herd => f32::from(self.1.herds(game, state)),
            Move::Shepherd(_) => {
                if self.1.shepherd {
                    9.0
                } else {
                    -9.0
                }
            }
            Move::Meeple(_) | Move::Monk => self.0.figure,
            _ => 0.0,
        };
        rated.clear();
        rated.extend(self.2.iter().map(|&choice| Rated { choice, gain: gain(choice) }));
    }

    fn forecast(&mut self, _game: &Carcassonne, state: &State) -> BySeat<f32> {
        BySeat::from_fn(|seat| state.score(seat) as f32)
    }
}
