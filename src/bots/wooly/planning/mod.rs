//! The evaluation that plans: the hand-written one, with a search over the tiles in hand for pens
//! to close, and with numbers that follow how many rivals are still playing.
//!
//! A plan counts for less with each turn that rivals have to break it. A move gains by being a step
//! of one, and loses by spoiling one. Plans start from a pen with at most 8 open cells, and use no
//! face with two patches of the bot's colour. A player who is left alone empties the bag, and then
//! follows its largest plan.

mod aim;
mod drafts;
mod forecast;
mod plans;
mod quitting;
mod rating;
mod search;
mod seeds;
mod settings;
#[cfg(test)]
mod tests;

use super::Heuristic;
use super::settings::{Style, Weights};
use crate::bots::{Evaluation, Evaluator, Rated};
use crate::game::BySeat;
use crate::wooly::{Move, Placement, State, View, Wooly};
pub(super) use aim::is_alone;
pub(super) use plans::Plans;
use rating::Listing;
use settings::Tactics;

/// What a unit of the weights comes to in points. Against rivals a pen counts twice, by the survey's
/// hope and by the plans, and the other weights are fitted to match.
const POINTS: f32 = 0.5;

pub(super) type Planning = (Weights, Tactics);

impl Evaluation<Wooly> for Planning {
    fn evaluator(&self, game: &Wooly, style: &Style) -> Box<dyn Evaluator<Wooly>> {
        Box::new(Planner::new(game, self, style))
    }
}

pub(super) struct Planner {
    heuristic: Heuristic,
    /// By the number of rivals still playing. `tactics` and the heuristic's weights are one of them.
    by_rivals: [(Tactics, Weights); 4],
    tactics: Tactics,
    plans: Plans,
    /// The first tile of the best plan, if nothing can hinder it.
    certain_step: Option<Placement>,
}

impl Planner {
    pub(super) fn new(game: &Wooly, (weights, tactics): &Planning, style: &Style) -> Self {
        Self {
            heuristic: Heuristic::new(game, weights, style),
            by_rivals: std::array::from_fn(|rivals| tactics.against(rivals, weights)),
            tactics: tactics.clone(),
            plans: Plans::new(game),
            certain_step: None,
        }
    }

    fn list(&mut self, game: &Wooly, view: View, listing: Listing, rated: &mut Vec<Rated<Move>>) {
        rated.clear();
        game.cpu.run_wide(
            #[inline(always)]
            |_| self.rate_moves(game, view, listing, rated),
        );
        if !is_alone(view) {
            rated.iter_mut().for_each(|option| option.gain *= POINTS);
        }
    }
}

impl Evaluator<Wooly> for Planner {
    fn rate(&mut self, game: &Wooly, view: View<'_>, rated: &mut Vec<Rated<Move>>) {
        self.list(game, view, Listing::All, rated);
    }

    fn best(&mut self, game: &Wooly, view: View<'_>, scratch: &mut Vec<Rated<Move>>) -> Move {
        self.list(game, view, Listing::Best, scratch);
        Rated::best(scratch).choice
    }

    fn forecast(&mut self, game: &Wooly, state: &State) -> BySeat<f32> {
        game.cpu.run_wide(
            #[inline(always)]
            |_| self.forecast_scores(game, state),
        )
    }

    fn needs_no_search(&self, view: View<'_>) -> bool {
        view.playing().len() == 1
    }
}
