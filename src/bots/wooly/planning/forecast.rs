//! Each seat's final score, for the search.

use super::Planner;
use super::aim::is_alone;
use crate::bots::branchless::excess;
use crate::bots::wooly::expected_bonus;
use crate::bots::wooly::resources::turns_left;
use crate::game::{BySeat, Game, Seat};
use crate::wooly::{State, View, Wooly};

// From a regression of final margins in self-play, with 2 to 4 players on both sets.
/// The share of the hope from open pens that comes true.
const HOPE_MET: f32 = 0.75;
/// Points for each turn that a player has left, and further ones for each that no rival has.
const TURN: f32 = 0.2;
const TURN_ALONE: f32 = 0.7;
/// Points for each further cell that the tiles in hand could lead a pen into.
const REACH: f32 = 0.33;
const SHEPHERD: f32 = 2.4;
/// For each turn left, the share of a closed pen that a later one would have brought anyway.
const OUTGROWN: f32 = 0.0125;
const MOST_OUTGROWN: f32 = 0.25;
/// The drafts of each length that a forecast's plan keeps.
const WIDTH: usize = 4;

impl Planner {
    #[inline(always)]
    pub(super) fn forecast_scores(&mut self, game: &Wooly, state: &State) -> BySeat<f32> {
        let playing = game.view(state, Seat::FIRST).playing().len();
        (self.tactics, self.heuristic.weights) = self.by_rivals[playing.saturating_sub(1)].clone();
        self.heuristic.survey_for_all(game, state);
        let mut scores = BySeat::default();
        for view in Seat::all(game.players()).map(|seat| game.view(state, seat)) {
            let seat = view.seat();
            let sure = self.heuristic.survey.standings[view.colour().index()].sure;
            scores[seat] = sure + (game.head_start(seat) + view.bonus(game, seat)) as f32;
            if view.playing().contains(seat) {
                scores[seat] += expected_bonus(game, view) + self.sheep_to_come(game, view);
            }
        }
        scores
    }

    #[inline(always)]
    fn sheep_to_come(&mut self, game: &Wooly, view: View) -> f32 {
        if is_alone(view) && view.bag_size() == 0 {
            self.plan(game, view, WIDTH);
            return self.plans.best();
        }
        let seat = view.seat();
        let colour = view.colour().index();
        let standing = self.heuristic.survey.standings[colour];
        let turns = turns_left(view, seat);
        let rivals = view.playing().iter().filter(|&rival| rival != seat);
        let longest = rivals.map(|rival| turns_left(view, rival)).fold(0.0, f32::max);
        HOPE_MET * (standing.points - standing.sure)
            + TURN * turns
            + TURN_ALONE * excess(turns - longest)
            + REACH * self.plans.pieces[colour].reach(view.held()) as f32
            + SHEPHERD * f32::from(!view.has_revealed(seat))
            - (OUTGROWN * turns).min(MOST_OUTGROWN) * standing.sure
    }
}
