//! When to quit.

use super::Planner;
use crate::bots::branchless::excess;
use crate::bots::wooly::rating::{NUDGE, turns_after};
use crate::bots::wooly::resources::{Danger, turns_left};
use crate::game::{Game, Seat};
use crate::wooly::{View, Wooly};

impl Planner {
    /// The sheep that `seat` would add to its expected pen if it had the colour `colour`, and were
    /// left alone for so many turns.
    #[inline(always)]
    fn gain_alone(&self, view: View, seat: Seat, colour: usize, turns: f32) -> f32 {
        /// The tiles that fence a shepherd in.
        const FENCES: f32 = 4.0;
        let tactics = &self.tactics;
        let survey = &self.heuristic.survey;
        let mut largest = 0.0_f32;
        for pen in survey.pens.iter().filter(|pen| pen.sheep > 1.0 && pen.colour.index() == colour)
        {
            if (1.0..=turns).contains(&pen.open_cells) && pen.danger != Danger::Threatened {
                largest = largest.max(pen.sheep);
            }
        }
        let shepherd = if view.has_revealed(seat) { 0.0 } else { (turns / FENCES).min(1.0) };
        let pen = tactics.turn_alone * turns
            + tactics.shepherd_alone * shepherd
            + tactics.pen_alone * largest;
        excess(pen - survey.standings[colour].points)
    }

    /// Quitting secures the next bonus. It gives up the viewer's turns and hopes, with `planned`
    /// for the worth of its best plan, and it leaves the rivals freer.
    #[inline(always)]
    pub(super) fn gain_by_quitting(&self, game: &Wooly, view: View, planned: f32) -> f32 {
        let weights = &self.heuristic.weights;
        let tactics = &self.tactics;
        let own = view.seat();
        let colour = view.colour().index();
        let turns = excess(turns_after(view, own));
        let standing = self.heuristic.survey.standings[colour];
        let given_up = weights.stay * turns
            + tactics.lost_hope * (standing.points - standing.sure)
            + tactics.outlast * self.gain_alone(view, own, colour, turns);
        let rivals = view.playing().iter().filter(|&seat| seat != own);
        let soonest = rivals.map(|seat| turns_left(view, seat)).fold(f32::INFINITY, f32::min);
        if soonest.is_infinite() {
            return NUDGE - given_up - planned;
        }
        let quitters = game.players() - view.playing().len();
        let [bonus, next] =
            [0, 1].map(|later| game.settings().bonus_after(quitters + later) as f32);
        // The rival who takes the bonus gains what the viewer loses.
        let swing = (bonus - next) * (1.0 + 1.0 / (game.players() - 1) as f32);
        let secured = swing * (weights.haste + weights.race / (soonest * soonest).max(1.0));
        if turns == 0.0 {
            return NUDGE + secured - tactics.lost_plan * planned;
        }
        let gain = secured - given_up - tactics.lost_plan * planned;
        let (released, to_beat) = self.rivals_after_quitting(game, view, next);
        let lead = standing.sure + bonus + game.head_start(own) as f32 - to_beat;
        (gain - released).min(lead + tactics.concede)
    }

    /// The most that a rival would gain from the viewer's quitting, and the best score that one
    /// would then expect, if those who are still playing get `bonus`.
    #[inline(always)]
    fn rivals_after_quitting(&self, game: &Wooly, view: View, bonus: f32) -> (f32, f32) {
        /// A colour that is less likely to be a rival's adds too little to work out.
        const UNLIKELY: f32 = 0.02;
        let mut released = 0.0_f32;
        let mut to_beat = f32::NEG_INFINITY;
        for rival in view.seats().filter(|&seat| seat != view.seat()) {
            let is_playing = view.playing().contains(rival);
            let turns = turns_left(view, rival);
            let mut pen = 0.0;
            let mut freed = 0.0;
            for (colour, chance) in self.heuristic.colour_chances[rival].into_iter().enumerate() {
                pen += chance * self.heuristic.survey.standings[colour].points;
                if is_playing && chance > UNLIKELY {
                    freed +=
                        chance * self.tactics.release * self.gain_alone(view, rival, colour, turns);
                }
            }
            let bonus = if is_playing { bonus } else { view.bonus(game, rival) as f32 };
            released = released.max(freed);
            to_beat = to_beat.max(pen + freed + bonus + game.head_start(rival) as f32);
        }
        (released, to_beat)
    }
}
