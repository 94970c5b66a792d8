//! Where a portal should lead.

use crate::bots::Rated;
use crate::bots::carcassonne::Heuristic;
use crate::bots::carcassonne::odds::{CITY, ROAD};
use crate::carcassonne::expansions::portal::moves_on;
use crate::carcassonne::figures::FigureKind;
use crate::carcassonne::moves::Spot;
use crate::carcassonne::state::Laid;
use crate::carcassonne::tiles::{Mark, PartKind};
use crate::carcassonne::{Carcassonne, Move, Part, State};
use crate::game::Game;
use crate::grid::Segment;

/// The most tiles that it rates.
const MOST_DESTINATIONS: usize = 6;

/// Something free that a figure could go on.
#[derive(Clone, Copy)]
pub(crate) enum Opening {
    Feature(Segment),
    Cloister(Laid),
}

impl Heuristic {
    /// Lists them from the survey, each with the gain from a figure there, if there is any.
    pub(super) fn find_openings(&mut self, game: &Carcassonne, state: &State) {
        let survey = &self.survey;
        let prices = &survey.prices;
        let has_meeple = prices.in_hand(state, state.turn.seat) > 0;
        let has_shepherd = self.flocks.ready && game.counts_as_meeple(FigureKind::Shepherd);
        let is_marked = game.marks.any_on_parts;
        let openings = &mut self.openings;
        openings.clear();
        for root in state.features.roots().filter(|&root| survey.prospects[root].mask != 0) {
            let feature = state.features.at_root(root);
            let chance = survey.prospects[root].chance;
            let claiming = |(promise, _)| prices.claim(promise, chance) - promise.unclaimed(chance);
            let kind = game.kind_of(state, root);
            let choice = Opening::Feature(root);
            if has_shepherd && kind == PartKind::Field && feature.shepherds().is_empty() {
                openings.push(Rated { choice, gain: self.flocks.placing(prices, feature, 0.0) });
            }
            if has_meeple && !feature.has_meeples() {
                let gain = match kind {
                    PartKind::City => {
                        claiming(survey.promise_of::<CITY>(game, state, root, is_marked))
                    }
                    PartKind::Road => {
                        claiming(survey.promise_of::<ROAD>(game, state, root, is_marked))
                    }
                    PartKind::Field if game.rules.farmers && game.takes_farmer(feature) => {
                        survey.harvest_of(game, state, root, chance, is_marked) - prices.farmer_cost
                    }
                    PartKind::Field => continue,
                };
                openings.push(Rated { choice, gain });
            }
        }
        let has_abbot = state.holds(state.turn.seat, FigureKind::Abbot);
        for &tile in &state.laid {
            let face = game.deck.face(tile.face);
            let is_monastery = face.marks.has(Mark::Monastery);
            let fits_abbot = has_abbot && (is_monastery || face.marks.has(Mark::Garden));
            if (is_monastery && has_meeple || fits_abbot)
                && state.figures.monks().all(|monk| monk.cell != tile.cell)
                && state.empty_around(tile.cell) > 0
            {
                let gain = survey.seating(game, state, tile.cell, face, fits_abbot);
                openings.push(Rated { choice: Opening::Cloister(tile), gain });
            }
        }
        openings.retain(|opening| opening.gain > 0.0);
        Rated::best_first(openings);
    }

    /// The tiles that lead to those, the best first. The choice of figure is rated afresh there.
    fn destinations(&self, game: &Carcassonne, state: &State) -> impl Iterator<Item = Rated<Move>> {
        let leads_to = move |tile: &Laid, spot: Spot| {
            let allowed = moves_on(game, state, *tile).iter();
            let mut allowed = allowed.filter(|&choice| !self.style.avoid.has(choice));
            tile.cell != state.newest().cell
                && allowed.any(|choice| choice.placing().is_some_and(|(_, at)| at == spot))
        };
        self.openings.iter().filter_map(move |&Rated { choice, gain }| {
            let tile = match choice {
                Opening::Cloister(tile) => Some(tile).filter(|tile| leads_to(tile, Spot::Cloister)),
                Opening::Feature(root) => state.features.members(root).take(3).find_map(|member| {
                    let tile = *state.tile_of(member);
                    leads_to(&tile, Spot::Part(Part(member.after(tile.first)))).then_some(tile)
                }),
            }?;
            let risk = self.scene.risk(&self.expectations, tile.cell);
            let gain = risk.leaves(gain, game.rules.ransom as f32);
            Some(Rated { choice: Move::PortalTo(tile.cell), gain })
        })
    }

    #[inline(never)]
    pub(super) fn best_destination(&mut self, game: &Carcassonne, state: &State) -> Option<f32> {
        self.look_at_all(game, state);
        self.find_openings(game, state);
        self.destinations(game, state).take(2).map(|option| option.gain).reduce(f32::max)
    }

    pub(in crate::bots::carcassonne) fn rate_destinations(
        &mut self,
        game: &Carcassonne,
        state: &State,
        rated: &mut Vec<Rated<Move>>,
    ) {
        self.scene.update(game, state, &self.expectations);
        self.look_at_all(game, state);
        self.find_openings(game, state);
        for option in self.destinations(game, state).take(MOST_DESTINATIONS) {
            if rated.iter().all(|listed| listed.choice != option.choice) {
                rated.push(option);
            }
        }
        if rated.is_empty() {
            game.moves(state, &mut self.moves);
            rated.push(Rated { choice: self.moves[0], gain: 0.0 });
        }
    }
}
