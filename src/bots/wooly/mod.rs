//! The evaluation of Wooly Bully.

mod gap;
pub(super) mod learned;
mod pieces;
mod planning;
mod rating;
mod resources;
mod searched;
mod settings;
mod survey;

use super::learned::Learned;
use super::{Describer, Evaluated, Evaluation, Evaluator, LEARNED, NewEvaluation, Rated};
use crate::game::{BySeat, Game, Seat};
use crate::wooly::{Move, State, Tile, View, Wooly};
use planning::Planning;
use resources::{ColourResources, turns_left};
use settings::{Style, Weights};
use survey::Survey;

// The forecast's own numbers, from a regression of greedy's final margins. The weights will not do
// here: they rank moves, and price a tile at ten times what it adds to the score.
/// Points for each turn that a player has left.
const TURN_WORTH: f32 = 0.13;
/// The share of the hope from open pens that comes true.
const HOPE_MET: f32 = 0.8;

impl Evaluated for Wooly {
    type Style = Style;

    const EVALUATIONS: &[(&str, NewEvaluation<Self>)] = &[
        ("heuristic", || Box::new(Weights::default())),
        ("planning", || Box::new(Planning::default())),
        (LEARNED, || Box::new(Learned::<Self>::default())),
    ];

    /// One who is left alone may win by 20 points, which would otherwise count for too much.
    const LEARNED_WIN_POINTS: f32 = 10.0;

    fn describer(&self) -> Box<dyn Describer<Self>> {
        Box::new(learned::Inputs::new(self))
    }

    fn turn_owner(&self, state: &State, deciding: Seat) -> Seat {
        self.view(state, deciding).mover()
    }

    fn round(&self, state: &State, seat: Seat) -> Option<u32> {
        let playing = self.view(state, seat).playing();
        playing.contains(seat).then_some(playing.len() as u32)
    }
}

/// Judges by the pens that each colour can expect to close, and by what the hands still hold.
pub(crate) struct Heuristic {
    weights: Weights,
    style: Style,
    survey: Survey,
    /// By seat, as the viewer of the last survey judges them.
    colour_chances: BySeat<[f32; 4]>,
    free_plays: Vec<Move>,
}

impl Evaluation<Wooly> for Weights {
    fn evaluator(&self, game: &Wooly, style: &Style) -> Box<dyn Evaluator<Wooly>> {
        Box::new(Heuristic::new(game, self, style))
    }
}

impl Evaluator<Wooly> for Heuristic {
    fn rate(&mut self, game: &Wooly, view: View<'_>, rated: &mut Vec<Rated<Move>>) {
        rated.clear();
        game.cpu.run(
            #[inline(always)]
            |_| self.rate_moves(game, view, rated),
        );
    }

    fn forecast(&mut self, game: &Wooly, state: &State) -> BySeat<f32> {
        game.cpu.run(
            #[inline(always)]
            |_| self.forecast_scores(game, state),
        )
    }
}

impl Heuristic {
    fn new(game: &Wooly, weights: &Weights, style: &Style) -> Self {
        let survey = Survey::new(game);
        let (colour_chances, free_plays) = Default::default();
        Self { weights: weights.clone(), style: style.clone(), survey, colour_chances, free_plays }
    }

    /// Surveys the table with each seat's true colour and hand.
    #[inline(always)]
    fn survey_for_all(&mut self, game: &Wooly, state: &State) {
        self.survey.resources = Default::default();
        for view in Seat::all(game.players()).map(|seat| game.view(state, seat)) {
            let seat = view.seat();
            let turns = turns_left(view, view.seat());
            self.survey.resources[view.colour().index()] =
                ColourResources::new(game, view, seat, turns, &self.weights);
        }
        self.survey.take(game.view(state, Seat::FIRST).table());
    }

    #[inline(always)]
    fn forecast_scores(&mut self, game: &Wooly, state: &State) -> BySeat<f32> {
        self.survey_for_all(game, state);
        let mut scores = BySeat::default();
        for view in Seat::all(game.players()).map(|seat| game.view(state, seat)) {
            let seat = view.seat();
            let standing = self.survey.standings[view.colour().index()];
            let pen = standing.sure + HOPE_MET * (standing.points - standing.sure);
            scores[seat] = pen + (game.head_start(seat) + view.bonus(game, seat)) as f32;
            if view.playing().contains(seat) {
                scores[seat] += expected_bonus(game, view) + TURN_WORTH * turns_left(view, seat);
            }
        }
        scores
    }

    /// What a tile in hand is worth beyond any other, with the game still long.
    #[inline(always)]
    fn kept(&self, game: &Wooly, view: View, tile: Tile) -> f32 {
        let sheep = self.survey.fits.sheep(tile, view.colour()).saturating_sub(1);
        let mut worth = self.weights.kept_sheep * f32::from(sheep);
        if self.style.wolves && game.tiles.wolves.contains(tile) {
            worth += self.weights.kept_wolf;
        } else if self.style.hunters && game.tiles.hunters.contains(tile) {
            worth += self.weights.kept_hunter;
        }
        worth
    }

    /// From 1 down to 0 as the viewer runs out of turns in which to use what it keeps.
    #[inline(always)]
    fn time_to_use(&self, view: View) -> f32 {
        ((turns_left(view, view.seat()) - 1.0) / self.weights.keeping_turns).clamp(0.0, 1.0)
    }
}

/// The viewer's quitting bonus, if those with fewer turns left tend to quit first.
#[inline(always)]
fn expected_bonus(game: &Wooly, view: View) -> f32 {
    let own = turns_left(view, view.seat());
    let rivals = view.playing().iter().filter(|&seat| seat != view.seat());
    let sooner = |rival| {
        let rival = turns_left(view, rival);
        (0.5 + (own - rival) / (2.0 + own + rival)).clamp(0.0, 1.0)
    };
    let place = (game.players() - view.playing().len()) as f32 + rivals.map(sooner).sum::<f32>();
    let whole = place as usize;
    let bonus = |place| game.settings().bonus_after(place) as f32;
    bonus(whole) + (place - whole as f32) * (bonus(whole + 1) - bonus(whole))
}

#[cfg(test)]
mod tests;
