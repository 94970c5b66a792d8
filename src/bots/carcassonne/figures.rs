//! Rates the figures that may go on the tile just laid.

use super::Evaluation;
use super::flocks::Flocks;
use super::odds::{ANY, CITY};
use crate::bots::Rated;
use crate::carcassonne::feature::Feature;
use crate::carcassonne::state::Monk;
use crate::carcassonne::tiles::{Mark, Marks, PartKind};
use crate::carcassonne::{Carcassonne, Move, Part, State};
use crate::grid::{Cell, Segment, Slot};

impl Evaluation {
    #[inline(always)]
    pub(super) fn rate_figures(
        &self,
        game: &Carcassonne,
        state: &State,
        rated: &mut Vec<Rated<Move>>,
    ) {
        let tile = state.newest();
        let face = game.deck.face(tile.face);
        let root = |Part(part)| state.features.root(tile.first.part(part));
        for choice in state.turn.figures.iter() {
            let gain = match choice {
                Move::Meeple(part) => self.claiming(state, root(part), face.kind(part.0)),
                Move::Monk => self.seating(game, state, tile.cell, face.marks, false),
                Move::Abbot => self.seating(game, state, tile.cell, face.marks, true),
                Move::RecallAbbot => self.recalling(game, state),
                Move::Shepherd(_) if !self.flocks.ready => continue,
                Move::Shepherd(part) => {
                    let geese =
                        Flocks::geese_at(game, state, tile.cell, face.marks.has(Mark::Geese));
                    self.flocks.placing(&self.survey.prices, state.features.get(root(part)), geese)
                }
                _ => 0.0,
            };
            rated.push(Rated { choice, gain });
        }
    }

    #[inline(always)]
    fn claiming(&self, state: &State, root: Segment, kind: PartKind) -> f32 {
        let (survey, prices) = (&self.survey, &self.survey.prices);
        let (feature, prospect) = (state.features.get(root), survey.at(root));
        if kind == PartKind::Field {
            return prices.harvest(feature, prospect.chance) - prices.meeple_cost;
        }
        let chance = if feature.is_closed() { 1.0 } else { prospect.chance };
        let promise = prices.promise(kind as usize, feature);
        let gaps = survey.gaps.iter().filter(|gap| kind as usize == CITY && gap.root == root);
        let joining = gaps
            .map(|gap| self.joining(state, feature, promise.points(chance), gap.slot, gap.class));
        prices.claim(promise, chance) - prospect.value + joining.sum::<f32>()
    }

    /// What claiming `city` gains because it faces the same open cell as a claimed one.
    #[inline(always)]
    pub(super) fn joining(
        &self,
        state: &State,
        mut city: Feature,
        points: f32,
        slot: Slot,
        class: u8,
    ) -> f32 {
        let (survey, prices) = (&self.survey, &self.survey.prices);
        let Some(other) = survey.stakes[slot.index()].city else { return 0.0 };
        city.add_meeple(prices.mover);
        let other = (state.features.get(other), survey.city_points(state, other));
        prices.weights.joining
            * survey.odds.chance(ANY, class)
            * prices.joining((city, points), other)
    }

    /// The gain from a meeple or the abbot on a monastery or garden in `cell`.
    pub(super) fn seating(
        &self,
        game: &Carcassonne,
        state: &State,
        cell: Cell,
        marks: Marks,
        abbot: bool,
    ) -> f32 {
        let prices = &self.survey.prices;
        let missing = 8 - state.neighbours(cell).count() as u8;
        let monk =
            Monk { cell, seat: prices.mover, abbot, garden: marks.has(Mark::Garden), missing };
        let figure = if abbot { prices.abbot() } else { prices.meeple_cost };
        self.monk_worth(game, state, &monk, figure) - figure
    }

    fn monk_worth(&self, game: &Carcassonne, state: &State, monk: &Monk, figure: f32) -> f32 {
        let (chance, gaps) = self.survey.block_odds(state, monk, |_, _| {});
        let vineyards = super::survey::Survey::vineyards(game, state, monk);
        self.survey.prices.monk_promise(monk, gaps, vineyards).value(chance, 1.0, figure)
    }

    /// The gain from recalling the mover's abbot; nothing if it is at home.
    pub(super) fn recalling(&self, game: &Carcassonne, state: &State) -> f32 {
        let Some(abbot) = state.abbot_of_mover().map(|place| &state.monks[place]) else {
            return 0.0;
        };
        let now = abbot.tiles() * game.rules.monastery_points + game.vineyard_points(state, abbot);
        let figure = self.survey.prices.abbot();
        now as f32 + figure - self.monk_worth(game, state, abbot, figure)
    }
}
