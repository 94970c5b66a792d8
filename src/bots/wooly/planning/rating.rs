//! Rates the moves of one decision: the hand-written gain of each, and what it does to the plans.

use super::Planner;
use super::aim::{Aim, is_alone};
use super::plans::WIDTH_ALONE;
use crate::bots::Rated;
use crate::bots::branchless::excess;
use crate::bots::wooly::rating::{NUDGE, moves_next_anyway};
use crate::bots::wooly::resources::turns_left;
use crate::bots::wooly::settings::Trigger;
use crate::wooly::{Move, Placement, Stage, View, Wooly};

/// What is left of the hand-written gains beside a plan that is certain.
const TIE_BREAK: f32 = 0.001;
/// A certain plan is followed in order, so that the next search starts where this one did.
const IN_ORDER: f32 = 0.05;
/// Worth of an own sheep in hand to a lone player who is still emptying the bag.
const HOARDED_SHEEP: f32 = 4.0;

/// Which moves a rating must list.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Listing {
    All,
    /// Any that cannot be the best may be left out.
    Best,
}

impl Planner {
    #[inline(always)]
    pub(super) fn rate_moves(
        &mut self,
        game: &Wooly,
        view: View,
        listing: Listing,
        rated: &mut Vec<Rated<Move>>,
    ) {
        let only = |choice| Rated { choice, gain: 0.0 };
        let may_quit = view.may_quit(game);
        let quit = self.heuristic.style.quit;
        let must_quit = may_quit && self.heuristic.is_time_to_quit(view);
        let must_reveal = self.heuristic.list_free_plays(game, view);
        let is_asked = view.stage() == Stage::Asked;
        if !must_reveal && (is_asked || is_hoarding(view)) {
            // In its own turn the shepherd has one more tile to help it.
            self.heuristic.free_plays.retain(|play| !matches!(play, Move::Reveal { .. }));
        }
        let has_free_plays = !self.heuristic.free_plays.is_empty();
        if must_quit && (quit == Trigger::At(0) || !has_free_plays) {
            return rated.push(only(Move::Quit));
        }
        let weighs_quitting = may_quit && quit == Trigger::Auto;
        if !(has_free_plays || view.is_placing() || weighs_quitting) || moves_next_anyway(view) {
            return rated.push(only(Move::Pass));
        }
        self.survey_for(game, view);
        let mut quitting =
            if weighs_quitting { self.gain_by_quitting(game, view, 0.0) } else { 0.0 };
        let may_reveal = matches!(self.heuristic.free_plays.first(), Some(Move::Reveal { .. }));
        self.plans.forget();
        if view.is_placing() || may_reveal || quitting > 0.0 || has_free_plays && is_alone(view) {
            let width = if is_alone(view) { WIDTH_ALONE } else { self.tactics.drafts.into() };
            self.plan(game, view, width);
        }
        if weighs_quitting && !self.plans.is_empty() {
            quitting = self.gain_by_quitting(game, view, self.plans.best());
        }
        let leaving = must_quit || quitting > 0.0;
        let time = if leaving { 0.0 } else { self.heuristic.time_to_use(view) };
        // Quitting can wait for the end of the turn, and the turn for a free play. So each move is
        // rated with the best of what may follow it.
        let mut best = f32::NEG_INFINITY;
        let mut planned = self.plans.put_off();
        if must_quit {
            best = 0.0;
            rated.push(only(Move::Quit));
        } else if must_reveal {
            best = 0.0;
        } else {
            if view.is_placing() {
                (best, planned) = match self.unbeatable(game, view) {
                    Some(step) if listing == Listing::Best => {
                        let rating = self.with_plans(view, step, 0.0);
                        rated.push(Rated { choice: Move::Lay(step), gain: rating.0 });
                        rating
                    }
                    _ => self.rate_placements(game, view, time, excess(quitting), rated),
                };
            }
            let passing = view.may_pass(game).then_some(only(Move::Pass));
            let quit = weighs_quitting.then_some(Rated { choice: Move::Quit, gain: quitting });
            for choice in passing.into_iter().chain(quit) {
                best = best.max(choice.gain);
                rated.push(choice);
            }
        }
        for &choice in &self.heuristic.free_plays {
            let gain = self.heuristic.gain_by_free_play(game, view, choice, time, leaving);
            let gain = match choice {
                Move::Reveal { cell } if !self.plans.is_empty() => {
                    self.with_plans(view, Placement::front(view.shepherd(game), cell), gain).0
                        + self.plans.put_off()
                        - planned
                }
                Move::Wolf { tile, cell }
                | Move::Guard { tile, cell }
                | Move::Cover { tile, cell } => gain - self.plans.lost_by(view.table(), tile, cell),
                Move::Reveal { .. } | Move::Lay(_) | Move::Quit | Move::Pass => gain,
            };
            rated.push(Rated { choice, gain: best + gain - NUDGE });
        }
    }

    /// Takes up the numbers for the rivals who are left, and surveys the table by them.
    #[inline(always)]
    pub(super) fn survey_for(&mut self, game: &Wooly, view: View) {
        let rivals = || view.playing().iter().filter(|&seat| seat != view.seat());
        (self.tactics, self.heuristic.weights) = self.by_rivals[rivals().count()].clone();
        let longest = rivals().map(|rival| turns_left(view, rival)).fold(0.0, f32::max);
        let outlasting = ((turns_left(view, view.seat()) - longest + 1.0) / 4.0).clamp(0.0, 1.0);
        self.heuristic.weights.kept_sheep +=
            if is_hoarding(view) { HOARDED_SHEEP } else { self.tactics.kept_alone * outlasting };
        self.heuristic.survey_for(game, view);
    }

    /// Plans for the viewer on the table that was last surveyed.
    #[inline(always)]
    pub(super) fn plan(&mut self, game: &Wooly, view: View, width: usize) {
        if is_hoarding(view) {
            return self.plans.forget();
        }
        let heuristic = &self.heuristic;
        let mut hand = view.held();
        if !view.has_revealed(view.seat()) && heuristic.style.reveal == Trigger::Auto {
            hand.insert(view.shepherd(game));
        }
        let aim = Aim::new(view, &heuristic.survey, &self.tactics);
        self.plans.make(game, view, &heuristic.survey, &aim, hand, width);
        self.certain_step = self.plans.first_step().filter(|_| aim.is_certain);
    }

    /// The next step of a certain plan, if it is an ordinary placement. No other is rated as high.
    #[inline(always)]
    fn unbeatable(&self, game: &Wooly, view: View) -> Option<Placement> {
        let step = self.certain_step.filter(|_| !self.plans.is_empty())?;
        game.tiles.distinct(view.held()).contains(step.tile).then_some(step)
    }

    /// Rates every ordinary placement. Gives the best rating, and the worth of the plans after it.
    #[inline(always)]
    fn rate_placements(
        &self,
        game: &Wooly,
        view: View,
        time: f32,
        then: f32,
        rated: &mut Vec<Rated<Move>>,
    ) -> (f32, f32) {
        let best = self.heuristic.rate_placements(game, view, time, then, rated);
        if self.plans.is_empty() {
            return (best, 0.0);
        }
        let mut best = (f32::NEG_INFINITY, self.plans.put_off());
        for Rated { choice, gain } in rated {
            let Move::Lay(placement) = *choice else { continue };
            let rating = self.with_plans(view, placement, *gain);
            *gain = rating.0;
            best = if rating.0 > best.0 { rating } else { best };
        }
        best
    }

    /// The rating of a placement whose hand-written one is `gain`, and the worth of the plans after it.
    #[inline(always)]
    fn with_plans(&self, view: View, placement: Placement, gain: f32) -> (f32, f32) {
        let planned = self.plans.after(view.table(), placement);
        let gain = match self.certain_step {
            Some(first) if first == placement => IN_ORDER,
            Some(_) => TIE_BREAK * gain.min(10.0),
            None => gain,
        };
        (gain + planned - self.plans.put_off(), planned)
    }
}

/// A lone player loses nothing by emptying the bag before it plans.
#[inline(always)]
fn is_hoarding(view: View) -> bool {
    view.bag_size() > 0 && view.playing().len() == 1
}
