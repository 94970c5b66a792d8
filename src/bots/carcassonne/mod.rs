//! The evaluation of Carcassonne: the points that each seat can expect of a position.

mod branchless;
mod branchless_vec;
mod farm_joining;
mod field_borders;
mod figures;
pub(crate) mod flock_rule;
mod flocks;
mod laying;
mod learned;
mod monks;
mod odds;
mod prices;
mod prospect;
mod spot;
mod survey;
#[cfg(test)]
mod tests;
mod weights;

use super::{Evaluated, Evaluation, Evaluator, LEARNED, NewEvaluation, Rated};
use crate::carcassonne::figures::FigureKind;
use crate::carcassonne::state::Step;
use crate::carcassonne::{Carcassonne, Move, State};
use crate::game::{BySeat, Game, Seat};
use crate::grid::Slot;
use crate::input::{Assignment, InputError, Setting, Settings};
use flock_rule::{FlockRule, Style};
use flocks::Flocks;
use learned::Learned;
use spot::Spot;
use survey::Survey;
use weights::Weights;

impl Evaluated for Carcassonne {
    type Style = Style;

    const EVALUATIONS: &[(&str, NewEvaluation<Self>)] = &[
        ("heuristic", || Box::new(Weights::default())),
        (LEARNED, || Box::new(Learned::default())),
    ];

    const HAS_SECRETS: bool = false;

    #[inline]
    fn turn(&self, state: &State) -> u32 {
        let tile_not_laid = matches!(state.turn.step, Step::DrawTile | Step::Lay);
        state.laid.len() as u32 + u32::from(tile_not_laid)
    }

    fn follow_rules(&self, style: &mut Style, is_chosen: impl Fn(&str) -> bool) {
        style.follow_bag |= !is_chosen("flock") && !is_chosen("follow_bag");
        // As a plain threshold, so that bots that play alike have the same settings.
        if let FlockRule::At(sheep) = style.flock {
            style.flock = FlockRule::At(style.threshold(sheep, &self.rules) as u16);
        }
        style.follow_bag = false;
    }
}

pub(crate) struct Heuristic {
    style: Style,
    survey: Box<Survey>,
    flocks: Flocks,
    /// Scratch space, by slot.
    spots: Box<[Spot; Slot::COUNT]>,
}

impl Heuristic {
    fn new(game: &Carcassonne, weights: &Weights, style: &Style) -> Self {
        Self {
            style: style.clone(),
            survey: Box::new(Survey::new(game, weights)),
            flocks: Flocks::default(),
            spots: Box::new([Spot::default(); _]),
        }
    }

    /// Values all that is on the board.
    fn look_at(&mut self, game: &Carcassonne, state: &State) {
        game.cpu.run(
            #[inline(always)]
            |_| {
                self.survey.update(game, state);
                self.flocks.update(game, state, &self.style);
                self.flocks.add_standing(game, state, &mut self.survey);
            },
        );
    }
}

impl Evaluation<Carcassonne> for Weights {
    fn set(&mut self, given: &Assignment) -> Result<bool, InputError> {
        self.try_set(given)
    }

    fn settings(&self) -> Vec<Setting> {
        self.list()
    }

    fn evaluator(&self, game: &Carcassonne, style: &Style) -> Box<dyn Evaluator<Carcassonne>> {
        Box::new(Heuristic::new(game, self, style))
    }

    fn check(&self, style: &Style) -> Result<(), InputError> {
        let fault = "`flock = \"value\"` needs a network to give the value; take the bot `learned`";
        if style.flock == FlockRule::Value { Err(InputError::new(fault)) } else { Ok(()) }
    }

    fn boxed(&self) -> Box<dyn Evaluation<Carcassonne>> {
        Box::new(self.clone())
    }
}

impl Evaluator<Carcassonne> for Heuristic {
    fn rate(&mut self, game: &Carcassonne, state: &State, rated: &mut Vec<Rated<Move>>) {
        rated.clear();
        match state.turn.step {
            Step::Lay => {
                self.look_at(game, state);
                game.cpu.run(
                    #[inline(always)]
                    |_| self.rate_placements(game, state, rated),
                );
            }
            Step::Flock => {
                let choice = if self.style.herds(game, state) { Move::Herd } else { Move::Grow };
                rated.push(Rated { choice, gain: 0.0 });
            }
            Step::Figure => game.cpu.run(
                #[inline(always)]
                |_| self.rate_figures(game, state, rated),
            ),
            _ => rated.push(Rated {
                choice: game.random_move(state, &mut crate::Seed::new(0).rng()),
                gain: 0.0,
            }),
        }
    }

    fn forecast(&mut self, game: &Carcassonne, state: &State) -> BySeat<f32> {
        self.look_at(game, state);
        let (prices, mut forecast) = (&self.survey.prices, self.survey.expected);
        for seat in Seat::all(game.players()) {
            let in_hand = state.players[seat].supply[FigureKind::Meeple];
            let meeples: f32 = (0..in_hand).map(|others| prices.meeple(others)).sum();
            let abbot = if state.abbot(seat).is_some() { 0.0 } else { prices.abbot() };
            let flock = state.field_of(seat).map(|field| self.flocks.expected(prices, field, seat));
            forecast[seat] += state.score(seat) as f32
                + meeples
                + abbot
                + flock.unwrap_or(self.flocks.at_home(prices));
        }
        forecast
    }
}
