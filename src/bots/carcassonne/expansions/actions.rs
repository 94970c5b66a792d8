//! Rates the action of a turn with expansions.

use super::trials::Look;
use crate::bots::Rated;
use crate::bots::carcassonne::Heuristic;
use crate::carcassonne::deck::SegmentBits;
use crate::carcassonne::expansions::portal;
use crate::carcassonne::figures::FigureKind;
use crate::carcassonne::moves::Spot;
use crate::carcassonne::state::Step;
use crate::carcassonne::{Carcassonne, Move, Part, State};

/// A figure that is rated so far behind the best is not tried.
const WINDOW: f32 = 6.0;

/// The mover's margin after placing nothing, by [`Look`], once it is known.
#[derive(Default)]
pub(super) struct Passing([Option<f32>; 2]);

impl Heuristic {
    /// Corrects the ratings of the figures on the tile, and adds the other actions.
    pub(in crate::bots::carcassonne) fn try_actions(
        &mut self,
        game: &Carcassonne,
        state: &State,
        rated: &mut Vec<Rated<Move>>,
    ) {
        let avoided = self.style.avoid;
        let cost = self.survey.prices.meeple_cost;
        rated.retain(|option| !avoided.has(option.choice));
        if state.target().cell != state.newest().cell {
            // A search may have come through the portal to a tile with nothing that the style allows.
            let forced = state.turn.figures.iter().take(usize::from(rated.is_empty()));
            return rated.extend(forced.map(|choice| Rated { choice, gain: 0.0 }));
        }
        if state.turn.figures.iter().any(|choice| choice == Move::Portal && !avoided.has(choice)) {
            let mut best = None::<f32>;
            self.for_each_destination(game, state, |option| {
                best = Some(best.map_or(option.gain, |best| best.max(option.gain)))
            });
            rated.extend(best.map(|gain| Rated { choice: Move::Portal, gain }));
        }
        let least = Rated::best(rated).gain - WINDOW;
        let mut passing = Passing::default();
        for option in rated
            .iter_mut()
            .filter(|option| option.gain >= least && option.choice.placing().is_some())
        {
            option.gain += self.gain(game, state, option.choice, Look::Expansions, &mut passing);
        }
        self.with_moves(game, state, |bot, moves| {
            for &choice in moves {
                let gain = bot.try_action(game, state, (choice, cost), &mut passing);
                rated.extend(gain.map(|gain| Rated { choice, gain }));
            }
        });
    }

    fn gain(
        &mut self,
        game: &Carcassonne,
        state: &State,
        choice: Move,
        look: Look,
        passing: &mut Passing,
    ) -> f32 {
        let before = &mut passing.0[look as usize];
        let before =
            *before.get_or_insert_with(|| self.margin_after(game, state, Move::NoFigure, look));
        self.margin_after(game, state, choice, look) - before
    }

    /// The gain from an action that has no direct rating, if it is worth trying. A meeple from the
    /// hand has this `cost`.
    pub(super) fn try_action(
        &mut self,
        game: &Carcassonne,
        state: &State,
        (choice, cost): (Move, f32),
        passing: &mut Passing,
    ) -> Option<f32> {
        let holds = |kind: &FigureKind| state.holds(state.turn.seat, *kind);
        let (look, cost) = match choice {
            Move::Builder(_) | Move::Fairy(_) => (Look::Expansions, 0.0),
            Move::Acrobat(_) => (Look::Expansions, cost),
            Move::OnTower(kind, _)
                if FigureKind::CLAIMING.into_iter().find(holds) == Some(kind) =>
            {
                (Look::Expansions, cost)
            }
            Move::Pig(_) | Move::Barn(_) | Move::Princess(_) | Move::ScorePyramid(_) => {
                (Look::Whole, 0.0)
            }
            Move::Floor(cell) => {
                let tower = state.expanded.towers.iter().find(|tower| tower.cell == cell)?;
                let mut prey = state.figures.iter().filter(|figure| figure.can_be_captured());
                prey.find(|figure| tower.reaches(state.cell_of(figure), tower.height + 1))?;
                (Look::Whole, 0.0)
            }
            Move::OnTower(..)
            | Move::Lay { .. }
            | Move::Grow
            | Move::Herd
            | Move::NoFigure
            | Move::Meeple(_)
            | Move::Monk
            | Move::Abbot
            | Move::RecallAbbot
            | Move::Shepherd(_)
            | Move::BigMeeple(_)
            | Move::BigMonk
            | Move::Ringmaster(_)
            | Move::RingmasterMonk
            | Move::Portal
            | Move::PortalTo(_)
            | Move::Capture(_)
            | Move::Exchange(_)
            | Move::Ransom(..)
            | Move::Bridge(_)
            | Move::Castle(_)
            | Move::Dragon(_)
            | Move::Decline
            | Move::Discard
            | Move::Pick(_) => return None,
        };
        Some(self.gain(game, state, choice, look, passing) - cost)
    }

    pub(in crate::bots::carcassonne) fn rate_destinations(
        &mut self,
        game: &Carcassonne,
        state: &State,
        rated: &mut Vec<Rated<Move>>,
    ) {
        debug_assert_eq!(state.turn.step, Step::Portal);
        self.survey.update_prices(game, state);
        self.flocks.update(game, state, &self.style);
        self.for_each_destination(game, state, |option| rated.push(option));
        if rated.is_empty() {
            self.with_moves(game, state, |_, moves| {
                rated.push(Rated { choice: moves[0], gain: 0.0 })
            });
        }
    }

    /// Rates a tile that the portal leads to by its best figure. Each feature is rated once for a
    /// meeple and once for the shepherd, on its oldest tile.
    fn for_each_destination(
        &mut self,
        game: &Carcassonne,
        state: &State,
        mut visit: impl FnMut(Rated<Move>),
    ) {
        let mut seen = [SegmentBits::EMPTY; 2];
        let avoided = self.style.avoid;
        for (tile, moves) in portal::destinations(game, state) {
            let mut is_new = |choice: &Move| match choice.placing() {
                Some((kind, Spot::Part(Part(part)))) => {
                    let root = state.features.root(tile.first.part(part));
                    seen[usize::from(kind == FigureKind::Shepherd)].insert(root.index())
                }
                Some((_, Spot::Cloister)) | None => true,
            };
            let moves = moves.iter().filter(|choice| !avoided.has(*choice) && is_new(choice));
            if let Some(gain) = moves
                .filter_map(|choice| self.rate_figure(game, state, tile, choice))
                .reduce(f32::max)
            {
                visit(Rated { choice: Move::PortalTo(tile.cell), gain });
            }
        }
    }
}
